"""J(θ) = c · [Σ ρ(yᵢ − ŷᵢ) + λ Σ wⱼ²] and its derivatives, for θ = (b, w…) in the model's scaling."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.losses import Loss
from regviz.core.model import Model
from regviz.support.arrays import (
    CACHE_SIZE,
    Array,
    Indices,
    blocks,
    ignore_float_errors,
    qr_triangle,
    rough_median,
)


@dataclass(frozen=True, eq=False)
class Objective:
    points: Points
    model: Model

    @cached_property
    def features(self) -> Features:
        return Features.of(self.points.x, self.model.degree, self.model.scaling)

    @cached_property
    def design(self) -> Array:
        return self.features.design(self.points.x)

    @cached_property
    def loss(self) -> Loss:
        return self.model.rho

    @cached_property
    def factor(self) -> float:
        return self.model.factor(len(self.points))

    @cached_property
    def ridge(self) -> Array:
        """λ for each parameter. The intercept is never penalised."""
        return np.array([0.0] + [self.model.lam] * (self.features.size - 1))

    def value(self, theta: Array) -> float:
        return float(self.values(np.asarray(theta, dtype=float)[None])[0])

    @ignore_float_errors
    def values(self, thetas: Array) -> Array:
        """J for each row of thetas."""
        totals = self.penalties(thetas)
        # Taking a typical y from both y and b keeps the residuals' digits when y has a large offset.
        lowered = np.array(thetas, dtype=float)
        lowered[:, 0] -= self._level
        design, y = self.compressed if self.loss.quadratic else (self.design, self.points.y - self._level)
        for rows in blocks(len(y)):
            for some in blocks(len(thetas), CACHE_SIZE // len(y[rows])):
                residuals = y[rows] - lowered[some] @ design[rows].T
                totals[some] += self.factor * self.loss.value(residuals).sum(axis=1)
        return totals

    @ignore_float_errors
    def penalties(self, thetas: Array) -> Array:
        """c · λ Σ w² along the last axis."""
        if self.model.lam == 0:
            return np.zeros(thetas.shape[:-1])
        penalties: Array = self.factor * self.model.lam * np.vecdot(thetas[..., 1:], thetas[..., 1:])
        return penalties

    @ignore_float_errors
    def gradient(self, theta: Array, rows: Indices | None = None) -> Array:
        """∇J = c · [−Σ ρ′(rᵢ) φᵢ + 2λw]. A mini-batch of rows is scaled up to stand for all n points."""
        if rows is None and self.loss.quadratic:
            gradient: Array = self.hessian @ theta + self.gradient_at_zero
            return gradient
        design, y = (self.design, self.points.y) if rows is None else (self.design[rows], self.points.y[rows])
        pull = self.loss.derivative(y - design @ theta) @ design
        gradient = pull * (-self.factor * len(self.points) / max(len(y), 1))
        return gradient + 2 * self.factor * self.ridge * theta if self.model.lam else gradient

    @cached_property
    @ignore_float_errors
    def hessian(self) -> Array:
        """2c(ΦᵀΦ + λI), the Hessian of J were the loss MSE."""
        hessian: Array = 2 * self.factor * (self.design.T @ self.design + np.diag(self.ridge))
        return hessian

    @cached_property
    @ignore_float_errors
    def gradient_at_zero(self) -> Array:
        """−2cΦᵀy. With MSE, ∇J = hessian @ θ + this."""
        return -2 * self.factor * (self.points.y @ self.design)

    @cached_property
    @ignore_float_errors
    def compressed(self) -> tuple[Array, Array]:
        """A design and a y of a few rows with the same sum of squares: the R of the QR factors of [Φ y]."""
        triangle = np.empty((0, self.features.size + 1))
        for rows in blocks(len(self.points), 4096):
            block = np.column_stack([self.design[rows], self.points.y[rows] - self._level])
            triangle = np.vstack([triangle, block])
            if len(triangle) > 4 * triangle.shape[1]:
                triangle = qr_triangle(triangle)
        return triangle[:, :-1], triangle[:, -1]

    @cached_property
    def _level(self) -> float:
        return rough_median(self.points.y) if len(self.points) else 0.0
