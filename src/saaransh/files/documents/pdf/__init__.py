"""PDF, page by page: a text layer that can be trusted is used, and any other page goes to OCR."""

import re
import unicodedata
from functools import partial

from saaransh.errors import require
from saaransh.files.documents.document import Document
from saaransh.files.documents.faults import BLANK, NO_TEXT, PageError, accounted_for
from saaransh.files.documents.layout import from_pages, in_type_size
from saaransh.files.documents.layout.page import Page, Reading
from saaransh.files.documents.layout.paragraphs import body_size
from saaransh.files.documents.legacy_fonts import check_fonts
from saaransh.files.documents.pdf.spelling import without_lost_glyphs
from saaransh.files.documents.source import Source
lazy from saaransh.files.documents.ocr import read_pictures
lazy from saaransh.files.documents.pdf.drawing import draw_page, shows_only
lazy from saaransh.files.documents.pdf.layers import body_words, read_layers
lazy from saaransh.files.documents.pdf.trust import Trust, judge

_WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u0d7f]+")
_MISREAD_SHARE = 0.02  # of the words that OCR is sure of
_STRAY_WORDS = 3  # as on a sign in a photograph
_HINT_LINES = 200
_DAMAGED = PageError("it is damaged", "Download or export the file again.")


def read_pdf(source: Source) -> Document:
    require("playa", "documents")
    layers, producer = read_layers(source.data, source.name)
    trust = dict(enumerate(judge(layers, producer), 1))
    pages = {number: without_lost_glyphs(layer.page) for number, layer in enumerate(layers, 1)}
    faults = {number: PageError(BLANK) for number, page in pages.items() if not page.lines}
    scanned: dict[int, Page] = {}
    for number, reading in _read_by_ocr(source, pages, trust).items():
        faults.pop(number, None)
        if fault := _fault(pages[number], trust[number], reading):
            faults[number] = fault
        if not _layer_stands(pages[number], trust[number], reading):
            pages[number] = reading.page
            if reading.page.lines:
                scanned[number] = reading.page
    typed = [line for number, page in pages.items() if number not in scanned for line in page.lines]
    if scanned and typed:
        size = body_size(typed)
        pages |= {number: in_type_size(page, size) for number, page in scanned.items()}
    document = from_pages(pages.values(), source.name)
    check_fonts(document)
    read = pages.keys() - faults.keys() | scanned.keys()
    faults |= {number: _DAMAGED for number, layer in enumerate(layers, 1) if layer.is_damaged}
    return accounted_for(document, read, scanned, faults)


def _read_by_ocr(
    source: Source, pages: dict[int, Page], trust: dict[int, Trust]
) -> dict[int, Reading]:
    numbers = [number for number in pages if trust[number] is not Trust.SOUND]
    if numbers:
        require("pypdfium2", "documents")
    numbers = [n for n in numbers if not _is_illustrated(source, n, pages[n], trust[n])]
    if not numbers:
        return {}
    lines = [line.text for number in (*numbers, *pages) for line in pages[number].lines]
    draw, hint = partial(draw_page, source.data, source.name), " ".join(lines[:_HINT_LINES])
    return read_pictures(source, draw, numbers, is_most=2 * len(numbers) > len(pages), hint=hint)


def _is_illustrated(source: Source, number: int, layer: Page, trust: Trust) -> bool:
    """Whether its few typed words are all that it says, as on a cover or a slide."""
    has_words = trust is Trust.SPARSE and body_words(layer) > 0
    return has_words and shows_only(layer.lines, source.data, source.name, number)


def _layer_stands(layer: Page, trust: Trust, reading: Reading) -> bool:
    """Whether it has what OCR saw. It is then the more exact of the two."""
    if trust is Trust.BROKEN or not layer.lines:
        return False
    known, seen = set(_words([line.text for line in layer.lines])), _words(reading.sure_words)
    lacking = sum(word not in known for word in seen)
    if trust is Trust.SPARSE:
        return lacking <= _STRAY_WORDS
    return bool(seen) and lacking <= _MISREAD_SHARE * len(seen)


def _fault(layer: Page, trust: Trust, reading: Reading) -> PageError | None:
    fault = reading.fault
    if fault and fault.way_out:
        return fault
    if _layer_stands(layer, trust, reading):
        return None if body_words(layer) else PageError(NO_TEXT)  # only a scanner's stamp
    if fault and trust is not Trust.SPARSE:
        return PageError("its text is recorded wrongly, and OCR finds none", "Give the original.")
    return fault


def _words(texts: list[str]) -> list[str]:
    return _WORD.findall(
        re.sub("[\u200c\u200d]", "", unicodedata.normalize("NFC", " ".join(texts)))
    )
