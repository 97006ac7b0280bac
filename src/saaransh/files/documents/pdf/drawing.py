"""Draws a page for OCR, with PDFium."""

import math

import pypdfium2
from PIL.Image import Image

from saaransh.files.documents.ocr.cleaning import MOST_PIXELS, check_pixels
from saaransh.files.documents.pdf.layers import damaged

_TYPE_SCALE = 250 / 72  # pixels a point
_LEAST_PIXELS = 2200  # along a scanned page: about 200 dpi on A4, whatever size the file claims
_LARGE_SHARE = 0.3  # of the page, for a picture that sets its resolution


def draw_page(data: bytes, name: str, number: int) -> Image:
    """Opens the file anew, because PDFium keeps what it has read until the file is closed."""
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            page = pdf[number - 1]
            picture: Image = page.render(_scale(page, name), grayscale=True).to_pil().copy()
            return picture
    except pypdfium2.PdfiumError as error:
        raise damaged(name) from error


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
