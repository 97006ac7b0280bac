"""Word files: the body's text, and by OCR the scanned pages that were pasted into it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, groupby

lazy from PIL.Image import Image

from saaransh.errors import InputError, SaaranshError, require
from saaransh.files.documents.document import Document, Piece, from_paragraphs
from saaransh.files.documents.docx.body import Body, Picture
from saaransh.files.documents.docx.package import Package
from saaransh.files.documents.faults import accounted_for
from saaransh.files.documents.layout import from_pages
from saaransh.files.documents.layout.page import Reading
from saaransh.files.documents.legacy_fonts import check_fonts
from saaransh.files.documents.source import Source
lazy from saaransh.files.documents.ocr import read_pictures
lazy from saaransh.files.documents.pictures import in_grey

_CAPTION_WORDS = 12  # with no more typed than this, the pictures are the document
_PAGE_SHARE = 0.4  # of a page, for a picture that may be a scan among typed text
_BITMAPS = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".gif", ".bmp")


def read_docx(source: Source) -> Document:
    with _refusing_damage(source.name):
        body = Body(Package(source.data, source.name, Counter()))
    typed = [block for block in body.blocks if isinstance(block, Piece)]
    document = from_paragraphs(typed, body.title, source.name)
    check_fonts(document, body.fonts)
    has_text = len(document.text.split(maxsplit=_CAPTION_WORDS)) > _CAPTION_WORDS
    pictures = [block for block in body.blocks if isinstance(block, Picture)]
    scans = {
        number: picture
        for number, picture in enumerate(pictures, 1)
        if picture.path.endswith(_BITMAPS) and (picture.share >= _PAGE_SHARE or not has_text)
    }
    if not scans:
        if pictures and not document.text:
            raise InputError(f"{source.name} holds only drawings. Save it as a PDF, for OCR.")
        return document
    readings = _read_scans(source, scans, has_text)
    read = [number for number, reading in readings.items() if reading.page.lines]
    # Beside typed text, a photograph is no loss.
    faults = {
        number: reading.fault
        for number, reading in readings.items()
        if reading.fault and (reading.fault.way_out or not document.text)
    }
    document = from_paragraphs(_with_scans(body.blocks, readings), body.title, source.name)
    return accounted_for(document, read, read, faults, unit="picture", stands_alone=has_text)


def _read_scans(source: Source, scans: dict[int, Picture], has_text: bool) -> dict[int, Reading]:
    require("PIL", "documents")

    def draw(number: int) -> Image:
        with _refusing_damage(source.name):
            data = scans[number].package.picture(scans[number].path)
        return in_grey(data, f"Picture {number} of {source.name}")

    return read_pictures(source, draw, list(scans), is_most=not has_text)


def _with_scans(
    blocks: list[Piece | Picture], readings: dict[int, Reading]
) -> Iterator[str | Piece]:
    """Scans in a row are laid out together, so that a sentence can run from one to the next."""
    numbers = count(1)
    for are_pictures, run in groupby(blocks, lambda block: isinstance(block, Picture)):
        if are_pictures:
            found = (readings.get(next(numbers)) for _ in run)
            scanned = from_pages((reading.page for reading in found if reading), "")
            yield from (Piece(scanned.title or "", 1), scanned.text)
        else:
            yield from (block for block in run if isinstance(block, Piece))


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except SaaranshError:
        raise
    except Exception as error:  # from zipfile, zlib or the XML, with no common type
        if name.lower().endswith(".zip"):  # as phones export a chat
            raise InputError(f"{name} is an archive. Unpack it, and give its files.") from error
        raise InputError(
            f"{name} is damaged, locked or not a DOCX file. "
            "Open it in Word and save it as .docx, with no password."
        ) from error
