"""The length that was asked for, as a cost for each sentence and a room for each article."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from saaransh.arrays import Ints, offsets_of
from saaransh.options import LENGTH_OPTIONS, Options
from saaransh.text.sentences import Batch
from saaransh.text.tokens import Counter, counter

_NO_LIMIT = 1 << 40


@dataclass(frozen=True)
class Budget:
    """What each sentence costs, and what each article's summary may spend.

    Each sentence pays for being joined to the next, which the last gets back in the room.
    """

    unit: str  # "words", "chars", "tokens" or "sentences"
    sentence_cost: Ints
    article_room: Ints
    count: Counter | None = None  # the costs in tokens, which add up only roughly over sentences

    @property
    def exact(self) -> bool:
        """A count of sentences must be met; a cap need only be kept."""
        return self.unit == "sentences"

    def keep(self, sentence: Ints, article_room: Ints) -> Budget:
        """For only these sentences, in articles with this much room."""
        return replace(self, sentence_cost=self.sentence_cost[sentence], article_room=article_room)

    def costs(self, texts: Sequence[str]) -> Ints:
        """What these would cost as sentences, under a cap."""
        if self.count:
            return self.count(texts)
        sizes = [len(text) + 1 if self.unit == "chars" else len(text.split()) for text in texts]
        return np.array(sizes, np.intp)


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
        return Budget(unit, _collapsed_lengths(batch) + 1, room + 1)
    if tokenizer := options.get("tokenizer"):
        return _in_tokens(batch, counter(tokenizer), room)
    cost = batch.sentence_tokens if unit == "words" else np.ones(batch.sentences, np.intp)
    return Budget(unit, cost, room)


def _in_tokens(batch: Batch, tokens: Counter, room: Ints) -> Budget:
    # A join costs a token where a space does, and saves those that a counter adds to every text.
    one, two = tokens(["a", "a a"]).tolist()
    join = max(two - 2 * one, 1 - int(room.min(initial=_NO_LIMIT)))

    def count(texts: Sequence[str]) -> Ints:
        return np.maximum(tokens(texts) + join, 1)

    cost = count(batch.sentence_texts(np.arange(batch.sentences)))
    return Budget("tokens", cost, room + join, count)


def _collapsed_lengths(batch: Batch) -> Ints:
    reading = batch.reading
    blanks_before = offsets_of(reading.token_start[1:] - reading.token_end[:-1] - 1)
    first = reading.token_end.searchsorted(batch.sentence_start, "right")
    spare_blanks = blanks_before[first + batch.sentence_tokens - 1] - blanks_before[first]
    return batch.sentence_end - batch.sentence_start - spare_blanks
