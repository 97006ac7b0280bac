"""Finds the end marks that really end a sentence."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from saaransh.arrays import Array, Bools, Ints, offsets_of, running_totals, sums, where
from saaransh.text import characters as kinds
from saaransh.text import lexicon as roles
from saaransh.text.languages import languages
from saaransh.text.reading import Reading

_SHORT_WORD = 3  # characters: as long as most initials
_DATELINE_WORDS = 4
_ATTRIBUTION_WORDS = 7


@dataclass(frozen=True)
class _Marks:
    """Runs of end marks, each with the brackets and quotes that close after it."""

    start: Ints
    end: Ints  # after the closers
    text: Ints
    kind: Array  # of the run's last end mark
    ellipsis: Bools
    closed: Bools
    spaced: Bools
    words_since: Ints  # words since the previous mark, or the start of the text
    before: Ints  # the word before
    before_length: Ints
    before_roles: Array  # none unless the mark touches the word
    after: Ints  # the word after
    after_kind: Array  # of its first character; EDGE when the text has no more words
    after_roles: Array


def find_endings(reading: Reading) -> Ints:
    """The position just after each sentence that ends in a mark."""
    if not len(reading.words.start):
        return reading.words.start
    marks = _find_marks(reading)
    kind = reading.words.characters.kind
    stop = (marks.kind == kinds.STOP) & ~marks.closed
    follower = kind[marks.end]
    goes_on = (follower == kinds.COMMA) | (kind[marks.end + marks.spaced] == kinds.COMMA)
    goes_on |= (marks.words_since == 0) & marks.ellipsis
    goes_on |= (kind[marks.start - 1] == kinds.DIGIT) & (kind[marks.start + 1] == kinds.DIGIT)
    goes_on |= _precedes_lower_case(reading, marks)
    goes_on |= stop & marks.ellipsis & (marks.after_kind != kinds.UPPER)
    goes_on |= stop & ~marks.ellipsis & _abbreviates(reading, marks)
    goes_on |= (marks.after_roles & roles.QUOTATIVE) > 0
    if marks.closed.any():
        goes_on |= _precedes_attribution(reading, marks)
    if (marks.kind == kinds.LOCAL_END).any():
        goes_on |= _is_separator(reading, marks)
    return marks.end[~goes_on]


def _find_marks(reading: Reading) -> _Marks:
    words, characters = reading.words, reading.words.characters
    kind = characters.kind
    mark = reading.sign[reading.sign_kind >= kinds.STOP]
    start, last = mark[~_is_mark(kind[mark - 1])], mark[~_is_mark(kind[mark + 1])]
    end = _after_closers(reading, last + 1)
    # In `."!` the first run leads straight into the second.
    alone = where(~_is_mark(kind[end]))
    start, last, end = start[alone], last[alone], end[alone]

    text = characters.text_at(start)
    following = words.start.searchsorted(start)
    before, after = following - 1, np.minimum(following, len(words.start) - 1)
    since = np.maximum(np.concatenate(([0], following[:-1])), words.text_word[text])
    has_after = following < words.text_word[text + 1]
    return _Marks(
        start=start,
        end=end,
        text=text,
        kind=kind[last],
        ellipsis=(last > start) | (characters.code[last] == ord("…")),
        closed=end > last + 1,
        spaced=kind[end] <= kinds.SPACE,
        words_since=following - since,
        before=before,
        before_length=(words.end[before] - words.start[before]) * (words.end[before] == start),
        before_roles=reading.word_roles[before] * (words.end[before] == start),
        after=after,
        after_kind=np.where(has_after, kind[words.start[after]], kinds.EDGE),
        after_roles=reading.word_roles[after] * has_after,
    )


def _is_mark(kind: Array) -> Bools:
    return (kind >= kinds.STOP) & (kind <= kinds.DANDA)


def _after_closers(reading: Reading, position: Ints) -> Ints:
    """Move each position past the quotes and brackets that close there."""
    kind = reading.words.characters.kind
    position = position.copy()
    pending = np.arange(len(position))
    for _ in range(4):
        here = position[pending]
        gap = (kind[here] == kinds.SPACE) & (kind[here + 2] <= kinds.SPACE)
        quote = kind[here + gap]
        near = where((quote == kinds.CLOSER) | (quote == kinds.QUOTE))
        if not len(near):
            break
        pending, at, quote, gap = pending[near], (here + gap)[near], quote[near], gap[near]
        # A straight quote with a blank on just its right side closes. Otherwise, count them.
        doubtful = where((quote == kinds.QUOTE) & (gap | (kind[at + 1] > kinds.SPACE)))
        closes = np.ones(len(at), np.bool_)
        if len(doubtful):
            closes[doubtful] = _closes_quotation(reading, at[doubtful])
        pending = pending[closes]
        position[pending] = at[closes] + 1
    return position


def _closes_quotation(reading: Reading, position: Ints) -> Bools:
    """Whether the same straight quote last stood where one opens: after a blank or a comma."""
    characters = reading.words.characters
    kind, code = characters.kind, characters.code
    quote = reading.sign[reading.sign_kind == kinds.QUOTE]
    apostrophe = (kind[quote - 1] >= kinds.DIGIT) & (kind[quote + 1] >= kinds.DIGIT)
    quote = quote[~apostrophe & (code[quote - 1] != code[quote])]
    quote = quote[np.argsort(code[quote], kind="stable")]
    key = code[quote] * len(code) + quote
    found = key.searchsorted(code[position] * len(code) + position, "right") - 1
    group = code[quote] * len(code) + characters.text_at(quote)
    even = running_totals(np.ones(len(quote), np.intp), group) % 2 == 0
    previous = quote[found - 1]
    same_text = (found > 0) & (group[found - 1] == group[found])
    opened = (kind[previous - 1] <= kinds.SPACE) & (kind[previous + 1] > kinds.SPACE)
    shut = kind[previous + 1] <= kinds.SPACE
    return same_text & (opened | (even[found] & ~shut))


def _precedes_lower_case(reading: Reading, marks: _Marks) -> Bools:
    """A sentence starts with a capital, unless its writer uses none."""
    words, texts = reading.words, len(reading.text_language)
    second = words.characters.kind[words.start[marks.after] + 1]
    lower = (marks.after_kind == kinds.LOWER) & (second != kinds.UPPER)
    plain = marks.spaced & ~marks.closed & (marks.before_length > 1)
    plain &= (marks.before_roles & roles.ABBREVIATION) == 0
    capitals = sums(marks.text, plain & (marks.after_kind == kinds.UPPER), texts)
    careless = sums(marks.text, plain & lower, texts) > capitals / 2
    return lower & (marks.kind != kinds.DANDA) & ~(plain & careless[marks.text])


def _abbreviates(reading: Reading, marks: _Marks) -> Bools:
    """Whether a full stop belongs to an abbreviation, an initial, a list number or a dateline."""
    words, texts = reading.words, len(reading.text_language)
    kind = words.characters.kind
    before_start, after_end = words.start[marks.before], words.end[marks.after]
    before_kind, after_length = kind[before_start], after_end - words.start[marks.after]
    common = (marks.before_roles & roles.STOP_WORD) > 0
    short = (marks.before_length > 0) & (marks.before_length <= _SHORT_WORD)
    letter = (marks.before_length == 1) & (before_kind > kinds.DIGIT)
    letter &= before_kind < kinds.CASELESS

    abbreviates: Bools = letter | ((marks.before_roles & roles.ABBREVIATION) > 0)
    numbered = (marks.before_roles & roles.NUMBER_ABBREVIATION) > 0
    abbreviates |= numbered & (marks.after_kind == kinds.DIGIT)
    # Chains of initials: कि.मी., Ph.D.
    after_initial = (after_length <= _SHORT_WORD) & (kind[after_end] == kinds.STOP)
    in_chain = (kind[before_start - 1] == kinds.STOP) | (after_initial & ~marks.spaced)
    abbreviates |= short & in_chain & ~common & (before_kind > kinds.DIGIT)
    # "... in the U.S. The next day"
    opens = (marks.after_kind == kinds.UPPER) & ((marks.after_roles & roles.STOP_WORD) > 0)
    abbreviates &= ~((letter | in_chain) & opens & (kind[after_end] != kinds.STOP))

    first_in_line = (marks.words_since == 1) | (kind[before_start - 1] == kinds.NEWLINE)
    abbreviates |= short & first_in_line & (before_kind == kinds.DIGIT)
    abbreviates |= ~marks.spaced & (marks.before_length == 0) & (marks.after_kind == kinds.DIGIT)
    # Where dandas end the sentences, a full stop has to make its case.
    dandas = sums(marks.text, (marks.kind == kinds.DANDA) | (marks.kind == kinds.LOCAL_END), texts)
    stops = sums(marks.text, (marks.kind == kinds.STOP) & ~abbreviates, texts)
    weak = ~common & (short | (marks.words_since <= _DATELINE_WORDS))
    return abbreviates | ((dandas >= stops)[marks.text] & weak & (before_kind == kinds.CASELESS))


def _precedes_attribution(reading: Reading, marks: _Marks) -> Bools:
    """Whether a quotation is followed by just who said it: `"जल्दी चलो!" रमा ने कहा।`"""
    signs = (reading.sign_kind >= kinds.OPENER) & (reading.sign_kind <= kinds.CLOSER)
    quotes_before = offsets_of(signs)
    following = np.minimum(np.arange(len(marks.start)) + 1, len(marks.start) - 1)
    quoteless = (
        quotes_before[reading.sign.searchsorted(marks.start[following])]
        == quotes_before[reading.sign.searchsorted(marks.end)]
    )
    speaks = (reading.word_roles[marks.before[following]] & roles.SPEECH_VERB) > 0
    brief = marks.words_since[following] <= _ATTRIBUTION_WORDS
    brief &= (marks.text[following] == marks.text) & (marks.start[following] > marks.start)
    return marks.closed & quoteless & speaks & brief


def _is_separator(reading: Reading, marks: _Marks) -> Bools:
    """A bar is a danda only in a language that types it so, and not after Latin letters."""
    words = reading.words
    typed = _has_local_ends()[reading.text_language[marks.text]]
    last_letter = words.characters.kind[words.end[marks.before] - 1]
    latin = (last_letter == kinds.UPPER) | (last_letter == kinds.LOWER)
    return (marks.kind == kinds.LOCAL_END) & (~typed | latin | (marks.words_since == 0))


@cache
def _has_local_ends() -> Bools:
    return np.array([bool(language.end_marks) for language in languages()])
