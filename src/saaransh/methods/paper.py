"""Singh, Singh, Deepak and Supriya (FIRE 2024): TF-IDF of 1- to 4-grams, reduced by SVD.

A sentence's score is the sum of its row of U Σ.
"""

from saaransh.options import Options
from saaransh.ranking.task import Ranking, Task
from saaransh.terms.svd import reduce_rows, row_totals
from saaransh.terms.tfidf import ngram_tfidf

DEFAULT_LENGTH: Options = {"ratio": 0.15}


def rank(task: Task) -> Ranking:
    matrix = ngram_tfidf(task.batch, task.options.get("weighting") == "printed", task.corpus)
    reduced = reduce_rows(matrix, task.options.get("components") or 1)
    return task.by_score(row_totals(reduced))
