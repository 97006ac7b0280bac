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
    word_prior: Array  # (2, words) commonness and lift
    pair_prior: Array  # (2, pairs)
    article_titled: Array  # with a word of the article
    article_wanted: Array  # the logarithm of the reference length

    def request(self, article: Array) -> Features:
        """What was asked of each of these articles."""
        block = stack(self.article_titled, self.article_wanted).take(article, axis=1)
        return named(("titled", "length_wanted"), block)


def look_up(evidence: Evidence, priors: Priors) -> Lookups:
    titles = evidence.passages.task.titles
    word, stem, pair = (count > 0 for count in evidence.count_in(titles))
    titled = sums(evidence.stems.article, stem, len(titles)) > 0
    wanted = np.log(np.minimum(evidence.article_reference, _LONGEST_REFERENCE) / 40)
    words = len(evidence.words.hash)
    prior = priors(np.concatenate((evidence.words.hash, evidence.pairs.hash)))
    return Lookups(word, stem, pair, prior[:, :words], prior[:, words:], titled, wanted)
