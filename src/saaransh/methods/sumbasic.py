"""Nenkova and Vanderwende, "The Impact of Frequency on Summarization" (2005): SumBasic.

A word's probability is its share of the article, stop words left out, and a sentence scores the
mean over its words. Each turn takes the best sentence among those with the likeliest word, then
squares the probabilities of its words. The score shown is that of the first turn.
"""

import numpy as np

from saaransh.arrays import Floats, Ints, maxima, sums
from saaransh.ranking.method import Method
from saaransh.ranking.sections import Reach, in_sections
from saaransh.ranking.selection import grow
from saaransh.ranking.task import Ranking, Task
lazy from saaransh.terms.counts import count_content_words, lengths_and_shares


def rank(task: Task) -> Ranking:
    batch, counts = task.batch, count_content_words(task.batch)
    sentence, term = counts.entry_sentence, counts.entry_term
    length, probability = lengths_and_shares(batch, counts)
    entry_weight = counts.entry_count / length[sentence]

    def mean_probability() -> Floats:
        return sums(sentence, entry_weight * probability[term], batch.sentences)

    def gains() -> Floats:
        likeliest = maxima(sentence, probability[term], batch.sentences)
        keys = (_falling(mean_probability()), _falling(likeliest), batch.sentence_article)
        place = np.empty(batch.sentences)
        place[np.lexsort(keys)] = batch.sentence_position
        return task.steer(-place)

    def take(taken: Ints) -> None:
        probability[term[counts.entries_of(taken, batch.sentences)]] **= 2

    score = mean_probability()
    return Ranking(score, grow(batch, task.budget, gains, take))


def _falling(probability: Floats) -> Floats:
    """A sort key that keeps tiny probabilities apart, but not rounding errors."""
    key: Floats = -np.log(probability + 1e-300).round(9)
    return key


METHOD = Method("sumbasic", in_sections(rank, Reach(longest=400)))
