"""J(θ) = c · [Σ ρ(yᵢ − ŷᵢ) + λ P(w)] and its derivatives, for θ = (b, w…) in the model's scaling.

This is the one place that puts a loss, a penalty and the features together.
"""

from functools import cached_property

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.model import Model
from regviz.support.arrays import CACHE_SIZE, Array, Indices, blocks, ignore_float_errors

EVERY_ROW = slice(None)


class Objective:
    def __init__(self, points: Points, model: Model) -> None:
        self.points, self.model = points, model
        self.loss, self.penalty = model.rho, model.penalty_term
        self.features = Features.of(points, model)
        self.free = self.features.used  # the places in θ that a descent can move
        self.factor = model.factor(len(points))
        self.is_quadratic = model.is_quadratic
        self.has_kinked_penalty = self.penalty.has_kinks and len(self.features.used) > 1

    @cached_property
    def design(self) -> Array:
        """Φ, with a row (1, φ₁, φ₂…) for each point."""
        return self.features.design(self.points.x)

    def residuals(self, theta: Array, rows: Indices | slice = EVERY_ROW) -> Array:
        """y − ŷ. Taking b from y first keeps their digits when y has a large offset."""
        return self.points.y[rows] - theta[..., :1] - theta[..., 1:] @ self.design[rows, 1:].T

    def total(self, losses: Array | float, theta: Array) -> Array:
        """J, from Σ ρ(rᵢ). θ may be a stack of them."""
        return self.factor * (losses + self.penalty.value(theta[..., 1:]))

    def value(self, theta: Array) -> float:
        return float(self.values(np.asarray(theta, dtype=float)[None])[0])

    @ignore_float_errors
    def values(self, thetas: Array) -> Array:
        """J for each row of thetas, a few at a time to spare memory."""
        stacks = (thetas[some] for some in blocks(len(thetas), CACHE_SIZE // len(self.points)))
        losses = [self.loss.value(self.residuals(stack)).sum(axis=1) for stack in stacks]
        return self.total(np.concatenate(losses), thetas)

    def gradient(self, theta: Array, rows: Indices | slice = EVERY_ROW) -> Array:
        """∇J = c · [−Σ ρ′(rᵢ) φᵢ + λ∇P(w)]. A mini-batch of rows is scaled up to stand for all n points."""
        pulls = self.loss.derivative(self.residuals(theta, rows))
        gradient = pulls @ self.design[rows] * (-len(self.points) / len(pulls))
        gradient[1:] += self.penalty.gradient(theta[1:])
        return self.factor * gradient

    @cached_property
    @ignore_float_errors
    def hessian(self) -> Array:
        """Of J, were the loss MSE."""
        bends = [0.0] + [self.penalty.curvature] * (self.features.size - 1)
        hessian: Array = self.factor * (2 * (self.design.T @ self.design) + np.diag(bends))
        return hessian
