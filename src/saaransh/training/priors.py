"""Counts how common each word and pair is, and how often it reaches a summary."""

from collections.abc import Sequence

import numpy as np

from saaransh.arrays import Array, sums
from saaransh.model.priors import Priors
from saaransh.text.languages import languages
from saaransh.training.lessons import Lesson

# Rarer terms are left out: they would only recall the training articles.
_LEAST_ARTICLES, _LEAST_SHARE = 3, 0.01
_SMOOTHING = 4


def count_priors(lessons: Sequence[Lesson]) -> Priors:
    article_language = np.concatenate([each.evidence.batch.article_language for each in lessons])
    language_articles = np.bincount(article_language, minlength=len(languages()))
    columns: list[tuple[Array, ...]] = []
    for lesson in lessons:
        evidence, batch = lesson.evidence, lesson.evidence.batch
        for terms, count in (
            (evidence.words, lesson.word_in_summary),
            (evidence.pairs, lesson.pair_in_summary),
        ):
            place = evidence.sentence_place[batch.word_sentence[terms.counts.term_word]]
            like = np.minimum(terms.counts.term_total, 6) * 4 + np.minimum(place, 3)
            usual = (np.bincount(like, count > 0) / np.maximum(np.bincount(like), 1))[like]
            weight = 1 / language_articles[batch.article_language[terms.article]]
            columns.append((terms.hash, weight, count > 0, usual))
    hashes, *counted = map(np.concatenate, zip(*columns, strict=True))
    distinct, term, articles = np.unique(hashes, return_inverse=True, return_counts=True)
    share, found, expected = (sums(term, each, len(distinct)) for each in counted)
    kept = (articles >= _LEAST_ARTICLES) & (share >= _LEAST_SHARE)
    commonness = np.log(share / (0.8 * _LEAST_SHARE)) / 2
    lift = np.log((found + _SMOOTHING) / (expected + _SMOOTHING))
    values = np.pad(np.array([commonness, lift])[:, kept], ((0, 0), (0, 1)))
    return Priors.of(distinct[kept], values.astype(np.float16).astype(np.float32))
