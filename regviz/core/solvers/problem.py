"""What every solver is given, and what it gives back."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from regviz.core.losses import Loss
from regviz.support.arrays import EPSILON, Array, Indices, gram_matrix, length
from regviz.support.errors import InputError


class Solution(NamedTuple):
    v: Array
    residuals: Array


class NotVerifiedError(InputError):
    """No fit is better than one that may be wrong."""

    def __init__(self) -> None:
        super().__init__("No fit could be verified as the best: try a lower degree or less extreme settings.")


@dataclass(eq=False)
class Problem:
    """Minimise Σ ρ(yᵢ − v · columnsᵢ) + Σ penaltyⱼ vⱼ² over the coordinates v.

    ``columns`` has a row for each coordinate, and the first is all ones. The rows are of moderate size and
    far from collinear, and y is measured from a typical value, so no solver need think about units of x.
    """

    columns: Array
    y: Array
    penalty: Array
    gram: Array  # columns @ columns.T
    is_penalised: bool = field(init=False)
    lengths: Array = field(init=False)  # of the rows of columns

    def __post_init__(self) -> None:
        self.is_penalised = any(self.penalty.tolist())
        self.lengths = np.sqrt(self.gram.diagonal())

    @property
    def is_level(self) -> bool:
        """Whether every y is the same."""
        return not (self.y[0] or self.y.any())

    def residuals(self, v: Array) -> Array:
        fitted = v @ self.columns
        return np.subtract(self.y, fitted, out=fitted)

    def moved(self, start: Solution, step: Array) -> Solution:
        """Updating the residuals, and not recomputing them, resolves a δ smaller than the rounding in y."""
        rises = step @ self.columns
        return Solution(start.v + step, np.subtract(start.residuals, rises, out=rises))

    def total(self, loss: Loss, at: Solution) -> float:
        return loss.total(at.residuals) + float((self.penalty * at.v) @ at.v)

    def downhill(self, loss: Loss, at: Solution, noise: float = 0.0) -> tuple[Array, float]:
        """Minus the gradient, and its size as a share of what it would be if no pulls cancelled.

        When the curve meets every point the pulls are only rounding, which is what ``noise`` allows for.
        """
        pulls = loss.derivative(at.residuals)
        downhill = self.columns @ pulls
        if self.is_penalised:
            downhill -= 2 * self.penalty * at.v
        size = math.hypot(*(downhill / self.lengths).tolist())
        return downhill, size and size / (length(pulls) + noise or size)

    def hessian(self, curvature: Callable[[Array], Array], residuals: Array) -> Array:
        """The Hessian, given ρ″ or a stand-in for it."""
        hessian = gram_matrix(self.columns, curvature(residuals))
        return hessian + np.diag(2 * self.penalty) if self.is_penalised else hessian

    def solve(self, matrix: Array, vector: Array) -> Array:
        """Solve a positive definite system. Penalties can make its diagonal span many orders of magnitude."""
        if not self.is_penalised:
            return np.asarray(np.linalg.solve(matrix, vector))
        scale = matrix.diagonal() ** -0.5
        solution: Array = scale * np.linalg.solve(matrix * scale * scale[:, None], vector * scale)
        return solution

    def sample_rows(self, count: int) -> Indices:
        """A row from each of ``count`` equal stretches, and the far-out rows that a curve depends on."""
        edges = np.arange(count + 1) * len(self.y) // count
        spread = np.random.default_rng(0).integers(edges[:-1], edges[1:])
        extremes = [self.columns[1:].argmax(axis=1), self.columns[1:].argmin(axis=1)]
        rows: Indices = np.sort(np.concatenate([spread, *extremes]))
        return rows[np.diff(rows, prepend=-1) > 0]

    def part(self, rows: Indices) -> "Problem":
        """A sample of the points, with its share of the penalty."""
        share = len(rows) / len(self.y)
        return Problem(self.columns.take(rows, axis=1), self.y[rows], self.penalty * share, self.gram * share)


def rounding(v: Array) -> float:
    """The size of the rounding error in a fitted value."""
    return 4 * EPSILON * float(sum(map(abs, v.tolist())))
