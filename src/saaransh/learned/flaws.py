"""Sentences that read badly in a summary, and are taken only for want of others."""

import numpy as np

from saaransh.arrays import Bools, run_starts
from saaransh.learned.evidence import Evidence
from saaransh.text.batch import Batch
from saaransh.text.entities import ENTITY
from saaransh.text.patterns import pattern

_CAPTION_WORDS = 15  # a longer line is a sentence that lost its end mark


def find_flawed(evidence: Evidence) -> Bools:
    flawed = evidence.passages.passage_broken | _stray_lines(evidence)
    batch = evidence.batch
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
