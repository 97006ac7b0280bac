"""Erkan and Radev, "LexRank" (JAIR 22, 2004), in its continuous form.

PageRank, where sentences are linked, each to itself too, by the cosine of their vectors of
count x ln(N / n): n of the article's N sentences hold the word. Stop words are left out.
A score is N times the paper's, so that the average sentence scores 1.
"""

import numpy as np

from saaransh.arrays import Floats
from saaransh.ranking.method import Method
from saaransh.ranking.task import Ranking, Task
lazy from saaransh.terms.counts import count_content_words
lazy from saaransh.terms.matrix import Matrix
lazy from saaransh.terms.pagerank import pagerank


def rank(task: Task) -> Ranking:
    batch, counts = task.batch, count_content_words(task.batch)
    sentences = batch.article_sentences[batch.word_article[counts.term_word]]
    idf: Floats = np.log(sentences / counts.term_sentences)
    matrix = Matrix.of(batch, counts, idf[counts.entry_term] * counts.entry_count).unit_rows()
    return task.by_score(pagerank(matrix, np.ones((batch.sentences, 1)), self_links=True))


METHOD = Method("lexrank", rank)
