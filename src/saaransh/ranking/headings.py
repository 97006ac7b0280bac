"""Which sentences are only a line: a headline, a heading, a caption or a byline."""

import numpy as np

from saaransh.arrays import Bools, running_totals
from saaransh.text.sentences import Batch
from saaransh.text.words import characters as kinds

# In words. Without a blank line under it, a longer one is a sentence that lost its end mark.
_LONGEST, _LONGEST_SET_OFF = 14, 25
_LAST_THREE, _NEXT_THREE = np.arange(-3, 0)[:, None], np.arange(3)[:, None]


def find_headings(batch: Batch, unmarked: Bools) -> Bools:
    """Short lines with no end mark, in an article that mostly has them, unlike a list or a poem."""
    characters = batch.reading.words.characters
    breaks = (characters.kind[batch.sentence_end + _NEXT_THREE] == kinds.NEWLINE).sum(axis=0)
    set_off = breaks > 1 + (characters.code[batch.sentence_end] == ord("\r"))
    line = unmarked & (batch.sentence_words <= np.where(set_off, _LONGEST_SET_OFF, _LONGEST))
    # Lines at the top have no say, or a headline and a byline would outvote a short story.
    at_top = running_totals(~line, batch.sentence_document) == 0
    votes = batch.sentence_words * np.where(unmarked, -1, 1) * ~at_top
    is_prose = np.add.reduceat(votes, batch.article_sentence[:-1]) > 0
    headings: Bools = line & is_prose[batch.sentence_article]
    return headings


def lacks_end_mark(batch: Batch) -> Bools:
    """A quote or two may close after the mark."""
    last = batch.reading.words.characters.kind[batch.sentence_end + _LAST_THREE]
    unmarked: Bools = ~np.logical_or.reduce((last >= kinds.STOP) & (last <= kinds.DANDA))
    return unmarked & ~batch.sentence_marked
