"""One metric's precision, recall and F1 over many pairs."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from saaransh.arrays import Array, Floats, Ints, first_maxima
from saaransh.evaluation.resampling import intervals

LABELS = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rouge4": "ROUGE-4",
    "rougeL": "ROUGE-L",
    "rougeLsum": "ROUGE-Lsum",
    "bertscore": "BERTScore",
}
MEASURES = ("f1", "precision", "recall")


class Triple[Value](NamedTuple):
    precision: Value
    recall: Value
    f1: Value


@dataclass(frozen=True)
class Score:
    """Plain means over the pairs, from 0 to 1."""

    precision: float
    recall: float
    f1: float
    per_pair: Triple[Floats] = field(repr=False, compare=False)

    @classmethod
    def of(cls, values: Floats) -> Score:
        """From precision, recall and F1 as an array of (3, pairs)."""
        precision, recall, f1 = (values.sum(axis=1) / values.shape[1]).tolist()
        return cls(precision, recall, f1, Triple(*values))

    def interval(self, seed: int = 0) -> Triple[tuple[float, float]]:
        """The 95% bootstrap interval of each mean."""
        return Triple(*intervals(np.array(self.per_pair), seed))

    def to_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1}


def ratios(counts: Array) -> Floats:
    """Precision, recall and F1, from the counts that are shared, the candidate's and the
    reference's. Both arrays are (..., 3, pairs)."""
    shared = counts[..., :1, :]
    totals = np.concatenate((counts[..., 1:, :], counts[..., 1:2, :] + counts[..., 2:, :]), axis=-2)
    values: Floats = shared / np.maximum(totals, 1)
    values[..., 2, :] *= 2
    return values


def best_reference(values: Floats, candidate_pair: Ints) -> Floats:
    """Each candidate's column of (3, pairs) with the best F1.

    A tie goes to the higher recall, so the order of the references never matters.
    """
    if values.shape[1] == len(candidate_pair) - 1:
        return values
    rank = np.lexsort(values).argsort()
    return values[:, first_maxima(rank, candidate_pair)]
