"""Least squares for every degree at once.

Write the design as QR with its columns in order of degree. The top left corner of R then solves each lower
degree too, and R stands in for the points however many they are. A fit that this cannot vouch for is marked
as untrusted, and is left to ``fit_points``.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Points
from regviz.support.arrays import Array, ignore_float_errors, rough_median

MAX_SIZE = 128  # with more parameters than this, one fit at a time takes less memory
_MAX_AMPLIFICATION = 1e8  # of rounding errors


@dataclass(frozen=True, eq=False)
class ChebyshevBasis:
    """The columns 1, T₁(u₁), T₁(u₂)…, T₂(u₁)…: Chebyshev polynomials of each predictor mapped onto [−1, 1].

    A curve is ``level + design(x) @ series``.
    """

    centre: Array
    half_width: Array
    degree: int
    level: float

    @classmethod
    def of(cls, points: Points, degree: int) -> "ChebyshevBasis":
        low, high = np.array([(column.min(), column.max()) for column in points.x.T]).T
        return cls(
            (low + high) / 2, np.where(high > low, (high - low) / 2, 1.0), degree, rough_median(points.y)
        )

    @property
    def size(self) -> int:
        return 1 + len(self.centre) * self.degree

    @ignore_float_errors
    def design(self, x: Array) -> Array:
        """Shape (…, n, size) for x of shape (…, n, k)."""
        u = np.moveaxis((x - self.centre) / self.half_width, -1, 0)
        columns = np.empty((self.size, *u.shape[1:]))
        columns[0] = 1
        rungs = columns[1:].reshape(self.degree, *u.shape)
        rungs[:1], twice = u, 2 * u
        for j in range(1, self.degree):
            np.multiply(twice, rungs[j - 1], out=rungs[j])
            rungs[j] -= rungs[j - 2] if j > 1 else 1
        return np.moveaxis(columns, 0, -1)

    @cached_property
    def nodes(self) -> Array:
        """Well spread x, at which a curve's values fix its series."""
        k, count = len(self.centre), self.degree + 1
        u = np.kron(np.eye(k), np.cos(np.pi * (np.arange(count) + 0.5) / count)[:, None])
        return self.centre + self.half_width * u

    @cached_property
    def from_nodes(self) -> Array:
        return np.linalg.pinv(self.design(self.nodes))

    def powers(self, constant: Array, slope: Array) -> Array:
        """The series of 1 and of each (constant + slope · u)ʲ as columns, for (stack, k) such lines."""
        k = len(self.centre)
        times_u = (np.eye(self.degree + 1, k=1) + np.eye(self.degree + 1, k=-1)) / 2  # uTⱼ = (Tⱼ₊₁ + Tⱼ₋₁)/2
        times_u[0] *= 2
        power = np.zeros((*constant.shape, self.degree + 1))
        power[..., 0] = 1
        table = np.zeros((len(constant), self.size, self.size))
        table[:, 0, 0] = 1
        places = 1 + np.arange(k)[:, None] + k * np.arange(-1, self.degree)  # each predictor's columns
        places[:, 0] = 0
        for j in range(1, self.degree + 1):
            power = constant[..., None] * power + slope[..., None] * (power @ times_u)
            table[:, places, places[:, j, None]] = power
        return table


def triangle_of(rows: Array) -> Array:
    """The square R of a stack of matrices, which has the same sums of squares and products."""
    missing = rows.shape[-1] - rows.shape[-2]
    if missing > 0:
        rows = np.concatenate([rows, np.zeros((*rows.shape[:-2], missing, rows.shape[-1]))], axis=-2)
    return np.asarray(np.linalg.qr(rows, mode="r"))


@dataclass(frozen=True, eq=False)
class Solver:
    """Turns Qᵀy into series, for a stack of designs and some degrees, at one λ."""

    rotation: Array | None  # (stack, size, size)
    inverses: Array  # (stack, degrees, size, size)
    trusted: NDArray[np.bool_]  # (stack, degrees)

    @ignore_float_errors
    def series(self, targets: Array) -> Array:
        """Shape (stack, degrees, size, m), for m columns of Qᵀy to each design."""
        return self.inverses @ (targets if self.rotation is None else self.rotation @ targets)[:, None]


