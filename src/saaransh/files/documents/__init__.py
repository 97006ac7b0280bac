"""Documents in: from a file, a URL or standard input, in any of `formats.FORMATS`."""

import io
import os
import sys
lazy import gzip
lazy import zlib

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
from saaransh.files.documents.source import Progress, Source
from saaransh.limits import MAX_DOCUMENT_BYTES
from saaransh.text.languages import language_number
lazy from saaransh.files.documents.download import fetch
lazy from saaransh.files.tables.formats import UNREAD_WORKBOOKS, unread_workbook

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
_UNREAD_PICTURES = (".heic", ".heif", ".avif", ".jxl", ".jp2", ".djvu")
_UNREAD = (".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx", ".mht", ".mhtml")


def read_document(
    source: str | os.PathLike[str],
    encoding: str | None = None,
    *,
    lang: str | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Document:
    """Read a path, an http(s) URL, or `-` for standard input.

    The last three are for OCR: its language (default: found from each page), the pages it reads at
    once (default: one a core), and a function to tell how many pages are done, of how many.
    """
    name, charset = os.fspath(source), None
    if name == "-":
        data, name, named = sys.stdin.buffer.read(MAX_DOCUMENT_BYTES + 1), "standard input", None
    elif name.lower().startswith(("http://", "https://")):
        data, media_type, charset = fetch(name)
        named = format_by_media_type(media_type) or _named_format(name.partition("?")[0])
    else:
        data, named = _read_file(name)
    return _parse(Source(data, name, encoding, lang, jobs, progress, charset), named)


def parse_document(
    data: bytes,
    name: str,
    encoding: str | None = None,
    *,
    lang: str | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> Document:
    """Read bytes in the format that `name` ends in. Writes no file, and uses no network."""
    return _parse(Source(data, name, encoding, lang, jobs, progress), _named_format(name))


def _read_file(path: str) -> tuple[bytes, Format | None]:
    if os.path.isdir(path):
        raise InputError(
            f"{path} is a folder. Name its files for one summary, or use `saaransh batch` "
            "for a summary of each."
        )
    try:
        with open(path, "rb") as file:
            named = _named_format(path)
            return file.read(MAX_DOCUMENT_BYTES + 1), named
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def _named_format(name: str) -> Format | None:
    suffix = os.path.splitext(name.lower().removesuffix(".gz"))[1]
    if named := format_by_suffix(suffix):
        return named
    if suffix in UNREAD_WORKBOOKS:
        raise unread_workbook(name)
    if suffix in _TABLES:
        raise InputError(
            f"{name} is a table, not a document. For a summary of each row, run: "
            f"saaransh batch {name} -o summaries.csv"
        )
    if suffix in _UNREAD:
        raise InputError(f"Cannot read {name}. Save it as DOCX, PDF, HTML or plain text.")
    if suffix in _UNREAD_PICTURES:
        raise InputError(f"Cannot read {name}, a {suffix[1:].upper()} picture. Save it as JPEG.")
    return None


def _parse(source: Source, named: Format | None) -> Document:
    if source.lang:
        language_number(source.lang)  # refused whether or not a page needs it
    data, name = _gunzipped(source), source.name
    if len(data) > MAX_DOCUMENT_BYTES:
        raise TooLargeError(
            f"{name} has more than {MAX_DOCUMENT_BYTES:,} bytes, the limit. Split it in parts."
        )
    found = format_by_opening(data)
    read = (found if found.opening_decides else named or found).read
    document = read(source._replace(data=data)) if data else Document("", None, name)
    check_letters(document.text, name)
    if not any(map(str.isalnum, document.text)):
        raise EmptyTextError(f"There are no words in {name}. Give an article to summarize.")
    return document


def _gunzipped(source: Source) -> bytes:
    """Servers send gzip unasked, and pages get saved that way. Stops just past the limit."""
    if not source.data.startswith(b"\x1f\x8b"):
        return source.data
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(source.data)).read(MAX_DOCUMENT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source.name} is damaged or cut off. Download it again.") from error
