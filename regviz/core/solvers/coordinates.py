"""From an objective to a well-conditioned problem with the same J, and back again."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from regviz.core.bases.basis import Columns, Convert, Matrix
from regviz.core.features import Features
from regviz.core.objective import Objective
from regviz.core.solvers.orthogonal import orthogonal_directions
from regviz.core.solvers.problem import NotVerifiedError, Problem
from regviz.support.arrays import (
    EPSILON,
    Array,
    blocks,
    ignore_float_errors,
    inner_products,
    length,
    qr_triangle,
    rough_median,
)

_LARGEST_GRAM_CONDITION = 1e6
_FINEST_RESOLUTION = 1e-12
# A stiffer coordinate is zero to every digit of the fit, and its penalty could overflow.
_STIFFEST = 1e75


@dataclass(frozen=True, eq=False)
class Curve:
    """ŷ = level + constant + each predictor's Σ weightⱼ Nⱼ(x). The level is a typical y."""

    features: Features
    columns: tuple[Columns, ...]
    level: float
    weights: Array  # the constant, then those of each predictor's columns

    @cached_property
    def parts(self) -> list[tuple[Columns, Array]]:
        spans = _spans(self.features)
        return [(each, self.weights[span]) for each, span in zip(self.columns, spans, strict=True)]

    @property
    def anchors(self) -> list[int]:
        return [row for each in self.columns for row in each.anchors]

    @ignore_float_errors
    def __call__(self, x: Array) -> Array:
        total = np.full(len(x), self.weights[0])
        for rows in blocks(len(x)):
            for (columns, weights), values in zip(self.parts, x[rows].T, strict=True):
                total[rows] += columns.evaluate(weights, values)
        total += self.level
        return total

    def coefficients(self) -> Array:
        return self._joined([columns.coefficients(weights) for columns, weights in self.parts])

    def theta(self) -> Array:
        return self._joined([columns.theta(weights) for columns, weights in self.parts])

    def _joined(self, parts: list[Array]) -> Array:
        whole = self.features.joined(self.weights[0], parts)
        whole[0] += self.level
        return whole


@dataclass(frozen=True, eq=False)
class Coordinates:
    """What a solver's v means. Without the two matrices, v is simply the weights of the curve."""

    features: Features
    columns: tuple[Columns, ...]
    level: float
    to_curve: Array | None = None
    to_theta: Array | None = None

    def curve(self, v: Array) -> Curve:
        return Curve(
            self.features, self.columns, self.level, v if self.to_curve is None else self.to_curve @ v
        )

    def theta(self, v: Array) -> Array:
        if self.to_theta is None:
            return self.curve(v).theta()
        theta = np.zeros(self.features.size)
        theta[self.features.used] = self.to_theta @ v
        theta[0] += self.level
        return theta


def pose(objective: Objective) -> tuple[Problem, Coordinates]:
    """Directions that no point can see are left out, at the values that make Σw² smallest."""
    points, features, lam = objective.points, objective.features, objective.penalty.curvature / 2
    rows = np.empty((len(features.used), len(points)))
    rows[0] = 1
    triples = zip(features.bases, points.x.T, _spans(features), strict=True)
    columns = tuple(basis.columns(x, rows[span]) for basis, x, span in triples)
    level = rough_median(points.y)
    y, gram = points.y - level, inner_products(rows, rows)
    if lam == 0 and _is_well_conditioned(gram):
        return Problem(rows, y, np.zeros(len(gram)), gram), Coordinates(features, columns, level)

    to_curve, to_theta = _separate_penalty(features, columns)
    rows = _mixed(rows, to_curve)
    gram = to_curve.T @ gram @ to_curve
    if not _is_well_conditioned(gram):
        # With a penalty there is one right answer, however faint the difference between predictors.
        resolution = _FINEST_RESOLUTION if lam else _resolution(points.x, columns)
        mixing = _separate_predictors(rows, _weight_lengths(to_theta), resolution)
        rows = _mixed(rows, mixing)
        gram, to_curve, to_theta = inner_products(rows, rows), to_curve @ mixing, to_theta @ mixing
    stiffness = math.sqrt(lam) * _weight_lengths(to_theta)
    to_theta /= np.maximum(stiffness / _STIFFEST, 1) ** 2
    problem = Problem(rows, y, np.minimum(stiffness, _STIFFEST) ** 2, gram)
    return problem, Coordinates(features, columns, level, to_curve, to_theta)


