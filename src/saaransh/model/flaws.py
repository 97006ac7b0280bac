"""Sentences that read badly in a summary, and are taken only for want of others."""

import numpy as np

from saaransh.arrays import Array, Bools, Ints, run_starts, sums, where
from saaransh.model.essentials import Essentials
from saaransh.model.features.cues import has_role
from saaransh.model.features.evidence import Evidence
from saaransh.text.patterns import pattern
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.entities import ENTITY

# A shorter question or exclamation, or a shorter statement, says nothing alone.
_ASIDE_WORDS, _FRAGMENT_WORDS, _FRAGMENT_LETTERS = 7, 4, 18
# A pointer among so many opening words surely points back, or may. Later, it points within.
_SURE_WORDS, _EARLY_WORDS = 3, 8
_SURE_LETTERS, _TERSE_LETTERS = 32, 80  # likewise, for one that is shorter than its neighbours
_MINOR_SENTENCES = 4  # a thing named in more is likely to be in the summary anyway


def find_flawed(evidence: Evidence, essentials: Essentials) -> Bools:
    # An item of an order may be as short as a heading, and lack an end mark too.
    flawed = evidence.passages.passage_broken | evidence.sentence_is_heading & (
        essentials.worth == 0
    )
    batch = evidence.batch
    flawed |= batch.sentence_suspect
    asks = evidence.sentence_asks
    flawed |= asks & (batch.sentence_words < _ASIDE_WORDS)
    is_brief = evidence.sentence_letters < _FRAGMENT_LETTERS
    flawed |= is_brief & (batch.sentence_words < _FRAGMENT_WORDS)
    flawed |= batch.reading.words.characters.code[batch.sentence_end - 1] == ord(":")
    flawed |= _is_cut_off(evidence)
    flawed &= ~essentials.stands_alone
    # The text is verbatim, so a scraper's `&quot;` would reach the reader.
    text = batch.text[batch.sentence_start[0] : batch.sentence_end[-1]]
    if "&" in text:
        found = np.array([each.start() for each in pattern(ENTITY).finditer(text)], np.intp)
        flawed[batch.locate(found + batch.sentence_start[0])[1]] = True
    return flawed


def _is_cut_off(evidence: Evidence) -> Bools:
    """What leaves a bracket open, or stops where the next sentence starts in small letters."""
    batch, signs = evidence.batch, evidence.batch.reading.sign
    code = batch.reading.words.characters.code[signs]
    inside, sentence = batch.locate(signs)
    step = (code == ord("(")).astype(np.intp) - (code == ord(")"))
    is_cut: Bools = sums(sentence, step[inside], batch.sentences) > 0
    is_cut[:-1] |= (_starts_small(evidence) & follows_directly(batch))[1:]
    return is_cut


def follows_directly(batch: Batch) -> Bools:
    """Whether the sentence before it in the batch is the one before it in its document."""
    return ~run_starts(batch.sentence_words_skipped) & (batch.sentence_place > 0)


def needs_context(evidence: Evidence) -> tuple[Bools, Bools]:
    """What surely makes sense only straight after the sentence before it, and what may."""
    batch, letters = evidence.batch, evidence.sentence_letters
    first, is_inner = batch.sentence_word[:-1], evidence.sentence_place > 0
    here = has_role(evidence.word_cues, "here")
    pointer = where(has_role(evidence.word_cues, "pointer") & ~here)
    sentence = batch.word_sentence[pointer]
    points_after = np.full(batch.sentences, _EARLY_WORDS)
    np.minimum.at(points_after, sentence, pointer - first[sentence])
    is_piece = _starts_small(evidence) | _if_unusual(batch, evidence.sentence_unfinished)
    asks = evidence.sentence_asks
    is_short = letters < 0.8 * _usual(batch, letters)
    surely = (points_after < _SURE_WORDS) | is_short & (letters < _SURE_LETTERS) | is_piece | asks
    perhaps = (points_after < _EARLY_WORDS) | is_short & (letters < _TERSE_LETTERS)
    return surely & is_inner | evidence.sentence_leans & ~here[first], perhaps & is_inner


def introductions(evidence: Evidence) -> Ints:
    """The sentence that first names what each opens on: "the massacre", "Mr Park", "the party"."""
    batch, stems = evidence.batch, evidence.stems
    first, own = batch.sentence_word[:-1], np.arange(batch.sentences)
    topic = np.minimum(first + batch.word_is_stop[first], batch.sentence_word[1:] - 1)
    stem = stems.word_term[topic]
    is_minor = (stems.counts.term_sentences[stem] <= _MINOR_SENTENCES) & ~batch.word_is_stop[topic]
    return np.where(is_minor, batch.word_sentence[stems.counts.term_word[stem]], own)


def _starts_small(evidence: Evidence) -> Bools:
    batch = evidence.batch
    return _if_unusual(batch, evidence.word_kind[batch.sentence_word[:-1]] == kinds.LOWER)


def _if_unusual(batch: Batch, marked: Bools) -> Bools:
    """What most of a text's sentences do is its style, and no sign of a fragment."""
    return marked & (_usual(batch, marked) < 0.3)


def _usual(batch: Batch, values: Array) -> Array:
    totals = np.add.reduceat(values, batch.article_sentence[:-1], dtype=np.float64)
    means: Array = (totals / batch.article_sentences)[batch.sentence_article]
    return means
