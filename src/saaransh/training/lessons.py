"""Labelled articles as evidence for the model, each with what its summary holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import batched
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
_CHARS_AT_ONCE = 300_000
# Small sets count for more than their size, but not for as much as large ones.
_SIZE_POWER, _SIZE_CAP = 0.3, 900
# The length asked for is blurred, or the model would recognise each set by it.
_LENGTH_BLUR = 0.3
# And some articles get a shorter one, or a short cap would always mean a story that has lost its
# lead sentence, as XL-Sum's have.
_SHORTENED_SHARE, _SHORTEST, _LONGEST = 0.2, 10, 120
_CAP_OVER_LENGTH = 1.25  # whole sentences seldom fill a cap


class Lesson(NamedTuple):
    """Some articles of one set."""

    evidence: Evidence
    part: int
    weight: float  # of each article
    word_in_summary: Ints  # how often
    pair_in_summary: Ints
    sentence_target: Array  # (3, sentences), as `Model.sentences` predicts them

    def views(self, random: np.random.Generator) -> Iterator[Lesson]:
        """With titles and without, each at another length. Together they weigh as it does."""
        evidence, task = self.evidence, self.evidence.passages.task
        choices = [task.titles, [""] * len(task.titles)] if any(task.titles) else [task.titles]
        for titles in choices:
            blurred = evidence.article_reference * random.lognormal(0, _LENGTH_BLUR, len(titles))
            any_length = _SHORTEST * (_LONGEST / _SHORTEST) ** random.random(len(titles))
            shortened = (random.random(len(titles)) < _SHORTENED_SHARE) & (any_length < blurred)
            length = np.where(shortened, any_length, blurred)
            view = evidence._replace(
                passages=evidence.passages._replace(task=replace(task, titles=titles)),
                article_reference=np.maximum(length, 5),
            )
            yield self._replace(evidence=view, weight=self.weight / len(choices))

    def row_weights(self, row_article: Ints) -> Array:
        """Long articles count for more than short ones, but less than in proportion."""
        size = np.bincount(row_article, minlength=1)
        weights: Array = self.weight / np.sqrt(size[row_article] * size.mean())
        return weights


class Course:
    """Sets of articles as lessons. They are made afresh on each pass, so memory stays flat."""

    def __init__(self, sets: Sequence[Sequence[Example]]) -> None:
        self._sets = sets
        self.weight = sum(map(_set_weight, sets))

    def __iter__(self) -> Iterator[Lesson]:
        for examples in self._sets:
            cap = round(_usual_length(examples) / REFERENCE_SHARE)
            mean_chars = np.mean([len(example.text) for example in examples])
            for part in range(PARTS):
                rows = examples[part::PARTS]
                for some in batched(rows, int(_CHARS_AT_ONCE / mean_chars) + 1, strict=False):
                    yield _lesson(some, cap, part, _set_weight(examples) / len(examples))


def suited_cap(examples: Sequence[Example]) -> int:
    """The `words` at which summaries come out about as long as the set's own."""
    return _usual_length(examples, _CAP_OVER_LENGTH)


def _usual_length(examples: Sequence[Example], times: float = 1) -> int:
    """So many times the mean words of a set's summaries, to the nearest five."""
    mean = np.mean([len(example.references[0].split()) for example in examples])
    return max(5, 5 * round(times * float(mean) / 5))


def _set_weight(examples: Sequence[Example]) -> float:
    return float(min(len(examples), _SIZE_CAP) ** _SIZE_POWER)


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
    return Lesson(evidence, part, weight, in_summary, pair_in_summary, target.astype(np.float32))
