"""Keeps a bounded sample of a network's rows, however many the articles have."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array
from saaransh.model.network import Features, stack


class Rows(NamedTuple):
    names: list[str]
    features: Array  # (rows, names)
    target: Array  # (rows, outputs)
    weight: Array  # (rows,)


def sample_rows(
    blocks: Iterable[tuple[Features, Array, Array]], floor: float, random: np.random.Generator
) -> tuple[Rows, list[int]]:
    """From features, (outputs, rows) targets and weights; also how many rows each block kept.

    Rows lighter than `floor` are thinned out as they come, and those that stay weigh that much.
    """
    names, kept = list[str](), []
    for features, target, weight in blocks:
        names, row = list(features), (random.random(len(weight)) * floor < weight).nonzero()[0]
        chosen = stack(*(feature[row] for feature in features.values()))
        kept.append((chosen.T, target.T[row], np.maximum(weight[row], floor)))
    values, targets, weights = map(np.concatenate, zip(*kept, strict=True))
    return Rows(names, np.ascontiguousarray(values), targets, weights), [len(w) for *_, w in kept]
