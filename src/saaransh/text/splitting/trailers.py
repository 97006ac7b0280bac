"""Finds what trails an end mark and stays with its sentence: citations, note numbers and emoji."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Ints, where
from saaransh.text.patterns import pattern
from saaransh.text.reading import Reading
from saaransh.text.words import characters as kinds
from saaransh.text.words import lexicon as roles
from saaransh.text.words.characters import Characters

_NUMBERS = r"(?u:\d){1,3}(?:[,–-] ?(?u:\d){1,3}){0,9}"
_CITATION = rf"\[{_NUMBERS}\](?::\d{{1,4}})?|\[citation needed\]"
# Words in brackets must touch the mark: after a blank they open a sentence, as in "[He] left."
_NOTE = r"\[[^\s\[\]:]{1,24}(?: [^\s\[\]:]{1,24}){0,3}\](?![^\s\[\xa0])"
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = rf"⁽?[{_RAISED_DIGITS}]{{1,4}}(?:[,˒⁻–-] ?[{_RAISED_DIGITS}]{{1,4}}){{0,9}}⁾?"
# Less the ticks, arrows and pointing hands that people use for bullets.
_EMOJI = r"(?![✓✔✅➔-➿👉🔸-🔽])[☀-➿⭐⌚⌛⏰-⏳🀄-🫿][\u200d\ufe0f]{0,2}"
_EMOTICON = r"[:;]-?[()DP](?!\S)"
_VERSE_NUMBER = r"(?<=[।॥|]) ?(?u:\d){1,3}(?:[.-](?u:\d){1,3})? ?(?:॥|।।|\|\|)"
_TRAILERS = (
    rf"(?:[ \xa0]?(?:{_CITATION}|{_EMOJI}|{_EMOTICON}|{_RAISED}(?!\S))|{_RAISED}|{_NOTE}"
    rf"|{_VERSE_NUMBER}|(?:[*†‡]{{1,3}}|\({_NUMBERS}\))(?!\S)){{1,40}}"
)
_PLAIN_NOTE = r"((?u:\d){1,3})(?:[,–-]((?u:\d){1,3})){0,9}(?=\s)[ \xa0]?"
_LAST_LETTERS = np.arange(1, 5)  # more than an initial has

# By code point; the last stands for all higher ones, among which are the emoji.
_MAY_TRAIL = np.zeros(0x2301, np.bool_)
_MAY_TRAIL[[*map(ord, f"[(*†‡:;⁽{_RAISED_DIGITS}"), -1]] = True


class _Number(NamedTuple):
    """Plain digits that touch an end mark."""

    mark: int
    text: int
    first: int  # their first value and their last: 2 and 3 in "flood.2,3"
    last: int
    end: int
    evident: bool
    may_count: bool  # its text does not glue sentences together


def after_trailers(reading: Reading, start: Ints, end: Ints) -> Ints:
    """The end of each run of end marks, moved past whatever trails it."""
    characters = reading.words.characters
    kind, text = characters.kind, characters.text
    following = end + (kind[end] == kinds.SPACE)
    digit = kind[following] == kinds.DIGIT
    likely = _MAY_TRAIL.take(characters.code[following], mode="clip")
    likely |= digit & (kind[start] > kinds.STOP)
    moved = end.copy()
    for mark in where(likely).tolist():
        if found := pattern(_TRAILERS).match(text, end[mark]):
            moved[mark] = found.end()
    touching = digit & (following == end) & (moved == end) & (kind[end - 2] != kinds.DIGIT)
    if np.count_nonzero(touching):
        for note in _notes(list(_numbers(reading, start, end, where(touching)))):
            moved[note.mark] = note.end
    return moved


def _notes(numbers: list[_Number]) -> Iterator[_Number]:
    """In `हुई।5 लोग घायल हैं।` the number opens a sentence. Notes show themselves, or count up."""
    for at, number in enumerate(numbers):
        near = [other for other in numbers[max(0, at - 1) : at + 2] if other.text == number.text]
        counts = any(
            number.first - other.last == 1 or other.first - number.last == 1 for other in near
        )
        if number.evident or (number.may_count and counts):
            yield number


def _numbers(reading: Reading, start: Ints, end: Ints, marks: Ints) -> Iterator[_Number]:
    characters, word_start = reading.words.characters, reading.words.start.data
    text, kind, word_roles = characters.text, characters.kind.data, reading.word_roles.data
    owners = characters.text_at(start[marks]).tolist()
    near = characters.shares_text(start, start[marks])
    glues = _gluing_texts(characters, start[near], end[near])
    for mark, owner in zip(marks.tolist(), owners, strict=True):
        at, number = int(start[mark]), int(end[mark])
        found = pattern(_PLAIN_NOTE).match(text, number)
        if not found or kind[at - 1] in (kinds.UPPER, kinds.SPACE, kinds.EDGE):  # "BA.2"
            continue
        word = bisect_left(word_start, number)
        abbreviated = word_roles[word - 1] & roles.ANY_ABBREVIATION  # "Fig.2", "रु.5"
        after = kind[found.end()]
        if (abbreviated and kind[at] == kinds.STOP) or after == kinds.LOWER:
            continue
        next_roles = word_roles[min(bisect_left(word_start, found.end()), len(word_roles) - 1)]
        if after == kinds.UPPER:
            evident = next_roles & roles.STOP_WORD or not (
                owner in glues or next_roles & roles.DATE
            )
        else:
            evident = after < kinds.SPACE or next_roles & roles.LEANING_OPENER
        first, last = int(found[1]), int(found[2] or found[1])
        note_end = found.start() + len(found[0].rstrip())
        yield _Number(mark, owner, first, last, note_end, bool(evident), owner not in glues)


def _gluing_texts(characters: Characters, start: Ints, end: Ints) -> set[int]:
    """Where a scraper glued sentences to each other, it glued numbers too."""
    kind = characters.kind
    long_word = (kind[start[:, None] - _LAST_LETTERS] > kinds.DIGIT).all(axis=1)
    no_initial = (kind[start] > kinds.STOP) | long_word
    opens = (kind[end] == kinds.UPPER) | (kind[end] == kinds.CASELESS)
    return set(characters.text_at(end[no_initial & opens]).tolist())
