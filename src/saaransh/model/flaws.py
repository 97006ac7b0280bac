"""Sentences that read badly in a summary, and are taken only for want of others."""

import numpy as np

from saaransh.arrays import Array, Bools, run_starts, where
from saaransh.model.essentials import Essentials
from saaransh.model.features.cues import has_role
from saaransh.model.features.evidence import Evidence
from saaransh.text.patterns import pattern
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.entities import ENTITY

# A shorter question or exclamation, or a shorter statement, says nothing alone.
_ASIDE_WORDS, _FRAGMENT_WORDS, _FRAGMENT_LETTERS = 7, 4, 18
_EARLY_WORDS, _TERSE_LETTERS = 3, 32


def find_flawed(evidence: Evidence, essentials: Essentials) -> Bools:
    flawed = evidence.passages.passage_broken | evidence.sentence_is_heading
    batch = evidence.batch
    flawed |= batch.sentence_suspect
    asks = evidence.sentence_signs[kinds.EXCLAMATION] > 0
    flawed |= asks & (batch.sentence_words < _ASIDE_WORDS)
    flawed |= (batch.sentence_words < _FRAGMENT_WORDS) & (_letters(evidence) < _FRAGMENT_LETTERS)
    flawed |= batch.reading.words.characters.code[batch.sentence_end - 1] == ord(":")
    flawed = (flawed | essentials.is_ceremony) & ~essentials.stands_alone
    # The text is verbatim, so a scraper's `&quot;` would reach the reader.
    text = batch.text[batch.sentence_start[0] : batch.sentence_end[-1]]
    if "&" in text:
        found = np.array([each.start() for each in pattern(ENTITY).finditer(text)], np.intp)
        flawed[batch.locate(found + batch.sentence_start[0])[1]] = True
    return flawed


def follows_directly(batch: Batch) -> Bools:
    """Whether the sentence before it in the batch is the one before it in its document."""
    return ~run_starts(batch.sentence_words_skipped) & (batch.sentence_place > 0)


def needs_context(evidence: Evidence) -> Bools:
    """What makes sense only straight after the sentence before it."""
    batch = evidence.batch
    first, starts, article = (
        batch.sentence_word[:-1],
        batch.article_sentence[:-1],
        batch.sentence_article,
    )

    def usual(values: Array) -> Array:
        means: Array = np.add.reduceat(values, starts, dtype=np.float64) / batch.article_sentences
        return means[article]

    here = has_role(evidence.word_cues, "here")
    # "Last year, these ...". Later in a sentence, a pointer mostly points within it.
    pointer = where(has_role(evidence.word_cues, "pointer") & ~here)
    sentence = batch.word_sentence[pointer]
    points_back = np.zeros(batch.sentences, np.bool_)
    points_back[sentence[pointer - first[sentence] < _EARLY_WORDS]] = True
    letters = _letters(evidence)
    is_terse = letters < np.minimum(_TERSE_LETTERS, 0.8 * usual(letters))
    # What most of a text's sentences do is its style, and no sign of a fragment.
    starts_small, unfinished = (
        evidence.word_kind[first] == kinds.LOWER,
        evidence.sentence_unfinished,
    )
    is_piece = starts_small & (usual(starts_small) < 0.3) | unfinished & (usual(unfinished) < 0.3)
    asks = evidence.sentence_signs[kinds.EXCLAMATION] > 0
    needs: Bools = (points_back | is_terse | is_piece | asks) & (evidence.sentence_place > 0)
    return needs | evidence.sentence_leans & ~here[first]


def _letters(evidence: Evidence) -> Array:
    """A fairer length than words, which say more in some languages than in others."""
    return np.add.reduceat(evidence.word_length, evidence.batch.sentence_word[:-1])
