"""The loss surface: J on a grid, with contour levels."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regviz.core.data import Points
from regviz.core.fit import Fit, with_delta
from regviz.core.model import Model
from regviz.core.numerics.binning import Residuals, loss_grid
from regviz.core.objective import Objective
from regviz.core.surface.plane import Plane
from regviz.support.arrays import Array, blocks, ignore_float_errors, rough_median
from regviz.support.errors import InputError

MAX_SIDE, MAX_CELLS = 10_000, 4_000_000  # of a surface asked for in Python
_LEVELS = 8


@dataclass(frozen=True, eq=False)
class Surface:
    plane: Plane
    u: Array
    v: Array
    values: Array  # of shape (len v, len u)
    levels: Array
    minimum: float  # J at the exact fit, or without the penalty the least on the grid


@ignore_float_errors
def line_surface(points: Points, model: Model, intercepts: Array, slopes: Array) -> Array:
    """J of the line b + wx in the user's units, of shape (slopes, intercepts)."""
    if len(intercepts) * len(slopes) > MAX_CELLS or max(len(intercepts), len(slopes)) > MAX_SIDE:
        raise InputError(f"A surface can have {MAX_SIDE:,} values along a side, and {MAX_CELLS:,} in all.")
    objective = Objective(points, with_delta(points, model))
    x, b, w = points.x[:, 0], rough_median(intercepts), rough_median(slopes)
    residuals = Residuals(points.y - b - w * x, np.ones(len(x)), x)
    totals = loss_grid(objective.loss, residuals, intercepts - b, slopes - w)
    # The penalty never sees b, so one θ serves for each row.
    return objective.total(totals, slopes[:, None, None] * objective.features.theta(np.array([0.0, 1.0])))


@ignore_float_errors
def surface(
    objective: Objective, fit: Fit, plane: Plane, size: int = 128, *, penalised: bool = True
) -> Surface:
    u = np.linspace(*plane.x_range, size)
    v = np.linspace(*plane.y_range, size) if plane.up.any() else np.zeros(1)
    # Measured from the exact fit, whose residuals are known better than θ could give them.
    u0, v0 = plane.place(fit.theta)
    directions = np.array([plane.theta(u0, v0) - fit.theta, *plane.directions])
    x, y = objective.points.x, objective.points.y
    moves = np.empty((3, len(y)))
    for rows in blocks(len(y)):
        moves[:, rows] = directions @ objective.features.design(x[rows]).T
    residuals = Residuals(y - fit.predict(x) - moves[0], moves[1], moves[2])
    totals = loss_grid(objective.loss, residuals, u - u0, v - v0, is_picture=True)
    values = objective.factor * totals
    if not penalised:
        least = float(np.fmin.reduce(values, axis=None))
        return Surface(plane, u, v, values, _levels(values, least), least)
    values += penalty_values(objective, plane, u, v)
    if objective.loss.convex:
        values = np.maximum(values, fit.objective)  # binning errs a little low
    return Surface(plane, u, v, values, _levels(values, fit.objective), fit.objective)


@ignore_float_errors
def penalty_values(objective: Objective, plane: Plane, u: Array, v: Array) -> Array:
    """The penalty's part of J on the grid."""
    if not objective.penalty.lam:
        return np.zeros((len(v), len(u)))
    return objective.total(0.0, plane.origin + u[:, None] * plane.across + v[:, None, None] * plane.up)


def _levels(values: Array, minimum: float) -> Array:
    """Levels that enclose areas growing as 1, 4, 9…: evenly spaced rings, whatever the shape of the bowl."""
    ranked = np.sort(values[np.isfinite(values)])
    if len(ranked) == 0:
        return np.array([minimum])
    floor, top = min(minimum, float(ranked[0])), float(ranked[-1])
    slopes = ranked[ranked < top - 1e-3 * (top - floor)]  # a plateau has no contours
    if len(slopes) == 0:
        return np.array([top])
    shares = (np.arange(1, _LEVELS + 1) / (_LEVELS + 0.5)) ** 2
    exact = [floor, *slopes[(shares * len(slopes)).astype(int)].tolist()]
    rounded = {_round_within(level, level - below) for below, level in pairwise(exact) if level > below}
    return np.array(sorted(level for level in rounded if floor < level < top) or [floor + (top - floor) / 2])


def _round_within(value: float, gap: float) -> float:
    """The nearest multiple of the largest round step that is under 0.7 of the gap."""
    power = math.log10(gap) + math.log10(0.7)
    exponent = math.floor(power)
    multiple = next(each for each in (5, 2, 1) if each <= 10 ** (power - exponent))
    return float(f"{multiple * round(value / (multiple * 10.0 ** max(exponent, -300)))}e{exponent}")
