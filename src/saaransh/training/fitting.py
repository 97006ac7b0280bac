"""Fits the priors, then each network in turn on the outputs of the one before."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Ints
from saaransh.evaluation.dataset import Example
from saaransh.model.chances import Model, sentence_scores
from saaransh.model.encoder import load_encoder
from saaransh.model.features.evidence import Evidence
from saaransh.model.features.lookups import Lookups, look_up
from saaransh.model.features.meaning import find_meaning
from saaransh.model.features.sentences import sentence_features
from saaransh.model.features.terms import pair_features, word_features
from saaransh.model.network import Network, stack
from saaransh.training.lessons import PARTS, Lesson, prepare_lessons
from saaransh.training.networks import Recipe, fit_network
from saaransh.training.priors import count_priors

# The noise costs nothing on the training sources, and steadies the scores on others.
_SENTENCES = Recipe(hidden=(64, 32), decay=0.15, draws=900_000, batch=256, noise=0.5)
_WORDS = Recipe(hidden=(48, 16), decay=0.05, draws=7_000_000, batch=1024)
_PAIRS = Recipe(hidden=(24, 8), decay=0.05, draws=3_000_000, batch=1024)
_MOST_ROWS = 1_000_000  # held for one network


class _View(NamedTuple):
    lesson: Lesson
    evidence: Evidence
    lookups: Lookups


def fit(sets: Sequence[Sequence[Example]], seed: int = 0, encoder: str = "") -> Model:
    """A model for `coverage` or, given an encoder's name or folder, for `hybrid`."""
    random = np.random.default_rng(seed)
    lessons = [lesson for examples in sets for lesson in prepare_lessons(examples)]
    priors = [count_priors([x for x in lessons if x.part != part]) for part in range(PARTS)]
    views = [
        _View(lesson, evidence, look_up(evidence, priors[lesson.part]))
        for lesson in lessons
        for evidence in lesson.views(random)
    ]
    features = [_sentence_features(view, encoder) for view in views]
    sentences, scores = _fit_sentences(views, features, random)

    def of_words(view: _View, score: Array) -> Array:
        return stack(*word_features(view.evidence, view.lookups, score).values())

    words = _fit_terms(
        map(of_words, views, scores, strict=True),
        [
            stack(view.lesson.word_in_summary > 0, view.lesson.word_in_summary > 1) > 0
            for view in views
        ],
        _weights(views, lambda evidence: evidence.words.article),
        _WORDS,
        random,
    )

    def of_pairs(view: _View, score: Array) -> Array:
        logit = words(of_words(view, score))[0]
        return stack(*pair_features(view.evidence, view.lookups, score, logit).values())

    pairs = _fit_terms(
        map(of_pairs, views, scores, strict=True),
        [view.lesson.pair_in_summary[None] > 0 for view in views],
        _weights(views, lambda evidence: evidence.pairs.article),
        _PAIRS,
        random,
    )
    return Model(count_priors(lessons), sentences, words, pairs, encoder)


def _sentence_features(view: _View, encoder: str) -> Array:
    features = sentence_features(view.evidence, view.lookups)
    if encoder:
        features |= find_meaning(view.evidence, load_encoder(encoder)).features
    return stack(*features.values())


def _weights(views: Sequence[_View], row_article: Callable[[Evidence], Ints]) -> list[Array]:
    """Long articles count for more than short ones, but less than in proportion."""
    weights = []
    for view in views:
        article = row_article(view.evidence)
        size = np.bincount(article, minlength=1)
        weights.append(view.lesson.weight / np.sqrt(size[article] * size.mean()))
    return weights


def _fit_sentences(
    views: Sequence[_View], features: Sequence[Array], random: np.random.Generator
) -> tuple[Network, list[Array]]:
    """The network, and each view's scores from one that has not seen it."""
    rows = np.concatenate([each.T for each in features])
    target = np.concatenate([view.lesson.sentence_target.T for view in views], dtype=np.float32)
    weight = np.concatenate(_weights(views, lambda evidence: evidence.batch.sentence_article))
    part = np.repeat([view.lesson.part for view in views], [each.shape[1] for each in features])
    brief = _SENTENCES._replace(draws=_SENTENCES.draws // 2)
    blind = [
        fit_network(rows, target, weight * (part != out), brief, random) for out in range(PARTS)
    ]
    scores = [
        sentence_scores(blind[v.lesson.part], f) for v, f in zip(views, features, strict=True)
    ]
    return fit_network(rows, target, weight, _SENTENCES, random), scores


def _fit_terms(
    features: Iterable[Array],
    targets: Sequence[Array],
    weights: Sequence[Array],
    recipe: Recipe,
    random: np.random.Generator,
) -> Network:
    """Light rows are thinned out as they come, and those that stay take over their weight."""
    floor = sum(weight.sum() for weight in weights) / _MOST_ROWS
    kept = []
    for rows, target, weight in zip(features, targets, weights, strict=True):
        row = random.random(len(weight)) * floor < weight
        kept.append((rows.T[row], target.T[row], np.maximum(weight[row], floor)))
    rows, target, weight = map(np.concatenate, zip(*kept, strict=True))
    return fit_network(rows, target, weight, recipe, random)
