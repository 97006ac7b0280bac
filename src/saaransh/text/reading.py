"""Texts read as far as words: their languages, and what the word lists say of each word."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from saaransh.arrays import Array, Ints, merge, true_runs, where
from saaransh.text.languages import language_number, languages
from saaransh.text.splitting.headings import glued_headings
from saaransh.text.words import characters as kinds
from saaransh.text.words.characters import read_characters
from saaransh.text.words.detection import detect_languages
from saaransh.text.words.entities import mask_entities
from saaransh.text.words.hashing import Words, word_spans, words_at
from saaransh.text.words.lexicon import lexicon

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
    heading_end: list[int]  # of the headings that are glued to the next sentence


def read(texts: Sequence[str], langs: Sequence[str | None]) -> Reading:
    characters = read_characters(texts)
    mask_entities(characters)
    case_changes = _case_changes(characters.kind)
    heading_end = sorted(glued_headings(characters, case_changes))
    start, end = word_spans(characters)
    if seams := sorted({*heading_end, *_lead_in_seams(characters.text, case_changes)}):
        start, end = merge(start, seams), merge(end, seams)
    words = words_at(characters, start, end)
    entry = lexicon().index.find(words.hash)
    language = detect_languages(words, entry)
    for text, lang in enumerate(langs):
        if lang:
            language[text] = language_number(lang)
    kind = characters.kind
    visible = kind > kinds.SPACE
    sign = where(visible & (kind < kinds.DIGIT))
    roles, phrase_length = lexicon().phrase_roles(words, entry, language)
    tokens = true_runs(visible)
    return Reading(words, language, roles, phrase_length, *tokens, sign, kind[sign], heading_end)


def _case_changes(kind: Array) -> list[int]:
    """The capitals inside words, but for those in a run of capitals."""
    capital = where(kind == kinds.UPPER)
    if not len(capital):
        return []
    previous = kind[capital - 1]
    changes = (previous != kinds.UPPER) | (kind[1:][capital] == kinds.LOWER)
    position: list[int] = capital[(previous >= kinds.DIGIT) & changes].tolist()
    return position


def _lead_in_seams(text: str, case_changes: list[int]) -> Iterator[int]:
    """Splits "pathALSO READThe", left where a scraper dropped the breaks around a lead-in."""
    for at in case_changes:
        heads, tails = _lead_in_edges()
        if text[at : at + _EDGE].lower() in heads or text[max(0, at - _EDGE) : at].lower() in tails:
            yield at


@cache
def _lead_in_edges() -> tuple[set[str], set[str]]:
    """The starts and ends of the lead-ins. Each has a blank inside, so no one word matches."""
    lines = [line for language in languages() for line in language.lead_ins.splitlines()]
    heads, tails = {line[:_EDGE] for line in lines}, {line[-_EDGE:] for line in lines}
    return {head for head in heads if " " in head}, {tail for tail in tails if " " in tail}
