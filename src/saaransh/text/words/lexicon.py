"""The listed words and phrases of every language, looked up by hash."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from saaransh.arrays import Array, HashIndex, Ints, chain, run_starts, sizes_of, where
from saaransh.text.languages import UNKNOWN, Language, guests, languages, spell_out
from saaransh.text.words.hashing import Words, read_words

# Roles, as bits.
STOP_WORD = 1
ABBREVIATION = 2
NUMBER_ABBREVIATION = 4
QUOTATIVE = 8
SPEECH_VERB = 16
LEANING_OPENER = 32
LEAD_IN = 64
BOILERPLATE = 128
ROMANIZED = 256
UNFINISHED = 512  # the first words of a longer phrase
AMBIGUOUS_INITIAL = 1 << 10
POSTPOSITION = 1 << 11
DATELINE = 1 << 12
LABEL = 1 << 13
CREDIT = 1 << 14
CAPTION = 1 << 15
PLACEHOLDER = 1 << 16
CLOSING_ABBREVIATION = 1 << 17
LIST_NUMBER = 1 << 18
SURE_OPENER = 1 << 19
BYLINE = 1 << 20
TAG = 1 << 21
DATE = 1 << 22
STAMP = 1 << 23
GREETING = 1 << 24
CALL = 1 << 25
TEASER = 1 << 26
CHANNEL = 1 << 27
ANY_ABBREVIATION = ABBREVIATION | NUMBER_ABBREVIATION

_SITES = ("Twitter", "X", "Facebook", "Instagram", "YouTube", "TikTok")


@dataclass(frozen=True)
class Lexicon:
    """Words and phrases. The last entry stands for all that are not listed."""

    index: HashIndex
    roles: Array  # (entries + 1, columns) role bits; the shared lexicon has a column a language

    def phrase_roles(self, words: Words, entry: Ints, column: Ints) -> tuple[Array, Array]:
        """For each word, the roles of the phrases that it starts, and their greatest length.

        `entry` is each word's own entry, and `column` each text's column.
        """
        word_column = column.repeat(sizes_of(words.text_word))
        roles = self.roles.take(entry * self.roles.shape[1] + word_column)
        length = np.ones(len(entry), np.uint8)
        first = where((roles & UNFINISHED) > 0)
        room = words.text_word[words.text_word.searchsorted(first, "right")] - first
        phrase, size = words.hash[first], 1
        while len(first):
            phrase = chain(phrase, words.hash.take(first + size, mode="clip"))
            size += 1
            found = self.roles[self.index.find(phrase), word_column[first]]
            found *= room >= size
            if not np.count_nonzero(found):
                break
            roles[first] |= found
            length[first[(found | UNFINISHED) != UNFINISHED]] = min(size, 255)
            longer = where(found & UNFINISHED)
            first, phrase, room = first[longer], phrase[longer], room[longer]
        return roles, length


def build_lexicon(phrases: Sequence[str], role: Array, column: Ints, columns: int) -> Lexicon:
    words = read_words(phrases)
    left = sizes_of(words.text_word)
    phrase = where(left)
    word, left = words.text_word[phrase], left[phrase]
    prefix = words.hash[word]
    rows = [(prefix[:0], role[:0], column[:0])]
    while len(phrase):
        rows.append((prefix, np.where(left == 1, role[phrase], UNFINISHED), column[phrase]))
        longer = left > 1
        phrase, word, left = phrase[longer], word[longer] + 1, left[longer] - 1
        prefix = chain(prefix[longer], words.hash[word])
    hashes, row_role, row_column = map(np.concatenate, zip(*rows, strict=True))
    ordered = np.sort(hashes)
    index = HashIndex(ordered[run_starts(ordered)])
    roles = np.zeros((index.absent + 1, columns), np.uint32)
    np.bitwise_or.at(roles, (index.find(hashes), row_column), row_role.astype(np.uint32))
    return Lexicon(index, roles)


@cache
def own_lexicon() -> Lexicon:
    """What each language's file lists."""
    phrases: list[str] = []
    lists = []
    for number, language in enumerate(languages()):
        for role, listed in _lists(language):
            phrases += listed
            lists.append((role, number, len(listed)))
    list_role, list_language, size = np.array(lists).T
    return build_lexicon(
        phrases, list_role.repeat(size), list_language.repeat(size), len(languages())
    )


@cache
def lexicon() -> Lexicon:
    """What holds in a text of each language: its own lists, and those of other scripts."""
    own, every = own_lexicon(), languages()
    by_language = own.roles.T.copy()
    shared = by_language.copy()
    for number, language in enumerate(every):
        for guest in guests(language):
            shared[number] |= by_language[every.index(guest)]
        shared[number] |= (by_language[number] & ROMANIZED > 0) * np.uint32(STOP_WORD)
        if language.code == UNKNOWN:
            # Other languages' function words would be wrong here.
            shared[number] &= by_language[number] | ~np.uint32(STOP_WORD | LEANING_OPENER)
    return Lexicon(own.index, shared.T.copy())


def _lists(language: Language) -> Iterator[tuple[int, list[str]]]:
    yield STOP_WORD, language.stop_words.split()
    yield ROMANIZED, language.romanized_words.split()
    yield ABBREVIATION, language.abbreviations.split()
    yield NUMBER_ABBREVIATION, language.number_abbreviations.split()
    yield CLOSING_ABBREVIATION, language.closing_abbreviations.split()
    yield LIST_NUMBER, language.list_numbers.split()
    yield TAG, language.tags.split()
    yield DATE, language.date_words.split()
    yield STAMP, language.stamps.split()
    yield CHANNEL, language.channel_words.split()
    yield BYLINE, spell_out(language.bylines)
    yield SURE_OPENER, spell_out(language.sure_openers)
    yield GREETING, spell_out(language.greetings)
    yield CALL, spell_out(language.calls)
    yield TEASER, spell_out(language.teasers)
    yield AMBIGUOUS_INITIAL, language.ambiguous_initials.split()
    yield POSTPOSITION, language.postpositions.split()
    yield DATELINE, language.datelines.split()
    yield CREDIT, language.credits.split()
    yield QUOTATIVE, language.quotatives.split()
    yield SPEECH_VERB, language.speech_verbs.split()
    yield LEANING_OPENER, language.leaning_openers.splitlines()
    yield BOILERPLATE, language.boilerplate.splitlines()
    yield CAPTION, language.captions.splitlines()
    placeholders = language.placeholders.splitlines()
    yield PLACEHOLDER, [*{line.replace("SITE", site) for line in placeholders for site in _SITES}]
    lead_ins, labels = language.lead_ins.splitlines(), language.labels.splitlines()
    yield LABEL, labels
    yield LEAD_IN, lead_ins
    if language.visarga:
        yield LEAD_IN, [line + language.visarga for line in lead_ins + labels]
