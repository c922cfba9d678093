"""The loss surface: J on a grid, with contour levels."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.fit import Fit
from regviz.core.losses import Squared
from regviz.core.model import Model
from regviz.core.numerics.binning import Residuals, loss_grid
from regviz.core.objective import Objective
from regviz.core.surface.plane import Plane
from regviz.support.arrays import Array, blocks, ignore_float_errors, rough_median
from regviz.support.errors import InputError

_LEVELS = 10


@dataclass(frozen=True, eq=False)
class Surface:
    plane: Plane
    u: Array
    v: Array
    values: Array  # of shape (len v, len u)
    levels: Array
    minimum: float  # J at the exact fit


@ignore_float_errors
def line_surface(points: Points, model: Model, intercepts: Array, slopes: Array) -> Array:
    """J of the line b + wx in the user's units, of shape (slopes, intercepts)."""
    if points.x.shape[1] != 1:
        raise InputError(f"The surface of a line needs one predictor, not {points.x.shape[1]}.")
    if len(points) == 0:
        raise InputError("There are no points to score.")
    if len(intercepts) == 0 or len(slopes) == 0:
        return np.empty((len(slopes), len(intercepts)))
    x, b, w = points.x[:, 0], rough_median(intercepts), rough_median(slopes)
    residuals = Residuals(points.y - b - w * x, np.ones(len(x)), x)
    totals = loss_grid(model.rho, residuals, intercepts - b, slopes - w)
    if model.lam:
        weights = slopes * Features.of(points.x, 1, model.scaling).predictors[0].scale
        totals = totals + model.lam * weights[:, None] ** 2
    return model.factor(len(x)) * totals


@ignore_float_errors
def surface(objective: Objective, fit: Fit, plane: Plane, size: int = 128) -> Surface:
    u = np.linspace(*plane.x_range, size)
    v = np.linspace(*plane.y_range, size) if plane.up.any() else np.zeros(1)
    # Measured from the exact fit, whose residuals are known better than θ could give them.
    u0, v0 = (float(place) for place in plane.locate(fit.theta))
    directions = np.array([plane.theta(u0, v0) - fit.theta, plane.across, plane.up])
    x, y = objective.points.x, objective.points.y
    moves = np.empty((3, len(y)))
    for rows in blocks(len(y)):
        moves[:, rows] = directions @ objective.features.design(x[rows]).T
    residuals = Residuals(y - fit.predict(x) - moves[0], moves[1], moves[2])
    totals = loss_grid(objective.loss, residuals, u - u0, v - v0, is_picture=True)
    values = objective.factor * totals + _penalties(objective, plane, u, v)
    if objective.loss.convex:
        values = np.maximum(values, fit.objective)  # binning errs a little low
    return Surface(plane, u, v, values, _levels(values, fit.objective), fit.objective)


@ignore_float_errors
def penalty_values(objective: Objective, surface: Surface) -> Array:
    """c · λ Σw² on the surface's grid."""
    return _penalties(objective, surface.plane, surface.u, surface.v)


def _penalties(objective: Objective, plane: Plane, u: Array, v: Array) -> Array:
    if objective.model.lam == 0 or len(plane.origin) == 1:
        return np.zeros((len(v), len(u)))
    # Σw² is the sum of squares of the "residuals" w.
    weights = Residuals(plane.origin[1:], -plane.across[1:], -plane.up[1:])
    return objective.factor * objective.model.lam * loss_grid(Squared(), weights, u, v)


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
    """The roundest number within a quarter of the gap."""
    exponent = math.floor(math.log10(gap) - math.log10(2))
    multiple = 5 if gap >= 10.0 ** (exponent + 1) else 1
    return float(f"{multiple * round(value / (multiple * 10.0 ** max(exponent, -300)))}e{exponent}")
