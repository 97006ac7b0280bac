"""Singh, Singh, Deepak and Supriya (FIRE 2024): TF-IDF of 1- to 4-grams, reduced by SVD.

A sentence's score is the sum of its row of U Σ.
"""

from saaransh.ranking.method import Method
from saaransh.ranking.task import Ranking, Task
lazy from saaransh.terms.svd import reduce_rows, row_totals
lazy from saaransh.terms.tfidf import ngram_tfidf


def rank(task: Task) -> Ranking:
    matrix = ngram_tfidf(task.batch, task.options.get("weighting") == "printed", task.corpus)
    reduced = reduce_rows(matrix, task.options.get("components") or 1)
    return task.by_score(row_totals(reduced))


METHOD = Method("paper", rank, default_length={"ratio": 0.15})
