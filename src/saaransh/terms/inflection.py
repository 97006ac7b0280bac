"""The base forms that a word may have. Two words match if they share one.

Nothing here is built until a query or keywords ask for it.
"""

import unicodedata
from functools import cache, lru_cache

from saaransh.arrays import Bools, Ints
from saaransh.text.languages import guests, languages
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.characters import normal_form, script_of

_MOST_ENDINGS = 4  # stacked on one word
_LONGEST_ENDING = 12
_Rule = tuple[int, str]  # the shortest stem, and the ending of the base form


@lru_cache(maxsize=1 << 15)
def base_forms(word: str, language: int) -> frozenset[str]:
    """The word as typed loosely, and whatever is left when endings are undone.

    Not all are real words, and they are only ever compared with each other.
    """
    word = loosely(word)
    bases, uninflected = _endings(language, script_of(word[:1] or " "))
    found, newest = {word}, {word}
    for _ in range(_MOST_ENDINGS):
        undone = {
            form[:cut] + base
            for form in newest
            if not form.endswith(uninflected)
            for cut in range(max(0, len(form) - _LONGEST_ENDING), len(form))
            for least_stem, base in bases.get(form[cut:], ())
            if cut >= least_stem
        }
        newest = {form for form in undone - found if is_long_enough(form)}
        found |= newest
    return frozenset(found)


def is_long_enough(word: str) -> bool:
    """To be a word with a meaning of its own: three characters, or two Indic or Urdu letters."""
    return len(word) >= 3 or (len(word) == 2 and word.isalpha() and not word.isascii())


def loosely(word: str) -> str:
    """The normal form, less what people leave out in typing: joiners, nuktas, a candrabindu."""
    return unicodedata.normalize("NFC", "".join(map(_loose_character, word)))


@cache
def _loose_character(character: str) -> str:
    kept = []
    for part in normal_form(character):
        name = unicodedata.name(part, "")
        if name.endswith("SIGN CANDRABINDU") and "DEVANAGARI" in name:
            kept.append("\N{DEVANAGARI SIGN ANUSVARA}")
        elif not name.endswith("NUKTA") and unicodedata.category(part) != "Cf" and part != ",":
            kept.append(part)
    return "".join(kept)


@cache
def _endings(language: int, script: str) -> tuple[dict[str, list[_Rule]], tuple[str, ...]]:
    host = languages()[language]
    lists = next((guest for guest in guests(host) if guest.script == script), host)
    bases: dict[str, list[_Rule]] = {}
    for line in lists.inflections.strip().splitlines():
        base, *endings = line.split()
        rule = base.count("."), loosely(base.strip(".-"))
        for ending in endings:
            bases.setdefault(loosely(ending), []).append(rule)
    return bases, tuple(map(loosely, lists.uninflected.split()))


def spellings(batch: Batch, word: Ints) -> list[str]:
    """These words as they stand in the text."""
    text, words, source = batch.text, batch.reading.words, batch.word_source[word]
    pairs = zip(words.start[source].tolist(), words.end[source].tolist(), strict=True)
    return [text[start:end] for start, end in pairs]


def is_acronym(batch: Batch) -> Bools:
    """A word in capitals among words that are not: WHO and US are no stop words."""
    words = batch.reading.words
    start, last = words.start[batch.word_source], words.end[batch.word_source] - 1
    kind = words.characters.kind
    capitals = (kind[start] == kinds.UPPER) & (kind[last] == kinds.UPPER) & (last > start)
    shouted = capitals[1:] & capitals[:-1] & (batch.word_sentence[1:] == batch.word_sentence[:-1])
    capitals[1:] &= ~shouted
    capitals[:-1] &= ~shouted
    acronym: Bools = capitals
    return acronym
