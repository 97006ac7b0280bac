"""Takes page numbers, running heads and footnotes out of the way of the text."""

import re
from collections import Counter
from itertools import pairwise

from saaransh.files.documents.layout.page import URDU, Line, Page
from saaransh.files.documents.layout.paragraphs import APART, FULL, SMALLER, body_size, line_pitch

_EDGE_LINES = 3
_MARGIN, _OUTER_MARGIN = 0.2, 0.06  # shares of the page's height
_SPILL_LETTERS = 12  # fewer could be chance
_DRIFT = 6  # letters, since they differ in width
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:\S+ )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?|[ivx]{1,6})[ )\]|–—-]*")


def body_and_notes(pages: list[Page]) -> tuple[list[Line], list[Line]]:
    lines = [line for page in pages for line in page.lines]
    if not lines:
        return [], []
    size, pitch = body_size(lines), line_pitch(lines)
    edges = [_edge_lines(page, pitch * size) for page in pages]
    repeats = Counter(key for edge in edges for key in {_key(line) for line in edge})
    body: list[Line] = []
    notes: list[Line] = []
    for page, edge in zip(pages, edges, strict=True):
        kept = [
            line
            for line in page.lines
            if line not in edge or not _is_furniture(line, repeats[_key(line)], page, size)
        ]
        _drop_spill(body, kept)
        end = len(kept)
        while end and _is_note(kept[end - 1], page, size):
            end -= 1
        body += kept[:end]
        notes += kept[end:]
    return (body, notes) if body else (lines, [])


def _drop_spill(before: list[Line], after: list[Line]) -> None:
    """Chromium draws a line's tall glyphs again, out of sight, on the page next to it."""
    if before and after and _is_spill(before[-1], after[0]):
        del before[-1]
    elif before and after and _is_spill(after[0], before[-1]):
        del after[0]


def _is_spill(part: Line, line: Line) -> bool:
    """Some of the line's letters, in order, and just above or below where the line has them."""
    letters = part.text.replace(" ", "")
    within = line.left - 1 < part.left and part.right < line.right + 1
    if not within or part.pitch or letters.isascii() or line.text.startswith(part.text):
        return False
    if len(letters) < _SPILL_LETTERS and (part.has_spaces or letters[-1] in ".।۔?!"):
        return False
    start, end = ((x - line.left) / max(line.right - line.left, 1) for x in (part.left, part.right))
    if URDU.search(letters):
        start, end = 1 - end, 1 - start
    size = len(line.text)
    near = iter(line.text[max(int(start * size) - _DRIFT, 0) : int(end * size) + _DRIFT])
    return all(letter in near for letter in letters)


def _edge_lines(page: Page, pitch: float) -> list[Line]:
    """The few lines at the top and bottom that a gap sets apart from the rest."""
    downwards = sorted(page.lines, key=lambda line: line.y)
    top = _before_gap(downwards, pitch)
    bottom = _before_gap(downwards[::-1], pitch)
    return [line for line in top if line.y < _MARGIN * page.height] + [
        line for line in bottom if line.y > (1 - _MARGIN) * page.height
    ]


def _before_gap(lines: list[Line], pitch: float) -> list[Line]:
    gaps = [
        count
        for count, (line, after) in enumerate(pairwise(lines[: _EDGE_LINES + 1]), 1)
        if abs(after.y - line.y) > APART * (line.pitch or pitch) or line.size < SMALLER * after.size
    ]
    apart = lines[: gaps[0]] if gaps else []
    return [] if _is_paragraph(apart, lines) else apart


def _is_paragraph(apart: list[Line], page: list[Line]) -> bool:
    """Wrapped text in the page's own type, which may well open or close several pages."""
    if len(apart) < 2:
        return False
    first = min(apart, key=lambda line: line.y)
    full = first.right - first.left > FULL * max(line.right - line.left for line in page)
    aligned = all(line.left < first.left + 1 or abs(line.right - first.right) < 1 for line in apart)
    return full and aligned and first.size > SMALLER * body_size(page)


def _key(line: Line) -> tuple[str, int]:
    """Scans shift from page to page, so a line read by OCR is known by its words alone."""
    return _NUMBER.sub("0", line.text), 0 if line.pitch else round(line.y / 4)


def _is_furniture(line: Line, repeats: int, page: Page, size: float) -> bool:
    outermost = min(line.y, page.height - line.y) < _OUTER_MARGIN * page.height
    small_print = outermost and line.size < SMALLER * size
    return repeats > 1 or small_print or bool(_PAGE_NUMBER.fullmatch(line.text))


def _is_note(line: Line, page: Page, size: float) -> bool:
    return line.size < SMALLER * size and line.y > page.height / 2
