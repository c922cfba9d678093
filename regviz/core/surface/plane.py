"""Which plane of θ to draw the loss surface on, and how much of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from regviz.core.features import Features
from regviz.core.fit import Fit
from regviz.core.objective import Objective
from regviz.support.arrays import Array, ignore_float_errors, length, spaced_sample
from regviz.support.errors import InputError

_MARGIN = 1.25
USUAL_ASPECT = 4 / 3


@dataclass(frozen=True, eq=False)
class Plane:
    """θ = origin + u · across + v · up. The directions are orthonormal; with one parameter, up is zero."""

    origin: Array
    across: Array
    up: Array
    x_label: str
    y_label: str
    is_slice: bool
    x_range: tuple[float, float] = (-1.0, 1.0)
    y_range: tuple[float, float] = (-1.0, 1.0)
    pair: tuple[int, int] | None = None  # the places in θ of its axes, if they are two of the coefficients
    drift: tuple[float, float] = (0.0, 0.0)  # how b follows u and v, when it is on neither axis

    @property
    def directions(self) -> Array:
        """The change in θ for a unit of u, and for a unit of v."""
        directions = np.array([self.across, self.up])
        directions[:, 0] += self.drift
        return directions

    @ignore_float_errors
    def theta(self, u: float, v: float) -> Array:
        across, up = self.directions
        theta: Array = self.origin + u * across + v * up
        return theta

    def place(self, theta: Array) -> tuple[float, float]:
        u, v = self.locate(theta)
        return float(u), float(v)

    @ignore_float_errors
    def through(self, theta: Array) -> "Plane":
        """The parallel plane that holds θ, with every place named as before."""
        return replace(self, origin=self.origin + (theta - self.theta(*self.place(theta))))

    @ignore_float_errors
    def locate(self, thetas: Array) -> tuple[Array, Array]:
        """The (u, v) of the nearest point of the plane to each θ."""
        offsets = thetas - self.origin
        return offsets @ self.across, offsets @ self.up


@ignore_float_errors
def choose_plane(
    objective: Objective,
    fit: Fit,
    paths: Sequence[Array],
    axes: tuple[int, int] | None,
    aspect: float = USUAL_ASPECT,
) -> Plane:
    """Centred on the optimum, and wide enough for every minimum and for where each path starts."""
    size = objective.features.size
    paths = [path for path in paths if len(path) and np.isfinite(path[0]).all()]
    if size <= 2:
        plane = coefficient_plane(fit, 0, size - 1)
    elif axes is not None:
        if axes[0] == axes[1] or not all(0 <= axis < size for axis in axes):
            raise InputError(f"The surface needs two different coefficients of the model's {size}.")
        plane = coefficient_plane(fit, *axes)
    else:
        plane = _path_plane(fit, paths)

    centre = np.array(plane.locate(fit.theta))

    def offsets(thetas: Sequence[Array]) -> Array:
        places: Array = np.column_stack(plane.locate(np.reshape(thetas, (-1, size)))) - centre
        return np.abs(places)

    def framed(halves: Array) -> Array:
        if objective.model.scaling == "standard" and size > 1:
            width = max(halves[0], halves[1] * aspect)
            return np.array([width, width / aspect])
        return halves

    spans = _natural_spans(objective, fit, plane)
    halves = np.fmax(offsets([np.zeros(size), *fit.minima]).max(axis=0), spans)
    if size > 2 and axes is None and objective.model.scaling == "raw":
        # Raw paths swing wide of the straight way. Those that stay at a sane distance are held whole.
        held = [path for path in map(_thinned, paths) if _stays_near(path, fit.theta).all()]
        swings = [offsets(list(path))[:, 1].max() for path in held]
        halves[1] = np.nanmax([halves[1], halves[0] * spans[1] / spans[0] / USUAL_ASPECT, *swings])
    halves = framed(_MARGIN * halves)
    starts = offsets([path[0] for path in paths])
    halves = framed(
        np.where(starts > halves, _MARGIN * starts, halves).max(axis=0, initial=0) if paths else halves
    )
    halves = np.fmin(np.fmax(halves, 1e-9 * np.abs(centre)), 1e300)
    (left, bottom), (right, top) = (centre - halves).tolist(), (centre + halves).tolist()
    return replace(plane, x_range=(left, right), y_range=(bottom, top))


def axis_symbols(features: Features) -> tuple[str, ...]:
    """A prime marks a weight of standardised features, which is not the equation's own coefficient."""
    is_scaled = features.model.scaling == "standard" and features.size > 1
    return tuple(symbol + "′" * is_scaled for symbol in features.symbols)


