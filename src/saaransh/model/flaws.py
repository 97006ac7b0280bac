"""Sentences that read badly in a summary, and are taken only for want of others."""

import numpy as np

from saaransh.arrays import Bools, run_starts
from saaransh.model.features.evidence import Evidence
from saaransh.text.patterns import pattern
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds
from saaransh.text.words.entities import ENTITY

_ASIDE_WORDS = 7  # a shorter question or exclamation says nothing alone
_CAPTION_WORDS = 15  # a longer line is a sentence that lost its end mark


def find_flawed(evidence: Evidence) -> Bools:
    flawed = evidence.passages.passage_broken | _stray_lines(evidence)
    batch = evidence.batch
    flawed |= batch.sentence_suspect
    asks = evidence.sentence_signs[kinds.EXCLAMATION] > 0
    flawed |= asks & (batch.sentence_words < _ASIDE_WORDS)
    # The text is verbatim, so a scraper's `&quot;` would reach the reader.
    text = batch.text[batch.sentence_start[0] : batch.sentence_end[-1]]
    if "&" in text:
        found = np.array([each.start() for each in pattern(ENTITY).finditer(text)], np.intp)
        flawed[batch.locate(found + batch.sentence_start[0])[1]] = True
    return flawed


def _stray_lines(evidence: Evidence) -> Bools:
    """Lines with no end mark, in an article that mostly has them: headings, captions, bylines."""
    batch, unfinished = evidence.batch, evidence.sentence_unfinished
    votes = batch.sentence_words * (1 - 2 * unfinished)
    is_prose = np.add.reduceat(votes, batch.article_sentence[:-1]) > 0
    short = batch.sentence_words < _CAPTION_WORDS
    stray: Bools = unfinished & short & is_prose[batch.sentence_article]
    return stray


def follows_directly(batch: Batch) -> Bools:
    """Whether the sentence before it in the batch is the one before it in its document."""
    return ~run_starts(batch.sentence_words_skipped) & (batch.sentence_place > 0)


def cannot_open(evidence: Evidence) -> Bools:
    """What leans on an earlier sentence. Each of several documents is entered at its opening."""
    batch, task = evidence.batch, evidence.passages.task
    joint = batch.article_is_joint[batch.sentence_article] & task.in_order
    return evidence.sentence_leans | (joint & (batch.sentence_place > 0))
