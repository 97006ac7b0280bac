"""Documents in: plain text, Markdown, HTML, DOCX and PDF, from a file, a URL or standard input.

A format's reader is imported only when a file needs it.
"""

import os
import sys

from saaransh.errors import EmptyTextError, InputError, TooLargeError
from saaransh.files.decoding import check_letters, decode
from saaransh.files.documents.document import Document
from saaransh.files.tables.formats import UNREAD_WORKBOOKS, unread_workbook
from saaransh.limits import MAX_DOCUMENT_BYTES
lazy from saaransh.files.documents.docx import read_docx
lazy from saaransh.files.documents.download import download
lazy from saaransh.files.documents.html import read_html
lazy from saaransh.files.documents.markdown import read_markdown
lazy from saaransh.files.documents.pdf import read_pdf

__all__ = ["DOCUMENT_SUFFIXES", "Document", "parse_document", "read_document"]

_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm", ".xhtml")
DOCUMENT_SUFFIXES = (".txt", ".text", *_MARKDOWN, *_HTML, ".docx", ".pdf")
_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".xlsx", ".parquet")
_UNREAD = (".doc", ".odt", ".rtf", ".pages", ".epub", ".ppt", ".pptx", ".mht", ".mhtml")
_HTML_STARTS = (b"<!doctype html", b"<html")
_MEDIA_TYPES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}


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
            suffix = _suffix(name)
            data = file.read(MAX_DOCUMENT_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from error
    return _parse(data, name, suffix, encoding)


def parse_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """Read bytes in the format that `name` ends in. Touches neither the disk nor the network."""
    return _parse(data, name, _suffix(name), encoding)


def _read_url(url: str, encoding: str | None) -> Document:
    found = download(url)
    suffix = _MEDIA_TYPES.get(found.media_type) or _suffix(url.partition("?")[0])
    return _parse(found.data, url, suffix, encoding)


def _suffix(name: str) -> str:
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
    return suffix


def _parse(data: bytes, name: str, suffix: str, encoding: str | None) -> Document:
    if len(data) > MAX_DOCUMENT_BYTES:
        raise TooLargeError(
            f"{name} has more than {MAX_DOCUMENT_BYTES:,} bytes, the limit. Split it in parts."
        )
    document = _read_format(data, name, suffix, encoding) if data else Document("", None, name)
    check_letters(document.text, name)
    if not any(map(str.isalnum, document.text)):
        raise EmptyTextError(f"There are no words in {name}. Give an article to summarize.")
    return document


def _read_format(data: bytes, name: str, suffix: str, encoding: str | None) -> Document:
    # A pipe has no extension, and these formats could pass for text.
    if suffix not in DOCUMENT_SUFFIXES and data.startswith(b"%PDF-"):
        suffix = ".pdf"
    elif suffix not in DOCUMENT_SUFFIXES and data[:99].lstrip().lower().startswith(_HTML_STARTS):
        suffix = ".html"
    if suffix == ".pdf":
        return read_pdf(data, name)
    if suffix == ".docx":
        return read_docx(data, name)
    text = decode(data, name, encoding)
    if suffix in _HTML:
        return read_html(text, name)
    if suffix in _MARKDOWN:
        return read_markdown(text, name)
    return Document(text, None, name)
