"""Long articles, for methods whose work grows faster than the text.

Each section is summarized, and then the summaries are.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Bools, Ints, offsets_of, running_totals, sizes_of, spans, where
from saaransh.ranking.budget import Budget
from saaransh.ranking.headings import find_headings, lacks_end_mark
from saaransh.ranking.selection import NEVER, best_first
from saaransh.ranking.task import Excerpt, Ranking, Task
from saaransh.text.sentences import Batch

Rank = Callable[[Task], Ranking]

_MOST_TOGETHER = 800  # sentences of several short documents that are read as one
_LEAST_SHORTLIST = 3  # sentences from each section
_SENTENCES_AT_ONCE = 2560  # keeps arrays in cache


class Reach(NamedTuple):
    """In sentences."""

    longest: int  # article that is taken whole
    section: int = 40  # of a longer one


def in_sections(rank: Rank, reach: Reach) -> Rank:
    """`rank`, made to take a long article a section at a time."""
    return partial(_rank_any, rank, reach=reach)


def _rank_any(rank: Rank, task: Task, reach: Reach) -> Ranking:
    batch, longest = task.batch, reach.longest
    if batch.article_sentences.max() <= longest:
        return rank(task)
    long = batch.article_sentences > max(longest, _MOST_TOGETHER)
    long[batch.sentence_article[batch.sentence_place >= longest]] = True
    long |= (batch.article_sentences > longest) & (not task.in_order)
    ranking = Ranking(np.empty(batch.sentences), np.empty(batch.sentences))
    for articles in [where(~long), *where(long)[:, None]]:
        if len(articles):
            size = batch.article_sentences[articles]
            sentence = spans(batch.article_sentence[articles], size)
            part = _part(task, sentence, offsets_of(size), task.budget.article_room[articles])
            found = _rank_long(rank, part, reach) if long[articles[0]] else rank(part)
            ranking.score[sentence], ranking.priority[sentence] = found
    return ranking


def _openings(batch: Batch) -> Bools:
    """Each document's first sentence that is no heading."""
    prose = ~find_headings(batch, lacks_end_mark(batch))
    opens: Bools = prose & (running_totals(prose, batch.sentence_document) == 1)
    return opens


def _part(task: Task, sentence: Ints, offsets: Ints, room: Ints) -> Task:
    return task.regroup(sentence, offsets, task.budget.keep(sentence, room))


def _rank_long(rank: Rank, task: Task, reach: Reach) -> Ranking:
    if task.in_order:
        task = Excerpt(**vars(task), opening_start=task.batch.sentence_start[_openings(task.batch)])
    sentences, budget, size = task.batch.sentences, task.budget, reach.section
    wanted = budget.article_room[0] / budget.sentence_cost.mean()
    sections = -(-sentences // size)
    share = min(size, max(_LEAST_SHORTLIST, int(1.5 * wanted / sections) + 1))
    offsets = np.arange(sections + 1) * sentences // sections

    score, turn = np.empty(sentences), np.empty(sentences, np.intp)
    at_once = max(1, _SENTENCES_AT_ONCE // size)
    for first in range(0, sections, at_once):
        some = offsets[first : first + at_once + 1]
        sentence = np.arange(some[0], some[-1])
        counted = Budget("sentences", np.ones_like(sentence), np.minimum(sizes_of(some), share))
        part = task.regroup(sentence, some - some[0], counted)
        score[sentence], priority = rank(part)
        places = running_totals(counted.sentence_cost, part.batch.sentence_article)
        turn[sentence[best_first(part.batch, priority)]] = places

    shortlist = where(turn <= share)
    if wanted > reach.longest / 4 or 2 * len(shortlist) > sentences:
        # A long summary takes every section's best sentence, then every second best, and so on.
        return Ranking(score, task.steer(score / (1 + 2 * abs(score).max()) - turn))
    final = _part(task, shortlist, np.array([0, len(shortlist)]), budget.article_room)
    priority = np.full(sentences, NEVER)
    priority[shortlist] = _rank_any(rank, final, reach).priority
    return Ranking(score, priority)
