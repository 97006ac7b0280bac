"""Parts the rows of a page whose columns were drawn side by side, a row of each in turn."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from saaransh.files.documents.pdf.glyphs import Glyph

type Row = list[Glyph]
type Gap = tuple[float, float]

_GUTTER, _NARROWEST_COLUMN = 1.0, 12  # ems
_LEAST_ROWS, _LEAST_SHARE = 3, 0.25  # of the page's rows: fewer are a table


def in_columns(rows: list[Row]) -> Iterator[Row]:
    gutters = _gutters(rows)
    if not gutters:
        yield from rows
        return
    for spanning, run in groupby(rows, lambda row: _crosses(row, gutters)):
        columns = defaultdict[int, list[Row]](list)
        for row in run:
            parts = defaultdict[int, Row](list)
            for glyph in row:
                parts[0 if spanning else bisect(gutters, glyph.left)].append(glyph)
            for column, part in parts.items():
                columns[column].append(part)
        for column in sorted(columns):
            yield from columns[column]


def _gutters(rows: list[Row]) -> list[float]:
    gaps = sorted((gap for row in rows for gap in _gaps_between_columns(row)), key=lambda g: g[1])
    gutters = []
    while gaps:
        x = gaps[0][1] - 1
        others = [gap for gap in gaps[1:] if gap[0] > x]
        if len(gaps) - len(others) >= max(_LEAST_ROWS, _LEAST_SHARE * len(rows)):
            gutters.append(x)
        gaps = others
    return gutters


def _gaps_between_columns(row: Row) -> list[Gap]:
    """Only if each part is as wide as a line of prose, which few cells of a table are."""
    inked = sorted((glyph for glyph in row if glyph.text != " "), key=attrgetter("left"))
    gaps = [(a.right, b.left) for a, b in pairwise(inked) if b.left - a.right > _GUTTER * b.size]
    if not gaps:
        return []
    parts = pairwise([(0.0, inked[0].left), *gaps, (inked[-1].right, 0.0)])
    return gaps if all(b[0] - a[1] > _NARROWEST_COLUMN * inked[0].size for a, b in parts) else []


def _crosses(row: Row, gutters: list[float]) -> bool:
    return any(
        x - g.size / 2 < g.right and g.left < x for x in gutters for g in row if g.text != " "
    )
