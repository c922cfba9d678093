"""Taking steps, a few at a time."""

import copy
from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np

from regviz.core.arrays import quietly
from regviz.core.batches import Batches
from regviz.core.data import Array, Indices
from regviz.core.objective import Objective
from regviz.core.optimizers import Optimizer


class Stepper:
    """θ ← θ − αd, where the optimizer makes the direction d from the gradient."""

    def __init__(self, objective: Objective, optimizer: Optimizer, batches: Batches | None) -> None:
        self.objective, self.optimizer, self.batches = objective, optimizer, batches
        self.resume(0, optimizer)

    @property
    def burst(self) -> int:
        """How many steps take a millisecond or two."""
        size = self.objective.features.size
        rows = len(self.objective.points)
        if self.objective.loss.quadratic:
            rows = self.batches.size if self.batches else size
        return max(1, 2_000_000 // (10_000 + rows * (10 + size)))

    def resume(self, step: int, optimizer: Optimizer) -> None:
        """Go on from that step, with the optimizer as it was then."""
        self.optimizer = copy.copy(optimizer)
        self._rows: Iterator[Indices | None] = (
            self.batches.starting_at(step) if self.batches else repeat(None)
        )

    @quietly
    def walk(self, theta: Array, rates: Sequence[float]) -> Array:
        """The point after each step."""
        gradient, direction = self.objective.gradient, self.optimizer.direction
        path = []
        for alpha, rows in zip(rates, self._rows, strict=False):
            theta = theta - alpha * direction(gradient(theta, rows))
            path.append(theta)
        return np.array(path)


class BowlStepper(Stepper):
    """Plain descent on MSE at one rate, where many steps are one product.

    Each step multiplies the gradient by I − αH, so t steps lead to θ − Sₜ∇J, with Sₜ = α Σⱼ₌₀ᵗ⁻¹ (I − αH)ʲ.
    """

    _sums: Array | None = None

    @property
    def burst(self) -> int:
        return max(1, min(4096, 100_000 // self.objective.features.size**2))

    @quietly
    def walk(self, theta: Array, rates: Sequence[float]) -> Array:
        sums = rates[0] * np.eye(len(theta))[None] if self._sums is None else self._sums
        while len(sums) < len(rates):  # Sₘ₊ₜ = Sₘ + Sₜ(I − HSₘ)
            sums = np.concatenate([sums, sums[-1] + (sums - sums @ (self.objective.hessian @ sums[-1]))])
        self._sums = sums
        moves = sums[: len(rates)].reshape(-1, len(theta)) @ self.objective.gradient(theta)
        return theta - moves.reshape(-1, len(theta))
