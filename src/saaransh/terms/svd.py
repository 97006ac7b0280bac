"""The SVD of each article's matrix, from the eigenvectors of the small matrix X Xᵀ."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from saaransh.arrays import Array, Floats, where
from saaransh.terms.matrix import Matrix

_CONVERGED = 1e-11
_MOST_STEPS = 200


def reduce_rows(matrix: Matrix, components: int) -> Floats:
    """(sentences, components) U Σ, each component turned so that its loadings sum to 0 or more.

    If the largest singular value is tied, the first component is the one nearest to all ones.
    """
    batch = matrix.batch
    components = min(components, int(batch.article_sentences.max()))
    reduced = np.zeros((batch.sentences + 1, components))
    dense = matrix.article_is_small()
    for row, gram in matrix.grams(dense):
        found = _first_component(gram) if components == 1 else _components(gram, components)
        reduced[row, : found.shape[2]] = found
    for article in where(~dense).tolist():
        rows = slice(*batch.article_sentence[article : article + 2])
        found = _lanczos(_product(matrix, rows), rows.stop - rows.start, components)
        reduced[rows, : found.shape[1]] = found
    reduced = reduced[:-1]
    # The loadings are Xᵀ u / σ, so their sum has the sign of u · (row sums).
    loading = np.add.reduceat(reduced * matrix.row_sum[:, None], batch.article_sentence[:-1])
    turned: Floats = reduced * np.where(loading < -1e-12, -1, 1)[batch.sentence_article]
    return turned


def row_totals(reduced: Floats) -> Floats:
    """Added in order, so that the zeros which pad a short article do not change its rounding."""
    totals: Floats = reduce(np.add, reduced.T)
    return totals


def _components(gram: Array, count: int) -> Array:
    value, vector = np.linalg.eigh(gram)
    value[value < 1e-12 * value[..., -1:]] = 0
    scaled: Array = (vector * np.sqrt(value)[..., None, :])[..., ::-1][..., :count]
    return scaled


def _first_component(gram: Array) -> Array:
    """By repeated squaring, which is far quicker than `eigh` and never stalls on a small gap."""
    vector = np.zeros(gram.shape[:2])
    pending, power, last_purity = np.arange(len(gram)), gram, np.zeros(len(gram))
    trace = np.einsum("aii->a", power)
    for attempt in range(10):
        power = power * (1 / np.where(trace > 0, trace, 1))[:, None, None]
        for _ in range(4):
            power = power @ power
        trace = np.einsum("aii->a", power)
        if attempt == 0:
            continue
        # 1 once one eigenvalue is left; constant if several are tied.
        purity = np.einsum("aij,aij->a", power, power) / np.where(trace > 0, trace, 1) ** 2
        vector[pending] = power.sum(axis=2)
        going = where((1 - purity > _CONVERGED) & (abs(purity - last_purity) > _CONVERGED / 100))
        if not len(going):
            break
        pending, power, trace, last_purity = (
            pending[going],
            power[going],
            trace[going],
            purity[going],
        )
    vector /= np.maximum(vector.max(axis=1, keepdims=True), 1e-300)
    column = vector[:, :, None]
    value = (column.transpose(0, 2, 1) @ gram @ column)[:, 0]
    length = np.maximum(np.einsum("ai,ai->a", vector, vector)[:, None], 1)
    scaled: Array = (vector * (np.sqrt(value) / length))[:, :, None]
    return scaled


def _product(matrix: Matrix, rows: slice) -> Callable[[Floats], Floats]:
    def multiply(vector: Floats) -> Floats:
        whole = np.zeros(matrix.batch.sentences)
        whole[rows] = vector
        return matrix.times_others(whole)[rows] + matrix.row_square[rows] * vector

    return multiply


def _lanczos(multiply: Callable[[Floats], Floats], size: int, count: int) -> Array:
    """The leading components of a long article, from products with its sparse matrix."""
    steps = min(size, _MOST_STEPS + 3 * count)
    basis, projected = np.empty((steps, size)), np.zeros((steps, steps))
    vector: Floats = np.ones(size) if count == 1 else np.random.default_rng(0).random(size)
    stride = 4 * (1 + count // 16)  # between tests of convergence, each an `eigh`
    for step in range(steps):
        basis[step] = vector / np.linalg.norm(vector)
        known, vector = basis[: step + 1], multiply(basis[step])
        projected[step, : step + 1] = known @ vector
        for _ in range(2):  # once leaves rounding errors that grow
            vector -= (known @ vector) @ known
        residual, scale = np.linalg.norm(vector), projected.max()
        exhausted = residual <= _CONVERGED * scale or step == steps - 1
        if exhausted or (step >= count and step % stride == stride - 1):
            small = _components(projected[: step + 1, : step + 1], count)
            if exhausted or residual * abs(small[-1]).max() <= _CONVERGED * scale**1.5:
                break
    found: Array = known.T @ small
    return found
