"""Mihalcea and Tarau, "TextRank: Bringing Order into Texts" (EMNLP 2004).

PageRank, where two sentences are linked by (words in common) / (ln |Si| + ln |Sj|).
Stop words are left out, and |S| is taken to be at least 2, so that the divisor is never 0.
"""

import numpy as np

from saaransh.arrays import Floats, sums
from saaransh.ranking.method import Method
from saaransh.ranking.task import Ranking, Task
lazy from saaransh.terms.counts import count_content_words
lazy from saaransh.terms.matrix import Matrix
lazy from saaransh.terms.pagerank import pagerank

# Spread over ln |S|, closer together toward the ends.
_POLES = np.exp(np.log(2.2) + np.log(2.2 / np.log(2)) * np.cos(np.linspace(0, np.pi, 12)))


def rank(task: Task) -> Ranking:
    batch, counts = task.batch, count_content_words(task.batch)
    length = sums(counts.entry_sentence, counts.entry_count, batch.sentences)
    presence = Matrix.of(batch, counts, np.ones(len(counts.entry_count)))
    factors = reciprocal_factors(np.log(np.maximum(length, 2)))
    return task.by_score(pagerank(presence, factors, self_links=False))


def reciprocal_factors(value: Floats) -> Floats:
    """Rows whose dot products are 1 / (a + b), so that a book's links need never be listed.

    The relative error is B(a) B(b), where B(x) is the product of (x - p) / (x + p) over the poles:
    under 1e-11 for sentences of up to 1000 words.
    """
    total = value[:, None] + _POLES
    factors: Floats = np.sqrt(2 * _POLES) / total
    factors[:, 1:] *= ((value[:, None] - _POLES) / total).cumprod(axis=1)[:, :-1]
    return factors


METHOD = Method("textrank", rank)
