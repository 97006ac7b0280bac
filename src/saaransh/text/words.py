"""Whole words, each with a 64-bit hash of its normal form.

A word is a run of letters, marks and digits. It keeps its joiners, and a number keeps its
separators. Words compare equal across letter case, Unicode normal forms, the digits of any
script, invisible characters and each language's `same_letters`.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Hashes, Ints, run_starts, scramble, true_runs, where
from saaransh.text import characters as kinds
from saaransh.text.characters import Characters, read_characters

_SMALLEST_TABLE = 1 << 14


class Words(NamedTuple):
    """The words of several texts. Positions count in `characters.text`."""

    characters: Characters
    hasher: "Hasher"
    start: Ints  # (words,)
    end: Ints  # (words,)
    hash: Hashes  # (words,)
    text_word: Ints  # (texts + 1,) offsets into the words


def read_words(texts: Sequence[str]) -> Words:
    characters = read_characters(texts)
    return words_at(characters, *word_spans(characters))


def words_at(characters: Characters, start: Ints, end: Ints) -> Words:
    hasher, text_word = Hasher(characters), start.searchsorted(characters.text_start)
    return Words(characters, hasher, start, end, hasher.hash(start, end), text_word)


def word_spans(characters: Characters) -> tuple[Ints, Ints]:
    kind = characters.kind
    inside = kind >= kinds.DIGIT
    digit = kind == kinds.DIGIT
    between = where(digit[:-2] & digit[2:] & ~inside[1:-1]) + 1
    if len(between):
        groups_digits = (kind[between] == kinds.COMMA) & digit[between + 2]
        inside[between] = groups_digits | (kind[between] == kinds.STOP)
    joiner = where(kind == kinds.JOINER)
    if len(joiner):
        first_of_run = np.maximum.accumulate(joiner * run_starts(joiner - np.arange(len(joiner))))
        inside[joiner] = inside[first_of_run - 1]
    return true_runs(inside)


class Hasher:
    """Hashes the normal form of any span in constant time, by a polynomial's prefix sums."""

    def __init__(self, characters: Characters) -> None:
        length = kinds.NORMAL_LENGTH.take(characters.code, mode="wrap")
        term = kinds.NORMAL_HASH.take(characters.code, mode="wrap")
        spelling = _spelling_joiners(characters)
        length[spelling], term[spelling] = 1, ord(kinds.ZERO_WIDTH_JOINER)
        # Both sums include their own character, and the first character is padding.
        self._normal_end = length.cumsum(out=length)
        self._power = _powers(int(self._normal_end[-1]) + 1)
        term[1:] *= self._power.take(self._normal_end[:-1], mode="wrap")
        self._sum = term.cumsum(out=term)

    def hash(self, start: Ints, end: Ints) -> Hashes:
        top, before = len(self._power) - 1, start - 1
        # Raise every span to the top power, then divide that out: position drops away.
        raised = self._sum[end - 1] - self._sum[before]
        raised *= self._power[top - self._normal_end[before]]
        raised *= _inverse_power(top)
        return scramble(raised)

    def normal_length(self, start: Ints, end: Ints) -> Ints:
        length: Ints = self._normal_end[end - 1] - self._normal_end[start - 1]
        return length


def _spelling_joiners(characters: Characters) -> Ints:
    """The joiners that are part of a letter, as in a Malayalam chillu."""
    code = characters.code
    joiner = where(characters.kind == kinds.JOINER)
    if not len(joiner):
        return joiner
    triple = np.stack((code[joiner - 2], code[joiner - 1], code[joiner]), axis=1)
    return joiner[where((triple[:, None] == _joined_letters()).all(axis=2).any(axis=1))]


@cache
def _joined_letters() -> Ints:
    spellings = kinds.same_letters().values()
    joined = [list(map(ord, each)) for each in spellings if each[2:] == kinds.ZERO_WIDTH_JOINER]
    return np.array(joined, np.intp).reshape(-1, 3)


def _powers(count: int) -> Hashes:
    """At least `count` powers of the base. Only tables of a batch's size are kept."""
    size = max(_SMALLEST_TABLE, 1 << count.bit_length())
    return _power_table(size) if size <= 1 << 20 else _power_table.__wrapped__(count)


@cache
def _power_table(size: int) -> Hashes:
    table = np.full(size, kinds.HASH_BASE, np.uint64)
    table[0] = 1
    return table.cumprod(out=table)


@cache
def _inverse_power(exponent: int) -> np.uint64:
    return np.uint64(pow(kinds.HASH_BASE, -exponent, 2**64))
