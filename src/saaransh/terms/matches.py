"""What a query finds in a batch."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Bools, Floats, Ints


class Matches(NamedTuple):
    # (sentences,) how likely each is to answer, from 0 to 1 at its article's best.
    # All 0 in an article that has none of the query's words.
    relevance: Floats
    merit: Floats  # (sentences,) the same, also for those with no word of it, and so even below 0
    is_real: Bools  # (sentences,) whether it holds enough of the query to be called a match
    hit_word: Ints  # (hits,) the words that match, in order, as positions in `reading.words`
    hit_weight: Floats  # (hits,)

    def keep(self, sentence: Ints) -> Matches:
        return self._replace(
            relevance=self.relevance[sentence],
            merit=self.merit[sentence],
            is_real=self.is_real[sentence],
        )

    def join(self, first: Ints) -> Matches:
        return self._replace(
            relevance=np.maximum.reduceat(self.relevance, first),
            merit=np.maximum.reduceat(self.merit, first),
            is_real=np.logical_or.reduceat(self.is_real, first),
        )
