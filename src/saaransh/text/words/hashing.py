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
from saaransh.text.words import characters as kinds
from saaransh.text.words.characters import HASH_BASE, Alphabet, Characters, read_characters

_FEWEST_TABLE_BITS, _MOST_TABLE_BITS = 14, 16
_BLOCK = 1 << 14  # characters or words: a long text's temporaries then stay in cache


class Words(NamedTuple):
    """The words of several texts. Positions count in `characters.text`."""

    characters: Characters
    hasher: Hasher
    start: Ints  # (words,)
    end: Ints  # (words,)
    hash: Hashes  # (words,)
    text_word: Ints  # (texts + 1,) offsets into the words


def read_words(texts: Sequence[str]) -> Words:
    characters = read_characters(texts)
    return words_at(characters, *word_spans(characters))


def words_at(characters: Characters, start: Ints, end: Ints) -> Words:
    hasher = Hasher(characters.code, kinds.ALPHABET, _spelling_joiners(characters))
    text_word = start.searchsorted(characters.text_start)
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
    """Hashes the normal form of any span in constant time, by a polynomial's prefix sums.

    With base B, "abc" has the sums 0, a, a + bB and a + bB + cB². So "bc" is the last less the
    second, divided by B: b + cB, wherever it stands. `spelling` are the joiners that count.
    """

    def __init__(self, code: Ints, alphabet: Alphabet, spelling: Ints) -> None:
        # Both sums are of what comes before each character, and before the end.
        self._normal_start = np.empty(len(code) + 1, np.int32)
        self._sum = np.empty(len(code) + 1, np.uint64)
        self._normal_start[0] = self._sum[0] = 0
        for at in range(0, len(code), _BLOCK):
            self._add_block(at, code[at : at + _BLOCK], alphabet, spelling)
        self._powers = _powers(int(self._normal_start[-1]).bit_length())

    def _add_block(self, at: int, code: Ints, alphabet: Alphabet, spelling: Ints) -> None:
        length = alphabet.normal_length.take(code, mode="wrap")
        term = alphabet.normal_hash.take(code, mode="wrap")
        if len(spelling):
            here = spelling[slice(*spelling.searchsorted((at, at + len(code))))] - at
            length[here], term[here] = 1, ord(kinds.ZERO_WIDTH_JOINER)
        end = np.add.accumulate(length, out=length)
        term[1:] *= _powers(int(end[-1]).bit_length()).at(end[:-1])
        if at:
            done = int(self._normal_start[at])
            end += done
            term *= np.uint64(pow(HASH_BASE, done, 2**64))
            term[:1] += self._sum[at]
        block = slice(at + 1, at + 1 + len(code))
        self._normal_start[block] = end
        np.add.accumulate(term, out=self._sum[block])

    def hash(self, start: Ints, end: Ints) -> Hashes:
        if len(start) > _BLOCK:
            blocks = (slice(at, at + _BLOCK) for at in range(0, len(start), _BLOCK))
            return np.concatenate([self.hash(start[block], end[block]) for block in blocks])
        powers = self._powers
        # Raise every span to the top power, then divide that out: position drops away.
        raised = self._sum[end] - self._sum[start]
        raised *= powers.at(powers.top - self._normal_start[start])
        raised *= powers.inverse_of_top
        return scramble(raised)


def _spelling_joiners(characters: Characters) -> Ints:
    """The joiners that are part of a letter, as in a Malayalam chillu."""
    code = characters.code
    if kinds.ZERO_WIDTH_JOINER not in characters.text:
        return code[:0]
    joiner = where(characters.kind == kinds.JOINER)
    triple = code[joiner[:, None] + np.arange(-2, 1)]
    return joiner[where((triple[:, None] == _joined_letters()).all(axis=2).any(axis=1))]


@cache
def _joined_letters() -> Ints:
    spellings = kinds.same_letters().values()
    joined = [list(map(ord, each)) for each in spellings if each[2:] == kinds.ZERO_WIDTH_JOINER]
    return np.array(joined, np.intp).reshape(-1, 3)


class _Powers:
    """Powers of the base, for exponents of this many bits. Long ones take two small tables."""

    def __init__(self, bits: int) -> None:
        bits = max(bits, _FEWEST_TABLE_BITS)
        self._low_bits = min(bits, _MOST_TABLE_BITS)
        self._low = _power_table(HASH_BASE, self._low_bits)
        step = pow(HASH_BASE, len(self._low), 2**64)
        self._high = _power_table(step, bits - self._low_bits)
        self.top = np.array(2**bits - 1, np.intp)
        self.inverse_of_top = np.array(pow(HASH_BASE, 1 - 2**bits, 2**64), np.uint64)

    def at(self, exponent: Ints) -> Hashes:
        if len(self._high) == 1:
            return self._low.take(exponent, mode="wrap")
        power = self._low.take(exponent & (len(self._low) - 1), mode="wrap")
        power *= self._high.take(exponent >> self._low_bits, mode="wrap")
        return power


_powers = cache(_Powers)


@cache
def _power_table(base: int, bits: int) -> Hashes:
    table = np.full(1 << bits, base, np.uint64)
    table[0] = 1
    return table.cumprod(out=table)
