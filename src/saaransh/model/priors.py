"""What the training data says about each common word and word pair."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Hashes, HashIndex


class Priors(NamedTuple):
    """Only hashes are kept, so a model holds no text."""

    hashes: Hashes  # (terms,) sorted
    # (2, terms + 1) how common it is, and how much more often than its like it reaches a
    # summary, both as logarithms. The last column is zeros, for any other term.
    values: Array
    lookup: HashIndex

    @classmethod
    def of(cls, hashes: Hashes, values: Array) -> Priors:
        return cls(hashes, np.ascontiguousarray(values), HashIndex(hashes))

    def __call__(self, hashes: Hashes) -> Array:
        return self.values.take(self.lookup.find(hashes), axis=1)
