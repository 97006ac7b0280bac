"""Finds the end marks that really end a sentence: all but those that some rule carries on."""

from functools import cache

import numpy as np

from saaransh.arrays import Array, Bools, Ints, offsets_of, sums, where
from saaransh.text.languages import languages
from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.splitting.marks import Marks, find_marks
from saaransh.text.splitting.verbs import follows_final_verb
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles

_SHORT_WORD = 3  # characters: as long as most initials
_DATELINE_WORDS = 4
_ATTRIBUTION_WORDS = 7
# After "No.": 42, DC/PD/42, F. 12, P-1 or XIV.
_REFERENCE = (
    r"[ :-]{0,3}(?:[^\s.]{0,24}(?u:\d)|[A-Z]{1,4}[ .-]{1,2}\d|[IVX]{2,}\b|[^\s/]{1,12}/\S+/)"
)
_INITIAL = roles.ABBREVIATION | roles.AMBIGUOUS_INITIAL


def find_endings(reading: Reading) -> Ints:
    """The position just after each sentence that ends in a mark."""
    if not len(reading.words.start):
        return reading.words.start
    marks = find_marks(reading)
    full_stop = (marks.kind == kinds.STOP) & ~(marks.closed | marks.ellipsis)
    goes_on: Bools = reading.words.characters.kind[marks.end + marks.spaced] == kinds.COMMA
    wordless = marks.before < reading.words.text_word[marks.text]
    goes_on |= wordless
    # Each rule runs only if it has candidates, which spares a single article most of them.
    for candidates, rule in (
        (full_stop, _abbreviates),
        (full_stop & _has(marks.before_roles, roles.CLOSING_ABBREVIATION), _continues_name),
        (marks.words_since == 1, _numbers_item),
        (marks.ellipsis, _trails_off),
        (marks.doubled, _pauses),
        (~marks.spaced, _is_inside_token),
        (marks.after_kind == kinds.LOWER, _precedes_lower_case),
        (_has(marks.after_roles, roles.QUOTATIVE | roles.POSTPOSITION), _precedes_tie),
        (marks.closed, _precedes_attribution),
        (marks.kind == kinds.LOCAL_END, _is_separator),
        (marks.words_since <= _DATELINE_WORDS, _ends_dateline),
    ):
        if np.count_nonzero(candidates):
            goes_on |= candidates & rule(reading, marks)
    if np.count_nonzero(wordless):  # a stray mark is no part of the first sentence
        goes_on &= ~(wordless & marks.spaced & ~marks.ellipsis & (marks.after_kind > 0))
    return marks.end[~goes_on]


def _has(word_roles: Array, role: int) -> Bools:
    found: Bools = (word_roles & role).astype(np.bool_)
    return found


def _trails_off(reading: Reading, marks: Marks) -> Bools:
    """An ellipsis is a pause, unless a capital follows it."""
    pause: Bools = (marks.kind == kinds.STOP) & ~marks.closed & (marks.after_kind != kinds.UPPER)
    pause |= marks.words_since == 0
    return pause


def _pauses(reading: Reading, marks: Marks) -> Bools:
    """`అయితే.. ఇది నిజం కాదు.` In other languages two dots are a full stop typed twice."""
    pause: Bools = marks.doubled & (marks.kind == kinds.STOP) & ~marks.closed
    pause &= _has_pause_dots()[reading.text_language[marks.text]]
    pause[pause] = ~follows_final_verb(reading, reading.words.end[marks.before[pause]])
    return pause


def _is_inside_token(reading: Reading, marks: Marks) -> Bools:
    """`.5`, `BA.2`, `4|5`, `4-Estt.(Pay)`, `ایف۔بی۔آئی`, and a "?" for a lost opening quote."""
    _, code, kind, _ = reading.words.characters
    previous, number = kind[marks.start - 1], kind[marks.end] == kinds.DIGIT
    label = (marks.before_length <= _SHORT_WORD) & ~_has(marks.before_roles, roles.STOP_WORD)
    inside: Bools = number & ((previous == kinds.DIGIT) | (label & (marks.kind == kinds.STOP)))
    inside |= _has(marks.before_roles, _INITIAL) & _has(marks.after_roles, _INITIAL)
    in_code = (code[marks.before_start - 1] == ord("-")) | (
        code[marks.before_start - 1] == ord("/")
    )
    inside |= in_code & (marks.kind == kinds.STOP) & (code[marks.end] == ord("("))
    opens = (marks.words_since == 0) | (kind[marks.start - 2] == kinds.CLAUSE_MARK)
    opens |= kind[marks.start - 2] == kinds.COMMA
    inside |= opens & (previous <= kinds.SPACE)
    return inside


