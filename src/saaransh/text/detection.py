"""Names each text's language: by its main script, then by its common words."""

from functools import cache

import numpy as np

from saaransh.arrays import Array, Ints, owners, sizes_of, spans, where
from saaransh.text import characters as kinds
from saaransh.text.languages import UNKNOWN, language_number, languages
from saaransh.text.lexicon import ROMANIZED, STOP_WORD, own_lexicon
from saaransh.text.words import Words

_LATIN = "LATIN"
# English words and scraped script abound in Indic text, and Indic words are rare in English.
_LATIN_WEIGHT = 0.2
_SAMPLE_WORDS = 60
# A text this long with so few of a language's common words is in some other language.
_ENOUGH_WORDS, _LEAST_COMMON_SHARE = 30, 0.04


def detect_languages(words: Words, entry: Ints) -> Ints:
    """Each text's position in `languages()`. `entry` is each word's entry in the lexicon."""
    texts, columns = len(words.text_word) - 1, len(kinds.scripts()) + 1
    size = sizes_of(words.text_word)
    sample_size = np.minimum(size, _SAMPLE_WORDS)
    text = np.arange(texts).repeat(sample_size)
    # Spread evenly over each text, so that an opening in another language does not decide.
    step = spans(np.zeros(texts, np.intp), sample_size) * size[text] // sample_size[text]
    sample = words.text_word[text] + step
    start = words.start[sample]
    script = kinds.SCRIPT[words.characters.code[start]]
    letters = words.characters.kind[start] > kinds.DIGIT
    count = np.bincount(text * columns + script, letters, texts * columns).reshape(texts, columns)
    main_script = (count * _script_weights()).argmax(axis=1)

    candidates = _candidates()[main_script]
    contested = where((candidates > 0).sum(axis=1) > 1)
    votes = np.zeros(candidates.shape)
    if len(contested):
        # Near neighbours need every word, not only the sample.
        first, size = words.text_word[contested], np.minimum(size[contested], 20 * _SAMPLE_WORDS)
        listed = entry[spans(first, size)]
        voter = where(listed < own_lexicon().index.absent)
        voter_text = contested[owners(np.concatenate(([0], size.cumsum())))[voter]]
        ballot = _ballots()[listed[voter]]
        tally = np.bincount(voter_text * len(_votes()) + ballot, minlength=texts * len(_votes()))
        votes = tally.reshape(texts, -1) @ _votes()[:, :, 0]
        latin = main_script == kinds.scripts().index(_LATIN) + 1
        votes[latin] = tally.reshape(texts, -1)[latin] @ _votes()[:, :, 1]
        votes[contested, language_number(UNKNOWN)] += np.where(
            latin[contested] & (size >= _ENOUGH_WORDS), size * _LEAST_COMMON_SHARE, 0
        )
    chosen: Ints = np.where(candidates > 0, votes + candidates, -1).argmax(axis=1)
    return chosen


@cache
def _script_weights() -> Array:
    return np.array([1.0] + [_LATIN_WEIGHT if name == _LATIN else 1 for name in kinds.scripts()])


@cache
def _candidates() -> Array:
    """(scripts + 1, languages) a head start, in votes, for each language a script may be."""
    head_start = np.zeros((len(kinds.scripts()) + 1, len(languages())))
    for number, language in enumerate(languages()):
        if language.script:
            row = kinds.scripts().index(language.script) + 1
            head_start[row, number] = 1.5 if language.script_default else 1
        if language.romanized_words:
            head_start[kinds.scripts().index(_LATIN) + 1, number] = 0.25
    head_start[:, language_number(UNKNOWN)] = 0.125
    return head_start


@cache
def _ballots_and_votes() -> tuple[Ints, Array]:
    """Entries that are common words of the same languages cast the same ballot."""
    roles = own_lexicon().roles
    cast = np.stack((roles & STOP_WORD > 0, roles & ROMANIZED > 0), axis=2)
    key = cast.reshape(len(cast), -1) @ (1 << np.arange(cast[0].size))
    _, first, ballot = np.unique(key, return_index=True, return_inverse=True)
    votes = cast[first].astype(np.float64)
    in_latin = [language.script in (_LATIN, "") for language in languages()]
    votes[:, in_latin, 1] = votes[:, in_latin, 0]
    return ballot, votes


def _ballots() -> Ints:
    return _ballots_and_votes()[0]


def _votes() -> Array:
    """(ballots, languages, 2) the votes of a ballot, in a text in its own script and in Latin."""
    return _ballots_and_votes()[1]
