"""Puts a page's blocks in the order of reading, where they were drawn in another."""

from itertools import pairwise
from typing import NamedTuple

from saaransh.files.documents.layout.page import URDU, Line

_BLOCK_GAP = 2.2  # ems from one baseline to the next
_MOST_BLOCKS = 150  # more are a table or a map, whose order of drawing is the best guide


class _Block(NamedTuple):
    lines: list[Line]
    left: float
    right: float
    top: float
    bottom: float


def in_reading_order(lines: list[Line]) -> list[Line]:
    """Keeps to the order of drawing as far as it can, since that is right on most pages."""
    if all(after.y > line.y for line, after in pairwise(lines)):
        return lines
    blocks = _blocks(lines)
    if len(blocks) > _MOST_BLOCKS:
        return lines
    leftwards = 2 * sum(bool(URDU.search(line.text)) for line in lines) > len(lines)
    waits_for = {
        at: {other for other, each in enumerate(blocks) if _comes_before(each, block, leftwards)}
        for at, block in enumerate(blocks)
    }
    order = [-1]
    while waits_for:
        free = [at for at, others in waits_for.items() if others.isdisjoint(waits_for)]
        order.append(order[-1] + 1 if order[-1] + 1 in free else next(iter(free or waits_for)))
        del waits_for[order[-1]]
    return [line for at in order[1:] for line in blocks[at].lines]


def _blocks(lines: list[Line]) -> list[_Block]:
    groups = [[lines[0]]]
    for line, after in pairwise(lines):
        below = 0 < after.y - line.y < _BLOCK_GAP * after.size
        if not (below and _share_a_column(line, after) and round(line.size) == round(after.size)):
            groups.append([])
        groups[-1].append(after)
    return [
        _Block(
            group,
            min(line.left for line in group),
            max(line.right for line in group),
            group[0].y - 0.7 * group[0].size,
            group[-1].y,
        )
        for group in groups
    ]


def _share_a_column(a: Line | _Block, b: Line | _Block) -> bool:
    return a.left < b.right and b.left < a.right


def _comes_before(a: _Block, b: _Block, leftwards: bool) -> bool:
    if _share_a_column(a, b):
        return a.bottom < b.top
    side_by_side = a.top < b.bottom and b.top < a.bottom
    return side_by_side and (a.left > b.left) == leftwards
