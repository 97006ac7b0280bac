"""Web pages: the main text and title, as trafilatura finds them in a page prepared for it."""

import re
import warnings
from itertools import takewhile
from typing import Any

from saaransh.errors import require
from saaransh.files.documents.document import Document, Piece, from_paragraphs
from saaransh.files.documents.source import Source
from saaransh.files.documents.superscripts import raised

# Importing trafilatura prints this, about a downloader that we do not use.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (*_HEADINGS, "p", "div", "li", "dt", "dd", "td", "th", "blockquote", "figcaption")
_PROSE = (*_HEADINGS, "p", "blockquote", "ul", "ol", "table")
_DROPPED_INLINE = ("time", "label", "output", "blink")
_INLINE = (*_DROPPED_INLINE, "a", "span", "b", "strong", "i", "em", "u", "small", "sup", "sub")
_UNSEEN_CLASS = re.compile(r"hidden|\bhide|sr-only|screen-?reader|tooltip-?text|editsection", re.I)
_END_MARKS = (".", "?", "!", "।", "۔")
_BODY_NAME = re.compile("body|(?:article|story|post|entry).*(?:content|text)", re.I)
_WRAPPERS = 3  # such as a row and a column, around each part of an article
_LOOSE_WORDS = 12  # fewer may be a byline or a date
# On short or loosely built pages trafilatura returns one run of text. These marks survive that.
_BLOCK_EDGE, _LINE_BREAK = "\N{SYMBOL FOR RECORD SEPARATOR}", "\N{SYMBOL FOR LINE FEED}"
_FOUND_BLOCKS = ("p", "head", "item", "cell", "quote")


def read_html(source: Source) -> Document:
    trafilatura = require("trafilatura", "documents")
    text, name = source.markup(), source.name
    # Without <html>, trafilatura takes a saved fragment for something else.
    page = trafilatura.load_html(text if "<html" in text.lower() else f"<html>{text}")
    if page is None:
        return Document("", None, name)
    _drop_hidden(page)
    _raise_superscripts(page)
    title = trafilatura.metadata.extract_title(page)
    _keep_sentences_whole(page)
    _join_parts(next((each for find in trafilatura.xpaths.BODY_XPATH for each in find(page)), page))
    levels = {_words(each): int(each.tag[1]) for each in page.iter(*_HEADINGS)}
    _mark_edges(page)
    found = trafilatura.bare_extraction(page, include_comments=False)
    if found is None:
        return Document("", title, name)
    for block in found.body.iter(*_FOUND_BLOCKS):
        block.text, block.tail = _BLOCK_EDGE + (block.text or ""), _BLOCK_EDGE + (block.tail or "")
    blocks = _words(found.body).replace(_LINE_BREAK, "\n").split(_BLOCK_EDGE)
    pieces = (Piece(block, levels.get(block.strip(), 0)) for block in blocks)
    return from_paragraphs(pieces, title, name)


def _words(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def _drop_hidden(page: Any) -> None:
    """Within paragraphs only: a script may well show a whole article that arrives hidden."""
    for element in page.xpath("//p//*[@hidden or @class] | //p[@hidden]"):
        if "hidden" in element.attrib or _UNSEEN_CLASS.search(element.get("class")):
            element.drop_tree()


def _raise_superscripts(page: Any) -> None:
    for element in list(page.iter("sup")):
        text = "".join(element.itertext())
        element.clear(keep_tail=True)
        element.tag, element.text = "span", raised(text)


def _keep_sentences_whole(page: Any) -> None:
    """trafilatura drops dates, authors and tags by their markup, even from mid-sentence."""
    for block in page.iter(*_BLOCKS):
        own_text = " ".join([block.text or "", *(child.tail or "" for child in block)])
        is_prose = block.tag == "p" or own_text.rstrip().endswith(_END_MARKS)
        if len(own_text.split()) < (1 if is_prose else 5):
            continue
        for child in block.iterchildren(*_INLINE):
            for element in child.iter(*_INLINE):
                if not _UNSEEN_CLASS.search(element.get("class", "")):
                    element.attrib.pop("class", None)
                    element.attrib.pop("id", None)
                if element.tag in _DROPPED_INLINE:
                    element.tag = "span"


def _join_parts(body: Any) -> None:
    """trafilatura reads one block, but sites cut an article in several, for advertisements."""
    articles = list(body.iterancestors("article"))
    around = articles or list(body.iterancestors())[:_WRAPPERS][::-1]
    if body.tag == "article" or not around:
        return
    parts = [each for each in around[0].iter(body.tag) if each is body or _is_alike(each, body)]
    known = set(parts)
    for part in parts[parts.index(body) + 1 :]:
        if known.isdisjoint(part.iterancestors()):
            before = part.itersiblings(preceding=True)
            between = list(takewhile(lambda each: each not in known, before))[::-1]
            body.extend([*(each for each in between if each.tag in _PROSE), part])
    if articles and body.getparent() is articles[0]:
        body.extend(list(filter(_is_loose_prose, body.itersiblings("p"))))
        if opening := list(filter(_is_loose_prose, body.itersiblings("p", preceding=True))):
            opening[0].tail, body.text = body.text, None
            body[:0] = opening[::-1]


def _is_loose_prose(paragraph: Any) -> bool:
    return not paragraph.attrib and len(_words(paragraph).split()) >= _LOOSE_WORDS


def _is_alike(element: Any, body: Any) -> bool:
    """One has every class of the other, or both have a name such as `article-body`."""
    own, its = (set(e.get("class", e.get("itemprop", "")).split()) for e in (element, body))
    if own and its and (own <= its or its <= own):
        return True
    return any(map(_BODY_NAME.search, _names(element) & _names(body)))


def _names(element: Any) -> set[str]:
    """Its classes and its id, without the numbers that tell parts apart."""
    names = f"{element.get('class', '')} {element.get('id', '')}".split()
    return {name.rstrip("0123456789-_") for name in names}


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
