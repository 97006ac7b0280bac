"""Puts a page's glyphs into lines, in the order in which they were typed."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from saaransh.files.documents.layout.brackets import with_brackets_paired
from saaransh.files.documents.layout.page import Line
from saaransh.files.documents.pdf.glyphs import JOINERS, LOST, Glyph
from saaransh.files.documents.pdf.gutters import in_columns
from saaransh.files.documents.superscripts import raised

# Distances are in ems.
_WORD_GAP = 0.15
_GAP_AMONG_SPACES = 0.8  # where spaces are drawn, a smaller gap only makes room for a vowel sign
_SAME_LINE = 0.7
_LONGEST_STEP_BACK = 1.5
_TALLEST_WORD = 2.0
_HAIR = 0.04
_RAISED, _SMALL = 0.15, 0.9
_FLUSH = 1.5  # points
_LONGEST_WORD = 20  # glyphs

_ARABIC = (
    "\u0621-\u065f\u066e-\u06d3\u06d5-\u06ef\u06fa-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc"
)
_RIGHT_TO_LEFT = re.compile(f"[{_ARABIC}\u05d0-\u05ea]")
_PRESENTATION_FORMS = re.compile("[\ufb00-\ufdef\ufe70-\ufefc]+")


def find_lines(glyphs: Iterable[Glyph], page_width: float) -> list[Line]:
    """In the order they are drawn, which mostly follows a page's columns."""
    drawn = list(glyphs)
    has_urdu = bool(_RIGHT_TO_LEFT.search("".join(map(attrgetter("text"), drawn))))
    clusters = _with_marks_attached(drawn, has_urdu)
    page_has_spaces = _has_spaces(clusters)
    rows = list(in_columns([_without_overprint(row) for row in _rows(clusters)]))
    lines, from_left = [], has_urdu and _starts_at_left(rows, page_width)
    for row in rows:
        if inked := [glyph for glyph in row if not glyph.text.isspace()]:
            spaced = _has_spaces(row) or (page_has_spaces and len(row) <= _LONGEST_WORD)
            gap = _GAP_AMONG_SPACES if spaced else _WORD_GAP
            typed = _in_typed_order(list(_left_to_right(_with_superscripts(row), gap)), from_left)
            lines.append(_line("".join(typed), inked, len(inked) < len(row)))
    return [line for line in lines if line.text]


def _starts_at_left(rows: list[list[Glyph]], page_width: float) -> bool:
    """Whether Urdu was typed in paragraphs set up for English. Its lines are then flush left."""
    urdu = [row for row in rows if any(_RIGHT_TO_LEFT.match(glyph.text) for glyph in row[::4])]
    if any(map(_is_drawn_leftwards, urdu)):
        return False
    inked = ([glyph for glyph in row if glyph.text != " "] for row in urdu)
    edges = [(min(g.left for g in row), max(g.right for g in row)) for row in inked]
    votes = sum(
        (abs(a[0] - b[0]) < _FLUSH) - (abs(a[1] - b[1]) < _FLUSH) for a, b in pairwise(edges)
    )
    if len(edges) == 1:
        return edges[0][0] + _FLUSH < page_width - edges[0][1]
    return 4 * votes > len(edges)


def _is_drawn_leftwards(row: list[Glyph]) -> bool:
    """Urdu first and then English to its left, as LibreOffice draws a paragraph set up for Urdu."""
    letters = (glyph for glyph in row if glyph.text.isalpha())
    first = next(letters, None)
    if not first or not _RIGHT_TO_LEFT.match(first.text):
        return False
    english = next((glyph for glyph in letters if glyph.text.isascii()), first)
    return english.left < first.left


