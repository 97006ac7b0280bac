"""Pages of lines to a document: furniture out, then paragraphs across columns and pages."""

from collections.abc import Iterable

from saaransh.files.documents.document import Document, from_paragraphs
from saaransh.files.documents.layout.furniture import body_and_notes
from saaransh.files.documents.layout.page import Page
from saaransh.files.documents.layout.paragraphs import body_size, find_paragraphs, opens_with_title


def from_pages(pages: Iterable[Page], name: str) -> Document:
    """`pages` are all of a document's, also those with no lines."""
    numbered = [
        page._replace(lines=[line._replace(page=number) for line in page.lines])
        for number, page in enumerate(pages, 1)
    ]
    body, notes = body_and_notes(numbered)
    paragraphs = find_paragraphs(body)
    title = paragraphs[0].text if opens_with_title(body) else None
    footnotes = [note._replace(level=0) for note in find_paragraphs(notes)]
    return from_paragraphs(paragraphs + footnotes, title, name)


def in_type_size(page: Page, size: float) -> Page:
    """The page scaled so that its usual type has that size, which OCR cannot measure."""
    scale = size / body_size(page.lines)
    lines = [
        line._replace(
            left=scale * line.left,
            right=scale * line.right,
            y=scale * line.y,
            size=scale * line.size,
            pitch=scale * line.pitch,
        )
        for line in page.lines
    ]
    return Page(lines, scale * page.height)
