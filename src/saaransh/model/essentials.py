"""What a reader comes for, whatever ROUGE makes of it: rulings, decisions, deadlines, definitions.

No labelled notices or minutes exist in our languages, so these weights are set by rule.
"""

from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Bools, Floats, first_maxima, sums, where
from saaransh.model.features.cues import has_role
from saaransh.model.features.evidence import Evidence
from saaransh.text.words import characters as kinds

_FACT_MATCHES = 15  # what a point of importance is worth, in expected matches
_ANTECEDENT_SHARE = 0.4
_SHORTEST_FACT = 4  # words
_LINE_LETTERS = 70  # an address, a reference or a case number is shorter
_MARGIN_SHARE = 0.12
_FULL_RULING_LETTERS = 17
_RULING_REACH = 400  # words from the end; footnotes and signatures may follow it


class Essentials(NamedTuple):
    """Each is (sentences,)."""

    worth: Floats  # in expected matches, beside those of its words
    stands_alone: Bools  # too important to be left out for how it opens or ends
    is_ruling: Bools
    is_ceremony: Bools


def find_essentials(evidence: Evidence) -> Essentials:
    batch, cues = evidence.batch, evidence.sentence_cues
    in_judgment = _is_judgment(evidence)[batch.sentence_article]
    is_ruling = _rulings(evidence, in_judgment)
    official = _is_official(evidence)[batch.sentence_article] & ~in_judgment
    has_number = _has_number(evidence)
    # A date or a sum takes two signs: "by 15 December", "within ten days", "four crore rupees".
    importance = (
        1.0 * (cues.decision > 0)
        + 0.7 * (cues.obligation > 0)
        + 0.6 * (cues.future > 0)
        + np.where(cues.deadline + has_number > 1, 0.9, 0.2) * (cues.deadline > 0)
        + np.where(cues.amount + has_number > 1, 0.9, 0.2) * (cues.amount > 0)
        + 0.3 * has_number
        - 1.2 * np.minimum(cues.ceremony, 2)
    )
    importance *= official & (batch.sentence_words >= _SHORTEST_FACT)
    # A text that defines term after term and addresses its reader is a lesson.
    asks = evidence.sentence_asks
    defines = (cues.definition > 0) & ~asks
    definitions = sums(batch.sentence_article, defines, batch.articles)
    is_lesson = (definitions >= 3) & (definitions >= 0.07 * batch.article_sentences)
    is_lesson &= sums(batch.sentence_article, cues.ceremony + asks, batch.articles) >= 2
    in_lesson = is_lesson[batch.sentence_article]
    importance += 1.5 * (defines & in_lesson)
    worth = _FACT_MATCHES * np.clip(importance - 0.3, 0, 2)
    _share_with_antecedents(worth, evidence)
    is_line = evidence.sentence_letters < _LINE_LETTERS
    is_formality = (cues.ceremony > 0) | official & (
        is_line & _is_outside_body(evidence) | has_number & (cues.official > 0)
    )
    is_ceremony = (official | in_lesson) & is_formality & (importance < 0.5)
    return Essentials(
        worth=worth,
        stands_alone=is_ruling | (importance > np.where(evidence.sentence_leans, 1.3, 0.8)),
        is_ruling=is_ruling,
        is_ceremony=is_ceremony | in_judgment & is_line & has_number & ~is_ruling,
    )


def _is_outside_body(evidence: Evidence) -> Bools:
    """Where a letterhead, a signature or an item in a list of references or copies would be."""
    batch, (before, after) = evidence.batch, evidence.sentence_extent
    is_item = evidence.word_kind[batch.sentence_word[:-1]] == kinds.DIGIT
    outside: Bools = is_item | (np.minimum(before, after) < _MARGIN_SHARE * (before + after))
    return outside | (batch.sentence_words < _SHORTEST_FACT)


def _share_with_antecedents(worth: Floats, evidence: Evidence) -> None:
    """A decision on "these villages" brings the last sentence to name villages, given room."""
    batch, stem = evidence.batch, evidence.stems.word_term
    points = has_role(evidence.word_cues, "pointer") & ~has_role(evidence.word_cues, "here")
    points[:-2] &= ~has_role(evidence.word_cues[2:], "decision")  # "It was resolved"
    pointer = where(points & (worth * batch.sentence_place > 0)[batch.word_sentence])
    shared = _ANTECEDENT_SHARE * worth
    for word, sentence in zip(pointer.tolist(), batch.word_sentence[pointer].tolist(), strict=True):
        first, end = batch.sentence_word[
            [sentence - min(batch.sentence_place[sentence], 3), sentence]
        ]
        noun = min(word + 1, batch.sentence_word[sentence + 1] - 1)
        named = where((stem[first:end] == stem[noun]) & ~batch.word_is_stop[noun])
        antecedent = batch.word_sentence[first + named[-1]] if len(named) else sentence - 1
        worth[antecedent] = max(worth[antecedent], shared[sentence])


def _has_number(evidence: Evidence) -> Bools:
    """Other than that of its paragraph, which comes first."""
    digits = evidence.word_kind == kinds.DIGIT
    first = evidence.batch.sentence_word[:-1]
    digits[first] &= evidence.word_length[first] > 2
    found: Bools = np.logical_or.reduceat(digits, first)
    return found


def _is_judgment(evidence: Evidence) -> Bools:
    batch = evidence.batch
    court_words = sums(batch.sentence_article, evidence.sentence_cues.court, batch.articles)
    return court_words >= np.clip(batch.article_words / 80, 4, 12)


def _is_official(evidence: Evidence) -> Bools:
    """Whether each article is a circular, a notice or minutes, rather than a report of one."""
    batch, cues = evidence.batch, evidence.sentence_cues

    def count(sentences: Array) -> Array:
        return np.add.reduceat(sentences > 0, batch.article_sentence[:-1], dtype=np.intp)

    # "Notice" or "Subject" says much on a line of its own, and little in prose.
    lines = count(cues.official * (evidence.sentence_unfinished | (batch.sentence_words < 7)))
    furniture = 3 * lines + count(cues.official) + 1.5 * count(cues.ceremony)
    orders = (count(cues.obligation) + count(cues.decision)) * np.where(lines, 1, 0.6)
    # Orders alone make a statute or a manual.
    signs = furniture + np.minimum(orders, furniture) - count(evidence.sentence_reports) / 2
    official: Bools = (count(cues.official) > 0) & (signs >= 4.5 + batch.article_words / 80)
    return official


def _rulings(evidence: Evidence, in_judgment: Bools) -> Bools:
    """In a judgment, the late sentence that best says what became of the case."""
    batch, cues, task = evidence.batch, evidence.sentence_cues, evidence.passages.task
    after, article = evidence.sentence_extent[1], batch.sentence_article
    room = task.budget.article_room[article]
    could_be = (cues.ruling > 0) & (after < _RULING_REACH) & (task.budget.sentence_cost <= room)
    could_be &= in_judgment
    if not np.count_nonzero(could_be):
        return could_be
    # "The appeal is therefore dismissed" over "Dismissed", unless it takes much of the room.
    merit = 3.0 * (cues.court > 0) + (evidence.sentence_letters >= _FULL_RULING_LETTERS)
    merit -= after / 60 + 2 * (2 * task.budget.sentence_cost > room + 1)
    is_best = np.zeros(batch.sentences, np.bool_)
    is_best[first_maxima(np.where(could_be, merit, -np.inf), batch.article_sentence)] = True
    rulings: Bools = is_best & could_be
    return rulings
