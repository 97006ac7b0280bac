"""The length rules, for every method."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from saaransh.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    first_maxima,
    run_starts,
    running_totals,
    sums,
    where,
)
from saaransh.ranking.budget import Budget
from saaransh.ranking.cutting import cut_to_fit
from saaransh.text.sentences import Batch

NEVER = -np.inf
_TIE_DECIMALS = 9


def best_first(batch: Batch, priority: Floats) -> Ints:
    """Sentences by article, then by falling priority. Ties go to the earlier."""
    return np.lexsort((-priority.round(_TIE_DECIMALS), batch.sentence_article))


def select(batch: Batch, budget: Budget, priority: Floats) -> tuple[Bools, Bools]:
    """Take sentences by priority, passing over those that do not fit.

    A priority of `NEVER` is taken only to meet a count or to avoid an empty summary.
    Returns the chosen sentences, and the articles whose one sentence must be cut to fit.
    """
    article, cost = batch.sentence_article, budget.sentence_cost
    order = best_first(batch, priority)
    room = budget.article_room.copy()
    chosen = np.zeros(batch.sentences, np.bool_)
    waiting = order if budget.exact else order[priority[order] > NEVER]
    while len(waiting := waiting[cost[waiting] <= room[article[waiting]]]):
        fits = running_totals(cost[waiting], article[waiting]) <= room[article[waiting]]
        taken, waiting = waiting[fits], waiting[~fits]
        chosen[taken] = True
        np.subtract.at(room, article[taken], cost[taken])
    empty = room == budget.article_room
    if budget.count:
        drop_excess(batch, budget, order, chosen, lambda: _joined_costs(batch, budget, chosen))
    if not np.count_nonzero(empty):
        return chosen, empty
    fits = cost[order] <= budget.article_room[article]
    chosen[order[first_maxima(fits, batch.article_sentence)[empty]]] = True
    return chosen, sums(article, fits, batch.articles) == 0


def drop_excess(
    batch: Batch, budget: Budget, order: Ints, chosen: Bools, true_costs: Callable[[], Ints]
) -> None:
    """Joined sentences may cost more than their sum. Takes the last of `order` out of `chosen`."""
    while True:
        excess = true_costs() - budget.article_room
        last_first = order[chosen[order]][::-1]
        article, cost = batch.sentence_article[last_first], budget.sentence_cost[last_first]
        goes = running_totals(cost, article) - cost < excess[article]
        goes &= ~run_starts(article[::-1])[::-1]  # the best fits alone
        if not np.count_nonzero(goes):
            return
        chosen[last_first[goes]] = False


def _joined_costs(batch: Batch, budget: Budget, chosen: Bools) -> Ints:
    return budget.costs(_joined(batch, chosen))


def grow(
    batch: Batch,
    budget: Budget,
    gains: Callable[[], Floats],
    take: Callable[[Ints], object],
) -> Floats:
    """The priorities of a greedy method, which adds each article's best sentence in turns.

    `gains()` rates every sentence against the summaries so far, and `take(sentences)` is told
    what was added, at most one sentence an article. A gain of `NEVER` is not taken.
    """
    article, cost = batch.sentence_article, budget.sentence_cost
    room = budget.article_room.copy()
    priority = np.full(batch.sentences, NEVER)
    open_ = cost <= room[article]
    hopeless = (sums(article, open_, batch.articles) == 0)[article]
    open_ |= hopeless  # their best sentence will be cut
    turn = 0
    while np.count_nonzero(open_):
        gain: Array = np.where(open_, gains().round(_TIE_DECIMALS), NEVER)
        best = first_maxima(gain, batch.article_sentence)
        stopped = gain[best] == NEVER
        room[stopped] = 0
        if not len(best := best[~stopped]):
            break
        turn += 1
        priority[best], open_[best] = -turn, False
        room[article[best]] -= cost[best]
        open_ &= cost <= room[article]
        take(best)
    return priority


def summary_texts(batch: Batch, budget: Budget, chosen: Bools, truncated: Bools) -> list[str]:
    """Each article's summary, from what `select` returned."""
    texts = _joined(batch, chosen)
    for at in where(truncated).tolist():
        texts[at] = cut_to_fit(texts[at], budget, int(budget.article_room[at]))
    return texts


def _joined(batch: Batch, chosen: Bools) -> list[str]:
    picked = where(chosen)
    pieces = batch.sentence_texts(picked)
    bounds = picked.searchsorted(batch.article_sentence).tolist()
    return [" ".join(pieces[first:last]) for first, last in pairwise(bounds)]
