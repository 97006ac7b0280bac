"""The formats: how each is known, and its reader, which is imported only when a file needs it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from saaransh.errors import require
from saaransh.files.documents.document import Document
from saaransh.files.documents.source import Source
lazy from saaransh.files.documents.docx import read_docx
lazy from saaransh.files.documents.html import read_html
lazy from saaransh.files.documents.markdown import read_markdown
lazy from saaransh.files.documents.pdf import read_pdf
lazy from saaransh.files.documents.pictures import read_picture
lazy from saaransh.files.documents.plain import read_plain
lazy from saaransh.files.documents.subtitles import read_subtitles


class Format(NamedTuple):
    read: Callable[[Source], Document]  # a lambda, since naming a reader here would import it
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...] = ()
    opening: bytes = b""  # a pattern for its first bytes, since a pipe has no extension
    opening_decides: bool = False  # even against the name: no text opens so


def _read_picture(source: Source) -> Document:
    require("PIL", "documents")
    return read_picture(source)


PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp")
PLAIN_TEXT = Format(lambda source: read_plain(source.text(), source.name), (".txt", ".text"))
FORMATS = (
    PLAIN_TEXT,
    Format(
        lambda source: read_subtitles(source.text(), source.name),
        (".srt", ".vtt"),
        ("text/vtt", "application/x-subrip"),
    ),
    Format(
        lambda source: read_markdown(source.text(), source.name),
        (".md", ".markdown"),
        ("text/markdown",),
    ),
    Format(
        lambda source: read_html(source),
        (".html", ".htm", ".xhtml"),
        ("text/html", "application/xhtml+xml"),
        rb"(?i)\s*<(?:!doctype html|html)",
    ),
    Format(
        lambda source: read_docx(source),
        (".docx",),
        ("application/vnd.openxmlformats-officedocument.wordprocessingml.document",),
        rb"PK\x03\x04",
    ),
    Format(
        lambda source: read_pdf(source),
        (".pdf",),
        ("application/pdf",),
        rb"%PDF-",
        opening_decides=True,
    ),
    Format(
        _read_picture,
        PICTURE_SUFFIXES,
        ("image/png", "image/jpeg", "image/tiff", "image/webp"),
        rb"(?s)\x89PNG|\xff\xd8\xff|II[*+]\0|MM\0[*+]|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0",
        opening_decides=True,
    ),
)


def format_by_media_type(media_type: str) -> Format | None:
    return next((each for each in FORMATS if media_type in each.media_types), None)


def format_by_suffix(suffix: str) -> Format | None:
    return next((each for each in FORMATS if suffix in each.suffixes), None)


def format_by_opening(data: bytes) -> Format:
    known = (each for each in FORMATS if each.opening and re.match(each.opening, data[:256]))
    return next(known, PLAIN_TEXT)
