"""Chooses by relevance alone, for passages that are to go into a prompt."""

from itertools import groupby

import numpy as np

from saaransh.arrays import Bools, Ints, maxima, where
from saaransh.ranking.budget import Budget
from saaransh.ranking.long_matches import around_matches
from saaransh.ranking.selection import NEVER, best_first, drop_excess, select
from saaransh.terms.matches import Matches
from saaransh.text.sentences import Batch

_SEPARATORS = (" ", "\n", "\n\n")  # the cap holds with any of these between passages


def choose_answers(batch: Batch, budget: Budget, matches: Matches) -> tuple[Batch, Ints]:
    """The batch is one article, whose documents are the passages, and it has a real match.

    Returns it with the matches that were cut narrowed, and the chosen sentences.
    """
    passage, relevance = batch.sentence_document, matches.relevance
    helps = maxima(passage, matches.is_real, batch.sentences)[passage]
    priority = np.where(helps, relevance, NEVER)
    best = priority.argmax(keepdims=True)
    if budget.sentence_cost[best] > budget.article_room:
        return around_matches(batch, budget, matches, best, budget.article_room), best
    chosen = select(batch, budget, priority)[0] & helps
    if budget.unit in ("chars", "tokens"):
        order = best_first(batch, priority)
        drop_excess(batch, budget, order, chosen, lambda: _dearest_join(batch, budget, chosen))
    return batch, where(chosen)


def _dearest_join(batch: Batch, budget: Budget, chosen: Bools) -> Ints:
    picked = where(chosen)
    pieces = zip(batch.sentence_document[picked], batch.sentence_texts(picked), strict=True)
    texts = [" ".join(text for _, text in own) for _, own in groupby(pieces, lambda each: each[0])]
    dearest: Ints = budget.costs([gap.join(texts) for gap in _SEPARATORS]).max(keepdims=True)
    return dearest
