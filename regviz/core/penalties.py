"""The penalties λP(w) on the weights. The intercept is never among them.

A new penalty is one class and one entry in ``PENALTIES``. Its attributes choose the solver.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from regviz.support.arrays import Array


@dataclass(frozen=True)
class Penalty(ABC):
    lam: float

    title: ClassVar[str]
    formula: ClassVar[str]  # what one weight adds to P
    derivative_formula: ClassVar[str]
    script: ClassVar[tuple[str, str]]  # P(w) and its gradient, for an exported script
    quadratic: ClassVar[bool] = False  # exactly Σ w², which has closed forms
    absolute: ClassVar[bool] = False  # exactly Σ |w|, whose kinks hold weights at zero

    @abstractmethod
    def value(self, weights: Array) -> Array:
        """λP(w), along the last axis."""

    @abstractmethod
    def gradient(self, weights: Array) -> Array:
        """λ∇P(w). It is 0 at a kink."""

    @property
    def has_kinks(self) -> bool:
        return self.absolute and self.lam > 0

    @property
    def curvature(self) -> float:
        """The second derivative in each weight."""
        return 2 * self.lam if self.quadratic else 0.0


class Ridge(Penalty):
    """λ Σ w²."""

    title = "Ridge"
    formula = "w²"
    derivative_formula = "2w"
    script = "w @ w", "2 * w"
    quadratic = True

    def value(self, weights: Array) -> Array:
        value: Array = (self.lam * weights * weights).sum(axis=-1)
        return value

    def gradient(self, weights: Array) -> Array:
        return 2 * self.lam * weights


class Lasso(Penalty):
    """λ Σ |w|."""

    title = "Lasso"
    formula = "|w|"
    derivative_formula = "sign(w)"
    script = "np.abs(w).sum()", "np.sign(w)"
    absolute = True

    def value(self, weights: Array) -> Array:
        value: Array = (self.lam * np.abs(weights)).sum(axis=-1)
        return value

    def gradient(self, weights: Array) -> Array:
        return self.lam * np.sign(weights)


PENALTIES: dict[str, type[Penalty]] = {"ridge": Ridge, "lasso": Lasso}
