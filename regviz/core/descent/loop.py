"""Taking steps, a few at a time. ``Stepper`` is the textbook loop, and the others reach its path sooner."""

import copy
import inspect
from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np

from regviz.core.descent.batches import Batches
from regviz.core.descent.optimizers import GradientDescent, Optimizer
from regviz.core.objective import Objective
from regviz.support.arrays import Array, Indices, blocks, ignore_float_errors, rough_median

_MANY_POINTS = 4000


class Stepper:
    """θ ← θ − αd, where the optimizer makes the direction d from the gradient."""

    def __init__(self, objective: Objective, optimizer: Optimizer, batches: Batches | None) -> None:
        self.objective, self.batches = objective, batches
        self.resume(0, optimizer)

    @property
    def burst(self) -> int:
        """How many steps take a millisecond or two."""
        size = self.objective.features.size
        rows = len(self.objective.points)
        if self.objective.loss.quadratic:
            rows = self.batches.size if self.batches else size
        return max(1, 3_000_000 // (10_000 + rows * (10 + size)))

    def resume(self, step: int, optimizer: Optimizer) -> None:
        """Go on from that step, with the optimizer as it was then."""
        self.optimizer = copy.copy(optimizer)
        self._rows: Iterator[Indices | None] = (
            self.batches.starting_at(step) if self.batches else repeat(None)
        )

    @ignore_float_errors
    def walk(self, theta: Array, rates: Sequence[float]) -> tuple[Array, Array]:
        """θ and J after each step."""
        gradient = inspect.unwrap(Objective.gradient)  # quietening each step afresh would cost a quarter more
        steps = []
        for alpha, rows in zip(rates, self._rows, strict=False):
            theta = theta - alpha * self.optimizer.direction(gradient(self.objective, theta, rows))
            steps.append(theta)
        path = np.array(steps)
        return path, self.objective.values(path)


class OnePassStepper(Stepper):
    """With many points, the residuals are the cost. One pass over them gives both J and the next gradient."""

    def __init__(self, objective: Objective, optimizer: Optimizer, batches: None) -> None:
        super().__init__(objective, optimizer, batches)
        y = objective.points.y
        self._level = rough_median(y)
        self._parts = [(objective.design[rows], y[rows] - self._level) for rows in blocks(len(y))]
        self._last: tuple[Array, Array] = (np.empty(0), np.empty(0))  # θ, and ∇J there

    @ignore_float_errors
    def walk(self, theta: Array, rates: Sequence[float]) -> tuple[Array, Array]:
        gradient = self._last[1] if np.array_equal(theta, self._last[0]) else self._evaluate(theta)[1]
        path, values = np.empty((len(rates), len(theta))), np.empty(len(rates))
        for step, alpha in enumerate(rates):
            path[step] = theta = theta - alpha * self.optimizer.direction(gradient)
            values[step], gradient = self._evaluate(theta)
        self._last = theta, gradient
        return path, values

    def _evaluate(self, theta: Array) -> tuple[float, Array]:
        objective, lowered = self.objective, theta.copy()
        lowered[0] -= self._level
        total, gradient = float((objective.ridge * theta) @ theta), 2 * objective.ridge * theta
        for design, y in self._parts:
            predicted = design @ lowered
            residuals = np.subtract(y, predicted, out=predicted)
            pulls = objective.loss.derivative(residuals)
            # Two straight lines that meet at zero have ρ(r) = r·ρ′(r).
            total += float(
                objective.loss.value(residuals).sum() if objective.loss.smooth else residuals @ pulls
            )
            gradient -= pulls @ design
        return objective.factor * total, objective.factor * gradient


class BowlStepper(Stepper):
    """Plain descent on MSE at one rate, where many steps are one product.

    Each step multiplies the gradient by I − αH, so t steps lead to θ − Sₜ∇J, with Sₜ = α Σⱼ₌₀ᵗ⁻¹ (I − αH)ʲ.
    """

    _sums: Array | None = None

    @property
    def burst(self) -> int:
        return max(1, min(4096, 100_000 // self.objective.features.size**2))

    @ignore_float_errors
    def walk(self, theta: Array, rates: Sequence[float]) -> tuple[Array, Array]:
        sums = rates[0] * np.eye(len(theta))[None] if self._sums is None else self._sums
        while len(sums) < len(rates):  # Sₘ₊ₜ = Sₘ + Sₜ(I − HSₘ)
            sums = np.concatenate([sums, sums[-1] + (sums - sums @ (self.objective.hessian @ sums[-1]))])
        self._sums = sums
        moves = sums[: len(rates)].reshape(-1, len(theta)) @ self.objective.gradient(theta)
        path = theta - moves.reshape(-1, len(theta))
        return path, self.objective.values(path)


def choose_stepper(
    objective: Objective, optimizer: Optimizer, batches: Batches | None, is_steady: bool
) -> Stepper:
    """``is_steady`` promises that the rate never changes."""
    if not batches and objective.loss.quadratic and isinstance(optimizer, GradientDescent) and is_steady:
        return BowlStepper(objective, optimizer, None)
    if not batches and not objective.loss.quadratic and len(objective.points) >= _MANY_POINTS:
        return OnePassStepper(objective, optimizer, None)
    return Stepper(objective, optimizer, batches)
