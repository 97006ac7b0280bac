"""Finds a word in another script: "kiraya" is किराया, and "Chennai" is in சென்னையில்."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from saaransh.arrays import Ints
from saaransh.terms.inflection import base_forms
from saaransh.terms.sounds import keys_of, romanized, sound_keys

_LONGEST_ENDING, _LONG_KEY = 4, 5  # in the letters of a key
# How alike two words must be with their vowels, by the length of their key: few share a long one.
_LEAST_ALIKE = (1.0, 0.9, 0.78, 0.62, 0.45)
_FAIRLY = 0.12  # less alike than that by up to this, a word helps to rank but is no match
_OTHER_END, _OTHER_KEY, _UNLISTED_ENDING = 0.3, 0.3, 0.27  # taken off
_ALIKE = str.maketrans("yevo", "iiuu", "h")
# Tamil has one letter for a voiced sound and its voiceless twin.
_TAMIL, _TAMIL_ALIKE = re.compile("[\u0b80-\u0bff]"), _ALIKE | str.maketrans("gcjdb", "ksstp")


def sounds_like(
    words: Sequence[str], terms: Mapping[int, str], language: int
) -> tuple[Ints, Ints, Ints]:
    """The places of the words that sound like a term, that term's number, and if it is sure."""
    distinct = list(dict.fromkeys(words))
    by_opening: dict[str, list[tuple[str, str]]] = {}
    for word, key in zip(distinct, sound_keys(distinct), strict=True):
        for opening in {key[:1], key[:2]}:
            by_opening.setdefault(opening, []).append((word, key))
    alike: dict[str, list[tuple[int, bool]]] = {}
    for (at, term), term_key in zip(terms.items(), sound_keys([*terms.values()]), strict=True):
        for word, key in by_opening.get(term_key[:2], ()):
            if _may_match(key, term_key) and (margin := _margin(word, term, language)) >= -_FAIRLY:
                alike.setdefault(word, []).append((at, margin >= 0))
    found = [(place, *hit) for place, word in enumerate(words) for hit in alike.get(word, ())]
    place, number, is_sure = np.array(found, np.intp).reshape(-1, 3).T
    return place, number, is_sure


def _may_match(key: str, term_key: str) -> bool:
    """Either word may have endings."""
    shares_stem = key.startswith(term_key[: max(2, len(term_key) - 2)])
    is_near = abs(len(key) - len(term_key)) <= _LONGEST_ENDING
    return is_near and (shares_stem or _is_one_apart(key, term_key))


def _is_one_apart(key: str, term_key: str) -> bool:
    return len(term_key) >= _LONG_KEY and Levenshtein.distance(key, term_key) == 1


@lru_cache(maxsize=1 << 14)
def _margin(word: str, term: str, language: int) -> float:
    """By how much the likest of their base forms are more alike than they need be."""
    margin, in_tamil = -1.0, bool(_TAMIL.search(word + term))
    for key, own in _forms(word, language, in_tamil):
        for term_key, wanted in _forms(term, language, in_tamil):
            if key == term_key and len(wanted) > 2:
                alike = Indel.normalized_similarity(own, wanted)
                ends = {own[-1:], wanted[-1]}
                alike -= _OTHER_END * (len(ends) > 1 and not ends.isdisjoint("iu"))
            elif key.startswith(term_key) and len(wanted) > 4 and not word.isascii():
                alike = Indel.normalized_similarity(own[: len(wanted)], wanted) - _UNLISTED_ENDING
            elif _is_one_apart(key, term_key):  # September and सितंबर
                alike = Indel.normalized_similarity(own, wanted) - _OTHER_KEY
            else:
                continue
            margin = max(margin, alike - _LEAST_ALIKE[min(len(term_key), len(_LEAST_ALIKE) - 1)])
    return margin


@lru_cache(maxsize=1 << 14)
def _forms(word: str, language: int, in_tamil: bool) -> set[tuple[str, str]]:
    """Each base form's key and letters, less a last vowel that is written but often not said."""
    sounds = romanized([*{word, *base_forms(word, language)}])
    silent = "ae" if word.isascii() else "a"
    fold = _TAMIL_ALIKE if in_tamil else _ALIKE
    letters = (each.rstrip(silent).translate(fold) for each in sounds)
    return set(zip(keys_of(sounds), letters, strict=True))
