"""PDF: glyphs to lines, lines to paragraphs, then a check that the result is real text."""

from saaransh.errors import InputError, require
from saaransh.files.documents.document import Document, from_paragraphs
from saaransh.files.documents.legacy_fonts import check_fonts
from saaransh.files.documents.pdf.spelling import check_spelling, without_lost_glyphs
lazy from saaransh.files.documents.pdf.furniture import body_and_notes
lazy from saaransh.files.documents.pdf.glyphs import read_pages
lazy from saaransh.files.documents.pdf.paragraphs import find_paragraphs, opens_with_title


def read_pdf(data: bytes, name: str) -> Document:
    require("playa", "documents")
    pages, fonts = read_pages(data, name)
    if 2 * sum(page.is_picture for page in pages) > len(pages):
        raise InputError(
            f"{name} is a scan: its pages are pictures, with no text to read. "
            "Run OCR on it (Tesseract or OCRmyPDF) and give the result."
        )
    body, notes = body_and_notes(pages)
    paragraphs = find_paragraphs(body)
    title = paragraphs[0].text if opens_with_title(body) else None
    pieces = paragraphs + [note._replace(level=0) for note in find_paragraphs(notes)]
    document = from_paragraphs(pieces, title, name)
    check_fonts(document, fonts)
    check_spelling(document)
    pieces = [piece._replace(text=without_lost_glyphs(piece.text)) for piece in pieces]
    return from_paragraphs(pieces, without_lost_glyphs(title or ""), name)
