"""What the language files say of one word, whatever stands around it."""

import unicodedata
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from saaransh.terms.inflection import is_long_enough, loosely, undo_endings
from saaransh.text.languages import guests, languages

# Traits, as bits.
PLAIN = 1  # too general to be a keyword
VERB = 2
VERB_ENDING = 4  # which a name or a noun may have too
FRAGMENT = 8  # a number, a letter, or an ending that was written apart
VERB_LEAD = 16
NOUN_LEAD = 32
_NOUN = 64

_SHORTEST_VERB_STEM = 1
_VIRAMA = 9  # its combining class


# Its traits, its base forms in order, the shortest of them, and the letters of it and its endings.
type Entry = tuple[int, list[str], str, int, int]


class _Lists(NamedTuple):
    traits: dict[str, int]  # by whole word
    plain: frozenset[str]  # base forms
    verb_endings: dict[str, tuple[str, ...]]  # by their last two characters


@lru_cache(maxsize=1 << 16)
def look_up(spelling: str, language: int) -> Entry:
    listed, plain, verb_endings = _lists(language)
    word = loosely(spelling)
    bases, traits = undo_endings(word, language), listed.get(word, 0)
    if not plain.isdisjoint(bases):
        traits |= PLAIN
    if word.endswith(verb_endings.get(word[-2:], ()), _SHORTEST_VERB_STEM):
        traits |= VERB_ENDING
    if traits & _NOUN:
        traits = 0
    if not is_long_enough(word) or not word[0].isalpha() or _opens_doubled(word):
        traits |= FRAGMENT
    root = word
    if len(bases) > 1:
        bases.sort()
        root = min(bases, key=len)
    return traits, bases, root, len(word), len(word) - len(root)


def _opens_doubled(word: str) -> bool:
    """Only an ending starts with a consonant, a virama and the same consonant."""
    return word[0] == word[2:3] and unicodedata.combining(word[1]) == _VIRAMA


@cache
def _lists(language: int) -> _Lists:
    own = languages()[language]
    traits, plain, verb_endings = dict[str, int](), set[str](), list[str]()

    def mark(words: list[str], trait: int) -> None:
        for word in map(loosely, words):
            traits[word] = traits.get(word, 0) | trait

    for each in (own, *guests(own)):
        plain.update(each.plain_words.split())
        # Case endings stack on the pronouns of Indian languages, beyond what a list can hold.
        # A language that we have no file for shares many with the one whose script it uses.
        if each.script != "LATIN" and (each is own or not own.script):
            plain.update(each.stop_words.split())
        if each.script != "LATIN":
            mark([e for line in each.inflections.splitlines() for e in line.split()[1:]], FRAGMENT)
        mark(each.nouns.split(), _NOUN)
        mark(each.verb_leads.split(), VERB_LEAD)
        mark(each.noun_leads.split(), NOUN_LEAD)
        for line in each.verbs.splitlines():
            stems, _, endings = (part.split() for part in line.partition("+"))
            if stems:
                forms = product(stems, [ending.strip("-") for ending in endings or "-"])
                mark(list(map("".join, forms)), VERB)
            else:
                verb_endings += endings
    by_tail = dict[str, tuple[str, ...]]()
    for ending in map(loosely, verb_endings):
        by_tail[ending[-2:]] = (*by_tail.get(ending[-2:], ()), ending)
    return _Lists(traits, frozenset(map(loosely, plain)), by_tail)
