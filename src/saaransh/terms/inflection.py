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
_OPENING = 3  # characters
_Rule = tuple[int, str]  # the shortest stem, and the ending of the base form


@lru_cache(maxsize=1 << 15)
def base_forms(word: str, language: int) -> frozenset[str]:
    """The word as typed loosely, and whatever is left when endings are undone.

    Not all are real words, and they are only ever compared with each other.
    """
    return frozenset(undo_endings(loosely(word), language))


def undo_endings(word: str, language: int) -> list[str]:
    """The base forms of a word that is already loose, with the word itself first."""
    rules, uninflected = _endings(language, script_of(word[:1] or " "))
    found, start = [word], 0
    for _ in range(_MOST_ENDINGS):
        newest, start = found[start:], len(found)
        for form in newest:
            cut = 0 if form.endswith(uninflected) else len(form)
            while cut and (bases := rules.get(form[(cut := cut - 1) :])) is not None:
                for least_stem, base in bases:
                    undone = form[:cut] + base
                    if cut >= least_stem and undone not in found and is_long_enough(undone):
                        found.append(undone)
        if len(found) == start:
            break
    return found


def openings(word: str, language: int) -> set[str]:
    """The word's forms, as far as they may differ in their first few characters."""
    forms = base_forms(word, language)
    endings = _endings_by_base(language, script_of(word[:1] or " "))
    return set(forms).union(
        form[:cut] + ending
        for form in forms
        for cut in range(min(_OPENING, len(form)))
        for least_stem, ending in endings.get(form[cut:], ())
        if cut >= least_stem
    )


@cache
def _endings_by_base(language: int, script: str) -> dict[str, list[tuple[int, str]]]:
    endings: dict[str, list[tuple[int, str]]] = {}
    for ending, rules in _endings(language, script)[0].items():
        for least_stem, base in rules:
            endings.setdefault(base, []).append((least_stem, ending))
    return endings


def is_long_enough(word: str) -> bool:
    """To be a word with a meaning of its own: three characters, or two Indic or Urdu letters."""
    return len(word) >= 3 or (len(word) == 2 and word.isalpha() and not word.isascii())


def loosely(word: str) -> str:
    """The normal form, less what people leave out in typing: joiners, nuktas, a candrabindu."""
    return unicodedata.normalize("NFC", word.translate(_LOOSE))


class _LooseCharacters(dict[int, str]):
    def __missing__(self, point: int) -> str:
        return self.setdefault(point, _loose_character(chr(point)))


_LOOSE = _LooseCharacters()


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
    """The rules of each ending. Its tails are listed too, so a search stops at one that is not."""
    host = languages()[language]
    lists = next((guest for guest in guests(host) if guest.script == script), host)
    bases: dict[str, list[_Rule]] = {}
    for line in lists.inflections.strip().splitlines():
        base, *endings = line.split()
        rule = base.count("."), loosely(base.strip(".-"))
        for ending in map(loosely, endings):
            for cut in range(len(ending)):
                bases.setdefault(ending[cut:], [])
            bases[ending].append(rule)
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
