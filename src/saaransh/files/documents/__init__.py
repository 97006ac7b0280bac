"""Documents in: from a file, a URL or standard input, in any of `formats.FORMATS`."""

import os
import sys

from saaransh.errors import EmptyTextError, InputError, TooLargeError
from saaransh.files.decoding import check_letters
from saaransh.files.documents.document import Document, Heading, Place
from saaransh.files.documents.formats import (
    FORMATS,
    Format,
    format_by_media_type,
    format_by_opening,
    format_by_suffix,
)
from saaransh.files.documents.source import Source
from saaransh.files.tables.formats import UNREAD_WORKBOOKS, unread_workbook
from saaransh.limits import MAX_DOCUMENT_BYTES
lazy from saaransh.files.documents.download import fetch

__all__ = ["DOCUMENT_SUFFIXES", "Document", "Heading", "Place", "parse_document", "read_document"]

DOCUMENT_SUFFIXES = tuple(suffix for each in FORMATS for suffix in each.suffixes)
_TABLES = (
    ".csv",
    ".tsv",
    ".json",
    ".jsonl",
    ".ndjson",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".parquet",
)
_UNREAD = (".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx", ".mht", ".mhtml")


def read_document(source: str | os.PathLike[str], encoding: str | None = None) -> Document:
    """Read a path, an http(s) URL, or `-` for standard input."""
    name = os.fspath(source)
    if name == "-":
        data = sys.stdin.buffer.read(MAX_DOCUMENT_BYTES + 1)
        return parse_document(data, "standard input", encoding)
    if name.lower().startswith(("http://", "https://")):
        return _read_url(name, encoding)
    if os.path.isdir(name):
        raise InputError(
            f"{name} is a folder. Name its files for one summary, or use `saaransh batch` "
            "for a summary of each."
        )
    try:
        with open(name, "rb") as file:
            named = _named_format(name)
            data = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    return _parse(Source(data, name, encoding), named)


def parse_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """Read bytes in the format that `name` ends in. Touches neither the disk nor the network."""
    return _parse(Source(data, name, encoding), _named_format(name))


def _read_url(url: str, encoding: str | None) -> Document:
    found = fetch(url)
    named = format_by_media_type(found.media_type) or _named_format(url.partition("?")[0])
    return _parse(Source(found.data, url, encoding), named)


def _named_format(name: str) -> Format | None:
    suffix = os.path.splitext(name.lower().removesuffix(".gz"))[1]
    if suffix in UNREAD_WORKBOOKS:
        raise unread_workbook(name)
    if suffix in _TABLES:
        raise InputError(
            f"{name} is a table, not a document. For a summary of each row, run: "
            f"saaransh batch {name} -o summaries.csv"
        )
    if suffix in _UNREAD:
        raise InputError(f"Cannot read {name}. Save it as DOCX, PDF, HTML or plain text.")
    return format_by_suffix(suffix)


def _parse(source: Source, named: Format | None) -> Document:
    data, name = source.data, source.name
    if len(data) > MAX_DOCUMENT_BYTES:
        raise TooLargeError(
            f"{name} has more than {MAX_DOCUMENT_BYTES:,} bytes, the limit. Split it in parts."
        )
    read = (named or format_by_opening(data)).read
    document = read(source) if data else Document("", None, name)
    check_letters(document.text, name)
    if not any(map(str.isalnum, document.text)):
        raise EmptyTextError(f"There are no words in {name}. Give an article to summarize.")
    return document
