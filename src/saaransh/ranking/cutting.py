"""Shortens a sentence that is too long for the cap."""

import re
import unicodedata
from bisect import bisect_left

import numpy as np

from saaransh.arrays import Floats, Ints, offsets_of, sums
from saaransh.ranking.budget import Budget

_CLAUSE_MARKS = tuple(",;:—–،؛")
_WORD = re.compile(r"\S+")
_LONGEST_REACH = 40  # words on each side of a match that may hold what was asked
_CLAUSE_MERIT = 1.04  # of a piece that starts where a clause does


def cut_to_fit(sentence: str, budget: Budget, room: int) -> str:
    """The start of a sentence, up to a clause mark in its second half, or else a word."""
    piece, tighter = _start(sentence, budget, room), room
    # Fewer letters are now and then more tokens.
    while piece and budget.count and budget.costs([piece])[0] > room:
        tighter -= 1
        piece = _start(piece, budget, tighter)
    return piece


def _start(sentence: str, budget: Budget, room: int) -> str:
    if budget.count:
        room = _chars_that_fit(sentence, budget, room) + 1
        if not 1 < room <= len(sentence):
            return sentence[: room - 1]
    words = sentence.split(" ", room)
    if budget.unit != "words":
        words = sentence[:room].split(" ")
        if len(words) == 1:
            return _whole_letters(sentence, room - 1)
    words.pop()
    for count in range(len(words), len(words) // 2, -1):
        if words[count - 1].endswith(_CLAUSE_MARKS):
            return " ".join(words[:count]).rstrip("".join(_CLAUSE_MARKS) + " ") or words[0]
    return " ".join(words)


def cut_around(
    sentence: str, position: Ints, weight: Floats, budget: Budget, room: int
) -> tuple[int, int]:
    """The start and end of the words that fit and are nearest to the matches at these positions.

    The sentence is as written, with its own whitespace. If one word is too long, it is cut short.
    """
    start, end = np.array([word.span() for word in _WORD.finditer(sentence)]).T
    words = sentence.split()
    spent = offsets_of(budget.costs(words))
    every = np.arange(len(words))
    stop = np.maximum(spent.searchsorted(spent[:-1] + room, "right") - 1, every + 1)
    own = sums(start.searchsorted(position, "right") - 1, weight, len(words))
    reach = min(int((stop - every).max()), _LONGEST_REACH)
    nearness = 1 - abs(np.arange(-reach, reach + 1)) / (reach + 1)
    heat = np.convolve(own, nearness / nearness.sum())[reach:-reach] + own
    total = np.concatenate(([0], heat.cumsum()))
    opens = [True, *(word.endswith(_CLAUSE_MARKS) for word in words[:-1])]
    merit = (total[stop] - total[:-1]) * np.where(opens, _CLAUSE_MERIT, 1)
    first = int(merit.round(9).argmax())
    last = int(stop[first]) - 1
    # Tokens do not quite add up over words.
    while first < last and budget.costs([" ".join(words[first : last + 1])])[0] > room:
        first, last = (first + 1, last) if heat[first] < heat[last] else (first, last - 1)
    if first == last and spent[first + 1] - spent[first] > room:
        return int(start[first]), int(start[first]) + len(cut_to_fit(words[first], budget, room))
    tail = words[last].rstrip("".join(_CLAUSE_MARKS)) or words[last]
    piece = " ".join([*words[first:last], tail])
    is_tidy = budget.costs([piece])[0] <= room
    return int(start[first]), int(start[last] + len(tail) if is_tidy else end[last])


def _chars_that_fit(sentence: str, budget: Budget, room: int) -> int:
    def is_over(end: int) -> bool:
        return bool(budget.costs([sentence[:end]])[0] > room)

    most = 16
    while most < len(sentence) and not is_over(most):  # spares the tokenizer a book
        most *= 2
    return bisect_left(range(1, min(most, len(sentence)) + 1), True, key=is_over)


def _whole_letters(word: str, length: int) -> str:
    """A word cut short between syllables or, if not even one fits, with no virama left hanging."""
    ends = [end for end in range(length, 0, -1) if not _joins_next(word[end - 1])]
    whole = (end for end in ends if unicodedata.category(word[end]) not in ("Mn", "Mc", "Cf"))
    return word[: next(whole, ends[0] if ends else length)]


def _joins_next(character: str) -> bool:
    """Tamil's virama forms no conjunct: it completes its own letter."""
    is_virama = unicodedata.combining(character) == 9 and character != "\N{TAMIL SIGN VIRAMA}"
    return is_virama or character == "\N{ZERO WIDTH JOINER}"
