"""Steinberger and Ježek, "Using Latent Semantic Analysis in Text Summarization and Summary
Evaluation" (ISIM 2004).

A sentence scores the length of its row of U Σ, cut to rank k: sqrt(sum of (u σ)²). The matrix holds
word counts, without stop words. Components tied with the first one left out are left out too,
since a solver's choice among them is arbitrary.
"""

import numpy as np

from saaransh.ranking.method import Method
from saaransh.ranking.task import Ranking, Task
lazy from saaransh.terms.counts import count_content_words
lazy from saaransh.terms.matrix import Matrix
lazy from saaransh.terms.svd import reduce_rows, row_totals

DEFAULT_COMPONENTS = 3


def rank(task: Task) -> Ranking:
    batch, counts = task.batch, count_content_words(task.batch)
    kept = task.options.get("components") or DEFAULT_COMPONENTS
    squares = reduce_rows(Matrix.of(batch, counts, counts.entry_count.astype(float)), kept + 1) ** 2
    if squares.shape[1] > kept:
        strength = np.add.reduceat(squares, batch.article_sentence[:-1])
        squares *= (strength > strength[:, -1:] * (1 + 1e-9))[batch.sentence_article]
    return task.by_score(np.sqrt(row_totals(squares)))


METHOD = Method("lsa", rank)
