"""Names each text's language: by its main script, then by its common words."""

from functools import cache

import numpy as np

from saaransh.arrays import Array, Bools, Ints, sizes_of, where
from saaransh.text.languages import UNKNOWN, language_number, languages
from saaransh.text.words import characters as kinds
from saaransh.text.words.hashing import Words
from saaransh.text.words.lexicon import ROMANIZED, STOP_WORD, own_lexicon

_LATIN = "LATIN"
# Spread evenly over each text, so that an opening in another language does not decide.
_SAMPLE = np.arange(96)
# English terms and scraped script abound in Indic text; English function words mean English.
_LOAN_WEIGHT = 0.2
# In Latin letters, a text with fewer of a language's common words is in some other language.
_LEAST_COMMON_SHARE = 0.06
_FOREIGN_WEIGHT = 2


def detect_languages(words: Words, entry: Ints) -> Ints:
    """Each text's position in `languages()`. `entry` is each word's entry in the lexicon."""
    size = sizes_of(words.text_word)[:, None]
    if not len(entry):
        return np.full(len(size), language_number(UNKNOWN))
    # Arrays are (texts, sample) from here on.
    sample = words.text_word[:-1, None] + _SAMPLE * np.maximum(size, len(_SAMPLE)) // len(_SAMPLE)
    start, entry = words.start.take(sample, mode="clip"), entry.take(sample, mode="clip")
    script = kinds.ALPHABET.script.take(words.characters.code[start])
    counted = (size > _SAMPLE) & (words.characters.kind[start] > kinds.DIGIT)

    weight = np.where(script == _latin(), _latin_weights()[entry], 1.0) * counted
    cells = len(size) * len(_head_starts())
    cell = script + np.arange(0, cells, len(_head_starts()))[:, None]
    count = np.bincount(cell.ravel(), weight.ravel(), cells)
    main_script = count.reshape(len(size), -1).argmax(axis=1)

    voter = counted & (script == main_script[:, None])
    tally = (voter[:, None].astype(np.float32) @ _votes().take(entry, axis=0))[:, 0]
    votes, voters = tally[:, :-1], tally[:, -1]
    if np.count_nonzero(in_latin := main_script == _latin()):
        votes[:, language_number(UNKNOWN)] += in_latin * voters * _LEAST_COMMON_SHARE
    if np.count_nonzero(_has_other_languages()[main_script]):
        # A letter such as the Assamese ৰ counts for more than a common word.
        foreign = where(_is_foreign().take(words.characters.code, mode="clip"))
        count = sizes_of(foreign.searchsorted(words.characters.text_start))
        votes[:, language_number(UNKNOWN)] += (
            _FOREIGN_WEIGHT * voters * count / np.maximum(size[:, 0], 1)
        )
    chosen: Ints = (votes + _head_starts()[main_script]).argmax(axis=1)
    return chosen


@cache
def _latin() -> int:
    return kinds.scripts().index(_LATIN) + 1


@cache
def _is_foreign() -> Bools:
    """By code point, whether it is in none of our languages. The last stands for all higher."""
    letters = list(map(ord, languages()[language_number(UNKNOWN)].own_letters))
    return np.bincount(letters, minlength=max(letters) + 2) > 0


@cache
def _has_other_languages() -> Bools:
    """(scripts + 1,) whether a script has such letters."""
    shared = {kinds.script_of(chr(point)) for point in where(_is_foreign()).tolist()}
    return np.array([False, *(script in shared for script in kinds.scripts())])


@cache
def _votes() -> Array:
    """(entries + 1, languages + 1) 1 where a word is common in a language, and in the last."""
    common = own_lexicon().roles & (STOP_WORD | ROMANIZED) > 0
    return np.column_stack((common, np.ones(len(common), np.float32)))


@cache
def _latin_weights() -> Array:
    """(entries + 1,) how much a word in Latin letters counts for that script."""
    return np.where(_votes()[:, :-1].any(axis=1), 1.0, _LOAN_WEIGHT)


@cache
def _head_starts() -> Array:
    """(scripts + 1, languages) in votes. A language cannot win in a script it is not written in."""
    head_start = np.full((len(kinds.scripts()) + 1, len(languages())), -np.inf)
    for number, language in enumerate(languages()):
        if language.romanized_words:
            head_start[_latin(), number] = 0.75
        if language.script:
            row = kinds.scripts().index(language.script) + 1
            head_start[row, number] = 1.5 if language.script_default else 1
    # One word of another language outweighs an Indian script, but not the Latin one.
    head_start[:, language_number(UNKNOWN)] = 0.75
    head_start[_latin(), language_number(UNKNOWN)] = 0.125
    return head_start
