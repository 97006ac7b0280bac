"""A small ReLU network whose result never depends on the batch or on the BLAS library.

Inputs, weights and hidden units are rounded to binary fractions so coarse that float32 holds
every sum exactly, in whatever order it is added up.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array
from saaransh.errors import ModelError

_UNIT_STEPS, _WEIGHT_STEPS = 64, 512
Features = dict[str, Array]  # by name, a value for each sentence, word or pair


class Network(NamedTuple):
    inputs: Sequence[str]  # the names of the features that it reads
    layers: Sequence[Array]  # each (outputs, inputs + 1), with the biases in the last column

    @classmethod
    def rounded(
        cls, inputs: Sequence[str], weights: Sequence[Array], biases: Sequence[Array], centre: Array
    ) -> Network:
        """From (inputs, outputs) weights and their biases, fitted to features less `centre`."""
        weights = [_to_steps(weight) for weight in weights]
        biases = [biases[0] - centre @ weights[0], *biases[1:]]
        pairs = zip(weights, biases, strict=True)
        return cls(inputs, [np.column_stack((w.T, _to_steps(b * _UNIT_STEPS))) for w, b in pairs])

    def __call__(self, features: Features) -> Array:
        """(outputs, rows). Features that it does not read are ignored."""
        try:
            chosen = [features[name] for name in self.inputs]
        except KeyError as error:
            raise ModelError(
                f"The model reads a feature, {error}, that this Saaransh lacks. Upgrade Saaransh."
            ) from error
        rows = len(chosen[0])
        zeros = np.zeros(rows, np.float32)  # `maximum` is five times slower with a scalar
        units = np.array([*chosen, zeros], np.float32)
        units *= _UNIT_STEPS
        units[-1] = 1
        for layer in self.layers[:-1]:
            inputs, units = np.rint(units, out=units), _with_ones(len(layer), rows)
            np.matmul(layer, inputs, out=units[:-1])
            np.maximum(units, zeros, out=units)
        outputs: Array = self.layers[-1] @ np.rint(units, out=units) / _UNIT_STEPS
        return outputs


def _with_ones(units: int, rows: int) -> Array:
    """Room for a layer's units, and under them a row of ones for the next layer's biases."""
    room = np.empty((units + 1, rows), np.float32)
    room[-1] = 1
    return room


def _to_steps(values: Array) -> Array:
    rounded: Array = (np.rint(values * _WEIGHT_STEPS) / _WEIGHT_STEPS).astype(np.float32)
    return rounded


def stack(*rows: Array) -> Array:
    """Rows of any type as one float32 matrix."""
    return np.array(rows, np.float32)


def named(names: Iterable[str], rows: Array, prefix: str = "") -> Features:
    """For features that are worked out together, as the rows of a matrix."""
    return {prefix + name: row for name, row in zip(names, rows, strict=True)}


def sigmoid(logit: Array) -> Array:
    probability: Array = 1 / (1 + np.exp(np.minimum(-logit, 20)))
    return probability
