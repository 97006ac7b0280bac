"""Joins lines into paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from saaransh.files.documents.document import PARAGRAPH, Piece
from saaransh.files.documents.layout.hyphens import Hyphens
from saaransh.files.documents.layout.page import Line

APART = 1.3  # times the usual distance between lines
SMALLER = 0.92  # times another font size
FULL = 0.8  # a wrapped line and the next word would fill this much of the column
_NEIGHBOURS = 8
_HEADING_LINES = 3
_BOLD = re.compile("bold|black|heavy", re.I)
_BULLET = re.compile(r"[•●○◦▪■‣➢✓\ue000-\uf8ff]\s*|[*–-] ")
_ITEM_NUMBER = re.compile(r"(?:\d{1,2}[.)]|\(\w{1,3}\)) ")


def body_size(lines: list[Line]) -> float:
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0]


def line_pitch(lines: list[Line]) -> float:
    """The distance between the lines of a paragraph, in ems."""
    typed = [line for line in lines if not line.pitch]
    steps = [(b.y - a.y) / a.size for a, b in pairwise(typed) if b.y > a.y and _same_size(a, b)]
    return sorted(steps)[len(steps) // 4] if steps else 1.2


def opens_with_title(lines: list[Line]) -> bool:
    return bool(lines) and SMALLER * lines[0].size > body_size(lines)


def find_paragraphs(lines: list[Line]) -> list[Piece]:
    """A piece for each heading, and for each page's part of any other paragraph."""
    if not lines:
        return []
    pitch, hyphens = line_pitch(lines), Hyphens([line.text for line in lines])
    paragraphs = [[lines[0]]]
    for (line, after), column in zip(pairwise(lines), _column_widths(lines), strict=False):
        if _goes_on(line, after, column, pitch):
            paragraphs[-1][-1] = line._replace(text=hyphens.line_end(line.text, after.text))
            paragraphs[-1].append(after)
        else:
            paragraphs.append([after])
    levels = _heading_levels(paragraphs, body_size(lines))
    return list(chain.from_iterable(map(_pieces, paragraphs, levels, strict=True)))


def _heading_levels(paragraphs: list[list[Line]], body: float) -> list[int]:
    """The larger its type, the higher a heading. Other paragraphs have level 0."""
    bold = [all(_BOLD.search(line.font) for line in lines) for lines in paragraphs]
    bold_stands_out = 2 * sum(bold) <= len(bold)

    def is_heading(lines: list[Line], is_bold: bool) -> bool:
        if len(lines) > _HEADING_LINES or not any(map(str.isalpha, lines[0].text)):
            return False
        is_sentence = lines[-1].text[-1] in ".।۔"
        if is_sentence and len(lines) > 1:
            return False
        label = is_bold and lines[0].size > SMALLER * body and not is_sentence
        return SMALLER * lines[0].size > body or (label and bold_stands_out)

    sizes = [
        round(lines[0].size) if is_heading(lines, is_bold) else 0
        for lines, is_bold in zip(paragraphs, bold, strict=True)
    ]
    ranked = sorted(set(sizes), reverse=True)
    return [size and ranked.index(size) + 1 for size in sizes]


def _pieces(paragraph: list[Line], level: int) -> Iterator[Piece]:
    joint = PARAGRAPH
    for page, lines in groupby(paragraph, lambda line: paragraph[0].page if level else line.page):
        text = "".join(line.text for line in lines)
        yield Piece(_without_bullet(text) if joint == PARAGRAPH else text, level, page, joint=joint)
        joint = " " if text.endswith(" ") else ""


def _column_widths(lines: list[Line]) -> list[float]:
    """The widest line nearby, unless that is wider than most, as over two columns."""
    widths = [line.right - line.left for line in lines]
    usual = sorted(widths)[len(widths) * 4 // 5]
    nearby = (widths[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS] for at in range(len(widths)))
    return [min(usual, max(neighbours)) for neighbours in nearby]


def _goes_on(line: Line, after: Line, column: float, pitch: float) -> bool:
    if not _same_size(line, after) or _BULLET.match(after.text) or _ITEM_NUMBER.match(after.text):
        return False
    if after.text[0].islower():
        return True
    next_word = (after.right - after.left) * (len(after.text.split()[0]) + 1) / len(after.text)
    full = line.right - line.left + next_word >= FULL * column
    return full and after.y - line.y <= APART * (line.pitch or pitch * line.size)


def _same_size(a: Line, b: Line) -> bool:
    return min(a.size, b.size) > SMALLER * max(a.size, b.size)


def _without_bullet(paragraph: str) -> str:
    bullet = _BULLET.match(paragraph)
    return paragraph[bullet.end() :] if bullet else paragraph
