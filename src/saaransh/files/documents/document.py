"""What every reader returns, and the one way to build it from pieces of text."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

PARAGRAPH = "\n\n"


class Heading(NamedTuple):
    start: int
    text: str
    level: int  # 1 is the highest; a document may skip levels

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Place(NamedTuple):
    """Where a character stands. What a document does not have is None."""

    page: int | None
    section: str | None  # the last heading that starts there or before
    time: float | None  # seconds


class Document(NamedTuple):
    """Plain text is kept as given. Other formats become paragraphs with blank lines between.

    Every start is an offset into `text`, and they ascend. Pages count from 1, as in the file.
    """

    text: str
    title: str | None
    name: str
    headings: tuple[Heading, ...] = ()
    pages: tuple[tuple[int, int], ...] = ()  # (start, number) of those that have text
    times: tuple[tuple[int, float], ...] = ()  # (start, seconds)
    ocr_pages: tuple[int, ...] = ()
    unread_pages: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()  # for the user, a line each: those pages, with causes and ways out

    def place(self, offset: int) -> Place:
        page, heading = _last_by(offset, self.pages), _last_by(offset, self.headings)
        time = _last_by(offset, self.times)
        return Place(
            page[1] if page else None, heading.text if heading else None, time[1] if time else None
        )


class Piece(NamedTuple):
    """A paragraph, or the part of one that is on one page or said at one time."""

    text: str
    level: int = 0  # of a heading
    page: int | None = None
    time: float | None = None
    joint: str = PARAGRAPH  # what stands before it: " " or "" where a paragraph goes on


def from_paragraphs(pieces: Iterable[str | Piece], title: str | None, name: str) -> Document:
    """Tidy the spaces. A line break stays, as its author typed it, for the splitter to judge.

    A title that opens the text is taken out, or it would be chosen.
    """
    body = _tidied(Piece(piece) if isinstance(piece, str) else piece for piece in pieces)
    title = _one_line(title or "") or None
    if len(body) > 1 and _one_line(body[0].text) == title and body[1].joint == PARAGRAPH:
        del body[0]
    parts: list[str] = []
    headings: list[Heading] = []
    pages: list[tuple[int, int]] = []
    times: list[tuple[int, float]] = []
    end = 0
    for piece in body:
        joint = piece.joint if parts else ""
        parts += joint, piece.text
        start = end + len(joint)
        end = start + len(piece.text)
        if piece.level:
            headings.append(Heading(start, piece.text, piece.level))
        if piece.page is not None and (not pages or pages[-1][1] != piece.page):
            pages.append((start, piece.page))
        if piece.time is not None and (not times or times[-1][1] != piece.time):
            times.append((start, piece.time))
    return Document("".join(parts), title, name, tuple(headings), tuple(pages), tuple(times))


def _tidied(pieces: Iterable[Piece]) -> list[Piece]:
    kept, opens = [], True
    for piece in pieces:
        lines = "\n".join(map(_one_line, piece.text.split("\n")))
        opens |= piece.joint == PARAGRAPH  # even if this piece is empty
        for at, part in enumerate([_one_line(lines)] if piece.level else lines.split(PARAGRAPH)):
            if text := part.strip():
                joint = PARAGRAPH if opens or at else piece.joint
                kept.append(Piece(text, piece.level, piece.page, piece.time, joint))
                opens = False
    return kept


def _one_line(text: str) -> str:
    return " ".join(text.replace("\N{SOFT HYPHEN}", "").split())


def _last_by[Mark: tuple[object, ...]](offset: int, marks: Sequence[Mark]) -> Mark | None:
    count = bisect_right(marks, offset, key=itemgetter(0))
    return marks[count - 1] if count else None
