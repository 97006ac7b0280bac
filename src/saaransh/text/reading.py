"""Texts read as far as words: their languages, and what the word lists say of each word."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Ints, true_runs, where
from saaransh.text import characters as kinds
from saaransh.text.characters import Characters, read_characters
from saaransh.text.detection import detect_languages
from saaransh.text.languages import language_number, languages
from saaransh.text.lexicon import lexicon
from saaransh.text.words import Words, word_spans, words_at

_EDGE = 9  # characters: as long as "also read"


class Reading(NamedTuple):
    """Positions count in `words.characters.text`. A token is a run of non-blank characters."""

    words: Words
    text_language: Ints  # (texts,)
    word_roles: Array  # (words,) role bits of the word, and of the phrases that it starts
    word_phrase_length: Array  # (words,) in words, of the longest listed phrase that it starts
    token_start: Ints  # (tokens,)
    token_end: Ints  # (tokens,)
    sign: Ints  # (signs,) every character that is neither blank nor a letter or digit
    sign_kind: Array  # (signs,)


def read(texts: Sequence[str], langs: Sequence[str | None]) -> Reading:
    words = _unglued_words(read_characters(texts))
    entry = lexicon().index.find(words.hash)
    language = detect_languages(words, entry)
    for text, lang in enumerate(langs):
        if lang:
            language[text] = language_number(lang)
    kind = words.characters.kind
    visible = kind > kinds.SPACE
    sign = where(visible & (kind < kinds.DIGIT))
    roles, phrase_length = lexicon().phrase_roles(words, entry, language)
    return Reading(words, language, roles, phrase_length, *true_runs(visible), sign, kind[sign])


def _unglued_words(characters: Characters) -> Words:
    """Splits "pathALSO READThe", left where a scraper dropped the breaks around a lead-in."""
    start, end = word_spans(characters)
    kind, text = characters.kind, characters.text
    capital = where(kind == kinds.UPPER)
    previous = kind[capital - 1]
    changes_case = (previous != kinds.UPPER) | (kind[1:][capital] == kinds.LOWER)
    heads, tails = _lead_in_edges()
    seams = [
        at
        for at in capital[(previous >= kinds.DIGIT) & changes_case].tolist()
        if text[at : at + _EDGE].lower() in heads or text[max(0, at - _EDGE) : at].lower() in tails
    ]
    if seams:
        start, end = _with(start, seams), _with(end, seams)
    return words_at(characters, start, end)


def _with(ordered: Ints, more: list[int]) -> Ints:
    merged = np.concatenate((ordered, more))
    merged.sort(kind="stable")  # linear on two sorted runs
    return merged


@cache
def _lead_in_edges() -> tuple[set[str], set[str]]:
    """The starts and ends of the lead-ins. Each has a blank inside, so no one word matches."""
    lines = [line for language in languages() for line in language.lead_ins.splitlines()]
    heads, tails = {line[:_EDGE] for line in lines}, {line[-_EDGE:] for line in lines}
    return {head for head in heads if " " in head}, {tail for tail in tails if " " in tail}
