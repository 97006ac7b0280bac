"""Texts read as far as words: their languages, and what the word lists say of each word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from saaransh.arrays import Array, Ints, chain, true_runs, where
from saaransh.text import characters as kinds
from saaransh.text.detection import detect_languages
from saaransh.text.languages import language_number
from saaransh.text.lexicon import LEAD_IN, lexicon
from saaransh.text.words import Words, read_words, words_at


@dataclass(frozen=True)
class Reading:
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
    words = _unglue_lead_ins(read_words(texts))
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


def _unglue_lead_ins(words: Words) -> Words:
    """Split a word such as "pathALSO", left where a scraper dropped the break before a link."""
    kind = words.characters.kind
    seam = where((kind[1:] == kinds.UPPER) & (kind[:-1] >= kinds.LOWER)) + 1
    if not len(seam):
        return words
    word = words.start.searchsorted(seam) - 1
    last_in_word = np.append(word[1:] != word[:-1], True)
    seam, word = seam[last_in_word], word[last_in_word]
    pair = chain(words.hasher.hash(seam, words.end[word]), words.hash.take(word + 1, mode="clip"))
    glued = where((lexicon().roles[lexicon().index.find(pair)] & LEAD_IN).any(axis=1))
    if not len(glued):
        return words
    seam, word = seam[glued], word[glued]
    start, end = np.insert(words.start, word + 1, seam), np.insert(words.end, word, seam)
    return words_at(words.characters, words.hasher, start, end)
