"""Luhn, "The Automatic Creation of Literature Abstracts" (IBM Journal, 1958).

A word is significant if it repeats and is no stop word. A cluster is a run of them with at most
four other words between neighbours. A sentence scores its best cluster's
(significant words)² / (words spanned).
"""

import numpy as np

from saaransh.arrays import equal_runs, maxima, run_offsets, run_starts, sizes_of, where
from saaransh.ranking.method import Method
from saaransh.ranking.task import Ranking, Task

_WIDEST_GAP = 4


def rank(task: Task) -> Ranking:
    batch = task.batch
    content = where(~batch.word_is_stop)
    order, starts_term = equal_runs(batch.word_hash[content], batch.word_article[content])
    frequency = sizes_of(run_offsets(starts_term))
    word = np.sort(content[order[(frequency > 1).repeat(frequency)]])

    starts_cluster = run_starts(batch.word_sentence[word])
    starts_cluster[1:] |= np.diff(word) > _WIDEST_GAP + 1
    cluster = run_offsets(starts_cluster)
    first, last = word[cluster[:-1]], word[cluster[1:] - 1]
    density = sizes_of(cluster) ** 2 / (last - first + 1)
    return task.by_score(maxima(batch.word_sentence[first], density, batch.sentences))


METHOD = Method("luhn", rank)
