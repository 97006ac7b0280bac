"""Cuts speech that was written down with no end marks, by the chances from `pauses`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from saaransh.arrays import Bools, Floats, Ints, merge, sizes_of, spans, sums, where
from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.words import characters as kinds
from saaransh.text.words.hashing import Words, read_words
from saaransh.text.words.lexicon import CALL, GREETING, STOP_WORD
lazy from saaransh.text.splitting.pauses import end_chances

# Lengths are in words. A text is bare if it has fewer than one end mark in so many.
_BARE_WORDS_A_MARK = 60
# A stretch is looked at from this long, if it has no mark or comma in a bare text; or if it has
# one of those three signs of punctuation. With more of them it is one long sentence.
_LEAST_STRETCH, _LEAST_MARKED_STRETCH = 24, 120
_WORDS_A_COMMA, _WORDS_A_STOP_WORD, _WORDS_A_SIGN = 30, 40, 4
# In doubt, it is cut only if the networks are sure of an end every so many words.
_SURE, _WORDS_A_SURE_END = 0.6, 150
_LIKELY, _POSSIBLE = 0.5, 0.12  # the lesser cuts what would otherwise be too long
_SHORTEST, _SHORTEST_IN_DOUBT = 3, 15
_HEEDED = 2  # times as likely as any word to end a sentence
_WRAPPED_LINES, _WRAPPED_WIDTH = 5, 30  # at least so many, of so many characters


def cut_unpunctuated(reading: Reading, endings: Ints, cuts: Ints) -> Ints:
    """`cuts` with the sentence ends that no mark shows. `endings` are those that one does."""
    words, characters = reading.words, reading.words.characters
    text_words = sizes_of(words.text_word)
    marks = sizes_of(endings.searchsorted(characters.text_start))
    bare = (text_words >= _LEAST_STRETCH) & (marks * _BARE_WORDS_A_MARK < text_words)
    if np.count_nonzero(bare):
        joined = [span for text in where(bare).tolist() for span in _wrapped(words, text)]
        if joined:
            inside = np.ravel(joined).searchsorted(cuts, "right") % 2 == 1
            cuts = merge(cuts[~inside], endings[np.isin(endings, cuts[inside])])
    cut_word = words.start.searchsorted(cuts)
    in_bare, size = bare[characters.text_at(cuts[:-1])], sizes_of(cut_word)
    long = where(size >= np.where(in_bare, _LEAST_STRETCH, _LEAST_MARKED_STRETCH))
    if not len(long):
        return cuts
    sign, sign_stop = reading.sign.searchsorted((cuts[long], cuts[long + 1]))
    long = long[(sign_stop - sign) * _WORDS_A_SIGN <= size[long]]  # not script or a table
    first, stop = cut_word[long], cut_word[long + 1]
    signs = _own_signs(reading, first, stop, cuts[long + 1]) + ~in_bare[long]
    may_be_speech = (signs < 3) & (stop - first >= _LEAST_MARKED_STRETCH * signs)
    stretches = np.column_stack((first, stop, signs))[may_be_speech].tolist()
    found = [_sentence_ends(reading, *stretch) for stretch in stretches]
    return merge(cuts, *found) if found else cuts


def ends_among(phrases: Sequence[str]) -> Bools:
    """Whether a sentence ends with each of these, such as the cues of subtitles, with no mark.

    Nothing is said if they were broken with no regard to sense.
    """
    words = read_words(phrases)
    if len(words.start) < _LEAST_STRETCH:
        return np.zeros(len(phrases), np.bool_)
    chance = end_chances(words, 0, len(words.start))
    at_end = chance[words.text_word[1:] - 1] * (sizes_of(words.text_word) > 0)
    heeded = at_end[:-1].sum() > _HEEDED * chance[:-1].mean() * (len(phrases) - 1)
    ends: Bools = heeded & (at_end >= _POSSIBLE)
    return ends


def _own_signs(reading: Reading, first: Ints, stop: Ints, end: Ints) -> Ints:
    """For each run of words, one for commas and their like, and one for a mark at its end."""
    words, kind = reading.words, reading.words.characters.kind
    first_sign, sign_stop = reading.sign.searchsorted((words.start[first], end))
    size = sign_stop - first_sign
    sign, run = reading.sign[spans(first_sign, size)], np.arange(len(size)).repeat(size)
    is_clause_mark = kind[sign] == kinds.CLAUSE_MARK
    is_pause = is_clause_mark | (kind[sign] == kinds.COMMA)
    is_pause &= (kind[sign + 1] <= kinds.SPACE) & (sign + 1 < end[run])
    closes = (is_clause_mark | (kind[sign] >= kinds.STOP)) & (sign >= words.end[stop - 1][run])
    has_pauses = sums(run, is_pause, len(size)) * _WORDS_A_COMMA > stop - first
    return has_pauses.astype(np.intp) + (sums(run, closes, len(size)) > 0)


def _sentence_ends(reading: Reading, first: int, stop: int, signs: int) -> Ints:
    words = reading.words
    if stop - first > _WORDS_A_STOP_WORD and not (reading.word_roles[first:stop] & STOP_WORD).any():
        return words.end[:0]  # a list of words
    next_token = reading.token_end.searchsorted(words.start[first + 1 : stop], "right")
    token_end, word_end = reading.token_end[next_token - 1], words.end[first : stop - 1]
    # A cut falls only at a blank, so "it's" and "3:30" stay whole.
    chance = end_chances(words, first, stop)[:-1] * ((next_token > 0) & (token_end >= word_end))
    chance[: _SHORTEST - 1] = chance[1 - _SHORTEST :] = 0
    # None falls inside a greeting or a call, which must stay whole to be known as debris.
    for at in where(reading.word_roles[first:stop] & (GREETING | CALL)).tolist():
        chance[at : at + int(reading.word_phrase_length[first + at]) - 1] = 0
    # An end at a comma proves nothing: a long sentence has whole clauses too.
    sure = np.count_nonzero((chance >= _SURE) & (token_end == word_end))
    plainly_speech = not signs and stop - first >= _LEAST_MARKED_STRETCH
    if not plainly_speech and sure * _WORDS_A_SURE_END < (stop - first) * (1 + signs):
        return token_end[:0]
    return token_end[_choose(chance)]


def _choose(chance: Floats) -> Bools:
    """The likeliest ends first, and a doubtful one only where no other is near."""
    chosen = np.zeros(len(chance), np.bool_)
    possible = where(chance >= _POSSIBLE)
    for at in possible[np.argsort(-chance[possible], kind="stable")].tolist():
        clear = _SHORTEST if chance[at] >= _LIKELY else _SHORTEST_IN_DOUBT
        if chance[at] >= _LIKELY or clear <= at < len(chance) - clear:
            chosen[at] = not chosen[max(0, at - clear + 1) : at + clear].any()
    return chosen


def _wrapped(words: Words, text: int) -> Iterator[tuple[int, int]]:
    """The paragraphs whose line breaks fall anywhere, as in captions and unlike verse or a list."""
    characters = words.characters
    start, end = characters.text_start[text : text + 2].tolist()
    if characters.text.count("\n", start, end) < _WRAPPED_LINES - 1:
        return
    lines = rf"(?:[^\S\n]*+\S[^\n]*+\n?){{{_WRAPPED_LINES},}}+"
    for paragraph in pattern(rf"(?:^|(?<=\n)){lines}").finditer(characters.text[start:end]):
        rows = paragraph[0].rstrip().split("\n")
        if not _fill_a_margin([row.strip() for row in rows]):
            continue
        widths = np.array([len(row) + 1 for row in rows])
        left = start + paragraph.start()
        first, *line_word, stop = words.start.searchsorted([left, *left + widths.cumsum()]).tolist()
        if stop - first < _LEAST_STRETCH or stop in line_word or first in line_word:
            continue
        chance, last = end_chances(words, first, stop), np.array(line_word) - first - 1
        capitals = (characters.kind[words.start[line_word]] == kinds.UPPER).mean()
        within = np.count_nonzero(np.delete(chance[:-1], last) >= _SURE)
        at_breaks = np.count_nonzero(chance[last] >= _LIKELY)
        if capitals < 0.5 and within >= max(2, 1.5 * at_breaks, (stop - first) / _WORDS_A_SURE_END):
            yield int(words.start[first]) + 1, int(words.end[stop - 1])


def _fill_a_margin(lines: list[str]) -> bool:
    """Whether most had no room for the next word. Verse is as even, but rhymes."""
    width = np.quantile([len(line) for line in lines], 0.9)
    full = [len(line) + 1 + len(below.partition(" ")[0]) > width for line, below in pairwise(lines)]
    tails = [line[-2:] for line in lines]
    rhymes = [tail in tails[at + 1 : at + 3] for at, tail in enumerate(tails)]
    return bool(width >= _WRAPPED_WIDTH and np.mean(full) >= 0.75 and np.mean(rhymes) < 1 / 3)
