"""Shortens a sentence that is too long for the cap."""

import unicodedata

_CLAUSE_MARKS = tuple(",;:—–،؛")


def cut_to_fit(sentence: str, unit: str, room: int) -> str:
    """The start of a sentence, up to a clause mark in its second half, or else a word."""
    words = sentence.split(" ", room)
    if unit == "chars":
        words = sentence[:room].split(" ")
        if len(words) == 1:
            return _whole_letters(sentence, room - 1)
    words.pop()
    for count in range(len(words), len(words) // 2, -1):
        if words[count - 1].endswith(_CLAUSE_MARKS):
            return " ".join(words[:count]).rstrip("".join(_CLAUSE_MARKS) + " ") or words[0]
    return " ".join(words)


def _whole_letters(word: str, length: int) -> str:
    """A word cut short between syllables or, if not even one fits, with no virama left hanging."""
    ends = [end for end in range(length, 0, -1) if not _joins_next(word[end - 1])]
    whole = (end for end in ends if unicodedata.category(word[end]) not in ("Mn", "Mc", "Cf"))
    return word[: next(whole, ends[0] if ends else length)]


def _joins_next(character: str) -> bool:
    """Tamil's virama forms no conjunct: it completes its own letter."""
    is_virama = unicodedata.combining(character) == 9 and character != "\N{TAMIL SIGN VIRAMA}"
    return is_virama or character == "\N{ZERO WIDTH JOINER}"