def expand(objective: Objective) -> tuple[Array, Coordinates, Callable[[Convert], Matrix]]:
    """The curve's own columns as rows, ones first, in which v is its weights; and the features in them.

    Column j of the table holds the v of the jth used feature, to every digit of the numbers asked for.
    """
    points, features = objective.points, objective.features
    rows = np.ones((len(features.used), len(points)))
    triples = zip(features.bases, points.x.T, _spans(features), strict=True)
    columns = tuple(basis.columns(x, rows[span]) for basis, x, span in triples)

    def table(convert: Convert) -> Matrix:
        whole = convert(np.eye(len(rows)))
        for each, span in zip(columns, _spans(features), strict=True):
            whole[np.r_[0, span], span] = each.features(convert)
        return whole

    return rows, Coordinates(features, columns, rough_median(points.y)), table


def _spans(features: Features) -> list[slice]:
    """Of each predictor's columns. Unlike θ, they keep no places for capped features."""
    return [
        slice(*ends) for ends in pairwise(accumulate((basis.size for basis in features.bases), initial=1))
    ]


def _is_well_conditioned(gram: Array) -> bool:
    lengths = np.sqrt(gram.diagonal())
    if not lengths.all():
        return False
    values = np.linalg.eigvalsh(gram / lengths / lengths[:, None])
    return bool(values[0] > values[-1] / _LARGEST_GRAM_CONDITION)


def _mixed(columns: Array, mixing: Array) -> Array:
    """mixing.T @ columns, written over the columns to save memory."""
    for rows in blocks(columns.shape[1], 4096):
        columns[: mixing.shape[1], rows] = mixing.T @ columns[:, rows]
    return columns[: mixing.shape[1]]


def _weight_lengths(to_theta: Array) -> Array:
    """√Σw² for a unit of each coordinate."""
    lengths = np.array([length(column) for column in to_theta[1:].T])
    if not np.isfinite(lengths).all():
        raise OverflowError
    return lengths


def _separate_penalty(features: Features, columns: tuple[Columns, ...]) -> tuple[Array, Array]:
    """The maps to the curve and to θ from coordinates whose w are orthogonal, a predictor at a time."""
    to_curve, to_theta = np.zeros((2, len(features.used), 1 + sum(each.rank for each in columns)))
    to_curve[0, 0] = to_theta[0, 0] = 1
    start = 1
    for each, span in zip(columns, _spans(features), strict=True):
        if each.rank:
            weights, curve = orthogonal_directions(each.features, slice(1, 1 + each.rank))
            own = slice(start, start + each.rank)
            to_curve[span, own], to_theta[span, own], to_theta[0, own] = curve[1:], weights, -curve[0]
            start += each.rank
    if not np.isfinite(to_curve).all():
        raise OverflowError
    return to_curve, to_theta


def _resolution(x: Array, columns: tuple[Columns, ...]) -> float:
    """The share of a column that rounding in x could explain: less is no evidence of a difference."""
    ends = ((x[list(each.anchors), j], each.rank) for j, each in enumerate(columns))
    coarseness = max((abs(at).max() / np.ptp(at) * rank for at, rank in ends if np.ptp(at)), default=0.0)
    return float(min(max(16 * EPSILON * coarseness, _FINEST_RESOLUTION), 1e-7))


def _separate_predictors(columns: Array, lengths: Array, resolution: float) -> Array:
    """Mix nearly or wholly collinear columns into fewer sound ones, keeping their w orthogonal."""
    triangle = np.empty((0, len(columns)))
    for rows in blocks(columns.shape[1], 4096):
        triangle = qr_triangle(np.vstack([triangle, columns[:, rows].T]))
    triangle /= triangle[0, 0]
    if not lengths[1:].all():
        raise NotVerifiedError
    floors = resolution * np.linalg.norm(triangle[:, 1:], axis=0)
    independent = _independent_rows(triangle[1:, 1:], lengths[1:], floors)
    directions, _ = orthogonal_directions(
        lambda convert: convert(independent) / convert(lengths[1:]), slice(None)
    )
    mixing = np.zeros((len(columns), 1 + len(independent)))
    mixing[0, 0] = 1
    mixing[1:, 1:] = directions / lengths[1:, None]
    mixing[0, 1:] = -triangle[0, 1:] @ mixing[1:, 1:]
    return mixing


def _independent_rows(matrix: Array, costs: Array, floors: Array) -> Array:
    """The R of a pivoted QR that takes the cheapest columns first, and makes what is under a floor zero."""
    rows: list[Array] = []
    rest = matrix.copy()
    while len(rows) < len(matrix):
        sizes = np.linalg.norm(rest, axis=0)
        is_live = sizes > floors
        if not is_live.any():
            break
        rest *= is_live
        pivot = np.where(is_live, sizes / costs, -1).argmax()
        direction = rest[:, pivot] / sizes[pivot]
        rows.append(direction @ rest)
        rest -= np.outer(direction, rows[-1])
    return np.array(rows).reshape(len(rows), matrix.shape[1])
