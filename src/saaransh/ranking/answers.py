"""Chooses by relevance alone, for passages that are to go into a prompt."""

from itertools import groupby

import numpy as np

from saaransh.arrays import Bools, Ints, maxima, where
from saaransh.ranking.budget import Budget
from saaransh.ranking.long_matches import around_matches
from saaransh.ranking.selection import best_first, drop_excess
from saaransh.terms.matches import Matches
from saaransh.text.sentences import Batch

# In merit. A passage helps if it has a real match that is not far behind, or nearly the best.
_FAR_BEHIND, _NEAR_BEST = 0.2, 0.75
_WORTH_A_CUT = 0.1  # a match's lead over the best sentence that would fit whole
_LEAST_TO_CUT = 0.4
_THRIFT = 1 / 6  # twice the length must have twice the odds
_SHORTEST_CUT = 0.2  # of the cap, or of twice the sentence
_SEPARATORS = (" ", "\n", "\n\n")  # the cap holds with any of these between passages


def choose_answers(batch: Batch, budget: Budget, matches: Matches) -> tuple[Batch, Ints]:
    """The batch is one article, whose documents are the passages, and it has a real match.

    Returns it with the matches that were cut narrowed, and the chosen sentences.
    """
    passage, merit = batch.sentence_document, matches.merit
    best = maxima(passage, matches.relevance * matches.is_real, batch.sentences)
    helps = best > _FAR_BEHIND
    helps[passage[merit >= _NEAR_BEST]] = True
    order = best_first(batch, merit - _THRIFT * np.log(budget.sentence_cost))
    # The best real match goes first, whatever its length: the rest is only there to back it up.
    first = np.where(matches.is_real, merit, -np.inf).argmax()
    order = np.concatenate(([first], order[helps[passage[order]] & (order != first)]))
    taken, long, room = _take(order, budget, matches)
    if long:
        batch = around_matches(batch, budget, matches, np.array(long), np.array([room]))
    chosen = np.zeros(batch.sentences, np.bool_)
    chosen[taken + long] = True
    if budget.unit in ("chars", "tokens"):
        drop_excess(batch, budget, order, chosen, lambda: _dearest_join(batch, budget, chosen))
    return batch, where(chosen)


def _take(order: Ints, budget: Budget, matches: Matches) -> tuple[list[int], list[int], int]:
    """The whole sentences that fit, perhaps one that is to be cut, and the room left for it."""
    cap = room = int(budget.article_room[0])
    taken, long = list[int](), list[int]()
    merit, relevance = matches.merit.tolist(), matches.relevance.tolist()
    for at, cost in zip(order.tolist(), budget.sentence_cost[order].tolist(), strict=True):
        if long and merit[long[0]] - merit[at] > _WORTH_A_CUT:
            break
        if cost <= room:
            taken.append(at)
            room, long = room - cost, []
        elif not taken:
            return [], [at], room
        elif (
            not long
            and relevance[at] > _LEAST_TO_CUT
            and room >= _SHORTEST_CUT * min(cap, 2 * cost)
        ):
            long = [at]
    return taken, long, room


def _dearest_join(batch: Batch, budget: Budget, chosen: Bools) -> Ints:
    picked = where(chosen)
    pieces = zip(batch.sentence_document[picked], batch.sentence_texts(picked), strict=True)
    texts = [" ".join(text for _, text in own) for _, own in groupby(pieces, lambda each: each[0])]
    dearest: Ints = budget.costs([gap.join(texts) for gap in _SEPARATORS]).max(keepdims=True)
    return dearest
