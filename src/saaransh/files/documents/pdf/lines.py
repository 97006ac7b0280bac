"""Puts a page's glyphs into lines, in the order in which they were typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from statistics import median
from typing import NamedTuple

LOST = "\N{REPLACEMENT CHARACTER}"  # a glyph whose letter is not recorded

# Distances are in ems.
_WORD_GAP = 0.15
_GAP_AMONG_SPACES = 0.8  # where spaces are drawn, a smaller gap only makes room for a vowel sign
_SAME_LINE = 0.7
_LONGEST_STEP_BACK = 1.5
_TALLEST_WORD = 2.0
_HAIR = 0.04
_LONGEST_WORD = 20  # glyphs

_ARABIC = (
    "\u0621-\u065f\u066e-\u06d3\u06d5-\u06ef\u06fa-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
)
_RIGHT_TO_LEFT = re.compile(f"[{_ARABIC}\u05d0-\u05ea]")
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdef\ufe70-\ufefc]+")


class Glyph(NamedTuple):
    """One glyph, or the glyphs of one syllable. `y` is the baseline, counted from the top."""

    text: str
    left: float
    right: float
    y: float
    size: float


class Line(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    size: float
    page: int = 0


def find_lines(glyphs: Iterable[Glyph]) -> list[Line]:
    """Lines stay in the order they are drawn, which follows a page's columns."""
    clusters = _with_marks_attached(list(glyphs))
    page_has_spaces = _has_spaces(clusters)
    lines = []
    for row in map(_without_overprint, _rows(clusters)):
        if inked := [glyph for glyph in row if not glyph.text.isspace()]:
            spaced = _has_spaces(row) or (page_has_spaces and len(row) <= _LONGEST_WORD)
            shown = list(_left_to_right(row, _GAP_AMONG_SPACES if spaced else _WORD_GAP))
            lines.append(_line("".join(_in_typed_order(shown)), inked))
    return [line for line in lines if line.text]


def _line(text: str, glyphs: list[Glyph]) -> Line:
    text = _PRESENTATION_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    _, left, right, y, size = zip(*glyphs, strict=True)
    baseline = sorted(y)[len(y) * 3 // 4]  # most of a Nastaliq word stands above it
    return Line(" ".join(text.split()), min(left), max(right), baseline, median(size))


def _has_spaces(glyphs: list[Glyph]) -> bool:
    return _LONGEST_WORD * sum(glyph.text.isspace() for glyph in glyphs) >= len(glyphs)


def _with_marks_attached(glyphs: list[Glyph]) -> list[Glyph]:
    """A mark is drawn after its letter, or before it in a right-to-left script."""
    clusters: list[Glyph] = []
    waiting, has_urdu = "", any(_RIGHT_TO_LEFT.match(glyph.text) for glyph in glyphs)
    for glyph in glyphs:
        if _is_urdu_dot(glyph, has_urdu):
            continue
        is_mark = not glyph.text or unicodedata.category(glyph.text[0]) in ("Mn", "Mc", "Cf")
        if is_mark and _RIGHT_TO_LEFT.match(glyph.text):
            waiting = glyph.text + waiting
        elif is_mark and clusters and abs(glyph.y - clusters[-1].y) < glyph.size:
            base = clusters[-1]
            clusters[-1] = base._replace(
                text=base.text + glyph.text, right=max(base.right, glyph.right)
            )
        else:
            clusters.append(glyph._replace(text=glyph.text + waiting) if waiting else glyph)
            waiting = ""
    return clusters


def _is_urdu_dot(glyph: Glyph, has_urdu: bool) -> bool:
    """Dots may be glyphs of their own, with no width. Their letter's glyph has the text."""
    return has_urdu and glyph.left == glyph.right and (glyph.text < " " or glyph.text == LOST)


def _rows(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    row: list[Glyph] = []
    baseline = 0.0
    for glyph in glyphs:
        if row and not _continues(row[-1], glyph, baseline):
            yield row
            row = []
        baseline = max(baseline, glyph.y) if row else glyph.y
        row.append(glyph)
    yield row


def _continues(before: Glyph, glyph: Glyph, baseline: float) -> bool:
    em = max(glyph.size, before.size)
    if abs(glyph.y - baseline) <= _SAME_LINE * em:
        return True
    # A Nastaliq word slopes down to the baseline from as high as the next line of other type.
    beside = abs(glyph.left - before.right) < _LONGEST_STEP_BACK * em
    slopes = _RIGHT_TO_LEFT.match(glyph.text) or _RIGHT_TO_LEFT.match(before.text)
    return bool(beside and slopes) and 0 < baseline - glyph.y < _TALLEST_WORD * em


def _without_overprint(row: list[Glyph]) -> list[Glyph]:
    """Where a font has no bold, text is drawn twice, a hair apart."""
    kept: list[Glyph] = []
    seen = set[tuple[str, int, int]]()
    for glyph in row:
        x, y = round(glyph.left / (_HAIR * glyph.size)), round(glyph.y / (_SAME_LINE * glyph.size))
        if glyph.left == glyph.right or (glyph.text, x, y) not in seen:
            kept.append(glyph)
            seen.update(((glyph.text, x - 1, y), (glyph.text, x, y), (glyph.text, x + 1, y)))
    return kept


def _left_to_right(row: list[Glyph], gap: float) -> Iterator[str]:
    """Sorts runs of touching glyphs, since each font of a line may be drawn in its own pass."""
    runs: list[list[Glyph]] = []
    for before, glyph in zip([None, *row], row, strict=False):
        if before and _touches(before, glyph):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    edge = None
    for run in sorted(runs, key=lambda run: run[0].left + run[-1].right):
        if edge is not None and run[0].left - edge > gap * run[0].size:
            yield " "
        yield from (glyph.text for glyph in run)
        edge = max(glyph.right for glyph in run)


def _touches(before: Glyph, glyph: Glyph) -> bool:
    step = glyph.left - before.right
    near = -_LONGEST_STEP_BACK * glyph.size < step < _WORD_GAP * glyph.size
    return (
        near and glyph.right > before.left and not (before.text.isspace() or glyph.text.isspace())
    )


def _in_typed_order(shown: list[str]) -> list[str]:
    """Undoes the layout of right-to-left text, in which numbers and Latin words run rightwards."""
    if not _RIGHT_TO_LEFT.search("".join(shown)):
        return shown
    kinds = "".join(map(_direction, shown))
    against = r"R(?:[^L]*R)?"
    if kinds.count("R") >= kinds.count("L"):
        shown, kinds = shown[::-1], kinds[::-1]
        against = r"[LN](?:[^R]*L|[.]?N)*"
    for run in re.finditer(against, kinds):
        shown[run.start() : run.end()] = shown[run.start() : run.end()][::-1]
    return shown


def _direction(text: str) -> str:
    """Right-to-left, Left-to-right, Number, a mark that can stand in a number, or neither."""
    if _RIGHT_TO_LEFT.match(text):
        return "R"
    if text[:1].isalnum():
        return "L" if text[0].isalpha() else "N"
    return "." if text in ",.:/-\u066b\u066c" else " "
