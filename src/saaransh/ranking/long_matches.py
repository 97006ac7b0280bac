"""A match that is too long for the cap is cut around its matching words, not passed over."""

from dataclasses import replace

import numpy as np

from saaransh.arrays import Bools, Ints, first_maxima, maxima
from saaransh.ranking.budget import Budget
from saaransh.ranking.cutting import cut_around
from saaransh.ranking.task import Task
from saaransh.terms.matches import Matches
from saaransh.text.sentences import Batch


def with_long_matches(
    task: Task, chosen: Bools, truncated: Bools
) -> tuple[Batch, Bools, Bools, Bools]:
    """Takes what `select` returns, and puts a better match that is too long in its place.

    Returns the batch with those narrowed, the same two, and the articles with a cut of any kind.
    """
    batch, budget, matches = task.batch, task.budget, task.matches
    assert matches
    article, relevance = batch.sentence_article, matches.relevance
    best = first_maxima(relevance, batch.article_sentence)
    whole = maxima(article, relevance * (chosen & ~truncated[article]), batch.articles)
    is_cut = (budget.sentence_cost[best] > budget.article_room) & (relevance[best] > whole)
    if not np.count_nonzero(is_cut):
        return batch, chosen, truncated, truncated
    chosen = chosen & ~is_cut[article]
    chosen[best[is_cut]] = True
    batch = around_matches(batch, budget, matches, best[is_cut], budget.article_room[is_cut])
    return batch, chosen, truncated & ~is_cut, truncated | is_cut


def around_matches(
    batch: Batch, budget: Budget, matches: Matches, sentence: Ints, room: Ints
) -> Batch:
    """With each of these sentences narrowed to its room. Only its text is then to be read."""
    start, end = batch.sentence_start.copy(), batch.sentence_end.copy()
    position = batch.reading.words.start[matches.hit_word]
    for at, cap in zip(sentence.tolist(), room.tolist(), strict=True):
        hit = slice(*position.searchsorted((start[at], end[at])))
        text, inside = batch.text[start[at] : end[at]], position[hit] - start[at]
        first, last = cut_around(text, inside, matches.hit_weight[hit], budget, cap)
        start[at], end[at] = start[at] + first, start[at] + last
    return replace(batch, sentence_start=start, sentence_end=end)
