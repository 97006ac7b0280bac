"""The formats: how each is known, and its reader, which is imported only when a file needs it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from saaransh.files.documents.document import Document
from saaransh.files.documents.source import Source
lazy from saaransh.files.documents.docx import read_docx
lazy from saaransh.files.documents.html import read_html
lazy from saaransh.files.documents.markdown import read_markdown
lazy from saaransh.files.documents.pdf import read_pdf


class Format(NamedTuple):
    read: Callable[[Source], Document]  # a lambda, since naming a reader here would import it
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...] = ()
    opening: bytes = b""  # a pattern for its first bytes, since a pipe has no extension


PLAIN_TEXT = Format(lambda source: Document(source.text(), None, source.name), (".txt", ".text"))
FORMATS = (
    PLAIN_TEXT,
    Format(
        lambda source: read_markdown(source.text(), source.name),
        (".md", ".markdown"),
        ("text/markdown",),
    ),
    Format(
        lambda source: read_html(source.text(), source.name),
        (".html", ".htm", ".xhtml"),
        ("text/html", "application/xhtml+xml"),
        rb"(?i)\s*<(?:!doctype html|html)",
    ),
    Format(
        lambda source: read_docx(source.data, source.name),
        (".docx",),
        ("application/vnd.openxmlformats-officedocument.wordprocessingml.document",),
    ),
    Format(
        lambda source: read_pdf(source.data, source.name),
        (".pdf",),
        ("application/pdf",),
        rb"%PDF-",
    ),
)


def format_by_media_type(media_type: str) -> Format | None:
    return next((each for each in FORMATS if media_type in each.media_types), None)


def format_by_suffix(suffix: str) -> Format | None:
    return next((each for each in FORMATS if suffix in each.suffixes), None)


def format_by_opening(data: bytes) -> Format:
    known = (each for each in FORMATS if each.opening and re.match(each.opening, data[:256]))
    return next(known, PLAIN_TEXT)
