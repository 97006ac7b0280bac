"""Checks candidates and references, and lays them out as pairs."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Ints
from saaransh.errors import InputError, TooLargeError
from saaransh.limits import MAX_SCORED_CHARS
from saaransh.pipeline.inputs import check_column, is_missing

Candidates = str | Iterable[str | None]
References = str | Iterable[str | Iterable[str]]
# Large enough to spread NumPy's overhead, small enough to stay in cache.
_CHUNK_CHARS, _CHUNK_TEXTS = 50_000, 4000


class Pairs(NamedTuple):
    """A candidate with several references makes a pair with each."""

    texts: list[str]  # (2 * pairs,) a candidate, its reference, a candidate, ...
    candidate_pair: Ints  # (candidates + 1,) offsets into the pairs

    def chunks(self) -> Iterator[list[str]]:
        """`texts` in runs of whole pairs, so that memory stays flat."""
        first = size = 0
        for end in range(2, len(self.texts) + 1, 2):
            size += len(self.texts[end - 2]) + len(self.texts[end - 1])
            if size >= _CHUNK_CHARS or end - first >= _CHUNK_TEXTS or end == len(self.texts):
                yield self.texts[first:end]
                first, size = end, 0


def make_pairs(candidates: Candidates, references: References) -> Pairs:
    if isinstance(candidates, str) and isinstance(references, str):
        candidates, references = [candidates], [references]
    ours, theirs = _as_list(candidates, "candidates"), _as_list(references, "references")
    if len(ours) != len(theirs):
        raise InputError(
            f"There are {len(ours):,} candidates but {len(theirs):,} references. "
            "Give each candidate one reference, or one list of references."
        )
    if not ours:
        raise InputError("There is nothing to score. Give at least one candidate and reference.")
    texts, offsets = list[str](), [0]
    for at, (candidate, given) in enumerate(zip(ours, theirs, strict=True)):
        if not isinstance(candidate, str):
            candidate = "" if is_missing(candidate) else _text(candidate, f"candidates[{at}]")
        for reference in (given,) if isinstance(given, str) else _several(given, at):
            texts += candidate, reference
        offsets.append(len(texts) // 2)
    if len(longest := max(texts, key=len)) > MAX_SCORED_CHARS:
        number = bisect(offsets, texts.index(longest) // 2)
        raise TooLargeError(
            f"A summary in pair {number:,} has {len(longest):,} characters; the limit for scoring "
            f"is {MAX_SCORED_CHARS:,}. Give each summary as an item of its own."
        )
    return Pairs(texts, np.array(offsets))


def _as_list(items: object, name: str) -> list[object]:
    if isinstance(items, Set):
        raise InputError(f"{name} must be a list, not a set, which has no order to pair them by.")
    return list(check_column(items, name))


def _several(given: object, at: int) -> list[str]:
    name = f"references[{at}]"
    items = [given]
    if isinstance(given, Iterable) and not isinstance(given, bytes | Mapping):
        items = list(given)
    if all(map(is_missing, items)):
        raise InputError(f"{name} is missing. Give every candidate a reference.")
    return [_text(item, name) for item in items if not is_missing(item)]


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be a string, not {type(value).__name__}.")
    return value
