"""Fits the priors, then each network in turn on the outputs of the one before."""

from collections.abc import Iterator, Sequence

import numpy as np

from saaransh.arrays import Array
from saaransh.evaluation.dataset import Example
from saaransh.model.chances import Model, sentence_scores
from saaransh.model.features.lookups import Lookups, look_up
from saaransh.model.features.sentences import sentence_features
from saaransh.model.features.terms import pair_features, word_features
from saaransh.model.network import Features, Network
from saaransh.ranking.sections import Reach
from saaransh.training.lessons import PARTS, Course, Lesson
from saaransh.training.meaning import fit_meaning
from saaransh.training.networks import Recipe, fit_network
from saaransh.training.priors import count_priors
from saaransh.training.sampling import sample_rows

# The noise costs nothing on the training sources, and steadies the scores on others.
_SENTENCES = Recipe(
    hidden=(64, 32), decay=0.05, rows=500_000, draws=2_000_000, batch=256, noise=0.3
)
_WORDS = Recipe(hidden=(48, 16), decay=0.05, rows=2_000_000, draws=7_000_000, batch=1024)
_PAIRS = Recipe(hidden=(24, 8), decay=0.05, rows=2_000_000, draws=4_000_000, batch=1024)
# Past this, the search's time would grow with the square of the text.
_REACH = Reach(longest=2000, section=400)
_LEAD_CHANCE = 0.005

_Block = tuple[Features, Array, Array]


def fit(sets: Sequence[Sequence[Example]], seed: int = 0, encoder: str = "") -> Model:
    """A model for `coverage` or, given an encoder's name or folder, for `hybrid`."""
    fitting = _Fitting(Course(sets), np.random.default_rng(seed))
    sentences = fitting.sentences()
    words = fitting.network(fitting.word_blocks(), _WORDS)
    pairs = fitting.network(fitting.pair_blocks(words), _PAIRS)
    model = Model(fitting.priors, sentences, words, pairs, _REACH, _LEAD_CHANCE)
    if not encoder:
        return model
    meaning = fit_meaning(sets, fitting.blind_scores, encoder, fitting.random)
    return model._replace(encoder=encoder, meaning=meaning)


class _Fitting:
    """Each stage is one pass over the course."""

    def __init__(self, course: Course, random: np.random.Generator) -> None:
        self._course, self.random = course, random
        self.priors, self._blind_priors = count_priors(course)
        self._blind_networks: list[Network] = []

    def network(self, blocks: Iterator[_Block], recipe: Recipe) -> Network:
        rows, _ = sample_rows(blocks, self._course.weight / recipe.rows, self.random)
        return fit_network(rows, recipe, self.random)

    def sentences(self) -> Network:
        """Also fits, for each part, a network that has not seen it."""
        parts: list[int] = []

        def blocks() -> Iterator[_Block]:
            for view in self._views():
                parts.append(view.part)
                weights = view.row_weights(view.evidence.batch.sentence_article)
                yield (
                    sentence_features(view.evidence, self._look_up(view)),
                    view.sentence_target,
                    weights,
                )

        rows, sizes = sample_rows(blocks(), self._course.weight / _SENTENCES.rows, self.random)
        part, brief = np.repeat(parts, sizes), _SENTENCES._replace(draws=_SENTENCES.draws // 2)
        self._blind_networks = [
            fit_network(rows._replace(weight=rows.weight * (part != out)), brief, self.random)
            for out in range(PARTS)
        ]
        return fit_network(rows, _SENTENCES, self.random)

    def word_blocks(self) -> Iterator[_Block]:
        for view in self._views():
            features = word_features(view.evidence, *self.blind_scores(view))
            target = np.array((view.word_in_summary > 0, view.word_in_summary > 1))
            yield features, target, view.row_weights(view.evidence.words.article)

    def pair_blocks(self, words: Network) -> Iterator[_Block]:
        for view in self._views():
            known = view.evidence, *self.blind_scores(view)
            features = pair_features(*known, words(word_features(*known))[0])
            target = view.pair_in_summary[None] > 0
            yield features, target, view.row_weights(view.evidence.pairs.article)

    def blind_scores(self, view: Lesson) -> tuple[Lookups, Array]:
        """From priors and a sentence network that have not seen the lesson."""
        lookups = self._look_up(view)
        features = sentence_features(view.evidence, lookups)
        return lookups, sentence_scores(features, self._blind_networks[view.part])

    def _look_up(self, view: Lesson) -> Lookups:
        return look_up(view.evidence, self._blind_priors[view.part])

    def _views(self) -> Iterator[Lesson]:
        return (view for lesson in self._course for view in lesson.views(self.random))
