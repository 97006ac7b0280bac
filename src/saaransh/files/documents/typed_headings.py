"""Headings in text that has no styles, such as plain text and scans: short lines over prose."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from saaransh.files.documents.document import Document, Heading
from saaransh.text.apparatus import names_apparatus, names_attachment

_LINE = re.compile(r"(?P<gap>\s*)(?P<text>[^\n]*[^\s])")
_MARKED = re.compile(r"(?P<marks>#{1,6}|={2,6}) *(?P<text>[^#=].*?)[ #=]*")
_RULE = re.compile(r"[-=_*~ ]{3,}")
# 2, 2.1, IV., (b), and a word before one: "Chapter 3", "Agenda 1:", "SEC. 2."
_NUMBER = re.compile(
    r"(?:(?P<word>[^\s\d]{2,12}) )?(?P<number>\d{1,2}(?:\.\d{1,2}){0,4}|[IVX]{1,5}(?!\w))"
    r"(?(word)(?:[.:]| [-–—]|$)|[.):]?\s)|\(?[A-Za-z\u0915-\u0919][.)]\s"
)
_CAPTION = re.compile(r"(?i)(?:fig(?:ure|\.)?|table|photo|source|page|चित्र|तालिका|सारणी)[ :]*[\d:]")
_CLOSED = re.compile(r"[.?!।॥۔؟|:…][\s\"'”’)\[\]\d]*$")
_TWO_SENTENCES = re.compile(r"[a-z]{4}[.?!] [A-Z\"]|\D[।۔] \S")
_BULLETS, _PAUSES = tuple("•●▪◦‣■►➤✓-*–>\"“‘'"), tuple(",;،-–—")
_MOST_WORDS, _LABEL_WORDS, _LEAST_PROSE_WORDS = 14, 4, 10
_LEAST_TURNS = 3
_MOST_SHARE = 0.7  # of the text under one heading
_FULL_SHARE = 0.7  # of the text's width; a longer line may only have wrapped


class _Line(NamedTuple):
    start: int
    text: str
    spaced: bool  # a blank line comes before it


def with_headings(document: Document) -> Document:
    """Typed headings too, where its own leave most of it in one piece. One alone is a headline."""
    own, text = document.headings, document.text
    starts = [0, *(heading.end for heading in own), len(text)]
    first, stop = max(pairwise(starts), key=lambda span: span[1] - span[0])
    if document.times or stop - first < _MOST_SHARE * len(text):
        return document
    above = next((heading.level for heading in own if heading.end == first), 0)
    taken = {heading.start for heading in own}
    found = [
        Heading(first + each.start, each.text, above + each.level)
        for each in _find_headings(text[first:stop])
        if first + each.start not in taken
    ]
    return document._replace(headings=tuple(sorted((*own, *found)))) if len(found) > 1 else document


def _find_headings(text: str) -> Iterator[Heading]:
    lines = [
        _Line(found.start("text"), found["text"], found["gap"].count("\n") > 1)
        for found in _LINE.finditer(text.rstrip())
        if not _RULE.fullmatch(found["text"])
    ]
    marked = [(line, found) for line in lines if (found := _is_marked(line))]
    if len(marked) > 1:
        for line, found in marked:
            yield Heading(line.start + found.start("text"), found["text"], len(found["marks"]))
        return
    if sum(line.spaced and line.text[0].islower() for line in lines) > len(lines) / 4:
        lines = [line._replace(spaced=False) for line in lines]  # it is double-spaced
    runs = [
        (short, [line for _, line in run])
        for short, run in groupby(zip(_stand_apart(lines), lines, strict=True), lambda x: x[0])
    ]
    for (short, run), (_, below) in zip(runs, [*runs[1:], (False, [])], strict=False):
        if short:
            for line in _headings_among(run, below):
                yield Heading(line.start, line.text.rstrip(" :"), max(1, _depth(line)))


def _is_marked(line: _Line) -> re.Match[str] | None:
    return _MARKED.fullmatch(line.text) if len(line.text) < 20 * _MOST_WORDS else None


def _stand_apart(lines: list[_Line]) -> Iterator[bool]:
    """Whether each line is short, and no part of a sentence above or below it."""
    widths = sorted(len(line.text) for line in lines)
    full = _FULL_SHARE * widths[len(widths) * 9 // 10] if lines else 0
    speakers = Counter(map(_speaker, lines))
    # "3. Definitions." is a heading, but not among numbered paragraphs: "1. Leave granted."
    phrases = sum(map(_is_numbered_phrase, lines))
    phrases_head = phrases >= max(3, 0.8 * sum(_depth(line) == 1 for line in lines))
    free = True
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        alone = below is None or below.spaced
        alone = alone or bool(below and len(line.text) < full and not below.text[0].islower())
        speaks = _speaker(line) and speakers[_speaker(line)] >= _LEAST_TURNS
        shaped = _could_head(line) or (phrases_head and _is_numbered_phrase(line))
        apart = (free or line.spaced) and alone and shaped and not speaks
        yield apart
        free = apart or len(line.text) < full / 2 or bool(_CLOSED.search(line.text[-20:]))


def _speaker(line: _Line) -> str:
    """Or a label that comes again and again, as in "Action: the Collector"."""
    name, _, said = line.text[:40].partition(": ")
    return name if said else ""


def _is_numbered_phrase(line: _Line) -> bool:
    short = len(line.text.split(maxsplit=_MOST_WORDS)) <= _MOST_WORDS - _LABEL_WORDS
    return short and line.text.endswith(".") and line.text[0].isdigit() and _depth(line) > 0


def _could_head(line: _Line) -> bool:
    text, words = line.text, len(line.text.split(maxsplit=_MOST_WORDS))
    if words > _MOST_WORDS or len(text) > 20 * _MOST_WORDS or text[0].islower():
        return False
    if text.startswith(_BULLETS) or text.endswith(_PAUSES) or _CAPTION.match(text):
        return False
    if _is_named(line):
        return True
    if sum(map(str.isalpha, text)) < max(2, len(text) / 4) or "=" in text:
        return False
    if _TWO_SENTENCES.search(text) and not _depth(line):
        return False
    if text.count("[") + text.count("(") > text.count("]") + text.count(")"):
        return False
    if text.endswith(":"):
        return words <= _LABEL_WORDS
    if text.endswith(("?", "؟")):
        return _depth(line) > 1
    return not _CLOSED.search(text) or (text.isupper() and _depth(line) > 0)


def _headings_among(run: list[_Line], below: list[_Line]) -> list[_Line]:
    """Of short lines in a row, the last heads the prose below, unless they are all one list."""
    *above, last = run
    depth = _depth(last)
    if depth:
        listed = any(_depth(line) == depth and _label(line) == _label(last) for line in above[-1:])
    else:
        listed = (
            len(above) > 1 and not (last.spaced and not above[-1].spaced) and not _is_loud(last)
        )
    prose = sum(len(line.text.split()) for line in below[:4]) >= _LEAST_PROSE_WORDS
    heads = [last] if prose and not listed else []
    # "2 Method" stands over "2.1 Data".
    while (
        heads
        and above
        and (0 < _depth(above[-1]) < _depth(heads[0]) or _is_over(above[-1], heads[0]))
    ):
        heads.insert(0, above.pop())
    # A name such as "References" heads a list too, though not in a table of contents.
    contents = sum(bool(_depth(line)) or line.text[-1].isdigit() for line in run) > len(run) / 2
    named = [line for line in run if _is_named(line) and (line is run[0] or not contents)]
    return sorted({*heads, *named})


def _is_over(line: _Line, heading: _Line) -> bool:
    return _is_loud(line) and not _is_loud(heading) and _depth(heading) > 1


def _is_loud(line: _Line) -> bool:
    return line.text.isupper()


def _is_named(line: _Line) -> bool:
    if len(line.text.split()) > 2 * _LABEL_WORDS:
        return False
    return names_apparatus(line.text) or (
        names_attachment(line.text) and not _CLOSED.search(line.text)
    )


def _depth(line: _Line) -> int:
    """1 for "2", 2 for "2.1" or "(b)", and 0 with no number."""
    found = _NUMBER.match(line.text)
    return 0 if not found else found["number"].count(".") + 1 if found["number"] else 2


def _label(line: _Line) -> str | None:
    found = _NUMBER.match(line.text)
    return found["word"] if found else None
