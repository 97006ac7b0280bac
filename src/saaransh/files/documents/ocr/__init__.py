"""OCR: pictures of pages to lines, on all cores, with only as many pictures in memory.

Threads are enough, since the work is done by Tesseract's processes.
"""

import os
from collections.abc import Callable, Sequence
from multiprocessing import parent_process
from threading import Lock

from PIL.Image import Image

from saaransh.errors import TooLargeError
from saaransh.files.documents.faults import PageError
from saaransh.files.documents.layout.page import Page, Reading
from saaransh.files.documents.ocr.packs import packs_in
from saaransh.files.documents.ocr.reader import Reader, Survey
from saaransh.files.documents.ocr.running import threads
from saaransh.files.documents.ocr.tesseract import PACKS
from saaransh.files.documents.source import Source
from saaransh.limits import MAX_OCR_PAGES
from saaransh.text.languages import language_number, languages

_HOPELESS_PAGES = 8
_DRAWING = (
    Lock()
)  # a picture takes the most memory while it is decoded, and its warnings are global


def read_pictures(
    source: Source,
    draw: Callable[[int], Image],
    numbers: Sequence[int],
    *,
    is_most: bool = True,
    hint: str = "",
) -> dict[int, Reading]:
    """A reading of each page in `numbers`, which `draw` gives in grey.

    `is_most` says that they are most of the document, which is refused if they prove hopeless.
    `hint` is any text, however misspelt, that is likely to be in the pages' language.
    """
    if len(numbers) > MAX_OCR_PAGES:
        raise TooLargeError(
            f"{source.name} has more than {MAX_OCR_PAGES:,} pages that need OCR, the limit. "
            "Split it in parts."
        )
    # A worker of the caller's own pool has siblings on the other cores.
    cores = source.jobs or (1 if parent_process() else os.process_cpu_count() or 1)
    named = PACKS.get(languages()[language_number(source.lang)].code) if source.lang else None
    reader = Reader(named, packs_in(hint))
    tell = source.progress or (lambda done, total: None)
    tell(0, len(numbers))

    def survey(number: int, jobs: int) -> Survey | PageError:
        with _DRAWING:
            picture = draw(number)
        try:
            return reader.survey(picture, jobs)
        except PageError as fault:
            return fault.bare()

    # The middle page is more typical than a cover. What it shows is tried first on all others.
    middle, spare = numbers[len(numbers) // 2], max(cores // len(numbers), 1)
    if isinstance(typical := survey(middle, cores), Survey):
        reader.expect(typical.packs)

    def read(number: int) -> Reading:
        found = typical if number == middle else survey(number, spare)
        try:
            return reader.read(found, spare) if isinstance(found, Survey) else _unread(found)
        except PageError as fault:
            return _unread(fault.bare())

    readings: dict[int, Reading] = {}
    with threads(cores) as pool:
        for number, reading in zip(
            numbers, pool.map(read, numbers, buffersize=2 * cores), strict=True
        ):
            readings[number] = reading
            tell(len(readings), len(numbers))
            if is_most and _is_hopeless(list(readings.values())):
                assert reading.fault
                raise reading.fault.refusal(source.name)
    return readings


def _unread(fault: PageError) -> Reading:
    return Reading(Page([], 1), [], fault)


def _is_hopeless(readings: list[Reading]) -> bool:
    """Spares an hour's wait for the refusal of a whole book."""
    if any(each.page.lines for each in readings):
        return False
    return sum(bool(each.fault and each.fault.way_out) for each in readings) >= _HOPELESS_PAGES
