"""PageRank of each article's sentences, linked by the terms that they share."""

from collections.abc import Callable

import numpy as np

from saaransh.arrays import Bools, Floats, sums
from saaransh.terms.matrix import Matrix
from saaransh.text.sentences import Batch

DAMPING = 0.85
_CONVERGED = 1e-12
_MOST_STEPS = 100  # the damping bounds the steps needed at about 50


def pagerank(matrix: Matrix, factors: Floats, self_links: bool) -> Floats:
    """The p that solves p = (1 - d) + d W D⁻¹ p, where D holds the row sums of W.

    The link W[i, j] is the dot product of rows i and j of the matrix, times that of the same rows
    of `factors`, which is (sentences, any).
    """
    batch, small = matrix.batch, matrix.article_is_small()
    rank = np.zeros(batch.sentences + 1)
    padded = np.concatenate((factors, np.zeros_like(factors[:1])))
    for row, gram in matrix.grams(small):
        identity, factor = np.eye(row.shape[1]), padded[row]
        links = gram * (factor @ factor.transpose(0, 2, 1))
        if not self_links:
            links *= 1 - identity
        degree = links.sum(axis=1, keepdims=True)
        system = identity - links * (DAMPING / np.where(degree > 0, degree, 1))
        rank[row] = np.linalg.solve(system, np.full((*row.shape, 1), 1 - DAMPING))[..., 0]
    if small.all():
        return rank[:-1]

    columns = np.ascontiguousarray(factors.T)
    own_link = self_links * matrix.row_square * (factors**2).sum(axis=1)

    def times_links(vector: Floats) -> Floats:
        product: Floats = own_link * vector
        for column in columns:
            product += column * matrix.times_others(column * vector)
        return product

    return rank[:-1] + _conjugate_gradients(batch, ~small, times_links)


def _conjugate_gradients(
    batch: Batch, wanted: Bools, times_links: Callable[[Floats], Floats]
) -> Floats:
    """Solves (D - d W) z = 1 - d, which is symmetric, for p = D z; 0 in the other articles."""
    article = batch.sentence_article
    degree = times_links(np.ones(batch.sentences))
    degree[degree <= 0] = 1

    def dot(first: Floats, second: Floats) -> Floats:
        return sums(article, first * second, batch.articles)

    solution, residual = np.zeros(batch.sentences), (1 - DAMPING) * wanted[article]
    direction = residual / degree
    size = dot(residual, direction)
    for _ in range(_MOST_STEPS):
        # An article that is done stands still, so its result does not depend on the others.
        going = np.maximum.reduceat(abs(residual), batch.article_sentence[:-1]) > _CONVERGED
        if not going.any():
            break
        image = degree * direction - DAMPING * times_links(direction)
        step = (going * size / np.where(going, dot(direction, image), 1))[article]
        solution += step * direction
        residual -= step * image
        last, size = size, dot(residual, residual / degree)
        direction = (
            residual / degree + (going * size / np.where(going, last, 1))[article] * direction
        )
    rank: Floats = degree * solution
    return rank
