"""A polynomial in Newton's form, which keeps its digits where the powers of x lose them all."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regviz.core.bases.basis import Basis, Columns, Convert, Factor, Form, Matrix
from regviz.support.arrays import Array, rough_median


@dataclass(frozen=True, eq=False)
class NewtonForm(Columns):
    """The polynomials N₀ = 1 and Nⱼ₊₁ = Nⱼ · (x − nodeⱼ)/scaleⱼ.

    Each node is the point at which the polynomial so far is largest (Leja's order). That keeps the
    polynomials far from collinear on the points, however these are spread. The rank is the degree, or
    one less than the number of distinct x.
    """

    z: tuple[float, float, float]  # the origin, scale and shift of the variable whose powers are the features
    nodes: tuple[float, ...]
    scales: tuple[float, ...]
    low: float
    high: float

    @classmethod
    def fill(cls, basis: Basis, z: tuple[float, float, float], x: Array, rows: Array) -> "NewtonForm":
        """Choose the nodes for these x, and write N₁, N₂… into the rows."""
        anchors = [int(x.argmin()), int(x.argmax())]
        low, high = x[anchors].tolist()
        node, nodes, scales = rough_median(x), [], []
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
                anchors.append(int(peak))
            scales.append(scale or high - low or 1.0)
        return cls(basis, tuple(anchors), len(anchors) - 2, z, tuple(nodes), tuple(scales), low, high)

    def values(self, x: Array) -> Array:
        rows: Array = (x - np.array(self.nodes)[:, None]) / np.array(self.scales)[:, None]
        for j in range(1, len(rows)):
            rows[j] *= rows[j - 1]
        return rows

    def coefficients(self, weights: Array) -> Array:
        return np.array(self._expanded(weights))

    def theta(self, weights: Array) -> Array:
        theta = np.array(self._expanded(weights, *self.z))
        theta[0] += (self.basis.means * theta[1:]).sum()
        theta[1:] *= self.basis.sds
        return theta

    def features(self, convert: Convert) -> Matrix:
        origin, scale, shift = convert(self.z)
        # z · Nⱼ = stayⱼ · Nⱼ + riseⱼ · Nⱼ₊₁
        stay, rise = (convert(self.nodes) - origin) / scale - shift, convert(self.scales) / scale
        table = convert(np.eye(len(self.nodes) + 1))
        for power in range(len(self.nodes)):
            known = table[: power + 1, power]
            table[: power + 1, power + 1] = stay[: power + 1] * known
            table[power + 1, power + 1] = 0
            table[1 : power + 2, power + 1] += rise[: power + 1] * known
        table[0, 1:] -= convert(self.basis.means)
        features: Matrix = table[:, 1:] / convert(self.basis.sds)
        return features

    def forms(self) -> list[Callable[[Array], Form]]:
        return [*super().forms(), self._centred_powers, self._products] if self.rank else super().forms()

    def _centred_powers(self, weights: Array) -> Form:
        """Powers of (x − x₀), for a round x₀ amid the points. Years need them from about degree 6."""
        centre = float(np.median([*self.nodes[: self.rank + 1], self.low, self.high]))
        near = min(centre - self.low, self.high - centre) or self.high - self.low
        factor = Factor(round(centre, -math.floor(math.log10(near) - 0.3)), self._unit)
        powers = [(factor,) * (j + 1) for j in range(len(weights))]
        return self._expanded(weights, factor.root, factor.unit), powers

    def _products(self, weights: Array) -> Form:
        """(x − x₀)(x − x₁)…, for a far-out x at a high degree, where no one x₀ will do."""
        factors = tuple(Factor(node, self._unit) for node in self.nodes)
        coefficients = weights * np.cumprod(self._unit / np.array(self.scales))
        return [0.0, *coefficients.tolist()], [factors[: j + 1] for j in range(len(weights))]

    @property
    def _unit(self) -> float:
        """1, unless the powers would leave a float's range."""
        exponent = round(math.log10(self.high - self.low))
        return float(f"1e{exponent}") if abs(exponent) * len(self.nodes) > 150 else 1.0

    def _expanded(
        self, weights: Array, origin: float = 0.0, unit: float = 1.0, shift: float = 0.0
    ) -> list[float]:
        """The coefficients of 1, t, t²… with t = (x − origin)/unit − shift."""
        total = [0.0]
        for weight, node, scale in zip(
            weights.tolist()[::-1], self.nodes[::-1], self.scales[::-1], strict=True
        ):
            total[0] += weight
            root = node - origin - shift * unit
            total = [(a * unit - b * root) / scale for a, b in zip([0.0, *total], [*total, 0.0], strict=True)]
        return total
