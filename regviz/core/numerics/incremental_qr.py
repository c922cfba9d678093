"""Least squares for every degree at once.

Write the design as QR with its columns in order of degree. The top left corner of R then solves each lower
degree too, and R stands in for the points however many they are. A fit that this cannot vouch for is NaN,
and is left to ``fit_points``.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Points
from regviz.core.features import capped_degrees
from regviz.core.losses import LOSSES
from regviz.core.model_grid import Grid
from regviz.core.numerics.lasso_path import lasso_path
from regviz.support.arrays import Array, Indices, blocks, ignore_float_errors, rough_median

A_FRAME = 125_000  # of work, where a least-squares fit costs 1,000 and 1 more for each value of x
_MAX_SIZE = 128  # with more parameters than this, one fit at a time takes less memory
_MOST_STACKED_POINTS = 10_000  # beyond, the solvers gain more by starting from a sample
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
    kept: Indices  # the columns that are not capped

    @classmethod
    def for_study(cls, points: Points, grid: Grid, fits_a_model: int) -> "ChebyshevBasis | None":
        """None unless these are polynomials with a shortcut, and too many to fit one by one in a frame."""
        model, k = replace(grid.base, lam=max(grid.lams)), points.width
        degrees = [degree for degree in grid.degrees if k * degree < _MAX_SIZE]
        loss, penalty = LOSSES[model.loss], model.penalty_term
        work = math.prod(grid.shape) * fits_a_model * (1000 + points.x.size)
        is_slow = work * (1 if loss.quadratic else 4) > A_FRAME
        has_shortcut = loss.quadratic or (loss.convex and len(points) <= _MOST_STACKED_POINTS)
        has_shortcut &= penalty.quadratic or penalty.absolute or not model.lam
        is_polynomial = model.basis == "polynomial" and k and not (model.interactions or points.levels)
        if not (has_shortcut and is_polynomial and degrees and is_slow):
            return None
        low, high = np.array([(column.min(), column.max()) for column in points.x.T]).T
        caps = np.maximum(capped_degrees(points, max(degrees)), 1)
        kept = np.flatnonzero(np.append(True, np.arange(max(degrees))[:, None] < caps))
        half_width = np.where(high > low, (high - low) / 2, 1.0)
        return cls((low + high) / 2, half_width, max(degrees), rough_median(points.y), kept)

    @property
    def size(self) -> int:
        return len(self.kept)

    def sizes(self, degrees: Sequence[int]) -> Indices:
        return np.asarray(np.searchsorted(self.kept, 1 + len(self.centre) * np.array(degrees)))

    @ignore_float_errors
    def design(self, x: Array) -> Array:
        """Shape (…, n, size) for x of shape (…, n, k)."""
        u = np.moveaxis((x - self.centre) / self.half_width, -1, 0)
        columns = np.empty((1 + len(u) * self.degree, *u.shape[1:]))
        columns[0] = 1
        powers = columns[1:].reshape(self.degree, *u.shape)
        powers[:1], twice = u, 2 * u
        for j in range(1, self.degree):
            np.multiply(twice, powers[j - 1], out=powers[j])
            powers[j] -= powers[j - 2] if j > 1 else 1
        return np.moveaxis(columns if len(columns) == self.size else columns[self.kept], 0, -1)

    def table(self, x: Array, y: Array) -> Array:
        """The rows [Φ y]."""
        return np.concatenate([self.design(x), y[..., None] - self.level], axis=-1)

    def powers(self, constant: Array, slope: Array) -> Array:
        """The series of 1 and of each (constant + slope · u)ʲ as columns, for (stack, k) such lines."""
        k = len(self.centre)
        times_u = (np.eye(self.degree + 1, k=1) + np.eye(self.degree + 1, k=-1)) / 2  # uTⱼ = (Tⱼ₊₁ + Tⱼ₋₁)/2
        times_u[0] *= 2
        power = np.zeros((*constant.shape, self.degree + 1))
        power[..., 0] = 1
        table = np.zeros((len(constant), 1 + k * self.degree, 1 + k * self.degree))
        table[:, 0, 0] = 1
        places = 1 + np.arange(k)[:, None] + k * np.arange(-1, self.degree)  # each predictor's columns
        places[:, 0] = 0
        for j in range(1, self.degree + 1):
            power = constant[..., None] * power + slope[..., None] * (power @ times_u)
            table[:, places, places[:, j, None]] = power
        return table[:, self.kept[:, None], self.kept]


def triangle_of(rows: Array) -> Array:
    """The square R of a stack of matrices, which has the same sums of squares and products."""
    missing = rows.shape[-1] - rows.shape[-2]
    if missing > 0:
        rows = np.concatenate([rows, np.zeros((*rows.shape[:-2], missing, rows.shape[-1]))], axis=-2)
    return np.asarray(np.linalg.qr(rows, mode="r"))


class Frame(NamedTuple):
    """Coordinates in which ridge at one λ has the identity for its normal matrix, at every degree."""

    to_series: Array  # (stack, size, size), and triangular
    to_weights: Array  # (stack, size − 1, size), or zeros if there is no penalty
    rotation: Array | None  # turns Qᵀy into the coordinates of its fit, unless it is those already
    is_trusted: NDArray[np.bool_]  # (stack, size): whether rounding spares a fit that ends with that column


class Curves(NamedTuple):
    columns: slice  # of the grid's λ
    series: Array  # (stack, degrees, lams, size, m)
    is_zero: NDArray[np.bool_]  # (degrees, lams, size): the weights of the first that the lasso holds at 0


@dataclass(frozen=True, eq=False)
class Designs:
    """A stack of designs, each known by its R. Each has its own scaling, learnt from its own points."""

    basis: ChebyshevBasis
    triangles: Array
    scaling: str

    def series(self, grid: Grid, degrees: Sequence[int], targets: Array) -> Iterator[Curves]:
        """A few of the grid's λ at a time, for m columns of Qᵀy to each design."""
        if grid.is_lasso:
            series, is_zero = self._lassos(degrees, np.array(grid.lams), targets)
            for some in blocks(len(grid.lams), 128 // len(degrees)):
                yield Curves(some, series[:, :, some], is_zero[:, some])
        else:
            for column, lam in enumerate(grid.lams):
                series = self._ridge(degrees, lam, targets)[:, :, None]
                yield Curves(slice(column, column + 1), series, np.zeros(series.shape[1:4], bool))

    @ignore_float_errors
    def _lassos(self, degrees: Sequence[int], lams: Array, targets: Array) -> tuple[Array, NDArray[np.bool_]]:
        table, cancellation = self._features
        (stack, size, m), design = targets.shape, self.triangles @ table
        series = np.repeat(self._ridge(degrees, 0.0, targets)[:, :, None], len(lams), axis=2)
        is_zero = np.zeros(series.shape[1:4], bool)
        for row, end in enumerate(self.basis.sizes(degrees).tolist()):
            # Only where least squares has one answer is the lasso sure to have one too.
            is_sound = np.isfinite(series[:, row, 0]).all(axis=(1, 2)) & (cancellation[:, :end] < 1e6).all(1)
            theta = np.zeros((stack, m, np.count_nonzero(lams), size))
            if end > 1:  # R's first row is for the intercept, and the rest is centred
                rows = np.where(np.reshape(is_sound, (-1, 1, 1)), design[:, 1:end, 1:end], np.eye(end - 1))
                w = lasso_path(rows.repeat(m, axis=0), np.concatenate(targets[:, 1:end].mT), lams[lams > 0])
                theta[..., 1:end] = w.reshape(stack, m, -1, end - 1)
            first = design[:, None, None, 0]
            theta[..., 0] = (targets[:, 0, :, None] - np.vecdot(theta, first)) / first[..., 0]
            theta[~is_sound] = np.nan
            series[:, row, lams > 0] = np.moveaxis(theta @ table[:, None].mT, 1, -1)
            is_zero[row, lams > 0] = theta[0, 0] == 0
        return series, is_zero

    @ignore_float_errors
    def _ridge(self, degrees: Sequence[int], lam: float, targets: Array) -> Array:
        """Series of shape (stack, degrees, size, m), for m columns of Qᵀy to each design."""
        frame, sizes = self.frame(lam or None), self.basis.sizes(degrees)
        is_own = np.arange(self.basis.size) < sizes[:, None]
        inverses = np.where(is_own[:, None], frame.to_series[:, None], 0.0)
        inverses[~frame.is_trusted[:, sizes - 1]] = np.nan
        return inverses @ (targets if frame.rotation is None else frame.rotation @ targets)[:, None]

    @ignore_float_errors
    def frame(self, lam: float | None) -> Frame:
        """None is no penalty, and spares the weights."""
        size, (to_series, amplification) = self.basis.size, self._unpenalised
        rotation, to_theta = None, np.zeros_like(to_series)
        if lam is not None:
            # Ridge is least squares with a row √λ·wⱼ = 0 added for each weight.
            table, cancellation = self._features
            penalty = np.broadcast_to(lam**0.5 * np.eye(size)[1:], (len(table), size - 1, size))
            q, triangles = np.linalg.qr(np.concatenate([self.triangles @ table, penalty], axis=1))
            # Among several predictors, too few distinct values would cap a degree.
            if_capped = amplification if len(self.basis.centre) > 1 else 0.0
            to_theta, amplification = _inverse(triangles, np.linalg.norm(triangles, axis=1))
            rotation, to_series = q[:, :size].mT, table @ to_theta
            amplification = np.maximum(amplification * cancellation, if_capped)
        is_trusted = np.maximum.accumulate(amplification, axis=1) <= _MAX_AMPLIFICATION
        return Frame(to_series, to_theta[:, 1:], rotation, is_trusted)

    @ignore_float_errors
    def weights(self, series: Array, is_zero: NDArray[np.bool_]) -> Array:
        """Each row's w, in the first design's scaling, with shape (rows, predictors, degree)."""
        table, k = self._features[0][0], len(self.basis.centre)
        theta = np.zeros((len(series), 1 + k * self.basis.degree))
        solved = np.linalg.solve(table, series.T).T if np.diag(table).all() else np.nan
        theta[:, self.basis.kept] = np.where(is_zero, 0.0, solved)
        return theta[:, 1:].reshape(len(series), self.basis.degree, k).mT

    @cached_property
    def _unpenalised(self) -> tuple[Array, Array]:
        return _inverse(self.triangles, self.triangles[:, :1, 0])

    @cached_property
    def _features(self) -> tuple[Array, Array]:
        """The model's features as series, and how many times their size cancels in making them.

        They are not centred, which would change only the intercept.
        """
        basis, triangles = self.basis, self.triangles
        root_n = triangles[:, :1, 0]
        lines = (len(triangles), len(basis.centre))
        if self.scaling == "raw" or basis.degree == 0:
            table = basis.powers(
                np.broadcast_to(basis.centre, lines), np.broadcast_to(basis.half_width, lines)
            )
        else:
            # R's first row is √n times each column's mean, and the rest is √n times its spread.
            linear = triangles[:, :, 1 : 1 + lines[1]] / root_n[..., None]
            sd = np.linalg.norm(linear[:, 1:], axis=1)
            table = basis.powers(-linear[:, 0] / sd, 1 / sd)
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