def _precedes_lower_case(reading: Reading, marks: Marks) -> Bools:
    """A sentence starts with a capital, unless its writer uses none or its script has none."""
    kind, texts = reading.words.characters.kind, len(reading.text_language)
    lower = (marks.after_kind == kinds.LOWER) & (kind[1:][marks.after_start] != kinds.UPPER)
    lower &= ~(marks.spaced & _has(marks.after_roles, roles.LIST_NUMBER))
    plain = marks.spaced & ~marks.closed & (marks.before_length > 1)
    plain &= ~_has(marks.before_roles, roles.ABBREVIATION | roles.CLOSING_ABBREVIATION)
    capitals = sums(marks.text, plain & (marks.after_kind == kinds.UPPER), texts)
    careless = sums(marks.text, plain & lower, texts) > capitals / 2
    caseless = kind[marks.before_start] == kinds.CASELESS
    ends = (plain & (careless[marks.text] | caseless)) | (marks.kind >= kinds.DANDA)
    goes_on: Bools = lower & ~ends & (marks.kind != kinds.LOCAL_END)
    return goes_on


def _abbreviates(reading: Reading, marks: Marks) -> Bools:
    """Whether a full stop belongs to an abbreviation, an initial or the number of a list item."""
    kind = reading.words.characters.kind
    before_kind, after_end = kind[marks.before_start], reading.words.end[marks.after]
    after_length = after_end - marks.after_start
    dotted = (kind[after_end] == kinds.STOP) & (marks.after_kind >= kinds.DIGIT)
    common = _has(marks.before_roles, roles.STOP_WORD)
    short = (marks.before_length > 0) & (marks.before_length <= _SHORT_WORD)
    number, caseless = before_kind == kinds.DIGIT, before_kind == kinds.CASELESS

    # कि.मी., Ph.D.
    chained = kind[marks.before_start - 1] == kinds.STOP
    chained |= dotted & ~marks.spaced & (after_length <= _SHORT_WORD)
    letter = (marks.before_length == 1) & ~caseless
    initial = (letter | (short & chained & ~common)) & ~number
    # "... in the U.S. The next day"
    opens = (marks.after_kind == kinds.UPPER) & _has(marks.after_roles, roles.STOP_WORD) & ~dotted
    abbreviates: Bools = initial & ~(opens & (marks.spaced | (after_length > 1)))
    abbreviates |= _has(marks.before_roles, roles.ABBREVIATION)
    abbreviates |= _precedes_reference(reading, marks)
    in_parts = (kind[marks.start - 2] == kinds.STOP) | (kind[marks.start - 3] == kinds.STOP)
    item = number & (short | (in_parts & (marks.before_length > 0)))  # "4." and "4.2.1."
    item = (item | _has(marks.before_roles, roles.LIST_NUMBER)) & (marks.words_since == 1)
    item[1:] &= ~(abbreviates[:-1] & (marks.text[1:] == marks.text[:-1]))  # not "Jan. 3."
    abbreviates |= item
    if not np.count_nonzero(caseless):
        return abbreviates

    ambiguous = _has(marks.before_roles, roles.AMBIGUOUS_INITIAL)
    in_initials = (marks.words_since == 1) | (dotted & _has(marks.after_roles, _INITIAL))
    abbreviates |= ambiguous & (chained | in_initials)
    # Where dandas end most sentences, a full stop after a short word does not.
    danda = (marks.kind == kinds.DANDA) | (marks.kind == kinds.LOCAL_END)
    stop = (marks.kind == kinds.STOP) & ~abbreviates
    lead = sums(marks.text, danda * 1.0 - stop, len(reading.text_language))
    weak = caseless & ~common & ~ambiguous & (short | (marks.words_since <= 2))
    abbreviates |= weak & (lead[marks.text] >= 0)
    return abbreviates


def _continues_name(reading: Reading, marks: Marks) -> Bools:
    """`Ltd. (the Lessor)`, `Ors. v. State` and `Ltd. Chairman Rao`, but not `Ltd. Profits rose`."""
    kind, after_end = reading.words.characters.kind, reading.words.end[marks.after]
    capital = (marks.after_kind == kinds.UPPER) | (marks.after_kind == kinds.CASELESS)
    capital &= reading.words.characters.code[marks.after_start - 1] != ord("(")
    capital &= ~_has(marks.after_roles, roles.CLOSING_ABBREVIATION)
    common = _has(marks.after_roles, roles.STOP_WORD | roles.LEANING_OPENER | roles.ABBREVIATION)
    lone_capital = (kind[after_end] == kinds.SPACE) & (kind[1:][after_end] == kinds.LOWER)
    goes_on: Bools = ~(capital & (common | lone_capital)) & (marks.after_kind > 0)
    return goes_on


