"""A fitted polynomial in Newton's form, which keeps its digits where raw powers of x lose them all."""

from dataclasses import dataclass

import numpy as np

from regviz.support.arrays import Array, blocks, ignore_float_errors, rough_median


@dataclass(frozen=True, eq=False)
class Basis:
    """One predictor's polynomials N₀ = 1 and Nⱼ₊₁ = Nⱼ · (x − nodeⱼ)/scaleⱼ.

    Each node is the point at which the polynomial so far is largest (Leja's order). That keeps the
    polynomials far from collinear on the points, however these are spread. Only N₁…N_rank are not
    zero at every point: the rank is the degree, or one less than the number of distinct x.
    """

    nodes: tuple[float, ...]
    scales: tuple[float, ...]
    rank: int
    low: float
    high: float

    @classmethod
    def fill(cls, x: Array, rows: Array) -> "Basis":
        """Choose the basis for these x, and write N₁, N₂… into the rows."""
        low, high = float(x.min()), float(x.max())
        node, nodes, scales, rank = rough_median(x), [], [], 0
        for j, row in enumerate(rows):
            nodes.append(node)
            np.subtract(x, node, out=row)
            if j:
                row *= rows[j - 1]
            top, bottom = row.argmax(), row.argmin()
            peak = top if row[top] >= -row[bottom] else bottom
            node, scale = float(x[peak]), float(row[peak])
            if scale:
                row /= scale
                rank += 1
            scales.append(scale or high - low or 1.0)
        return cls(tuple(nodes), tuple(scales), rank, low, high)

    def evaluate(self, weights: Array, x: Array) -> Array:
        """Σ weightⱼ Nⱼ(x) for j from 1, by Horner's rule."""
        total = np.zeros(len(x))
        for weight, node, scale in zip(weights[::-1], self.nodes[::-1], self.scales[::-1], strict=True):
            total += weight
            total *= (x - node) / scale
        return total

    def expand(
        self, weights: Array, origin: float = 0.0, unit: float = 1.0, shift: float = 0.0
    ) -> list[float]:
        """The same sum as coefficients of 1, t, t²… with t = (x − origin)/unit − shift."""
        total = [0.0]
        for weight, node, scale in zip(
            weights.tolist()[::-1], self.nodes[::-1], self.scales[::-1], strict=True
        ):
            total[0] += weight
            root = node - origin - shift * unit
            total = [(a * unit - b * root) / scale for a, b in zip([0.0, *total], [*total, 0.0], strict=True)]
        return total


@dataclass(frozen=True, eq=False)
class Curve:
    """ŷ = level + constant + each predictor's Σ weightⱼ Nⱼ(x). The level is a typical y."""

    level: float
    constant: float
    bases: tuple[Basis, ...]
    weights: Array  # a row for each predictor

    @ignore_float_errors
    def __call__(self, x: Array) -> Array:
        total = np.full(len(x), self.constant)
        for rows in blocks(len(x)):
            for basis, weights, column in zip(self.bases, self.weights, x[rows].T, strict=True):
                total[rows] += basis.evaluate(weights, column)
        total += self.level
        return total

    def coefficients(self) -> Array:
        """In the user's units: the intercept, then each predictor's ascending powers."""
        parts = [basis.expand(weights) for basis, weights in zip(self.bases, self.weights, strict=True)]
        intercept = self.level + (self.constant + sum(part[0] for part in parts))
        return np.array([intercept, *(value or 0.0 for part in parts for value in part[1:])])  # no −0