def _line(text: str, glyphs: list[Glyph], has_spaces: bool) -> Line:
    text = _PRESENTATION_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    _, left, right, y, size, font = zip(*glyphs, strict=True)
    baseline = sorted(y)[len(y) * 3 // 4]  # most of a Nastaliq word stands above it
    text = with_brackets_paired(" ".join(text.split()))
    main_font = max(dict.fromkeys(font), key=font.count)
    return Line(
        text, min(left), max(right), baseline, median(size), main_font, has_spaces=has_spaces
    )


def _with_superscripts(row: list[Glyph]) -> list[Glyph]:
    tallest = max(row, key=attrgetter("size"))
    if min(map(attrgetter("size"), row)) > _SMALL * tallest.size:
        return row
    usual = sorted(row, key=attrgetter("size"))[len(row) * 2 // 3]

    def is_raised(glyph: Glyph) -> bool:
        return glyph.size <= _SMALL * usual.size and usual.y - glyph.y > _RAISED * usual.size

    marked: list[Glyph] = []
    for high, group in groupby(row, is_raised):
        run = list(group)
        if high and (text := "".join(glyph.text for glyph in run)) != raised(text):
            run = [run[0]._replace(text=raised(text), right=run[-1].right, size=usual.size)]
        marked += run
    return marked


def _has_spaces(glyphs: list[Glyph]) -> bool:
    return _LONGEST_WORD * sum(glyph.text.isspace() for glyph in glyphs) >= len(glyphs)


def _with_marks_attached(glyphs: list[Glyph], has_urdu: bool) -> list[Glyph]:
    """A mark is drawn after its letter, or before it in a right-to-left script."""
    clusters: list[Glyph] = []
    waiting = ""
    for glyph in glyphs:
        if has_urdu and _is_urdu_dot(glyph):
            continue
        is_mark = not glyph.text or unicodedata.category(glyph.text[0]) in ("Mn", "Mc", "Cf")
        if is_mark and has_urdu and _RIGHT_TO_LEFT.match(glyph.text):
            waiting = glyph.text + waiting
        elif is_mark and clusters and abs(glyph.y - clusters[-1].y) < glyph.size:
            base = clusters[-1]
            right = base.right if glyph.text in JOINERS else max(base.right, glyph.right)
            clusters[-1] = base._replace(text=base.text + glyph.text, right=right)
        else:
            clusters.append(glyph._replace(text=glyph.text + waiting) if waiting else glyph)
            waiting = ""
    return clusters


def _is_urdu_dot(glyph: Glyph) -> bool:
    """Dots may be glyphs of their own, with no width. Their letter's glyph has the text."""
    return glyph.left == glyph.right and (glyph.text < " " or glyph.text == LOST)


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
    spaces = sorted(glyph.left for glyph in row if glyph.text == " ")
    for before, glyph in zip([None, *row], row, strict=False):
        if before and _touches(before, glyph, spaces):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    edge, last = None, ""
    for run in sorted(runs, key=lambda run: run[0].left + run[-1].right):
        # LibreOffice draws no space after a joiner that it takes from another font.
        least = _WORD_GAP if last.endswith(JOINERS) else gap
        if edge is not None and run[0].left - edge > least * run[0].size:
            yield " "
        yield from (glyph.text for glyph in run)
        edge, last = max(glyph.right for glyph in run), run[-1].text


def _touches(before: Glyph, glyph: Glyph, spaces: list[float]) -> bool:
    step, hair = glyph.left - before.right, _HAIR * glyph.size
    if step > hair and bisect(spaces, before.right - hair) < bisect(spaces, glyph.left - hair):
        return False  # a narrow space stands between them, drawn in another pass
    near = -_LONGEST_STEP_BACK * glyph.size < step < _WORD_GAP * glyph.size
    return (
        near and glyph.right > before.left and not (before.text.isspace() or glyph.text.isspace())
    )


def _in_typed_order(shown: list[str], from_left: bool) -> list[str]:
    """Undoes the layout of right-to-left text, in which numbers and Latin words run rightwards."""
    if not _RIGHT_TO_LEFT.search("".join(shown)):
        return shown
    kinds = "".join(map(_direction, shown))
    if not from_left and kinds.count("R") >= kinds.count("L"):
        return _turned(shown, kinds)
    # Brackets that touch the Urdu go with it, as do numbers between it and the line's edge.
    for run in re.finditer(r"(?:^[^LR]*|B)?R(?:[^L]*R)?B?", kinds):
        shown[run.start() : run.end()] = _turned(shown[run.start() : run.end()], run[0])
    return shown


def _turned(shown: list[str], kinds: str) -> list[str]:
    typed = shown[::-1]
    for run in re.finditer(r"[LN](?:[^R]*L|[.]?N)*", kinds[::-1]):
        typed[run.start() : run.end()] = typed[run.start() : run.end()][::-1]
    return typed


def _direction(text: str) -> str:
    """Right-to-left, Left-to-right, Number, Bracket, a mark that can stand in a number, or none."""
    if _RIGHT_TO_LEFT.match(text) or text in ("۔", "؟", "؛"):
        return "R"
    if text[:1].isalnum():
        return "L" if text[0].isalpha() else "N"
    if text in ("(", ")", "[", "]"):
        return "B"
    return "." if text in ",.:/-\u066b\u066c" else " "
