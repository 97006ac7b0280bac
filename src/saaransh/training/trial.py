"""Trains on a user's tables, and tries the result on rows that it has not seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from saaransh.api import summarize_many
from saaransh.errors import InputError
from saaransh.evaluation.dataset import Dataset, Example
from saaransh.evaluation.rouge import RougeScores, rouge
from saaransh.limits import MAX_TRAINING_CHARS
from saaransh.options import Options

LEAST_ROWS = 50
_HELD_OUT_SHARE, _MOST_HELD_OUT = 0.2, 2000


class Split(NamedTuple):
    name: str
    training: list[Example]
    held_out: list[Example]
    unused: int  # rows past `MAX_TRAINING_CHARS`


def split_rows(datasets: Sequence[Dataset], seed: int) -> list[Split]:
    """A random fifth of each table is held out. An article in two tables counts in the first."""
    random, seen, splits = np.random.default_rng(seed), set[str](), []
    share = _fair_share([sum(len(row.text) for row in each.examples) for each in datasets])
    for dataset in datasets:
        fresh = [row for row in dataset.examples if row.text.strip() not in seen]
        seen.update(row.text.strip() for row in fresh)
        rows = [fresh[at] for at in random.permutation(len(fresh))]
        held_out = min(int(len(rows) * _HELD_OUT_SHARE), _MOST_HELD_OUT)
        rest = rows[held_out:]
        size = np.cumsum([len(row.text) for row in rest])
        used = max(1, int(size.searchsorted(share, "right")))
        if rest:
            splits.append(Split(dataset.name, rest[:used], rows[:held_out], len(rest[used:])))
    if len(seen) < LEAST_ROWS or not any(split.held_out for split in splits):
        raise InputError(
            f"Too few rows to train on: {len(seen)} have an article and a summary of their own, "
            f"and at least {LEAST_ROWS} are needed. Add rows; a thousand or more is best."
        )
    return splits


def _fair_share(sizes: Sequence[int]) -> float:
    """The most characters that one table may give. What small ones leave goes to the large."""
    ordered = np.sort(sizes)
    left = MAX_TRAINING_CHARS - (ordered.cumsum() - ordered)
    return float((left / np.arange(len(sizes), 0, -1)).max())


def score_rows(rows: Sequence[Example], options: Options) -> RougeScores:
    texts, titles = [row.text for row in rows], [row.title for row in rows]
    summaries = summarize_many(texts, titles=titles, langs=[row.lang for row in rows], **options)
    return rouge([summary.text for summary in summaries], [row.references for row in rows])
