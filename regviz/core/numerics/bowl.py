"""Shortcuts for a quadratic J, which its Hessian and a few rows describe as well as all the points do."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from regviz.core.objective import EVERY_ROW, Objective
from regviz.support.arrays import Array, Indices, ignore_float_errors, qr_triangle, rough_median

_MANY_POINTS = 2000  # a typical descent then takes a frame


def quickest(objective: Objective) -> Objective:
    if objective.is_quadratic and len(objective.points) > _MANY_POINTS and type(objective) is Objective:
        return Bowl(objective.points, objective.model)
    return objective


class Bowl(Objective):
    """The same J and ∇J, at a cost that does not grow with the number of points."""

    @ignore_float_errors
    def values(self, thetas: Array) -> Array:
        level, triangle = self._compressed
        shifted = np.column_stack([thetas[:, 0] - level, thetas[:, 1:], -np.ones(len(thetas))])
        return self.total(self.loss.value(shifted @ triangle.T).sum(axis=1), thetas)

    def gradient(self, theta: Array, rows: Indices | slice = EVERY_ROW) -> Array:
        if rows is not EVERY_ROW:
            return super().gradient(theta, rows)
        return self.hessian @ theta + self._gradient_at_zero

    @cached_property
    def _gradient_at_zero(self) -> Array:
        return super().gradient(np.zeros(self.features.size))

    @cached_property
    def _compressed(self) -> tuple[float, Array]:
        """A typical y, and the R in the QR of [Φ, y less that], which has the same sums of squares."""
        y, level = self.points.y, rough_median(self.points.y)
        return level, qr_triangle(lambda rows: np.column_stack([self.design[rows], y[rows] - level]), len(y))


class MatrixPowers:
    """Many steps of plain descent at one rate, as one product.

    Each step multiplies the gradient by I − αH, so t steps lead to θ − Sₜ∇J, with Sₜ = α Σⱼ₌₀ᵗ⁻¹ (I − αH)ʲ.
    """

    def __init__(self, objective: Objective, alpha: float) -> None:
        self._objective, self._sums = objective, alpha * np.eye(objective.features.size)[None]
        self.most_steps = max(1, min(4096, 100_000 // objective.features.size**2))

    def path(self, theta: Array, count: int) -> Array:
        while len(sums := self._sums) < count:  # Sₘ₊ₜ = Sₘ + Sₜ(I − HSₘ)
            self._sums = np.concatenate(
                [sums, sums[-1] + (sums - sums @ (self._objective.hessian @ sums[-1]))]
            )
        moves = sums[:count].reshape(-1, len(theta)) @ self._objective.gradient(theta)
        return theta - moves.reshape(-1, len(theta))


def path_of_line(objective: Objective, optimizer: Any, theta: Array, rates: Iterable[float]) -> Array:
    """The descent's own loop for a line on a bowl, in Python's floats: numpy is slow on just two numbers.

    The optimizer is split into one for b and one for w, and what they remember is put back at the end.
    """
    memory = {name: np.broadcast_to(value, 2).tolist() for name, value in vars(optimizer).items()}
    halves = [type(optimizer)(**{name: pair[j] for name, pair in memory.items()}) for j in (0, 1)]
    direction_b, direction_w = (half.direction for half in halves)
    (bb, bw), (_, ww) = objective.hessian.tolist()
    slope_b, slope_w = objective.gradient(theta).tolist()
    b = w = 0.0  # measured from θ
    moves = []
    for alpha in rates:
        b, w = (
            b - alpha * direction_b(slope_b + bb * b + bw * w),
            w - alpha * direction_w(slope_w + bw * b + ww * w),
        )
        moves.append(b)
        moves.append(w)
    for name in memory:
        both = [getattr(half, name) for half in halves]
        setattr(optimizer, name, both[0] if isinstance(both[0], int) else np.array(both))
    path: Array = theta + np.array(moves).reshape(-1, 2)
    return path
