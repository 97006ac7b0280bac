"""Labelled articles as evidence for the model, each with what its summary holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Ints, sizes_of, sums
from saaransh.evaluation.dataset import Example
from saaransh.model.features.evidence import REFERENCE_SHARE, Evidence, gather_evidence
from saaransh.options import check
from saaransh.pipeline.engine import prepare_task
from saaransh.text.sentences import read_batch
from saaransh.text.words.hashing import read_words

# Whatever feeds a later stage is made from the other parts, so that it is no surer of itself
# in training than it will be on new text.
PARTS = 3
_ARTICLES_AT_ONCE = 200
# Small sets count for more than their size, but not for as much as large ones.
_SIZE_POWER, _SIZE_CAP = 0.3, 900
# The length asked for is blurred, or the model would recognise each set by it.
_LENGTH_BLUR = 0.3
# And some articles get a shorter one, or a short cap would always mean a story that has lost its
# lead sentence, as XL-Sum's have.
_SHORTENED_SHARE, _SHORTEST, _LONGEST = 0.2, 10, 120


class Lesson(NamedTuple):
    """Some articles of one set."""

    evidence: Evidence
    part: int
    weight: float  # of each article
    word_in_summary: Ints  # how often
    pair_in_summary: Ints
    sentence_target: Array  # (3, sentences), as `Model.sentences` predicts them

    def views(self, random: np.random.Generator) -> Iterator[Evidence]:
        """With titles and without, each at another length."""
        evidence, task = self.evidence, self.evidence.passages.task
        for titles in (task.titles, [""] * len(task.titles)):
            blurred = evidence.article_reference * random.lognormal(0, _LENGTH_BLUR, len(titles))
            any_length = _SHORTEST * (_LONGEST / _SHORTEST) ** random.random(len(titles))
            shortened = (random.random(len(titles)) < _SHORTENED_SHARE) & (any_length < blurred)
            length = np.where(shortened, any_length, blurred)
            yield evidence._replace(
                passages=evidence.passages._replace(task=replace(task, titles=titles)),
                article_reference=np.maximum(length, 5),
            )


def natural_cap(examples: Sequence[Example]) -> int:
    """The `--words` that suits a set: 1.5 times its mean summary, to the nearest five."""
    mean = np.mean([len(example.references[0].split()) for example in examples])
    return max(5, 5 * round(float(mean) / REFERENCE_SHARE / 5))


def prepare_lessons(examples: Sequence[Example]) -> Iterator[Lesson]:
    cap, weight = (
        natural_cap(examples),
        min(len(examples), _SIZE_CAP) ** _SIZE_POWER / len(examples),
    )
    for part in range(PARTS):
        rows = examples[part::PARTS]
        for first in range(0, len(rows), _ARTICLES_AT_ONCE):
            yield _lesson(rows[first : first + _ARTICLES_AT_ONCE], cap, part, weight)


def _lesson(examples: Sequence[Example], cap: int, part: int, weight: float) -> Lesson:
    batch = read_batch([row.text for row in examples], [row.lang.strip() for row in examples])
    task, _ = prepare_task(batch, [row.title for row in examples], check({"words": cap}))
    assert task is not None and task.batch.articles == len(examples), (
        "`clean` leaves no empty article"
    )
    evidence, summaries = gather_evidence(task), [row.references[0] for row in examples]
    in_summary, _, pair_in_summary = evidence.count_in(summaries)

    batch, matches = evidence.batch, []
    for terms, wanted in ((evidence.words, in_summary), (evidence.pairs, pair_in_summary)):
        counts = terms.counts
        matched = np.minimum(counts.entry_count, wanted[counts.entry_term])
        matches.append(sums(counts.entry_sentence, matched, batch.sentences))
    length, article = batch.sentence_words, batch.sentence_article
    merit = (matches[0] + matches[1]) / (
        length + sizes_of(read_words(summaries).text_word)[article]
    )
    best = np.maximum.reduceat(merit, batch.article_sentence[:-1])[article] + 1e-9
    target = np.array(
        [matches[0] / length, matches[1] / np.maximum(length - 1, 1), (merit / best) ** 2]
    )
    return Lesson(evidence, part, weight, in_summary, pair_in_summary, target)
