"""What the training data says about each common word and word pair."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Hashes, HashIndex

ROWS = (
    "commonness",  # the logarithm of its share of a language's articles
    "lift",  # and of how much more often than its like it reaches a summary
    "wording",  # and of how much more merit than their like its sentences have
    "copied",  # how much more than usual the summaries of its articles copy a sentence
    "leading",  # and draw on the opening
)


class Priors(NamedTuple):
    """Only hashes are kept, so a model holds no text."""

    hashes: Hashes  # (terms,) sorted
    values: Array  # (len(ROWS), terms + 1); the last column is zeros, for any other term
    lookup: HashIndex

    @classmethod
    def of(cls, hashes: Hashes, values: Array) -> Priors:
        return cls(hashes, np.ascontiguousarray(values), HashIndex(hashes))

    def __call__(self, hashes: Hashes) -> Array:
        return self.values.take(self.lookup.find(hashes), axis=1)