def _precedes_reference(reading: Reading, marks: Marks) -> Bools:
    """`No. DC/PD/42`, `सं. एफ-12`, `Vol. XIV`."""
    text, found = reading.words.characters.text, _has(marks.before_roles, roles.NUMBER_ABBREVIATION)
    found[found] = [bool(pattern(_REFERENCE).match(text, at)) for at in marks.end[found].tolist()]
    return found


def _numbers_item(reading: Reading, marks: Marks) -> Bools:
    """`১। প্রথম শর্ত`: where lists are numbered with a danda, it stands first on its line."""
    kind = reading.words.characters.kind
    number = (kind[marks.before_start] == kinds.DIGIT) & (marks.before_length <= 2)
    first = (kind[marks.before_start - 1] < kinds.SPACE) & (marks.before_length > 0)
    item: Bools = number & first & (marks.kind == kinds.DANDA) & (kind[marks.end] >= kinds.SPACE)
    return item


def _precedes_tie(reading: Reading, marks: Marks) -> Bools:
    """The next word cannot open a sentence: `"வா!" என்றார்`, `एल.ए. में`."""
    kind = reading.words.characters.kind
    quoted = marks.closed | (marks.kind == kinds.EXCLAMATION)
    quotative = _has(marks.after_roles, roles.QUOTATIVE)
    quotative &= quoted | ~_has(marks.after_roles, roles.LEANING_OPENER)
    unlisted = (marks.kind == kinds.STOP) & ~_has(marks.before_roles, roles.STOP_WORD)
    postposition = _has(marks.after_roles, roles.POSTPOSITION) & (quoted | unlisted)
    # The same word may be an initial, or start a phrase such as "તેમ છતાં".
    initial = _has(marks.after_roles, _INITIAL) & (
        kind[reading.words.end[marks.after]] == kinds.STOP
    )
    tied: Bools = (quotative | postposition) & (reading.word_phrase_length[marks.after] == 1)
    tied &= ~initial
    return tied


def _precedes_attribution(reading: Reading, marks: Marks) -> Bools:
    """A quotation is followed by just who said it: `"जल्दी चलो!" रमा ने कहा।`"""
    attributed = np.zeros(len(marks.start), np.bool_)
    speaks = _has(reading.word_roles[marks.before[1:]], roles.SPEECH_VERB)
    mark = where(speaks & marks.closed[:-1] & (marks.words_since[1:] <= _ATTRIBUTION_WORDS))
    if len(mark):
        sign, kind = reading.sign, reading.sign_kind
        quotes = offsets_of((kind >= kinds.OPENER) & (kind <= kinds.CLOSER))
        first, last = sign.searchsorted(marks.end[mark]), sign.searchsorted(marks.start[mark + 1])
        attributed[mark] = (quotes[first] == quotes[last]) & (
            marks.text[mark] == marks.text[mark + 1]
        )
    return attributed


def _is_separator(reading: Reading, marks: Marks) -> Bools:
    """A bar is a danda only in a language that types it so, and not after Latin letters."""
    words = reading.words
    typed = _has_local_ends()[reading.text_language[marks.text]]
    last_letter = words.characters.kind[words.end[marks.before] - 1]
    latin = (last_letter == kinds.UPPER) | (last_letter == kinds.LOWER)
    separator: Bools = ~typed | latin | (marks.words_since == 0)
    return separator


def _ends_dateline(reading: Reading, marks: Marks) -> Bools:
    """`नई दिल्ली।`, or any one uncommon word that opens a text before a longer sentence."""
    words, last_roles = reading.words, reading.word_roles[marks.before]
    kind = words.characters.kind
    first = words.start.take(marks.before - marks.words_since + 1, mode="clip")
    opens_line = (kind[first - 1] < kinds.SPACE) & (marks.words_since > 0)
    if not np.count_nonzero(opens_line & (marks.words_since <= _DATELINE_WORDS)):
        return np.zeros(len(first), np.bool_)
    lone = (marks.before == words.text_word[marks.text]) & ~_has(last_roles, roles.STOP_WORD)
    next_last = np.concatenate((marks.before[1:], [len(words.start)]))
    next_last = np.minimum(next_last, words.text_word[1:][marks.text] - 1)
    lone &= (kind[first] == kinds.CASELESS) & (next_last - marks.before > _DATELINE_WORDS)
    dateline: Bools = opens_line & (lone | _has(last_roles, roles.DATELINE))
    dateline &= marks.kind != kinds.EXCLAMATION
    return dateline


@cache
def _has_local_ends() -> Bools:
    return np.array([bool(language.end_marks) for language in languages()])


@cache
def _has_pause_dots() -> Bools:
    return np.array([language.pause_dots for language in languages()])
