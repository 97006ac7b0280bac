"""A query, read as the words to look for."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from saaransh.terms.inflection import base_forms, loosely, openings
from saaransh.terms.letters import letters_of
from saaransh.text.languages import Language, guests, languages
from saaransh.text.words.characters import script_of

MOST_TERMS = 32  # of a longer query, the longest words are used
_MOST_CHARS, _LONGEST_WORD = 10_000, 60
_WORD = re.compile(r"(?:[^ .,]|(?<=\d)[.,](?=\d))+")


class Term(NamedTuple):
    word: str
    script: str  # empty for a number
    letters: bytes
    runs: tuple[int, ...]  # each three letters in a row, a gap at either end counting as one
    openings: tuple[int, ...]  # the first runs of its other forms


class Question(NamedTuple):
    terms: tuple[Term, ...]
    names: frozenset[str]  # the words that open with a capital
    wants_number: bool


@lru_cache(maxsize=256)
def read_question(query: str, language: int) -> Question:
    """As it would be meant for a text in this language. Forms of one word are one term."""
    words = _WORD.findall(query[:_MOST_CHARS].translate(_BLANKS))
    typed = list(map(_as_typed, words))
    stop_words, number_questions = _lists(language)
    capitals = [False, *(len(word) > 1 and word.isupper() for word in words), False]
    terms, seen = [], set[str]()
    for at, word in enumerate(typed):
        is_acronym = capitals[at : at + 3] == [False, True, False]  # WHO and US are no stop words
        if word not in stop_words or is_acronym:
            forms, term = base_forms(word, language), _term(word, language)
            if term.letters and seen.isdisjoint(forms):
                terms.append(term)
            seen |= forms
    return Question(
        tuple(sorted(terms, key=lambda term: -len(term.letters))[:MOST_TERMS]),
        frozenset(_as_typed(word) for word in words if word[0].isupper()),
        not number_questions.isdisjoint(typed),
    )


@lru_cache(maxsize=1 << 14)
def _as_typed(word: str) -> str:
    return loosely(word[:_LONGEST_WORD])


@lru_cache(maxsize=1 << 14)
def _term(word: str, language: int) -> Term:
    letters = letters_of(word)
    heads = {letters_of(each)[:2] for each in openings(word, language)}
    firsts = {_runs(head)[0] for head in heads if head}
    script = script_of(word[0]) if word[:1].isalpha() else ""
    return Term(word, script, letters, tuple(dict.fromkeys(_runs(letters))), tuple(firsts))


def _runs(letters: bytes) -> list[int]:
    padded = b" %b " % letters
    return [int.from_bytes(padded[at : at + 3]) for at in range(len(letters))]


@cache
def _lists(language: int) -> tuple[set[str], set[str]]:
    """The words to pass over, and those that ask for a number."""
    host = languages()[language]
    heard = [host, *guests(host)]

    def listed(field: str, among: list[Language] = heard) -> set[str]:
        return {loosely(word) for each in among for word in getattr(each, field).split()}

    romanized = set() if host.script == "LATIN" else listed("romanized_words")
    return listed("stop_words") | romanized | listed("question_words"), listed("number_questions")


class _Blanks(dict[int, int]):
    """Makes a blank of all that is in no word or number."""

    def __missing__(self, point: int) -> int:
        is_kept = chr(point) in ".,\u200c\u200d\xad" or unicodedata.category(chr(point))[0] in "LMN"
        return self.setdefault(point, point if is_kept else ord(" "))


_BLANKS = _Blanks()
