"""Singh, Singh, Deepak and Supriya (FIRE 2024): TF-IDF of 1- to 4-grams, reduced by SVD.

A sentence's score is the sum of its row of U Σ.
"""

from saaransh.job import Job, Ranking
from saaransh.options import Options
from saaransh.terms.svd import reduce_rows, row_totals
from saaransh.terms.tfidf import ngram_tfidf

DEFAULT_LENGTH: Options = {"ratio": 0.15}


def rank(job: Job) -> Ranking:
    matrix = ngram_tfidf(job.batch, job.options.get("weighting") == "printed", job.corpus)
    reduced = reduce_rows(matrix, job.options.get("components") or 1)
    return job.by_score(row_totals(reduced))
