"""Joins the sentences of one quotation, so that a summary takes all of it or none."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Bools, Ints, offsets_of, sums, where
from saaransh.ranking.task import Task
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds

_LONGEST_QUOTATION = 8  # sentences; past that, a closing mark is taken to be missing
_SINGLE, _DOUBLE = 1, 2
_WIDTH = np.zeros(0x2020, np.int8)
_WIDTH[[ord(glyph) for glyph in "'‘’"]] = _SINGLE
_WIDTH[[ord(glyph) for glyph in '"“”„«»']] = _DOUBLE


class Passages(NamedTuple):
    task: Task  # in which each passage stands as one sentence
    sentence_passage: Ints  # -1 for a sentence that is in none
    passage_quotes: Bools
    passage_broken: Bools  # holds only part of a quotation


def find_passages(task: Task) -> Passages:
    batch, budget = task.batch, task.budget
    quotes, opens, closes, unpaired = _quotation_marks(batch)
    edge = where(opens | closes)
    first, last = edge[:-1], edge[1:]
    paired = opens[first] & closes[last] & (last - first < _LONGEST_QUOTATION)
    paired &= batch.sentence_place[last] >= last - first
    if not np.count_nonzero(paired):
        return Passages(task, np.arange(batch.sentences), quotes, unpaired)
    first, last = first[paired], last[paired]

    cost = offsets_of(budget.sentence_cost)
    fits = cost[last + 1] - cost[first] <= budget.article_room[batch.sentence_article[first]]
    # Debris or a repeat in the middle leaves a hole.
    skipped = batch.sentence_words_skipped
    whole = fits & (skipped[first] == skipped[last])
    unpaired[first[whole]] = False
    broken = unpaired | _covered(first[~whole], last[~whole], batch.sentences)
    starts_passage = ~_covered(first[whole] + 1, last[whole], batch.sentences)
    start = where(starts_passage)
    return Passages(task.join(start), starts_passage.cumsum() - 1, quotes[start], broken[start])


def _covered(first: Ints, last: Ints, count: int) -> Bools:
    every = np.arange(count)
    return first.searchsorted(every, "right") > last.searchsorted(every)


def _quotation_marks(batch: Batch) -> tuple[Bools, Bools, Bools, Bools]:
    """Which sentences have a mark, leave one open, close an earlier one, have an odd double one.

    Marks are told apart by where they stand, since writers use any glyph on either side.
    """
    reading, count = batch.reading, batch.sentences
    kind, code = reading.words.characters.kind, reading.words.characters.code
    mark = reading.sign[_WIDTH.take(code[reading.sign], mode="clip") > 0]
    inside, sentence = batch.locate(mark)
    if not len(inside):
        none = np.zeros(count, np.bool_)
        return none, none, none, none
    mark = mark[inside]
    glyph = code[mark]
    doubled = code[mark + 1] == glyph
    double = doubled | (_WIDTH[glyph] == _DOUBLE)
    before, after = kind[mark - 1], kind[mark + 1 + doubled]
    in_word = (before >= kinds.DIGIT) & (after >= kinds.DIGIT) & ~double
    # Inside a word it is an apostrophe, unless an Indic suffix follows a quoted name.
    counted = (code[mark - 1] != glyph) & (~in_word | (after == kinds.CASELESS))
    opening = (after > kinds.SPACE) & ((before <= kinds.SPACE) | (after >= kinds.DIGIT))
    opening &= ~in_word & (mark + 1 + doubled < batch.sentence_end[sentence])
    step = counted * (2 * opening - 1)

    doubles = sums(sentence, step * double, count)
    unpaired = doubles % 2 > 0  # an even number pair up, however they are spaced
    balance = np.where(unpaired, doubles, sums(sentence, step * ~double, count))
    return sums(sentence, counted, count) > 0, balance > 0, balance < 0, unpaired