def coefficient_plane(fit: Fit, first: int, second: int) -> Plane:
    size = len(fit.theta)
    origin, units = fit.theta.copy(), np.eye(size)
    origin[[first, second]] = 0
    if size == 1:
        return Plane(origin, units[0], np.zeros(1), "intercept b", "J", is_slice=False)
    symbols, names = axis_symbols(fit.features), fit.features.names(fit.points.names)

    def label(j: int) -> str:
        if j == 0:
            return f"intercept {symbols[0]}"
        return (f"slope {symbols[j]}" if size == 2 else f"{symbols[j]} for {names[j]}") + _scaling_note(fit)

    return Plane(
        origin, units[first], units[second], label(first), label(second), size > 2, pair=(first, second)
    )


def _path_plane(fit: Fit, paths: Sequence[Array]) -> Plane:
    """Across runs from the first start to the optimum. Up is the way that the paths stray most from that."""
    size = len(fit.theta)
    journey = fit.theta - paths[0][0] if paths else fit.theta
    across = journey / length(journey) if 0 < length(journey) < math.inf else np.eye(size)[0]
    # A faint preference for the first axes decides when the paths are straight, or absent.
    strays = [1e-9 * np.diag(0.9 ** np.arange(size))]
    for path in map(_thinned, paths):
        near = path[_stays_near(path, fit.theta)]
        strays.append((near - fit.theta) / (length(path[0] - fit.theta) or 1.0))
    sideways = np.vstack(strays)
    sideways -= np.outer(sideways @ across, across)
    up = np.linalg.svd(sideways, full_matrices=False)[2][0]
    up -= (up @ across) * across
    up *= math.copysign(1 / length(up), up[np.abs(up).argmax()])
    return Plane(
        fit.theta, across, up, f"start to optimum{_scaling_note(fit)}", "across the path", is_slice=True
    )


def _scaling_note(fit: Fit) -> str:
    return " (standardised)" * (fit.model.scaling == "standard")


def _thinned(path: Array) -> Array:
    """Most of the way is covered in the first few steps."""
    thinned: Array = path[np.geomspace(1, len(path), min(len(path), 200)).round().astype(int) - 1]
    return thinned


def _stays_near(path: Array, optimum: Array) -> NDArray[np.bool_]:
    distances: Array = np.linalg.norm((path - optimum) / (length(path[0] - optimum) or 1.0), axis=1)
    return distances <= 2


def _natural_spans(objective: Objective, fit: Fit, plane: Plane) -> Array:
    """How far along each direction it takes to move the curve by about the spread of y."""
    x, y = objective.points.x, objective.points.y
    spread = math.sqrt((fit.metrics.sst or 0.0) / len(y)) or abs(float(y[0])) or 1.0
    sample = objective.features.design(spaced_sample(x, 2000))
    spans = []
    for direction in (plane.across, plane.up):
        moves = sample @ direction
        if not direction[0] and objective.model.scaling == "raw":
            moves = moves - moves.mean() if np.ptp(moves) else moves  # the intercept can take up the rest
        span = spread / (length(moves) / math.sqrt(len(moves)) or 1.0)
        spans.append(span if 0 < span < math.inf else spread)
    return np.array(spans)
