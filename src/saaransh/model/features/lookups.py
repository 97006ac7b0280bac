"""What the titles and the priors say about each term."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, sums
from saaransh.model.features.evidence import Evidence
from saaransh.model.network import Features, named, stack
from saaransh.model.priors import Priors

_LONGEST_REFERENCE = 300  # words; the model has seen none longer


class Lookups(NamedTuple):
    word_in_title: Array
    stem_in_title: Array
    pair_in_title: Array
    word_prior: Array  # (priors.ROWS, words)
    pair_prior: Array  # (priors.ROWS, pairs)
    article_habits: Array  # (2, articles) the means of `copied` and `leading` over its terms
    article_titled: Array  # with a word of the article
    article_wanted: Array  # the logarithm of the reference length

    def request(self, article: Array) -> Features:
        """What was asked of each of these articles, and how such texts are usually summarized."""
        block = stack(self.article_titled, self.article_wanted, *self.article_habits)
        names = ("titled", "length_wanted", "usually_copied", "usually_leading")
        return named(names, block.take(article, axis=1))


def look_up(evidence: Evidence, priors: Priors) -> Lookups:
    titles = evidence.passages.task.titles
    word, stem, pair = (count > 0 for count in evidence.count_in(titles))
    titled = sums(evidence.stems.article, stem, len(titles)) > 0
    wanted = np.log(np.minimum(evidence.article_reference, _LONGEST_REFERENCE) / 40)
    words = len(evidence.words.hash)
    prior = priors(np.concatenate((evidence.words.hash, evidence.pairs.hash)))
    article = np.concatenate((evidence.words.article, evidence.pairs.article))
    known = sums(article, prior[0] != 0, len(titles)) + 10
    habits = np.array([sums(article, row, len(titles)) for row in prior[3:]]) * 3 / known
    return Lookups(word, stem, pair, prior[:, :words], prior[:, words:], habits, titled, wanted)
