"""The losses ρ(r) of a residual r = y − ŷ. A loss knows nothing of x or of the model.

A new loss is one class and one entry in ``LOSSES``. Its attributes choose the solver.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from regviz.support.arrays import Array, blocks

PARAMETER_SYMBOLS = {"delta": "δ", "tau": "τ"}


class Loss(ABC):
    title: ClassVar[str]
    formula: ClassVar[str]
    derivative_formula: ClassVar[str]
    script: ClassVar[tuple[str, str]]  # ρ(r) and ρ′(r), for an exported script
    parameter: ClassVar[Literal["delta", "tau"] | None] = None
    usual_delta: ClassVar[float]  # in SDs: on Gaussian noise, the fit is then 95% as efficient as MSE's
    best_constant: ClassVar[str] = ""  # the fit at degree 0, if it has a name
    convex: ClassVar[bool] = True
    smooth: ClassVar[bool] = True  # if not, it is two straight lines that meet at r = 0
    quadratic: ClassVar[bool] = False  # exactly r², which has closed forms

    @abstractmethod
    def value(self, residual: Array) -> Array:
        """ρ(r)."""

    @abstractmethod
    def derivative(self, residual: Array) -> Array:
        """ρ′(r): how hard a point pulls on the fit. It is 0 at a kink."""

    def total(self, residuals: Array) -> float:
        """Σ ρ(r)."""
        return sum(float(self.value(residuals[rows]).sum()) for rows in blocks(len(residuals)))

    def weight(self, residual: Array) -> Array:
        """ρ′(r)/r: the weight that gives a point the same pull in least squares."""
        size = np.maximum(np.abs(residual), 1e-300)
        return self.derivative(size) / size

    def curvature(self, residual: Array) -> Array:
        """ρ″(r). The weight can stand in for it, at the price of slower fits."""
        return self.weight(residual)

    @property
    def reach(self) -> float:
        """The |r| beyond which ρ is a straight line."""
        return math.inf if self.smooth else 0.0

    def either_side(self, size: float) -> list[float]:
        """ρ(size) and ρ(−size). At 1, these are the slopes of a loss that is two straight lines."""
        return list(self.value(np.array([size, -size])).tolist())


@dataclass(frozen=True)
class Squared(Loss):
    """r²."""

    title = "MSE"
    formula = "r²"
    derivative_formula = "2r"
    script = "r**2", "2 * r"
    best_constant = "the mean"
    quadratic = True

    def value(self, residual: Array) -> Array:
        return residual * residual

    def derivative(self, residual: Array) -> Array:
        return 2 * residual


@dataclass(frozen=True)
class Absolute(Loss):
    """|r|."""

    title = "MAE"
    formula = "|r|"
    derivative_formula = "sign(r)"
    script = "np.abs(r)", "np.sign(r)"
    best_constant = "a median"
    smooth = False

    def value(self, residual: Array) -> Array:
        return np.abs(residual)

    def derivative(self, residual: Array) -> Array:
        return np.sign(residual)


@dataclass(frozen=True)
class Huber(Loss):
    """r²/2 where |r| ≤ δ, and δ(|r| − δ/2) beyond."""

    delta: float

    title = "Huber"
    formula = "r²/2 if |r| ≤ δ, else δ(|r| − δ/2)"
    derivative_formula = "r if |r| ≤ δ, else δ·sign(r)"
    script = "np.where(abs(r) <= DELTA, r**2 / 2, DELTA * (abs(r) - DELTA / 2))", "np.clip(r, -DELTA, DELTA)"
    parameter = "delta"
    usual_delta = 1.345

    def value(self, residual: Array) -> Array:
        clipped = self.derivative(residual)
        return clipped * (residual - clipped / 2)

    def derivative(self, residual: Array) -> Array:
        return residual.clip(-self.delta, self.delta)

    def curvature(self, residual: Array) -> Array:
        return (np.abs(residual) <= self.delta).astype(float)

    @property
    def reach(self) -> float:
        return self.delta


@dataclass(frozen=True)
class LogCosh(Loss):
    """log cosh r: like r²/2 near zero, and like |r| − log 2 far from it."""

    title = "Log-cosh"
    formula = "log cosh r"
    derivative_formula = "tanh r"
    script = "np.log1p(2 * np.sinh(np.clip(r, -20, 20) / 2) ** 2) + np.maximum(abs(r) - 20, 0)", "np.tanh(r)"

    def value(self, residual: Array) -> Array:
        # cosh r = 1 + 2 sinh²(r/2) keeps the digits of a tiny r, and the straight tail cannot overflow.
        size = np.abs(residual)
        curved = np.minimum(size, self.reach)
        value: Array = np.log1p(2 * np.sinh(curved / 2) ** 2) + (size - curved)
        return value

    def derivative(self, residual: Array) -> Array:
        return np.tanh(residual)

    def curvature(self, residual: Array) -> Array:
        return 1 - self.derivative(residual) ** 2

    @property
    def reach(self) -> float:
        return 19.0  # tanh 19 rounds to 1


@dataclass(frozen=True)
class Quantile(Loss):
    """max(τr, (τ − 1)r). About a share τ of the points lie below the fit."""

    tau: float = 0.5

    title = "Quantile"
    formula = "max(τr, (τ − 1)r)"
    derivative_formula = "τ if r > 0, τ − 1 if r < 0"
    script = "np.maximum(TAU * r, (TAU - 1) * r)", "TAU * (r > 0) + (TAU - 1) * (r < 0)"
    parameter = "tau"
    smooth = False

    def value(self, residual: Array) -> Array:
        return np.maximum(self.tau * residual, (self.tau - 1) * residual)

    def derivative(self, residual: Array) -> Array:
        return self.tau * (residual > 0) + (self.tau - 1) * (residual < 0)


@dataclass(frozen=True)
class Tukey(Loss):
    """δ²/6 · (1 − (1 − (r/δ)²)³) where |r| ≤ δ, and δ²/6 beyond, where a point no longer pulls."""

    delta: float

    title = "Tukey"
    formula = "δ²/6 · (1 − (1 − (r/δ)²)³) if |r| ≤ δ, else δ²/6"
    derivative_formula = "r(1 − (r/δ)²)² if |r| ≤ δ, else 0"
    script = (
        "DELTA**2 / 6 * (s := np.minimum((r / DELTA) ** 2, 1)) * (3 - 3 * s + s**2)",
        "r * (1 - np.minimum((r / DELTA) ** 2, 1)) ** 2",
    )
    parameter = "delta"
    usual_delta = 4.685
    convex = False

    def value(self, residual: Array) -> Array:
        # Multiplied out, because 1 − (1 − s)³ loses the digits of a tiny s.
        size = np.minimum(np.abs(residual), self.delta)
        share = (size / self.delta) ** 2
        value: Array = size * size * (3 + share * (share - 3)) / 6
        return value

    def derivative(self, residual: Array) -> Array:
        return residual * self.weight(residual)

    def weight(self, residual: Array) -> Array:
        return (1 - self._share(residual)) ** 2

    def curvature(self, residual: Array) -> Array:
        share = self._share(residual)
        return (1 - share) * (1 - 5 * share)

    @property
    def reach(self) -> float:
        return self.delta

    def _share(self, residual: Array) -> Array:
        """(r/δ)², at most 1."""
        return (np.minimum(np.abs(residual), self.delta) / self.delta) ** 2


LOSSES: dict[str, type[Loss]] = {
    "mse": Squared,
    "mae": Absolute,
    "huber": Huber,
    "logcosh": LogCosh,
    "quantile": Quantile,
    "tukey": Tukey,
}
