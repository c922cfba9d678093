"""How sure a least-squares fit is, and how much each point sways it. The figures are those of R's lm."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from regviz.core.fit import Fit
from regviz.core.losses import LOSSES
from regviz.support.arrays import Array, blocks, ignore_float_errors, length, qr_triangle

Kind: TypeAlias = Literal["confidence", "prediction"]


def why_no_inference(fit: Fit) -> str:
    """Empty where it is defined."""
    if not LOSSES[fit.model.loss].quadratic:
        return "Standard errors and leverage are defined for least squares, so they need the MSE loss."
    if fit.model.lam:
        return "Standard errors and leverage need λ = 0, since a penalty biases the coefficients."
    if fit.status == "underdetermined":
        return "Standard errors and leverage need points that fix every coefficient."
    if fit.n <= fit.rank:
        return "Standard errors need more points than coefficients, to measure the noise by."
    return ""


def infer(fit: Fit) -> "Inference | None":
    return None if why_no_inference(fit) else Inference(fit)


@dataclass(frozen=True, eq=False)
class Inference:
    """With Φ the design, everything follows from σ̂ and (ΦᵀΦ)⁻¹. A capped coefficient's figures are NaN."""

    fit: Fit

    @property
    def dof(self) -> int:
        """n − p − 1."""
        return self.fit.n - self.fit.rank

    @cached_property
    def rse(self) -> float:
        """σ̂ = √(SSE/dof)."""
        return length(self.fit.residuals) / math.sqrt(self.dof)

    @cached_property
    @ignore_float_errors
    def standard_errors(self) -> Array:
        """σ̂ times the root of the diagonal of (ΦᵀΦ)⁻¹, in the user's units."""
        spreads = np.array([self.fit.curve.space.coefficients(column) for column in self._root.T])
        errors, used = np.full(self.fit.features.size, np.nan), self.fit.features.used
        errors[used] = [self.rse * length(spread) for spread in spreads.T[used]]
        return errors

    @cached_property
    @ignore_float_errors
    def t(self) -> Array:
        return self.fit.coefficients / self.standard_errors

    @cached_property
    def p(self) -> Array:
        """The chance of so large a |t| were the coefficient really 0."""
        from scipy.special import stdtr

        return np.asarray(2 * stdtr(self.dof, -np.abs(self.t)))

    @cached_property
    def intervals(self) -> Array:
        """95%, with a row (low, high) for each coefficient."""
        return self._around(self.fit.coefficients, self.standard_errors, 0.95)

    @cached_property
    def f(self) -> float | None:
        """(SSR/p)/(SSE/dof): whether the weights, taken together, explain anything."""
        r2, p = self.fit.metrics.r2, self.fit.rank - 1
        if r2 is None or not p or not self.rse:
            return None
        explained = length(self.fit.points.y - self.fit.points.y.mean() - self.fit.residuals) / self.rse
        return explained * explained / p

    @property
    def aic(self) -> float | None:
        return self._deviance_plus(2)

    @property
    def bic(self) -> float | None:
        return self._deviance_plus(math.log(self.fit.n))

    @ignore_float_errors
    def interval(self, x: Array, kind: Kind, level: float = 0.95) -> Array:
        """For the curve at each x, or for one new point there, which has its own noise as well."""
        spread = self.rse * np.sqrt(self._leverage_at(x) + (kind == "prediction"))
        return self._around(self.fit.curve(x), spread, level)

    @cached_property
    def leverage(self) -> Array:
        """hᵢ = φᵢᵀ(ΦᵀΦ)⁻¹φᵢ: the share of a move in yᵢ that ŷᵢ follows."""
        leverage = self._leverage_at(self.fit.points.x)
        return np.where(leverage > 1 - 1e-12, 1.0, leverage)

    @cached_property
    @ignore_float_errors
    def standardized(self) -> Array:
        """rᵢ/(σ̂√(1 − hᵢ)). It is NaN where the curve must pass through the point."""
        return np.where(self.leverage < 1, self.fit.residuals / self.rse / np.sqrt(1 - self.leverage), np.nan)

    @cached_property
    @ignore_float_errors
    def studentized(self) -> Array:
        """The same, with σ̂ measured without the point itself."""
        left = self.dof - self.standardized**2
        # Where the other points lie exactly on a curve, only rounding is left.
        others = np.where(left < 1e-13 * self.dof, 0.0, left) / (self.dof - 1 or np.nan)
        return np.asarray(self.standardized / np.sqrt(others))

    @cached_property
    @ignore_float_errors
    def cooks_distance(self) -> Array:
        """How far the whole fit moves when the point is left out."""
        return self.standardized**2 * self.leverage / (1 - self.leverage) / self.fit.rank

    @cached_property
    def _root(self) -> Array:
        """R⁻¹, from the QR of the solver's columns. With raw years, ΦᵀΦ itself would lose every digit."""
        x, space = self.fit.points.x, self.fit.curve.space
        triangle = qr_triangle(lambda rows: space.values(x[rows]).T, len(x))
        return np.asarray(np.linalg.inv(triangle))

    @ignore_float_errors
    def _leverage_at(self, x: Array) -> Array:
        parts = (self._root.T @ self.fit.curve.space.values(x[rows]) for rows in blocks(len(x), 4096))
        return np.concatenate([np.empty(0), *(np.einsum("ji,ji->i", part, part) for part in parts)])

    def _around(self, values: Array, errors: Array, level: float) -> Array:
        from scipy.special import stdtrit

        reach = stdtrit(self.dof, (1 + level) / 2) * errors
        return np.column_stack([values - reach, values + reach])

    def _deviance_plus(self, charge: float) -> float | None:
        """−2 log L for Gaussian noise, and a charge for each coefficient and for σ."""
        n = self.fit.n
        if not self.rse:
            return None
        return n * (math.log(2 * math.pi * self.dof / n) + 2 * math.log(self.rse) + 1) + charge * (
            self.fit.rank + 1
        )
