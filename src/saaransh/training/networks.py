"""Fits one network with scikit-learn."""

from typing import Any, NamedTuple

import numpy as np

from saaransh.errors import require
from saaransh.model.network import Network
from saaransh.training.sampling import Rows

_ROUNDS = 16
_MOST_PASSES = 25  # over a small table, past which a network only memorizes it


class Recipe(NamedTuple):
    hidden: tuple[int, ...]
    decay: float
    rows: int  # held, at most
    draws: int  # rows shown, in all
    batch: int
    noise: float = 0  # added to the features, in standard deviations


def fit_network(rows: Rows, recipe: Recipe, random: np.random.Generator) -> Network:
    """Rows are drawn by weight. Flags are learnt as logits, and other targets as logarithms."""
    names, features, target, weight = rows
    sklearn = require("sklearn.neural_network", "train")
    settings = {
        "hidden_layer_sizes": recipe.hidden,
        "alpha": recipe.decay,
        "batch_size": recipe.batch,
        "learning_rate_init": 0.004,
        "shuffle": False,
        "random_state": int(random.integers(2**31)),
    }
    classes: dict[str, Any] = {}
    if target.dtype == np.bool_:
        learner, classes = sklearn.MLPClassifier(**settings), {"classes": [0, 1]}
        target = target if target.shape[1] > 1 else target[:, 0]
    else:
        learner = sklearn.MLPRegressor(loss="poisson", **settings)
    mean, spread = features.mean(axis=0), np.maximum(features.std(axis=0), 0.3)
    draws = min(recipe.draws, _MOST_PASSES * int(np.count_nonzero(weight))) // _ROUNDS
    chance, snapshots = weight / weight.sum(), []
    for _ in range(_ROUNDS):
        row = random.choice(len(weight), max(draws, 8 * recipe.batch), p=chance)
        shown = (features[row] - mean) / spread
        if recipe.noise:
            shown += recipe.noise * random.standard_normal(shown.shape, np.float32)
        learner.partial_fit(shown, target[row], **classes)
        snapshots.append([array.copy() for array in (*learner.coefs_, *learner.intercepts_)])
    # The mean of the later rounds' weights is steadier than the last round's.
    arrays = [np.mean(each, axis=0) for each in zip(*snapshots[_ROUNDS // 2 :], strict=True)]
    weights, biases = arrays[: len(arrays) // 2], arrays[len(arrays) // 2 :]
    weights[0] = weights[0] / spread[:, None]
    return Network.rounded(names, weights, biases, mean)
