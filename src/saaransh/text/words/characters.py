"""Texts as one array of code points, with a kind and a normal form for each character."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Bools, Ints, sizes_of, where
from saaransh.text.languages import languages

# Kinds, ordered so that one comparison finds all blanks, all end marks or all word characters.
(
    UNSEEN,
    EDGE,  # the padding around each text
    NEWLINE,
    SPACE,
    OTHER,
    CODE_SIGN,  # a hint of script or markup
    LINK_SIGN,
    JOINER,  # invisible; part of the word it follows
    COMMA,
    CLAUSE_MARK,
    OPENER,
    QUOTE,  # opens or closes
    CLOSER,
    STOP,
    LOCAL_END,  # ends sentences in some languages
    EXCLAMATION,
    DANDA,
    DIGIT,
    UPPER,
    LOWER,
    CASELESS,
) = range(21)

HASH_BASE = 0x2545F4914F6CDD1D
ZERO_WIDTH_JOINER = "\u200d"
# Wide enough that no rule, looking around a character, sees the next text of its batch.
PADDING = "    "
_BEFORE = np.arange(-len(PADDING), 0)

_PUNCTUATION = {
    character: kind
    for kind, characters in {
        NEWLINE: "\n\r\v\f\x85\u2028\u2029",
        OTHER: "\u200b",
        CODE_SIGN: "{=<",
        LINK_SIGN: "/@&",
        COMMA: ",",
        CLAUSE_MARK: ";:—–،؛，、",
        OPENER: "([“‘«„「",
        QUOTE: "\"'",
        CLOSER: ")]”’»」",
        STOP: ".…",
        EXCLAMATION: "?!؟？！‼⁉",
        DANDA: "।॥۔。։።။",
    }.items()
    for character in characters
}

# Once glibc has freed a block this large, it keeps that much freed memory for reuse (see "dynamic
# mmap threshold" in mallopt(3)). Otherwise each batch faults in its pages anew.
np.empty(1 << 24, np.uint8)


class Alphabet:
    """Tables by code point, filled in as characters are met, which costs nothing at start-up."""

    def __init__(self, describe: Callable[[str], tuple[int, str]]) -> None:
        """`describe` gives a character's kind and its normal form."""
        self._describe, self._kind = describe, np.zeros(0x110000, np.uint8)
        self.script = np.zeros(0x110000, np.uint8)  # 1 + position in `scripts()`; 0 for any other
        self.normal_length = np.zeros(0x110000, np.intp)
        self.normal_hash = np.zeros(0x110000, np.uint64)  # a polynomial in HASH_BASE

    def kinds_of(self, code: Ints) -> Array:
        kind = self._kind.take(code, mode="wrap")
        if np.count_nonzero(kind) == len(kind):
            return kind
        point = where(np.bincount(code[kind == UNSEEN]))
        characters = list(map(chr, point.tolist()))
        new_kind, normal = zip(*map(self._describe, characters), strict=True)
        number = {script: at + 1 for at, script in enumerate(scripts())}
        self.script[point] = [number.get(script_of(each), 0) for each in characters]
        self.normal_length[point] = list(map(len, normal))
        self.normal_hash[point] = np.array(list(map(_polynomial, normal)), np.uint64)
        self._kind[point] = new_kind  # last, so that another thread never sees half an entry
        return self._kind.take(code)


def _describe(character: str) -> tuple[int, str]:
    kind = _kind_of(character)
    return kind, normal_form(character) if kind >= DIGIT or kind == STOP else ""


ALPHABET = Alphabet(_describe)


class Characters(NamedTuple):
    """Several texts end to end, with padding around each."""

    text: str
    code: Ints  # (characters,)
    kind: Array  # (characters,)
    text_start: Ints  # (texts + 1,)

    def text_at(self, position: Ints) -> Ints:
        """The text that each position is in; padding counts with the text before it."""
        return self.text_start[1:].searchsorted(position, "right")

    def shares_text(self, position: Ints, others: Ints) -> Bools:
        """Whether each of these sorted positions is in a text with any of `others`."""
        holds_other = np.zeros(len(self.text_start) - 1, np.bool_)
        holds_other[self.text_at(others)] = True
        return holds_other.repeat(sizes_of(position.searchsorted(self.text_start)))


def read_characters(texts: Sequence[str], alphabet: Alphabet = ALPHABET) -> Characters:
    text = PADDING.join(["", *texts, ""])
    code = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
    kind = alphabet.kinds_of(code)
    sizes = [len(each) + len(PADDING) for each in texts]
    text_start = np.array(list(accumulate(sizes, initial=len(PADDING))), np.intp)
    kind[text_start[:, None] + _BEFORE] = EDGE
    return Characters(text, code, kind, text_start)


@cache
def scripts() -> tuple[str, ...]:
    return tuple(sorted({language.script for language in languages()} - {""}))


@cache
def same_letters() -> dict[int, str]:
    return {ord(a): b for language in languages() for a, b in language.same_letters.items()}


@cache
def _local_ends() -> str:
    return "".join(language.end_marks for language in languages())


@lru_cache(maxsize=1 << 12)
def script_of(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _polynomial(normal: str) -> int:
    total = 0
    for character in reversed(normal):
        total = (total * HASH_BASE + ord(character)) % 2**64
    return total


def normal_form(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return folded.translate(same_letters())


def _kind_of(character: str) -> int:
    category = unicodedata.category(character)
    if character in _PUNCTUATION:
        return _PUNCTUATION[character]
    if character.isspace():
        return SPACE
    if character in _local_ends():
        return LOCAL_END
    if category in ("Cf", "Me") or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return JOINER
    if category[0] in "LMN":
        return {"Nd": DIGIT, "Lu": UPPER, "Lt": UPPER, "Ll": LOWER}.get(category, CASELESS)
    return OTHER
