"""A name such as `Content` or `Sr No` proves little, so the values under it are looked at."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from saaransh.files.tables.names import LOOSE, stand_in
from saaransh.files.tables.records import Record

_LABEL_WORDS, _TEASER_WORDS = 3, 12


def unfit_columns(records: Iterable[Record]) -> frozenset[str]:
    """The stand-ins for the article that hold none, and those for the id that hold no ids."""
    columns = defaultdict[str, list[Any]](list)
    for _, names, cells in records:
        for name, cell in zip(names, cells, strict=False):
            columns[name].append(cell)
    words = {name: _mean_words(cells) for name, cells in columns.items()}
    rivals = [name for name in columns if "text" in (stand_in(name) or ())]
    unfit = {name for name in columns if stand_in(name) == ("id", LOOSE)}
    unfit = {name for name in unfit if not _holds_ids(columns[name])}
    for name in rivals:
        # A short column loses to any that is far longer; a long one only to another stand-in.
        longest = max(
            words[other] for other in (columns if words[name] < _TEASER_WORDS else rivals)
        )
        is_label = words[name] <= _LABEL_WORDS
        if longest > (2 if is_label else 3) * words[name] + 2 or (
            is_label and _repeats(columns[name])
        ):
            unfit.add(name)
    return frozenset(unfit)


def _mean_words(cells: list[Any]) -> float:
    """Of the cells that are filled."""
    parts = (cell if isinstance(cell, list) else [cell] for cell in cells)
    sizes = (sum(len(text.split()) for text in each if isinstance(text, str)) for each in parts)
    filled = list(filter(None, sizes))
    return sum(filled) / max(1, len(filled))


def _repeats(cells: list[Any]) -> bool:
    filled = [repr(cell) for cell in cells if cell]
    return len(filled) > 2 and 3 * len(set(filled)) <= 2 * len(filled)


def _holds_ids(cells: list[Any]) -> bool:
    return None not in cells and "" not in cells and len(set(map(repr, cells))) == len(cells)
