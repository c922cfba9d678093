"""From points and a model to a well-conditioned problem with the same J, and back again."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from regviz.core.curve import Basis, Curve
from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.solvers.problem import NotVerifiedError, Problem
from regviz.core.solvers.ridge import features_in_basis, orthogonal_directions
from regviz.support.arrays import EPSILON, Array, blocks, inner_products, length, qr_triangle, rough_median

_LARGEST_GRAM_CONDITION = 1e6
_FINEST_RESOLUTION = 1e-12
# A stiffer coordinate is zero to every digit of the fit, and its penalty could overflow.
_STIFFEST = 1e75


@dataclass(frozen=True, eq=False)
class Coordinates:
    """What a solver's v means. Without the two matrices, v is simply the weights of the bases."""

    features: Features
    bases: tuple[Basis, ...]
    level: float
    to_curve: Array | None = None
    to_theta: Array | None = None

    def curve(self, v: Array) -> Curve:
        weights = v if self.to_curve is None else self.to_curve @ v
        shape = len(self.bases), self.features.degree
        return Curve(self.level, float(weights[0]), self.bases, weights[1:].reshape(shape))

    def theta(self, v: Array) -> Array:
        if self.to_theta is not None:
            theta = self.to_theta @ v
        else:
            theta = v.copy()
            for predictor, powers in enumerate(self.features.predictors):
                span = self.features.span(predictor)
                constant, *rest = self.bases[predictor].expand(
                    v[span], powers.origin, powers.scale, powers.shift
                )
                theta[span] = powers.sds * rest
                theta[0] += constant + powers.means @ rest
        theta[0] += self.level
        return theta


def pose(points: Points, features: Features, lam: float) -> tuple[Problem, Coordinates]:
    """Directions that no point can see are left out, at the values that make Σw² smallest."""
    columns = np.empty((features.size, len(points)))
    columns[0] = 1
    bases = tuple(Basis.fill(x, columns[features.span(j)]) for j, x in enumerate(points.x.T))
    level = rough_median(points.y)
    y, gram = points.y - level, inner_products(columns, columns)
    if lam == 0 and _is_well_conditioned(gram):
        return Problem(columns, y, np.zeros(len(gram)), gram), Coordinates(features, bases, level)

    to_curve, to_theta = _separate_penalty(features, bases)
    columns = _mixed(columns, to_curve)
    gram = to_curve.T @ gram @ to_curve
    if not _is_well_conditioned(gram):
        # With a penalty there is one right answer, however faint the difference between predictors.
        resolution = _FINEST_RESOLUTION if lam else _resolution(bases)
        mixing = _separate_predictors(columns, _weight_lengths(to_theta), resolution)
        columns = _mixed(columns, mixing)
        gram, to_curve, to_theta = inner_products(columns, columns), to_curve @ mixing, to_theta @ mixing
    stiffness = math.sqrt(lam) * _weight_lengths(to_theta)
    to_theta /= np.maximum(stiffness / _STIFFEST, 1) ** 2
    problem = Problem(columns, y, np.minimum(stiffness, _STIFFEST) ** 2, gram)
    return problem, Coordinates(features, bases, level, to_curve, to_theta)


def _is_well_conditioned(gram: Array) -> bool:
    if not all(gram.diagonal().tolist()):
        return False
    if len(gram) == 2:
        correlation = abs(gram[0, 1]) / math.sqrt(gram[0, 0] * gram[1, 1])
        smallest, largest = 1 - correlation, 1 + correlation
    else:
        lengths = np.sqrt(gram.diagonal())
        smallest, largest = np.linalg.eigvalsh(gram / lengths / lengths[:, None])[[0, -1]]
    return bool(smallest > largest / _LARGEST_GRAM_CONDITION)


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


def _separate_penalty(features: Features, bases: tuple[Basis, ...]) -> tuple[Array, Array]:
    """The maps to the curve and to θ from coordinates whose w are orthogonal, a predictor at a time."""
    to_curve, to_theta = np.zeros((2, features.size, 1 + sum(basis.rank for basis in bases)))
    to_curve[0, 0] = to_theta[0, 0] = 1
    start = 1
    for predictor, (powers, basis) in enumerate(zip(features.predictors, bases, strict=True)):
        if basis.rank:
            build = partial(features_in_basis, powers, basis)
            weights, curve = orthogonal_directions(build, slice(1, 1 + basis.rank))
            span, own = features.span(predictor), slice(start, start + basis.rank)
            to_curve[span, own], to_theta[span, own], to_theta[0, own] = curve[1:], weights, -curve[0]
            start += basis.rank
    if not np.isfinite(to_curve).all():
        raise OverflowError
    return to_curve, to_theta


def _resolution(bases: tuple[Basis, ...]) -> float:
    """The share of a column that rounding in x could explain: less is no evidence of a difference."""
    coarseness = max(max(-b.low, b.high) / (b.high - b.low) * b.rank for b in bases if b.rank)
    return min(max(16 * EPSILON * coarseness, _FINEST_RESOLUTION), 1e-7)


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
