"""Finds the end marks of a text, and what stands on either side of each."""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Bools, Ints, run_starts, running_totals, where
from saaransh.text.reading import Reading
from saaransh.text.splitting.trailers import after_trailers
from saaransh.text.words import characters as kinds

_MOST_CLOSERS = 14  # characters: two of `&rdquo;`


class Marks(NamedTuple):
    """Runs of end marks, each with the brackets and quotes that close after it. All (marks,)."""

    start: Ints
    end: Ints  # after the closers, and whatever trails them
    text: Ints
    kind: Array  # of the stronger of the run's first and last marks
    ellipsis: Bools
    doubled: Bools  # a run of two
    closed: Bools
    spaced: Bools
    words_since: Ints  # words since the previous mark, or the start of the text
    before: Ints  # the word before
    before_start: Ints
    before_length: Ints  # 0 unless the mark touches the word
    before_roles: Array  # none unless the mark touches the word
    after: Ints  # the word after
    after_start: Ints
    after_kind: Array  # of its first character; UNSEEN when the text has no more words
    after_roles: Array


def find_marks(reading: Reading) -> Marks:
    """There must be a word in the reading."""
    words, characters = reading.words, reading.words.characters
    kind = characters.kind
    mark = reading.sign[reading.sign_kind >= kinds.STOP]
    between_digits = (kind[mark - 1] == kinds.DIGIT) & (kind[mark + 1] == kinds.DIGIT)
    start = last = mark[~(between_digits & (kind[mark] == kinds.STOP))]  # "4.5" is one word
    apart = start[1:] - start[:-1] > 1
    if np.count_nonzero(apart) < len(apart):
        edges = np.concatenate(([True], apart, [True]))
        start, last = start[edges[:-1]], last[edges[1:]]
    end = _after_closers(reading, last + 1)
    # In `."!` the first run leads straight into the second.
    if len(leading := where(end[:-1] == start[1:])):
        start, last, end = np.delete((start, last, end), leading, axis=1)
    closers_end, end = end, after_trailers(reading, start, end)
    if trailed := np.count_nonzero(end != closers_end):
        # The mark in `.[who?]` belongs to the citation.
        inner = where(start[1:] < np.maximum.accumulate(end)[:-1]) + 1
        start, last, closers_end, end = np.delete((start, last, closers_end, end), inner, axis=1)

    text = characters.text_at(start)
    preceding = words.start.searchsorted(start)
    following = words.start.searchsorted(end) if trailed else preceding
    since = words.text_word[text]
    np.maximum(since[1:], following[:-1], out=since[1:])
    before, after = preceding - 1, np.minimum(following, len(words.start) - 1)
    before_start, after_start = words.start[before], words.start[after]
    touches, has_after = words.end[before] == start, following < words.text_word[1:][text]
    return Marks(
        start=start,
        end=end,
        text=text,
        kind=np.maximum(kind[start], kind[last]),
        ellipsis=(last - start > 1) | (characters.code[last] == ord("…")),
        doubled=last - start == 1,
        closed=closers_end - last > 1,
        spaced=kind[end] <= kinds.SPACE,
        words_since=preceding - since,
        before=before,
        before_start=before_start,
        before_length=(start - before_start) * touches,
        before_roles=reading.word_roles[before] * touches,
        after=after,
        after_start=after_start,
        after_kind=kind[after_start] * has_after,
        after_roles=reading.word_roles[after] * has_after,
    )


def _after_closers(reading: Reading, position: Ints) -> Ints:
    """Move each position, in place, past the quotes and brackets that close there."""
    kind = reading.words.characters.kind
    pending = np.arange(len(position))
    for _ in range(_MOST_CLOSERS):
        here = position[pending]
        # One blank may come between, if another follows.
        gap = (kind[here] <= kinds.SPACE) & (kind[2:][here] <= kinds.SPACE)
        at = here + gap
        quote = kind[at]
        near = where((quote >= kinds.OPENER) & (quote <= kinds.CLOSER))
        if not len(near):
            break
        pending, at, quote, gap = pending[near], at[near], quote[near], gap[near]
        # Whatever its shape, a quote with a blank on just its right side closes.
        closes = (quote == kinds.CLOSER) | (~gap & (kind[1:][at] <= kinds.SPACE))
        if len(doubtful := where(~closes & (quote == kinds.QUOTE))):
            closes[doubtful] = _closes_quotation(reading, at[doubtful])
        pending = pending[closes]
        position[pending] = at[closes] + 1
    return position


def _closes_quotation(reading: Reading, position: Ints) -> Bools:
    """Whether the same straight quote last stood where one opens, or else is an even one."""
    characters = reading.words.characters
    kind, code = characters.kind, characters.code
    quote = reading.sign[reading.sign_kind == kinds.QUOTE]
    quote = quote[characters.shares_text(quote, position)]
    apostrophe = (kind[quote - 1] >= kinds.DIGIT) & (kind[quote + 1] >= kinds.DIGIT)
    quote = quote[~apostrophe & (code[quote - 1] != code[quote])]
    quote = quote[code[quote].argsort(kind="stable")]
    shape = code[quote] * len(code)
    found = (shape + quote).searchsorted(code[position] * len(code) + position, "right") - 1
    group = shape + characters.text_at(quote)
    even = running_totals(np.ones(len(quote), np.intp), group)[found] % 2 == 0
    previous = quote[found - 1]
    shut = kind[previous + 1] <= kinds.SPACE
    opened = kind[previous - 1] <= kinds.SPACE
    closes: Bools = ~run_starts(group)[found] & ~shut & (opened | even)
    return closes
