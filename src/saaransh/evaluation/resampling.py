"""Seeded intervals and tests over per-pair scores."""

from collections.abc import Iterator

import numpy as np

from saaransh.arrays import Floats

RESAMPLES = 1000
SIGN_FLIPS = 9999
_DRAWS_AT_ONCE = 1 << 20


def intervals(values: Floats, seed: int = 0) -> list[tuple[float, float]]:
    """The 95% percentile bootstrap interval of the mean of each row."""
    random, pairs = np.random.default_rng(seed), values.shape[1]
    means = [
        values @ np.bincount(random.integers(pairs, size=pairs), minlength=pairs) / pairs
        for _ in range(RESAMPLES)
    ]
    low, high = np.quantile(means, (0.025, 0.975), axis=0).tolist()
    return list(zip(low, high, strict=True))


def paired_p_values(differences: Floats, seed: int = 0) -> list[float]:
    """For each row, a two-sided randomization test that its mean is 0 (Noreen 1989).

    Swapping two systems' summaries of an article flips the sign of its difference. The p-value
    is the share of random swaps, and the observed one, whose mean is at least as far from 0.
    """
    total = differences.sum(axis=1)
    as_far = np.ones(len(differences))
    for swapped in _coin_flips(differences.shape[1], seed):
        swapped_total = total - 2 * (swapped @ differences.T)
        as_far += (abs(swapped_total) >= abs(total) - 1e-9).sum(axis=0)
    return [count / (SIGN_FLIPS + 1) for count in as_far.tolist()]


def _coin_flips(pairs: int, seed: int) -> Iterator[Floats]:
    """`SIGN_FLIPS` rows of 0s and 1s, a block at a time."""
    random, block = np.random.default_rng(seed), max(1, _DRAWS_AT_ONCE // pairs)
    for done in range(0, SIGN_FLIPS, block):
        shape = (min(block, SIGN_FLIPS - done), pairs)
        yield random.integers(2, size=shape, dtype=np.bool_).astype(np.float64)
