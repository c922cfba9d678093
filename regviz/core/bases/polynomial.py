"""The powers x, x², x³…."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regviz.core.bases.basis import Basis, Columns, Factor, Form
from regviz.core.bases.newton_form import NewtonForm
from regviz.support.arrays import Array, length, mean_and_sd
from regviz.support.numbers import superscript


@dataclass(frozen=True, eq=False, kw_only=True)
class Polynomial(Basis):
    """fⱼ = zʲ, with z = (x − origin)/scale − shift. Raw, z is x. Standardised, it is the z-score of x.

    The shift is the part of the mean of x that rounding left out of the origin.
    """

    origin: float = 0.0
    scale: float = 1.0
    shift: float = 0.0

    title = "Polynomial"
    script = """\
mean, sd = (0, 1) if not STANDARD else (x.mean(), x.std()) if np.ptp(x) else (x[0], 1)
table = np.eye(degree + 1)
for j in range(degree):  # each power is the last times (x - mean) / sd
    table[:, j + 1] = (np.roll(table[:, j], 1) - mean * table[:, j]) / sd
return [((x - mean) / sd) ** j for j in range(1, degree + 1)], table"""

    @classmethod
    def of(cls, x: Array, degree: int) -> Self:
        return cls(size=degree)

    def features(self, x: Array) -> Array:
        rows = np.empty((self.size, len(x)))
        rows[:1] = (x - self.origin) / self.scale - self.shift
        for power in range(1, self.size):
            np.multiply(rows[power - 1], rows[0], out=rows[power])
        return rows

    def names(self, name: str, count: int) -> list[str]:
        return [name + superscript(power) * (power > 1) for power in range(1, count + 1)]

    def written(self, coefficients: Array) -> Form:
        return coefficients.tolist(), [(Factor(),) * power for power in range(1, self.size + 1)]

    def standardised(self, x: Array) -> Self:
        """Z-score x, raise it to each power, and z-score each power."""
        # Measured from one of the points, equal x give exact zeros and not a tiny false spread.
        offsets = x - x[0]
        offset = float(offsets.sum()) / len(x)
        offsets -= offset
        origin, scale = float(x[0]) + offset, length(offsets) / math.sqrt(len(x))
        if scale == 0:
            return replace(self, origin=origin)
        z = replace(self, origin=origin, scale=scale, shift=(float(x[0]) - origin + offset) / scale)
        if self.size < 2:
            return z
        means, sds = mean_and_sd(z.features, x)
        means[0], sds[0] = 0, 1
        return replace(z, means=means, sds=sds)

    def unscaled_in_units(self) -> Array:
        """The binomial theorem, by repeated multiplication."""
        constant, slope = -self.origin / self.scale - self.shift, 1 / self.scale
        table = np.zeros((self.size + 1, self.size + 1))
        table[0, 0] = 1
        for power in range(self.size):
            table[:, power + 1] = constant * table[:, power]
            table[1:, power + 1] += slope * table[:-1, power]
        return table

    def columns(self, x: Array, rows: Array) -> Columns:
        """Even standardised, high powers are all but collinear."""
        return NewtonForm.fill(self, (self.origin, self.scale, self.shift), x, rows)
