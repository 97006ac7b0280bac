"""What the search favours beyond expected matches: openings, answers, rulings and news."""

import numpy as np

from saaransh.arrays import Bools, Floats
from saaransh.model.essentials import Essentials
from saaransh.model.features.evidence import Evidence
from saaransh.ranking.task import Task, query_bonus

# On a scale where a sentence's own gain is at most 1, and the best answer to a query gains 4.
FLAW, _MUST = 2.0, 1.0
_ARTICLE_WORDS = 1500
_OPENING_WEIGHT = 1.5
_OPENING_ROOM, _DEFAULT_OPENING_ROOM = 0.4, 0.6  # of a cap that is asked for, and of the default
_LEAD_WEIGHT, _SHORT_TEXT_SHARE = 1.2, 0.08


def bonus(evidence: Evidence, essentials: Essentials) -> Floats:
    must = essentials.is_ruling | _latest_news(evidence.passages.task)
    total: Floats = _steering(evidence) + _MUST * must - FLAW * essentials.is_ceremony
    return total


def opening_weight(evidence: Evidence) -> Floats:
    """An opening sets the scene, which ROUGE undervalues. It is favoured if it leaves room.

    So are its followers in a short text, since many a news desk sums up with them.
    """
    batch, task = evidence.batch, evidence.passages.task
    article, reference = batch.sentence_article, evidence.article_reference
    share = _OPENING_ROOM if task.fills else _DEFAULT_OPENING_ROOM
    leaves_room = task.budget.sentence_cost <= share * task.budget.article_room[article]
    is_short = reference > _SHORT_TEXT_SHARE * batch.article_words
    in_lead = is_short[article] & (evidence.sentence_words_before < reference[article])
    opens = (evidence.sentence_place == 0) & leaves_room
    return np.where(opens, _OPENING_WEIGHT, np.where(in_lead, _LEAD_WEIGHT, 1.0))


def _steering(evidence: Evidence) -> Floats:
    task = evidence.passages.task
    if task.relevance is None:
        return np.zeros(task.batch.sentences)
    # Beside an answer, an article's other sentences are its context; a long text's are noise.
    is_long = np.add(*evidence.sentence_extent) > _ARTICLE_WORDS
    answered = np.maximum.reduceat(task.relevance, task.batch.article_sentence[:-1]) > 0
    is_noise = is_long & answered[task.batch.sentence_article] & (task.relevance == 0)
    steering: Floats = query_bonus(task.relevance) - FLAW * is_noise
    return steering


def _latest_news(task: Task) -> Bools:
    """The opening of the last of several documents, which are taken to be in order of time."""
    batch = task.batch
    is_latest = np.zeros(batch.sentences, np.bool_)
    last = batch.article_sentence[1:][batch.article_is_joint & task.in_order] - 1
    is_latest[batch.sentence_document[last]] = True
    return is_latest
