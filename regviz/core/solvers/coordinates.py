"""From an objective to a well-conditioned problem with the same J, and back again."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from regviz.core.bases.basis import Columns
from regviz.core.objective import Objective
from regviz.core.solvers.curve import Curve, Space
from regviz.core.solvers.orthogonal import orthogonal_directions
from regviz.core.solvers.problem import NotVerifiedError, Problem
from regviz.support.arrays import (
    EPSILON,
    Array,
    gram_matrix,
    length,
    mixed,
    qr_triangle,
    rough_median,
)

_LARGEST_GRAM_CONDITION = 1e6
_FINEST_RESOLUTION = 1e-12
# A stiffer coordinate is zero to every digit of the fit, and its penalty could overflow.
_STIFFEST = 1e75


@dataclass(frozen=True, eq=False)
class Coordinates:
    """What a solver's v means. Without the two matrices, v is simply the weights of the curve."""

    space: Space
    level: float
    to_curve: Array | None = None
    to_theta: Array | None = None

    def curve(self, v: Array) -> Curve:
        return Curve(self.space, self.level, v if self.to_curve is None else self.to_curve @ v)

    def theta(self, v: Array) -> Array:
        if self.to_theta is None:
            return self.curve(v).theta()
        theta = self.space.spread(self.to_theta @ v)
        theta[0] += self.level
        return theta


def pose(objective: Objective) -> tuple[Problem, Coordinates]:
    """Directions that no point can see are left out, at the values that make Σw² smallest."""
    points, lam = objective.points, objective.penalty.curvature / 2
    (space, rows), level = Space.of(points, objective.features), rough_median(points.y)
    y, gram = points.y - level, gram_matrix(rows)
    if lam == 0 and _is_well_conditioned(gram):
        return Problem(rows, y, np.zeros(len(gram)), gram), Coordinates(space, level)

    to_curve, to_theta = _separate_penalty(space)
    rows = mixed(rows, to_curve)
    gram = to_curve.T @ gram @ to_curve
    if not _is_well_conditioned(gram):
        # With a penalty there is one right answer, however faint the difference between predictors.
        resolution = _FINEST_RESOLUTION if lam else _resolution(points.x, space.columns)
        mixing = _separate_predictors(rows, _weight_lengths(to_theta), resolution)
        rows = mixed(rows, mixing)
        gram, to_curve, to_theta = gram_matrix(rows), to_curve @ mixing, to_theta @ mixing
    stiffness = math.sqrt(lam) * _weight_lengths(to_theta)
    to_theta /= np.maximum(stiffness / _STIFFEST, 1) ** 2
    problem = Problem(rows, y, np.minimum(stiffness, _STIFFEST) ** 2, gram)
    return problem, Coordinates(space, level, to_curve, to_theta)


def _is_well_conditioned(gram: Array) -> bool:
    lengths = np.sqrt(gram.diagonal())
    if not lengths.all():
        return False
    values = np.linalg.eigvalsh(gram / lengths / lengths[:, None])
    return bool(values[0] > values[-1] / _LARGEST_GRAM_CONDITION)


def _weight_lengths(to_theta: Array) -> Array:
    """√Σw² for a unit of each coordinate."""
    lengths = np.array([length(column) for column in to_theta[1:].T])
    if not np.isfinite(lengths).all():
        raise OverflowError
    return lengths


def _separate_penalty(space: Space) -> tuple[Array, Array]:
    """The maps to the curve and to θ from coordinates whose w are orthogonal, a group of terms at a time."""
    unseen = sum(each.basis.size - each.rank for each in space.columns)  # only a lone predictor has any
    to_curve, to_theta = np.zeros((2, len(space.features.used), len(space.features.used) - unseen))
    to_curve[0, 0] = to_theta[0, 0] = 1
    start = 1
    for group in space.groups():
        rows = np.concatenate([space.own[term] for term in group])
        if rank := len(rows) - unseen:
            weights, curve = orthogonal_directions(partial(space.features_of, group), slice(1, 1 + rank))
            own = slice(start, start := start + rank)
            to_curve[rows, own], to_theta[rows, own], to_theta[0, own] = curve[1:], weights, -curve[0]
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
    triangle = qr_triangle(lambda rows: columns[:, rows].T, columns.shape[1])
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
