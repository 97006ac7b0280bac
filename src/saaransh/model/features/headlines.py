"""Takes a headline at the top of a text as its title, so that the story's opening comes first."""

from dataclasses import replace

import numpy as np

from saaransh.arrays import Ints, running_totals, sums, where
from saaransh.ranking.task import Task
from saaransh.text.words import characters as kinds

# In words. Without a blank line under it, a longer one is a sentence that lost its end mark.
_LONGEST, _LONGEST_SET_OFF = 14, 25
_MOST_LINES = 3  # a headline, a byline and a date
_LAST_CHARACTERS = np.arange(-3, 0)[:, None]


def without_headlines(task: Task) -> tuple[Task, Ints]:
    """The task on the other sentences, and which those are."""
    batch = task.batch
    kind = batch.reading.words.characters.kind
    last = kind[batch.sentence_end + _LAST_CHARACTERS]
    unmarked = ~np.logical_or.reduce((last >= kinds.STOP) & (last <= kinds.DANDA))
    if not task.in_order or not np.count_nonzero(unmarked & (batch.sentence_place == 0)):
        return task, np.arange(batch.sentences)
    breaks = (kind[batch.sentence_end[:, None] + np.arange(3)] == kinds.NEWLINE).sum(axis=1)
    crlf = batch.reading.words.characters.code[batch.sentence_end] == ord("\r")
    line = unmarked & (
        batch.sentence_words <= np.where(breaks > 1 + crlf, _LONGEST_SET_OFF, _LONGEST)
    )
    heads = running_totals(~line, batch.sentence_document) == 0
    heads &= batch.sentence_place < _MOST_LINES
    # A list or a poem has no end marks to go by.
    votes = sums(
        batch.sentence_article, batch.sentence_words * (1 - 2 * unmarked) * ~heads, batch.articles
    )
    heads &= (votes > 0)[batch.sentence_article]
    if task.relevance is not None:
        heads &= task.relevance < 1  # it may be the only answer

    titles, is_alone = list(task.titles), ~batch.article_is_joint[batch.sentence_article]
    headline = where(heads & is_alone & (batch.sentence_place == 0))
    for article, text in zip(
        batch.sentence_article[headline].tolist(), batch.sentence_texts(headline), strict=True
    ):
        titles[article] = titles[article] or text
    kept = where(~heads)
    budget = task.budget.keep(kept, task.budget.article_room)
    rest = task.regroup(kept, kept.searchsorted(batch.article_sentence), budget)
    return replace(rest, titles=titles), kept
