"""Markdown: the words without the marks. Code, images and front matter are left out."""

import re
from collections.abc import Iterator
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from saaransh.files.documents.document import Document, Piece, from_paragraphs

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n([\w-]+ *[:=].*?)^\1[ \t]*\r?$", re.S | re.M)
_TITLE = re.compile(r"^title *[:=](.*)", re.I | re.M)
_TASK_BOX = re.compile(r"\A\[[ xX]\] ")
_HIDDEN_BLOCK = re.compile(r"\s*<(?:!--|script|style|pre)", re.I)
_BLOCK_TAG = re.compile(r"</?(?:p|div|li|td|th|h[1-6]|br|summary)\b[^<>]*>", re.I)
_TAG = re.compile(r"<[^<>]*>")


def read_markdown(text: str, name: str) -> Document:
    title = None
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        if stated := _TITLE.search(front_matter[2]):
            title = stated[1].strip().strip("'\"")
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    if not title and tokens and tokens[0].tag == "h1":
        title = _words(tokens[1])
    return from_paragraphs(_paragraphs(tokens), title, name)


def _paragraphs(tokens: list[Token]) -> Iterator[str | Piece]:
    level = 0
    for token in tokens:
        if token.type.startswith("heading_"):
            level = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type == "inline":
            yield Piece(_TASK_BOX.sub("", _words(token)), level)
        elif token.type == "html_block" and not _HIDDEN_BLOCK.match(token.content):
            for block in _BLOCK_TAG.split(token.content):
                yield unescape(_TAG.sub("", block)).replace("\n", " ")


def _words(inline: Token) -> str:
    pieces = []
    for token in inline.children or ():
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type == "softbreak":
            pieces.append(" ")
        elif token.type == "hardbreak" or token.content.lower().startswith("<br"):
            pieces.append("\n")
    return "".join(pieces)
