"""The features φ that the weights multiply: each predictor's powers, raw or standardised."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regviz.support.arrays import EPSILON, Array, blocks, ignore_float_errors, length
from regviz.support.numbers import subscript


@dataclass(frozen=True, eq=False)
class Powers:
    """One predictor's features, φⱼ = (zʲ − meanⱼ)/sdⱼ for j = 1…degree, with z = (x − origin)/scale − shift.

    The shift is the part of the mean of x that rounding left out of the origin.
    """

    origin: float
    scale: float
    shift: float
    means: Array
    sds: Array

    @classmethod
    def raw(cls, degree: int) -> "Powers":
        return cls(0.0, 1.0, 0.0, np.zeros(degree), np.ones(degree))

    @classmethod
    def standard(cls, x: Array, degree: int) -> "Powers":
        n = len(x)
        means, sds = np.zeros(degree), np.ones(degree)
        # Measured from one of the points, equal x give exact zeros and not a tiny false spread.
        z = x - x[0]
        offset = float(z.sum()) / n
        z -= offset
        origin, scale = float(x[0]) + offset, length(z) / math.sqrt(n)
        if scale == 0:
            return cls(origin, 1.0, 0.0, means, sds)
        if degree > 1:
            z /= scale
            means[1:], sds[1:] = _power_moments(z, degree)
        return cls(origin, scale, (float(x[0]) - origin + offset) / scale, means, sds)

    def fill(self, x: Array, rows: Array) -> None:
        """Write each feature of x into one of the rows."""
        _fill_powers((x - self.origin) / self.scale - self.shift, rows)
        rows -= self.means[:, None]
        rows /= self.sds[:, None]

    @cached_property
    def in_powers_of_x(self) -> Array:
        """Column j holds the coefficients of 1, x, x²… in φⱼ₊₁."""
        table = _binomials(-self.origin / self.scale - self.shift, 1 / self.scale, len(self.sds))[:, 1:]
        table[0] -= self.means
        return table / self.sds

    @cached_property
    def powers_of_x(self) -> Array:
        """Column j holds the coefficients of 1, φ₁, φ₂… in xʲ⁺¹."""
        table = _binomials(self.origin + self.shift * self.scale, self.scale, len(self.sds))[:, 1:]
        table[0] += self.means @ table[1:]
        table[1:] *= self.sds[:, None]
        return table


@dataclass(frozen=True, eq=False)
class Features:
    """The scaling learnt from the training x. θ = (b, w…) lists each predictor's ascending powers in turn."""

    degree: int
    scaling: str
    predictors: tuple[Powers, ...]

    @classmethod
    @ignore_float_errors
    def of(cls, x: Array, degree: int, scaling: str) -> "Features":
        if scaling == "raw" or degree == 0 or len(x) == 0:
            return cls(degree, scaling, (Powers.raw(degree),) * x.shape[1])
        return cls(degree, scaling, tuple(Powers.standard(column, degree) for column in x.T))

    @property
    def size(self) -> int:
        return 1 + len(self.predictors) * self.degree

    @property
    def names(self) -> tuple[str, ...]:
        if self.size == 2:
            return ("b", "w")
        return ("b", *(f"w{subscript(j)}" for j in range(1, self.size)))

    def span(self, predictor: int) -> slice:
        """Where in θ that predictor's weights are."""
        return slice(1 + predictor * self.degree, 1 + (predictor + 1) * self.degree)

    @ignore_float_errors
    def design(self, x: Array) -> Array:
        """A row (1, φ₁, φ₂…) for each row of x, so that ŷ = design @ θ."""
        columns = x[None] if x.ndim == 1 else x.T
        rows = np.empty((self.size, len(x)))
        rows[0] = 1
        for predictor, powers in enumerate(self.predictors):
            powers.fill(columns[predictor], rows[self.span(predictor)])
        return rows.T

    @ignore_float_errors
    def coefficients(self, theta: Array) -> Array:
        """θ in the user's units."""
        return self._converted(theta, [powers.in_powers_of_x for powers in self.predictors])

    @ignore_float_errors
    def theta(self, coefficients: Array) -> Array:
        return self._converted(coefficients, [powers.powers_of_x for powers in self.predictors])

    def _converted(self, vector: Array, tables: list[Array]) -> Array:
        result = np.array(vector, dtype=float)
        if self.scaling == "standard":
            for predictor, table in enumerate(tables):
                part = result[..., self.span(predictor)] @ table.T
                result[..., 0] += part[..., 0]
                result[..., self.span(predictor)] = part[..., 1:]
        return result


def _fill_powers(z: Array, rows: Array) -> None:
    rows[:1] = z
    for power in range(1, len(rows)):
        np.multiply(rows[power - 1], z, out=rows[power])


def _power_moments(z: Array, degree: int) -> tuple[Array, Array]:
    """The mean and SD of z², z³…. A constant power keeps an SD of 1, as in scikit-learn."""
    sums, squares = np.zeros(degree), np.zeros(degree)
    rows, ones = np.empty((degree, min(len(z), 8192))), np.ones(min(len(z), 8192))
    for block in blocks(len(z), 8192):
        rows = rows[:, : len(z[block])]
        _fill_powers(z[block], rows)
        # z² may barely vary around 1, so even powers are measured from 1 to keep the variance's digits.
        rows[1::2] -= 1
        sums += rows @ ones[: rows.shape[1]]
        squares += np.vecdot(rows, rows)
    offsets = sums[1:] / len(z)
    variances = squares[1:] / len(z) - offsets**2
    offsets[::2] += 1
    return offsets, np.sqrt(np.where(variances > (64 * degree * EPSILON) ** 2, variances, 1.0))


def _binomials(constant: float, slope: float, degree: int) -> Array:
    """Column j holds the coefficients of 1, t, t²… in (constant + slope · t)ʲ."""
    table = np.zeros((degree + 1, degree + 1))
    table[0, 0] = 1
    for power in range(degree):
        table[:, power + 1] = constant * table[:, power]
        table[1:, power + 1] += slope * table[:-1, power]
    return table
