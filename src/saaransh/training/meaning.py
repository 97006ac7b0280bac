"""Fits what an encoder adds for `hybrid`: a linear correction to the sentence network.

Encoding is a thousand times slower than the rest, so it sees only a sample. Being a small change
to a model fitted to everything, it cannot fall far behind that model.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from saaransh.arrays import Array
from saaransh.errors import require
from saaransh.evaluation.dataset import Example
from saaransh.model.encoder import load_encoder
from saaransh.model.features.lookups import Lookups
from saaransh.model.features.meaning import find_meaning
from saaransh.model.network import Features, Network
from saaransh.training.lessons import Course, Lesson
from saaransh.training.sampling import sample_rows

_MOST_CHARS = 1_500_000  # to encode, shared among the sets
_DECAY = 0.003


def fit_meaning(
    sets: Sequence[Sequence[Example]],
    blind_scores: Callable[[Lesson], tuple[Lookups, Array]],
    encoder: str,
    random: np.random.Generator,
) -> Network:
    def blocks() -> Iterator[tuple[Features, Array, Array]]:
        for lesson in Course([_first_rows(rows, _MOST_CHARS / len(sets)) for rows in sets]):
            for view in lesson.views(random):
                features = find_meaning(view.evidence, load_encoder(encoder)).features
                both = np.vstack((view.sentence_target, blind_scores(view)[1]))
                yield features, both, view.row_weights(view.evidence.batch.sentence_article)

    rows, _ = sample_rows(blocks(), 0, random)
    centre = np.average(rows.features, axis=0, weights=rows.weight)
    regression = require("sklearn.linear_model", "train").PoissonRegressor
    # Fitting target / score, weighted by the score, is Poisson regression with the score as offset.
    weights = [
        regression(alpha=_DECAY, fit_intercept=False, max_iter=1000)
        .fit(rows.features - centre, target / score, rows.weight * score)
        .coef_
        for target, score in zip(*np.split(rows.target.T, 2), strict=True)
    ]
    return Network.rounded(rows.names, [np.array(weights).T], [np.zeros(len(weights))], centre)


def _first_rows(rows: Sequence[Example], chars: float) -> Sequence[Example]:
    return rows[: int(np.cumsum([len(row.text) for row in rows]).searchsorted(chars)) + 1]
