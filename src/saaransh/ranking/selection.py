"""The length rules, for every method."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from saaransh.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    first_maxima,
    offsets_of,
    running_totals,
    sums,
    where,
)
from saaransh.options import LENGTH_OPTIONS, Options
from saaransh.ranking.cutting import cut_to_fit
from saaransh.text.sentences import Batch

NEVER = -np.inf
_NO_LIMIT = 1 << 40
_TIE_DECIMALS = 9


@dataclass(frozen=True)
class Budget:
    """What each sentence costs, and what each article's summary may spend."""

    unit: str  # "words", "chars" or "sentences"
    sentence_cost: Ints
    article_room: Ints

    @property
    def exact(self) -> bool:
        """A count of sentences must be met; a cap need only be kept."""
        return self.unit == "sentences"

    def keep(self, sentence: Ints, article_room: Ints) -> Budget:
        """For only these sentences, in articles with this much room."""
        return Budget(self.unit, self.sentence_cost[sentence], article_room)


def plan_budget(batch: Batch, options: Options, default: Options) -> Budget:
    given = {name: value for name, value in options.items() if name in LENGTH_OPTIONS} or default
    ((unit, amount),) = given.items()
    assert isinstance(amount, int | float)
    if unit == "ratio":
        # The nudge keeps 0.29 x 100 from flooring to 28.
        room = np.maximum(1, (batch.article_sentences * amount + 1e-9).astype(np.intp))
        return Budget("sentences", np.ones(batch.sentences, np.intp), room)
    room = np.full(batch.articles, min(amount, _NO_LIMIT), np.intp)
    if unit == "chars":
        # Each sentence pays for the space after it, which the last gets back.
        return Budget(unit, _collapsed_lengths(batch) + 1, room + 1)
    cost = batch.sentence_tokens if unit == "words" else np.ones(batch.sentences, np.intp)
    return Budget(unit, cost, room)


def _collapsed_lengths(batch: Batch) -> Ints:
    reading = batch.reading
    blanks_before = offsets_of(reading.token_start[1:] - reading.token_end[:-1] - 1)
    first = reading.token_end.searchsorted(batch.sentence_start, "right")
    spare_blanks = blanks_before[first + batch.sentence_tokens - 1] - blanks_before[first]
    return batch.sentence_end - batch.sentence_start - spare_blanks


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
    if not np.count_nonzero(empty):
        return chosen, empty
    fits = cost[order] <= budget.article_room[article]
    chosen[order[first_maxima(fits, batch.article_sentence)[empty]]] = True
    return chosen, sums(article, fits, batch.articles) == 0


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
    picked = where(chosen)
    pieces = batch.sentence_texts(picked)
    bounds = picked.searchsorted(batch.article_sentence).tolist()
    texts = [" ".join(pieces[first:last]) for first, last in pairwise(bounds)]
    for at in where(truncated).tolist():
        texts[at] = cut_to_fit(texts[at], budget.unit, int(budget.article_room[at]))
    return texts
