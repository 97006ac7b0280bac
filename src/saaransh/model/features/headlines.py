"""Takes a headline at the top of a text as its title, so that the story's opening comes first."""

from dataclasses import replace

import numpy as np

from saaransh.arrays import Ints, running_totals, where
from saaransh.ranking.headings import find_headings, lacks_end_mark
from saaransh.ranking.task import Task

_MOST_LINES = 3  # a headline, a byline and a date


def without_headlines(task: Task) -> tuple[Task, Ints]:
    """The task on the other sentences, and which those are."""
    batch = task.batch
    unmarked = lacks_end_mark(batch)
    if not task.in_order or not np.count_nonzero(unmarked & (batch.sentence_place == 0)):
        return task, np.arange(batch.sentences)
    heads = running_totals(~find_headings(batch, unmarked), batch.sentence_document) == 0
    heads &= batch.sentence_place < _MOST_LINES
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