@dataclass(frozen=True, eq=False)
class Designs:
    """A stack of designs, each known by its R. Each has its own scaling, learnt from its own points."""

    ladder: ChebyshevBasis
    triangles: Array
    scaling: str

    @ignore_float_errors
    def solver(self, degrees: Sequence[int], lam: float) -> Solver:
        size = self.ladder.size
        if lam == 0:
            rotation = None
            inverse, amplification = _inverse(self.triangles, self.triangles[:, :1, 0])
        else:
            # Ridge is least squares with a row √λ·wⱼ = 0 added for each weight.
            table, cancellation = self._features
            penalty = np.broadcast_to(lam**0.5 * np.eye(size)[1:], (len(table), size - 1, size))
            q, triangles = np.linalg.qr(np.concatenate([self.triangles @ table, penalty], axis=1))
            rotation = q[:, :size].mT
            inverse, amplification = _inverse(triangles, np.linalg.norm(triangles, axis=1))
            inverse, amplification = table @ inverse, amplification * cancellation
        sizes = 1 + len(self.ladder.centre) * np.array(degrees)
        trusted = np.maximum.accumulate(amplification, axis=1) <= _MAX_AMPLIFICATION
        in_use = (np.arange(size) < sizes[:, None]) & trusted[:, None]
        return Solver(rotation, np.where(in_use[:, :, None], inverse[:, None], 0.0), trusted[:, sizes - 1])

    @ignore_float_errors
    def weights(self, which: int, series: Array) -> Array:
        """The w of each row of series, in that design's scaling, with shape (rows, predictors, degree)."""
        table = self._features[0][which]
        if not np.diag(table).all():
            return np.full((len(series), len(self.ladder.centre), self.ladder.degree), np.nan)
        weights = np.linalg.solve(table, series.T).T[:, 1:]
        return weights.reshape(len(series), self.ladder.degree, len(self.ladder.centre)).mT

    @cached_property
    def _features(self) -> tuple[Array, Array]:
        """The model's features as series, and how many times their size cancels in making them.

        They are not centred, which would change only the intercept.
        """
        ladder, triangles = self.ladder, self.triangles
        root_n = triangles[:, :1, 0]
        lines = (len(triangles), len(ladder.centre))
        if self.scaling == "raw" or ladder.degree == 0:
            table = ladder.powers(
                np.broadcast_to(ladder.centre, lines), np.broadcast_to(ladder.half_width, lines)
            )
        else:
            # R's first row is √n times each column's mean, and the rest is √n times its spread.
            linear = triangles[:, :, 1 : 1 + lines[1]] / root_n[..., None]
            sd = np.linalg.norm(linear[:, 1:], axis=1)
            table = ladder.powers(-linear[:, 0] / sd, 1 / sd)
        spread = np.linalg.norm((triangles @ table)[:, 1:], axis=1) / np.abs(root_n)
        spread[:, 0] = 1
        cancellation = np.abs(table).sum(axis=1) / spread
        if self.scaling == "standard":
            table = table / spread[:, None]
        is_sound = (cancellation <= _MAX_AMPLIFICATION) & (np.abs(table).max(axis=1) < 1e100)
        return np.where(is_sound[:, None], table, 0.0), np.where(is_sound, cancellation, np.inf)


def _inverse(triangles: Array, scales: Array) -> tuple[Array, Array]:
    """R⁻¹, and for each of its columns how much it amplifies errors in columns of R of those sizes."""
    scaled = triangles / np.abs(scales)[:, None]
    is_sound = np.abs(np.diagonal(scaled, axis1=1, axis2=2)) * _MAX_AMPLIFICATION > 1
    inverse = np.linalg.inv(np.where(is_sound[:, None], scaled, np.eye(triangles.shape[-1])))
    amplification = np.where(is_sound, np.linalg.norm(inverse, axis=1), np.inf)
    return inverse / np.abs(scales)[..., None], amplification
