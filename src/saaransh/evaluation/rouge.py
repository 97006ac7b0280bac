"""ROUGE (Lin 2004) for any script."""

import numpy as np

from saaransh.evaluation.counting import Tokens, count_all
from saaransh.evaluation.pairs import Candidates, Pairs, References, make_pairs
from saaransh.evaluation.scores import Score, best_reference, ratios
from saaransh.text.words import read_words


class RougeScores:
    """A `Score` for each metric."""

    def __init__(self, pairs: Pairs) -> None:
        chunks = map(read_words, pairs.chunks())
        counts = [count_all(Tokens(words.hash, words.text_word)) for words in chunks]
        self.rouge1, self.rouge2, self.rouge4, self.rougeL = (
            Score.of(best_reference(values, pairs.candidate_pair))
            for values in ratios(np.concatenate(counts, axis=2))
        )


def rouge(candidates: Candidates, references: References) -> RougeScores:
    """Score each candidate against its reference, or the best of its list of references."""
    return RougeScores(make_pairs(candidates, references))
