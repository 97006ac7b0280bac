"""The `multilingual-rouge` package without stemming, as in XL-Sum.

Text is lower-cased, control and format characters vanish, and punctuation separates words.
Letters, numbers, each symbol and each Han character are then parted, and a combining mark stays
with what it follows, even a blank. Its ROUGE-Lsum skips that parting, and reads a sentence a line.
"""

import string
import unicodedata

import numpy as np

from saaransh.arrays import Array, Bools, Hashes, Ints, scramble, true_runs, where
from saaransh.evaluation.rouge.counting import Tokens, count_overlaps
from saaransh.evaluation.rouge.union import count_union
from saaransh.text.words.characters import EDGE, Alphabet, read_characters
from saaransh.text.words.hashing import Hasher

_BLANK, _DROPPED, _MARK, _SYMBOL, _NUMBER, _LETTER, _HAN = range(EDGE, EDGE + 7)
_CATEGORY_KIND = {"C": _DROPPED, "Z": _BLANK, "P": _BLANK, "M": _MARK, "N": _NUMBER, "L": _LETTER}
_HAN_BLOCKS = (
    (0x3400, 0x4DBF),
    (0x4E00, 0x9FFF),
    (0xF900, 0xFAFF),
    (0x20000, 0x2A6DF),
    (0x2A700, 0x2CEAF),
    (0x2F800, 0x2FA1F),
)
_ALPHABET = Alphabet(lambda character: (_kind_of(character), character))


def count(texts: list[str]) -> Array:
    code, kind, text_start = _read(texts)
    joined = _joined_to_previous(kind)
    inside = kind != _BLANK
    # Marks after a blank make another word than the same marks at the start of a text.
    start = where(inside & ~joined)
    word_hash = _hash_spans(code, start, where(inside[:-1] & ~joined[1:]) + 1)
    text_word = start.searchsorted(text_start)
    stray = (kind[start] == _MARK) & (kind[start - 1] == _BLANK)
    stray[text_word[text_word < len(start)]] = False
    word_hash[stray] = scramble(word_hash[stray])
    return count_overlaps(Tokens(word_hash, text_word))


def count_lsum(texts: list[str]) -> Array:
    code, kind, text_start = _read(texts)
    start, end = true_runs(kind != _BLANK)
    tokens = Tokens(_hash_spans(code, start, end), start.searchsorted(text_start))
    return count_union(tokens, start.searchsorted(where(code == ord("\n"))))


def _read(texts: list[str]) -> tuple[Array, Array, Ints]:
    """The code point and kind of each character that stays, and where each text starts."""
    _, code, kind, text_start = read_characters([text.lower() for text in texts], _ALPHABET)
    dropped = where(kind == _DROPPED)
    if len(dropped):
        code, kind = np.delete(code, dropped), np.delete(kind, dropped)
    return code, kind, text_start - dropped.searchsorted(text_start)


def _kind_of(character: str) -> int:
    if character in "\t\n\r" or character in string.punctuation:
        return _BLANK
    kind = _CATEGORY_KIND.get(unicodedata.category(character)[0], _SYMBOL)
    is_han = kind == _LETTER and any(low <= ord(character) <= high for low, high in _HAN_BLOCKS)
    return _HAN if is_han else kind


def _joined_to_previous(kind: Array) -> Bools:
    base = where(kind != _MARK)
    before, after = kind[base[:-1]], kind[base[1:]]
    joined: Bools = kind == _MARK
    same_run = (after == before) & (after > _SYMBOL)  # "ab" and "12", but not "a1" or "$$"
    joined[base[1:]] = same_run | ((before == _HAN) & (after == _LETTER))
    joined[1:] &= (kind[:-1] != _BLANK) & (kind[:-1] != _HAN) & (kind[1:] != _HAN)
    return joined


def _hash_spans(code: Array, start: Ints, end: Ints) -> Hashes:
    return Hasher(code, _ALPHABET, spelling=start[:0]).hash(start, end)
