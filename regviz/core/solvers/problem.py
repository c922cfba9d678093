"""What every solver is given, and what it gives back."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regviz.core.arrays import EPSILON, blocks
from regviz.core.data import Array, Indices
from regviz.core.errors import InputError
from regviz.core.losses import Loss


class Solution(NamedTuple):
    v: Array
    residuals: Array


class NotVerifiedError(InputError):
    """No fit is better than one that may be wrong."""

    def __init__(self) -> None:
        super().__init__("No fit could be verified as the best: try a lower degree or less extreme settings.")


@dataclass(frozen=True, eq=False)
class Problem:
    """Minimise Σ ρ(yᵢ − v · columnsᵢ) + Σ penaltyⱼ vⱼ² over the coordinates v.

    ``columns`` has a row for each coordinate, and the first is all ones. The rows are of moderate size and
    far from collinear, and y is measured from a typical value, so no solver need think about units of x.
    """

    columns: Array
    y: Array
    penalty: Array
    gram: Array  # columns @ columns.T

    def residuals(self, v: Array) -> Array:
        fitted = v @ self.columns
        return np.subtract(self.y, fitted, out=fitted)

    def total(self, loss: Loss, solution: Solution) -> float:
        losses = sum(float(loss.value(solution.residuals[rows]).sum()) for rows in blocks(len(self.y)))
        return losses + float((self.penalty * solution.v) @ solution.v)

    def weighted_gram(self, weights: Array) -> Array:
        total = np.zeros_like(self.gram)
        for rows in blocks(len(weights), 4096):
            total += (self.columns[:, rows] * weights[rows]) @ self.columns[:, rows].T
        return total

    def sample_rows(self, count: int) -> Indices:
        """A row from each of ``count`` equal stretches, and the far-out rows that a curve depends on."""
        edges = np.arange(count + 1) * len(self.y) // count
        spread = np.random.default_rng(0).integers(edges[:-1], edges[1:])
        extremes = [self.columns[1:].argmax(axis=1), self.columns[1:].argmin(axis=1)]
        rows: Indices = np.sort(np.concatenate([spread, *extremes]))
        return rows[np.diff(rows, prepend=-1) > 0]

    def part(self, rows: Indices) -> "Problem":
        """A sample of the points, with its share of the penalty."""
        columns = self.columns.take(rows, axis=1)
        share = len(rows) / len(self.y)
        return Problem(columns, self.y[rows], self.penalty * share, self.gram * share)


def rounding(v: Array) -> float:
    """The size of the rounding error in a fitted value."""
    return 4 * EPSILON * float(np.abs(v).sum())


def solve_scaled(matrix: Array, vector: Array) -> Array:
    """Solve a positive definite system whose diagonal may span many orders of magnitude."""
    scale = matrix.diagonal() ** -0.5
    solution: Array = scale * np.linalg.solve(matrix * scale * scale[:, None], vector * scale)
    return solution
