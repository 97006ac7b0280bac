"""Web pages: the main text and title, as trafilatura finds them."""

import warnings
from typing import Any

from saaransh.errors import require
from saaransh.files.documents.document import Document, Piece, from_paragraphs

# Importing trafilatura prints this, about a downloader that we do not use.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "div", "li", "dt", "dd", "td", "th", "blockquote", "figcaption")
# On short or loosely built pages trafilatura returns one run of text. These marks survive that.
_BLOCK_EDGE, _LINE_BREAK = "\N{SYMBOL FOR RECORD SEPARATOR}", "\N{SYMBOL FOR LINE FEED}"
_FOUND_BLOCKS = ("p", "head", "item", "cell", "quote")


def read_html(text: str, name: str) -> Document:
    trafilatura = require("trafilatura", "documents")
    # Without <html>, trafilatura takes a saved fragment for something else.
    page = trafilatura.load_html(text if "<html" in text.lower() else f"<html>{text}")
    if page is None:
        return Document("", None, name)
    title = trafilatura.metadata.extract_title(page)
    levels = {_words(each): int(each.tag[1]) for each in page.iter(*_HEADINGS)}
    _mark_edges(page)
    found = trafilatura.bare_extraction(page, include_comments=False)
    if found is None:
        return Document("", title, name)
    for block in found.body.iter(*_FOUND_BLOCKS):
        block.text, block.tail = _BLOCK_EDGE + (block.text or ""), _BLOCK_EDGE + (block.tail or "")
    blocks = _words(found.body).replace(_LINE_BREAK, "\n").split(_BLOCK_EDGE)
    return from_paragraphs(
        (Piece(text, levels.get(text.strip(), 0)) for text in blocks), title, name
    )


def _words(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def _mark_edges(page: Any) -> None:
    for title in page.iter("title"):
        title.text = None
    for line_break in page.iter("br"):
        line_break.tail = _LINE_BREAK + (line_break.tail or "")
    for block in page.iter(*_BLOCKS):
        if (block.text or "").strip() or block.tag == "p":
            block.text = _BLOCK_EDGE + (block.text or "")
        if (block.tail or "").strip():
            block.tail = _BLOCK_EDGE + block.tail
