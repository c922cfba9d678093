"""Many small problems, solved in step so that each call to numpy serves them all.

An answer is NaN unless it is shown to be the only minimum, which is then the one that ``fit_points`` finds.
"""

from collections.abc import Generator
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from regviz.core.losses import Loss
from regviz.support.arrays import CACHE_SIZE, Array, Indices, blocks

BALANCE = 1e-11  # a gradient this small, beside the size of the pulls that it sums, is zero
_FAINT = 1e-12  # of curvature, which keeps a hopeless problem from stopping the rest of its stack


T = TypeVar("T")
Solving: TypeAlias = Generator[None, None, T]  # pauses at each step, so that a frame can be drawn


class Stack(NamedTuple):
    """Each minimises Σ ρ(yᵢ − v · columnsᵢ) + v · ridge · v + Σ |lasso · v|, with columns about orthonormal.

    Zeros pad the problems to one shape: they fill the points and the coordinates that one does not have.
    """

    columns: Array  # (stack, size, n)
    y: Array
    ridge: Array  # (stack, size, size)
    lasso: Array  # a row for each weight, or none
    counts: Indices  # of each one's own points
    sizes: Indices  # of its own coordinates, which come first

    def take(self, some: NDArray[Any]) -> "Stack":
        return Stack._make(part[some] for part in self)

    def residuals(self, v: Array) -> Array:
        return self.y - combined(v, self.columns)

    def total(self, loss: Loss, v: Array, residuals: Array) -> Array:
        penalty = np.vecdot(v, np.matvec(self.ridge, v)) + np.abs(np.matvec(self.lasso, v)).sum(axis=1)
        total: Array = loss.value(residuals).sum(axis=1) + penalty
        return total

    def downhill(self, v: Array, pulls: Array) -> Array:
        """Minus the gradient, but for the lasso."""
        return combined(pulls, self.columns.mT) - 2 * combined(v, self.ridge)

    def hessian(self, curvatures: Array) -> Array:
        """Given each point's ρ″, or a stand-in for it."""
        places, hessian = np.arange(self.columns.shape[1]), self.bends(curvatures) + 2 * self.ridge
        hessian[:, places, places] += _FAINT + (places >= self.sizes[:, None])
        return hessian

    def bends(self, curvatures: Array) -> Array:
        """The points' part of the Hessian, from those that have any curvature."""
        columns, curved = self.columns, np.flatnonzero(curvatures.any(axis=0))
        if 2 * len(curved) < curvatures.shape[1]:
            columns, curvatures = columns.take(curved, axis=2), curvatures[:, curved]
        some = blocks(len(columns), 2 * CACHE_SIZE // max(columns[0].size, 1))
        return np.concatenate([(columns[s] * curvatures[s, None]) @ columns[s].mT for s in some])

    def typical(self, residuals: Array) -> Array:
        """The median size of each one's residuals, less as many as a curve could pass through."""
        from_the_top = np.maximum(self.counts - self.sizes, 0) // 2
        sizes: Array = np.sort(np.abs(residuals))[np.arange(len(residuals)), -1 - from_the_top]
        return sizes


def combined(v: Array, rows: Array) -> Array:
    """Σ vⱼ rowⱼ, for each problem."""
    return (v[:, None] @ rows)[:, 0]


def solved(matrices: Array, vectors: Array) -> Array:
    return np.asarray(np.linalg.solve(matrices, vectors[..., None]))[..., 0]
