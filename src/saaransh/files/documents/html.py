"""Web pages: the main text and title, as trafilatura finds them."""

from collections.abc import Iterator
from typing import Any

from saaransh.errors import require
from saaransh.files.documents.document import Document, from_paragraphs

_BLOCKS = {"p", "head", "item", "cell", "quote", "list", "table", "row", "div", "lb"}


def read_html(text: str, name: str) -> Document:
    trafilatura = require("trafilatura", "documents")
    # Without <html>, trafilatura takes a saved fragment for something else.
    page = trafilatura.load_html(text if "<html" in text.lower() else f"<html><body>{text}")
    if page is None:
        return Document("", None, name)
    title = trafilatura.metadata.extract_title(page)
    found = trafilatura.bare_extraction(page, include_comments=False)
    paragraphs = "".join(_pieces(found.body)).split("\0") if found else []
    return from_paragraphs(paragraphs, title, name)


def _pieces(element: Any) -> Iterator[str]:
    """The text under an element, with a NUL at each edge of a block."""
    edge = "\0" if element.tag in _BLOCKS else ""
    yield edge + (element.text or "")
    for child in element:
        yield from _pieces(child)
    yield edge + (element.tail or "")
