"""A natural cubic spline: cubics joined smoothly at the knots, and straight beyond the outer two."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Self

import numpy as np

from regviz.core.bases.basis import Basis, Columns, Convert, Factor, Form, Matrix
from regviz.support.arrays import Array, blocks


class PositivePart(Factor):
    written = MappingProxyType({"text": "{0}₊", "latex": "{0}_+", "code": "({0}*({0} > 0))"})

    def __call__(self, x: Array) -> Array:
        return np.maximum(super().__call__(x), 0)


@dataclass(frozen=True, eq=False, kw_only=True)
class Spline(Basis):
    """x, and dₖ − d_{K−1} for k ≤ K − 2, where dₖ = [(x − ξₖ)₊³ − (x − ξ_K)₊³]/(ξ_K − ξₖ)."""

    title = "Natural spline"
    script = """\
knots = np.unique(np.quantile(x, np.linspace(0, 1, degree + 1)))
d = [np.maximum(x - knot, 0) ** 3 / (knots[-1] - knot) for knot in knots[:-1]]  # no x is past the last knot
features = [x, *(each - d[-1] for each in d[:-1])][:degree]
return features, np.eye(len(features) + 1)"""

    @classmethod
    def of(cls, x: Array, degree: int) -> Self:
        knots = np.unique(np.quantile(x, np.linspace(0, 1, degree + 1))) if degree else np.empty(0)
        return cls(size=min(degree, max(len(knots) - 1, 1)), knots=tuple(knots.tolist()))

    def features(self, x: Array) -> Array:
        return _features(x, np.array(self.knots))[: self.size]

    def names(self, name: str, count: int) -> list[str]:
        return [f"{name} bend {j}" if j else name for j in range(count)]

    def written(self, coefficients: Array) -> Form:
        """A line, and a cube that sets in at each knot."""
        if self.size < 2:
            return coefficients.tolist(), [(Factor(),)] * self.size
        knots, bends = np.array(self.knots), coefficients[2:]
        cubes = np.append(bends, -bends.sum()) / (knots[-1] - knots[:-1])
        products = [(Factor(),), *((PositivePart(knot),) * 3 for knot in self.knots)]
        return [*coefficients[:2], *cubes, -cubes.sum()], products

    def columns(self, x: Array, rows: Array) -> Columns:
        """Where the knots bunch, the features are all but collinear."""
        if self.size < 2:
            return super().columns(x, rows)
        anchors = tuple(int(np.abs(x - knot).argmin()) for knot in self.knots)
        columns = _CardinalForm(self, anchors, self.size)
        for some in blocks(len(x), 8192):
            rows[:, some] = columns.values(x[some])
        return columns


def _features(x: Matrix, knots: Matrix) -> Matrix:
    if len(knots) < 3:
        return x[None].copy()
    width = knots[-1] - knots[0]  # as a unit, so that no cube overflows
    cubes = np.maximum((x - knots[:, None]) / width, 0 * width) ** 3
    d = (cubes[:-1] - cubes[-1]) / ((knots[-1] - knots[:-1, None]) / width)
    return np.vstack([x, (d[:-1] - d[-1]) * width * width])


@dataclass(frozen=True, eq=False)
class _CardinalForm(Columns):
    """Nⱼ is the natural spline that is 1 at knot j and 0 at the others, counting knots from 0."""

    @cached_property
    def _pieces(self) -> tuple[Array, Array]:
        """The gaps between the knots as shares of their span, and each Nⱼ″/6 at each knot in those units."""
        gaps = np.diff(self.basis.knots) / np.ptp(self.basis.knots)
        system = np.diag(2 * (gaps[:-1] + gaps[1:])) + np.diag(gaps[1:-1], 1) + np.diag(gaps[1:-1], -1)
        turns = np.diff(np.diff(np.eye(len(gaps) + 1)[1:]) / gaps)
        return gaps, np.pad(np.linalg.solve(system, turns.T).T, ((0, 0), (1, 1)))

    def values(self, x: Array) -> Array:
        (gaps, bends), knots = self._pieces, np.array(self.basis.knots)
        piece = np.searchsorted(knots[1:-1], x)
        t = (x - knots[piece]) / np.diff(knots)[piece]
        # The weights of the two knots' bends: t³ − t within the piece, and its tangent beyond the ends.
        inner = t.clip(0, 1)
        left = (1 - inner) ** 3 - (1 - inner) + (t - inner) * (1 - 3 * (1 - inner) ** 2)
        right = inner**3 - inner + (t - inner) * (3 * inner**2 - 1)
        heights = np.eye(len(knots))[1:]
        curved = (bends[:, piece] * left + bends[:, piece + 1] * right) * gaps[piece] ** 2
        values: Array = heights[:, piece] * (1 - t) + heights[:, piece + 1] * t + curved
        return values

    def coefficients(self, weights: Array) -> Array:
        """From the slope at the first knot, and the jump in the third derivative at each."""
        (gaps, bends), knots = self._pieces, np.array(self.basis.knots)
        bend, width = weights @ bends, knots[-1] - knots[0]
        slope = (weights[0] / gaps[0] - bend[1] * gaps[0]) / width
        jumps = np.diff(np.diff(bend) / gaps, prepend=0.0)[:-1]
        return np.array(
            [-slope * knots[0], slope, *(jumps * ((knots[-1] - knots[:-2]) / width) / width / width)]
        )

    def theta(self, weights: Array) -> Array:
        coefficients = self.coefficients(weights)[1:]
        means = self.basis.means - self.basis.features(np.array(self.basis.knots[:1]))[:, 0]
        return np.append(coefficients @ means, coefficients * self.basis.sds)

    def features(self, convert: Convert) -> Matrix:
        knots, basis = convert(self.basis.knots), self.basis
        at_knots: Matrix = (_features(knots, knots).T - convert(basis.means)) / convert(basis.sds)
        at_knots[1:] -= at_knots[0]
        return at_knots

    def forms(self) -> list[Callable[[Array], Form]]:
        """With short knots, if those will do."""
        decimals = 3 - math.floor(math.log10(np.diff(self.basis.knots).min()))
        short = replace(self.basis, knots=tuple(round(knot, decimals) for knot in self.basis.knots))
        return [lambda weights: short.written(self.coefficients(weights)), *super().forms()]
