"""Reads the glyphs of each page, with playa.

Indic glyphs are drawn in another order than their letters are typed, and conjuncts have no letter
of their own. A PDF records the typed letters as the ActualText of a group of glyphs.
"""

import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import playa
from playa.content import GlyphObject, MarkedContent, TextObject
from playa.exceptions import PDFEncryptionError
from playa.pdftypes import str_value
from playa.utils import decode_text

from saaransh.errors import InputError, SaaranshError, TooLargeError
from saaransh.files.documents.pdf.lines import LOST, Glyph, Line, find_lines
from saaransh.limits import (
    MAX_PDF_PAGE_BYTES,
    MAX_PDF_PAGES,
    MAX_TEXT_CHARS,
    MAX_UNPACKED_DOCUMENT_BYTES,
    check_unpacked,
)

# Without a handler, its remarks on every oddity of a file go to standard error.
logging.getLogger("playa").addHandler(logging.NullHandler())

_STAMP_WORDS = 12  # a scanner's stamp and a page number, at most
_WIDE_LETTER = re.compile("[क-यल-ह]़?ि?")
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_STEP = 1 << 12  # deflate unpacks this to 4 MB at most


class Page(NamedTuple):
    lines: list[Line]
    height: float
    is_picture: bool


def read_pages(data: bytes, name: str) -> tuple[list[Page], Counter[str]]:
    """The pages, and the text's length in each font."""
    _check_unpacked_size(data, name)
    fonts = Counter[str]()
    try:
        with playa.parse(data) as pdf:
            _check_size(len(pdf.pages), MAX_PDF_PAGES, "pages", name)
            pages: list[Page] = []
            for page in pdf.pages:
                lines = find_lines(_glyphs(_texts(page, name), fonts))
                lines = [line._replace(page=len(pages) + 1) for line in lines]
                _check_size(fonts.total(), MAX_TEXT_CHARS, "characters", name)
                bare = sum(len(line.text.split()) for line in lines) <= _STAMP_WORDS
                pages.append(Page(lines, page.height, bare and _is_covered_by_pictures(page)))
            return pages, fonts
    except SaaranshError:
        raise
    except PDFEncryptionError as error:
        raise InputError(f"{name} is locked. Save a copy without the password.") from error
    except Exception as error:  # a damaged file can fail anywhere in the parser, with any type
        raise InputError(f"{name} is damaged or not a PDF. Download or export it again.") from error


def _is_covered_by_pictures(page: playa.Page) -> bool:
    boxes = filter(None, (image.bbox for image in page.images))
    return sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in boxes) > 0.1 * page.width * page.height


def _texts(page: playa.Page, name: str) -> Iterator[TextObject]:
    """Measured as they come, since a page's glyphs are all held at once."""
    size = 0
    for text in page.texts:
        size += sum(len(string) for string in text.args if isinstance(string, bytes))
        _check_size(size, MAX_PDF_PAGE_BYTES, "bytes of text on a page", name)
        if _is_content(text):
            yield text


def _glyphs(texts: Iterable[TextObject], fonts: Counter[str]) -> Iterator[Glyph]:
    # Spans are told apart by identity: two in a row may hold the same syllable.
    for _, group in groupby(texts, lambda text: id(_span(text))):
        glyphs, span = list[Glyph](), None
        for text in group:
            span, y, size, before = _span(text), text.origin[1], text.size, len(glyphs)
            for glyph in text:
                x = glyph.matrix[4]
                glyphs.append(Glyph(_letters(glyph), x, x + glyph.displacement[0], y, size))
            fonts[text.fontname] += len(glyphs) - before
        if span and glyphs:
            yield _as_typed(glyphs, decode_text(str_value(span.props["ActualText"])))
        else:
            yield from map(_checked, glyphs)


def _letters(glyph: GlyphObject) -> str:
    """Where a font gives no letter, playa answers with the glyph's own number."""
    unmapped = glyph.cid < ord(" ") and glyph.text == chr(glyph.cid)
    return LOST if unmapped or not glyph.text else glyph.text


def _is_content(text: TextObject) -> bool:
    """Not a slanting watermark, a stamp up the margin, or marked as a page's decoration."""
    across, up, *_ = text.matrix
    upright = text.size > 0 and abs(up) <= 0.2 * abs(across)
    return upright and all(mark.tag != "Artifact" for mark in text.mcstack)


def _span(text: TextObject) -> MarkedContent | None:
    return next((mark for mark in text.mcstack if "ActualText" in mark.props), None)


def _as_typed(glyphs: list[Glyph], typed: str) -> Glyph:
    letters = [glyph for glyph in glyphs if glyph.right > glyph.left] or glyphs
    left, right = min(g.left for g in letters), max(g.right for g in letters)
    return letters[-1]._replace(text=typed, left=left, right=right)


def _checked(glyph: Glyph) -> Glyph:
    """Some programs record the thin stroke of ि as the consonant it was first seen with."""
    thin = 0.1 < (glyph.right - glyph.left) / glyph.size < 0.3
    return glyph._replace(text=LOST) if thin and _WIDE_LETTER.fullmatch(glyph.text) else glyph


def _check_unpacked_size(data: bytes, name: str) -> None:
    """playa unpacks a stream whole, so measure first. Pictures are never unpacked."""
    total = position = 0
    while stream := _STREAM.search(data, position):
        header, position = data[position : stream.start()].rpartition(b"obj")[2], stream.end()
        if re.search(rb"/Subtype\s*/Image\b", header):
            continue
        unpacker = zlib.decompressobj()
        try:
            while not unpacker.eof and position < len(data):
                total += len(unpacker.decompress(data[position : position + _STEP]))
                check_unpacked(total, MAX_UNPACKED_DOCUMENT_BYTES, name, "Split it in parts.")
                position = min(position + _STEP, len(data)) - len(unpacker.unused_data)
        except zlib.error:
            continue


def _check_size(size: int, limit: int, unit: str, name: str) -> None:
    if size > limit:
        raise TooLargeError(f"{name} has more than {limit:,} {unit}, the limit. Split it in parts.")
