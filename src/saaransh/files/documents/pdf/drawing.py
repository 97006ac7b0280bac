"""Draws a page for OCR, with PDFium."""

import math
from collections.abc import Iterable
from threading import Lock

import pypdfium2
from PIL.Image import Image
from PIL.ImageDraw import Draw

from saaransh.files.documents.layout.page import Line
from saaransh.files.documents.ocr.cleaning import MOST_PIXELS, check_pixels, on_white, ways_up
from saaransh.files.documents.ocr.strips import too_few_for_prose
from saaransh.files.documents.pdf.layers import damaged

_TYPE_SCALE = 250 / 72  # pixels a point
_LEAST_PIXELS = 2200  # along a scanned page: about 200 dpi on A4, whatever size the file claims
_LARGE_SHARE = 0.3  # of the page, for a picture that sets its resolution
_PDFIUM = Lock()  # it may serve one thread at a time, whatever the document


def draw_page(data: bytes, name: str, number: int, without: Iterable[Line] = ()) -> Image:
    """Opens the file anew, because PDFium keeps what it has read until the file is closed."""
    try:
        with _PDFIUM, pypdfium2.PdfDocument(data) as pdf:
            page = pdf[number - 1]
            scale = _scale(page, name)
            picture: Image = page.render(scale, grayscale=True).to_pil().copy()
    except pypdfium2.PdfiumError as error:
        raise damaged(name) from error
    for line in without:
        box = line.left, line.y - line.size, max(line.left, line.right), line.y + line.size / 2
        Draw(picture).rectangle([scale * edge for edge in box], "white")
    return picture


def shows_only(typed: list[Line], data: bytes, name: str, number: int) -> bool:
    """Whether the rest of the page has no ink in lines, as a photograph or a chart has not."""
    rest = on_white(draw_page(data, name, number, typed))
    return all(too_few_for_prose(strips) for _, strips in ways_up(rest))


def _scale(page: pypdfium2.PdfPage, name: str) -> float:
    """A scan keeps its own pixels: more would add time and no detail."""
    width, height = page.get_size()
    own = []
    for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        check_pixels(pixels := picture.get_px_size(), name)
        left, bottom, right, top = picture.get_bounds()
        if (area := (right - left) * (top - bottom)) > _LARGE_SHARE * width * height:
            own.append(math.sqrt(math.prod(pixels) / area))
    least = min(_LEAST_PIXELS / max(width, height), 2 * _TYPE_SCALE)
    scale = max(*own, least) if own else _TYPE_SCALE
    return min(scale, math.sqrt(MOST_PIXELS / width / height))
