"""Reads the text layer of each page, with playa, and notes what else the page may show."""

import logging
import math
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import playa
from playa.content import TextObject
from playa.exceptions import PDFEncryptionError
from playa.pdftypes import resolve1
from playa.utils import decode_text

from saaransh.errors import InputError, SaaranshError, TooLargeError
from saaransh.files.documents.layout.order import in_reading_order
from saaransh.files.documents.layout.page import Line, Page
from saaransh.files.documents.pdf.glyphs import FontUse, find_glyphs
from saaransh.files.documents.pdf.lines import find_lines
from saaransh.limits import (
    MAX_PDF_PAGE_BYTES,
    MAX_PDF_PAGES,
    MAX_TEXT_CHARS,
    MAX_UNPACKED_DOCUMENT_BYTES,
    check_unpacked,
)

# Without a handler, its remarks on every oddity of a file go to standard error.
logging.getLogger("playa").addHandler(logging.NullHandler())

_STAMP_WORDS = 12  # a caption or a scanner's stamp, at most
_MARGIN = 0.15  # of the page's height, where a longer stamp may stand
_PICTURE_SHARE, _SCAN_SHARE = 0.1, 0.5  # of the page's area
_OUTLINE_SEGMENTS = 300  # a few words, drawn as curves
_UNREAD_BYTES = 200  # more than a running head or a watermark has
_SIDEWAYS_SHARE, _SIDEWAYS_LINES = 0.25, 3  # a table on its side, not a stamp or a chart's labels
_MOST_SLANT = 11  # degrees
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_STEP = 1 << 12  # deflate unpacks this to 4 MB at most


class Layer(NamedTuple):
    page: Page
    fonts: FontUse
    may_show_more: bool
    is_damaged: bool


def read_layers(data: bytes, name: str) -> tuple[list[Layer], str]:
    """A layer for each page, and the name of the program that made the file."""
    _check_unpacked_size(data, name)
    try:
        if data.rfind(b"startxref") <= data.rfind(b"endobj"):
            raise EOFError  # playa would read the pages that are left, and tell of no others
        with playa.parse(data) as pdf:
            _check_size(len(pdf.pages), MAX_PDF_PAGES, "pages", name)
            layers, characters = [], 0
            for page in pdf.pages:
                layers.append(_layer(page, name))
                characters += layers[-1].fonts.glyphs.total()
                _check_size(characters, MAX_TEXT_CHARS, "characters", name)
            return layers, _producer(pdf)
    except SaaranshError:
        raise
    except PDFEncryptionError as error:
        raise InputError(f"{name} is locked. Save a copy without the password.") from error
    except Exception as error:  # a damaged file can fail anywhere in the parser, with any type
        raise damaged(name) from error


def damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged, cut off or not a PDF. Download or export it again.")


def body_words(page: Page) -> int:
    body = (line for line in page.lines if _MARGIN < line.y / page.height < 1 - _MARGIN)
    return sum(len(line.text.split()) for line in body)


def _producer(pdf: playa.Document) -> str:
    info = resolve1(pdf.trailer.get("Info"))
    producer = resolve1(info.get("Producer")) if isinstance(info, dict) else None
    return decode_text(producer) if isinstance(producer, bytes) else ""


def _layer(page: playa.Page, name: str) -> Layer:
    """Text that runs up or down the page is read with the page turned."""
    fonts, turn_bytes, shown = FontUse(), Counter[int | None](), page.rotate
    lines = _level_lines(page, name, turn_bytes, fonts)
    level, height = turn_bytes.pop(0, 0), _size(page)[1]
    for turn, size in turn_bytes.items():
        if turn and size > _SIDEWAYS_SHARE * level:
            page.set_initial_ctm("screen", (shown - turn) % 360)
            turned = _level_lines(page, name, Counter(), fonts)
            if len(turned) >= _SIDEWAYS_LINES or size > level:
                lines += turned
                height = _size(page)[1] if size > level else height
    read = Page(lines, height)
    sparse = body_words(read) <= _STAMP_WORDS
    may_show_more = sparse and _may_show_more(page, read, turn_bytes[None])
    return Layer(read, fonts, may_show_more, _is_damaged(page))


def _is_damaged(page: playa.Page) -> bool:
    """playa reads what it can of a spoilt stream, and says nothing."""
    for stream in page.streams:
        try:
            stream.decode(strict=True)
        except ValueError as error:
            # Some programs leave out the checksum at a sound stream's end.
            if "truncated" not in str(error.__context__):
                return True
    return False


def _level_lines(
    page: playa.Page, name: str, turn_bytes: Counter[int | None], fonts: FontUse
) -> list[Line]:
    glyphs = find_glyphs(_level_texts(page, name, turn_bytes), fonts)
    return in_reading_order(find_lines(glyphs, _size(page)[0]))


def _size(page: playa.Page) -> tuple[float, float]:
    return (page.height, page.width) if page.rotate % 180 else (page.width, page.height)


def _may_show_more(page: playa.Page, read: Page, unread_bytes: int) -> bool:
    words = sum(len(line.text.split()) for line in read.lines)
    boxes = filter(None, (image.bbox for image in page.images))
    covered = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in boxes) / page.width / page.height
    if words > _STAMP_WORDS:
        return covered > _SCAN_SHARE
    if covered > (_PICTURE_SHARE if words else 0) or unread_bytes > (_UNREAD_BYTES if words else 0):
        return True
    return sum(len(path.raw_segments) for path in page.paths) > _OUTLINE_SEGMENTS


def _level_texts(
    page: playa.Page, name: str, turn_bytes: Counter[int | None]
) -> Iterator[TextObject]:
    """Measured as they come, by their turn, since a page's glyphs are all held at once."""
    size = 0
    for text in page.texts:
        size += (length := sum(len(string) for string in text.args if isinstance(string, bytes)))
        _check_size(size, MAX_PDF_PAGE_BYTES, "bytes of text on a page", name)
        turn_bytes[turn := _turn(text)] += length
        if turn == 0:
            yield text


def _turn(text: TextObject) -> int | None:
    """In degrees, clockwise. None for a slanting watermark, or what is marked as decoration."""
    across, down, *upright = text.matrix[:4]
    if not any(upright) or "Artifact" in [mark.tag for mark in text.mcstack]:
        return None
    if across > 0 and not down:
        return 0
    degrees = math.degrees(math.atan2(down, across))
    turn = 90 * round(degrees / 90)
    return turn % 360 if abs(degrees - turn) <= _MOST_SLANT else None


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
