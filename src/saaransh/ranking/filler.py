"""Keeps a short aside from standing in for a main sentence that is too long for the cap."""

import numpy as np

from saaransh.arrays import Bools, Floats, first_maxima, maxima, running_totals, sums
from saaransh.ranking.task import Task

_FILLER_SHARE = 1 / 3  # of the cap


def cut_in_place_of_filler(
    task: Task, score: Floats, chosen: Bools, truncated: Bools
) -> tuple[Bools, Bools]:
    """Takes and returns what `select` does.

    A summary of very little gives way to an overlong sentence that comes before it or outscores it,
    unless it answers the query.
    """
    batch, cost, room = task.batch, task.budget.sentence_cost, task.budget.article_room
    article = batch.sentence_article
    overlong = cost > room[article]
    if not np.count_nonzero(overlong):
        return chosen, truncated
    is_filler = sums(article, cost * chosen, batch.articles) < _FILLER_SHARE * room
    if task.relevance is not None:
        is_filler &= sums(article, task.relevance * chosen, batch.articles) == 0
    outscores = score >= maxima(article, score * chosen, batch.articles)[article]
    better = overlong & is_filler[article] & (outscores | (running_totals(chosen, article) == 0))
    replaced = sums(article, better, batch.articles) > 0
    chosen = chosen & ~replaced[article]
    chosen[first_maxima(np.where(better, score, -np.inf), batch.article_sentence)[replaced]] = True
    return chosen, truncated | replaced
