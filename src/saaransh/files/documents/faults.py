"""Why a page gave no text, and how the user is told which pages were read how."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby

from saaransh.errors import EmptyTextError, InputError
from saaransh.files.documents.document import Document

BLANK = "it is blank"
NO_TEXT = "it is a picture in which no text was found"


class PageError(Exception):
    """A page with a way out has lost text. One without had none to lose."""

    def __init__(self, cause: str, way_out: str = "") -> None:
        super().__init__(cause, way_out)
        self.cause, self.way_out = cause, way_out

    def bare(self) -> PageError:
        """Without the traceback, which holds the page's picture in memory."""
        return PageError(self.cause, self.way_out)

    def refusal(self, name: str) -> InputError:
        if self.way_out:
            return InputError(f"Cannot read {name}: {self.cause}. {self.way_out}")
        return EmptyTextError(f"There are no words in {name}: {self.cause}. Give a page with text.")


def accounted_for(
    document: Document,
    read: Iterable[int],
    by_ocr: Iterable[int],
    faults: Mapping[int, PageError],
    *,
    unit: str = "page",
    stands_alone: bool = False,
) -> Document:
    """Names the pages that OCR read or left out. Refuses a document that has lost over half.

    `read` are the pages that gave text. One that also has a fault was read in part.
    A document `stands_alone` if it has text besides these pages.
    """
    read, by_ocr = set(read), sorted(by_ocr)
    lost = [fault for number, fault in faults.items() if fault.way_out and number not in read]
    if faults and not stands_alone and (len(lost) > len(read) or not read):
        worst = lost or sorted(faults.values(), key=lambda fault: fault.cause == BLANK)
        raise worst[0].refusal(document.name)
    notes = [f"Read {_listed(by_ocr, unit)} of {document.name} by OCR, which can misread words."]
    alike = defaultdict[tuple[str, str, str], list[int]](list)
    for number, fault in sorted(faults.items()):
        alike["part of " if number in read else "", fault.cause, fault.way_out].append(number)
    for (part, cause, way_out), numbers in alike.items():
        where = f"{part}{_listed(numbers, unit)} of {document.name}"
        notes.append(f"Left out {where}: {cause}. {way_out}".rstrip())
    return document._replace(
        ocr_pages=tuple(by_ocr),
        unread_pages=tuple(sorted(set(faults) - read)),
        notes=tuple(notes if by_ocr else notes[1:]),
    )


def _listed(numbers: list[int], unit: str) -> str:
    """As `pages 1-3, 7`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    spans = (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{unit}{'s' if numbers[1:] else ''} {', '.join(spans)}"
