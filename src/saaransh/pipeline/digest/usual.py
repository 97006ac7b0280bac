"""The share of a language's articles that usually hold a term.

A few articles cannot tell a common term from a rare one, and would then match by chance.
`benchmarks/build_digest.py` makes the file.
"""

import os
from functools import cache

import numpy as np

from saaransh.arrays import Floats, Hashes, HashIndex, Ints
from saaransh.text.languages import languages

_PATH = os.path.join(os.path.dirname(__file__), "usual.npz")
_STEPS_A_HALVING = 2


def usual_shares(hashes: Hashes, language: Ints, rare: float) -> Floats:
    """At least `rare`, which is what a term that is not listed gets."""
    index, shares = _load()
    return np.maximum(shares[index.find(hashes), language], rare)


def save_shares(hashes: Hashes, shares: Floats) -> None:
    """`hashes` are sorted, and `shares` are (terms, languages)."""
    steps = np.round(-_STEPS_A_HALVING * np.log2(shares.clip(2**-8))).astype(np.uint8)
    codes = np.array([each.code for each in languages()])
    np.savez_compressed(_PATH, hashes=hashes, steps=steps, languages=codes)


@cache
def _load() -> tuple[HashIndex, Floats]:
    with np.load(_PATH) as stored:
        known = stored["steps"] / -_STEPS_A_HALVING
        by_code = dict(zip(stored["languages"].tolist(), 2**known.T, strict=True))
        shares = np.stack(
            [by_code[each.code if each.code in by_code else "und"] for each in languages()], axis=1
        )
        return HashIndex(stored["hashes"]), np.pad(shares, ((0, 1), (0, 0)))
