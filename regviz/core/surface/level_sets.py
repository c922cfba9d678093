"""A penalty as a shape in the plane of two weights: ridge's circle, and lasso's diamond."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from regviz.core.fit import Fit
from regviz.core.surface.plane import Plane, coefficient_plane
from regviz.support.arrays import Array, ignore_float_errors, spaced_sample

_MARGIN = 0.12
_FURTHEST = 1.5  # radii of the largest level set
_SAMPLED = 20_000
# Rounding makes the four directions along the axes exact, and so the diamond's corners.
_TURNS = np.linspace(0, 2 * np.pi, 97)
_COMPASS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]).round(12)


@ignore_float_errors
def level_set(fit: Fit, plane: Plane) -> Array:
    """A closed line of (u, v), on which the penalty is what it is at the fit. The axes are coefficients."""
    place, penalty = np.array(plane.place(fit.theta)), replace(fit.model.penalty_term, lam=1.0)
    if plane.pair and 0 in plane.pair:  # b is free, which leaves a strip
        free = plane.pair.index(0)
        corners: Array = np.array([[1.0, 1], [-1, 1], [-1, -1], [1, -1], [1, 1]]) * place[1 - free]
        low, high = (plane.x_range, plane.y_range)[free]
        corners[:, free] = np.array([2.0, -1, -1, 2, 2]) * (high - low) + low
        return corners
    # A penalty is a power of the distance from zero, whichever way one goes.
    power = np.log2(penalty.value(np.array([2.0])) / penalty.value(np.array([1.0])))
    size = np.abs(place).max() or 1.0
    radii = size * (penalty.value(place / size) / penalty.value(_COMPASS)) ** (1 / power)
    outline: Array = radii[:, None] * _COMPASS
    return outline


@ignore_float_errors
def telling_pair(fits: Sequence[Fit]) -> tuple[int, int]:
    """The largest weight, and one that a lasso has set to 0 or is about to. For ridge, the two largest."""
    fit = next((each for each in fits if each.model.penalty_term.absolute), fits[0])
    weights = fit.features.used[1:]
    if len(weights) < 2:
        return 0, int(weights[0]) if len(weights) else 1
    design, residuals = _sample(fit)
    # Of the zeros, the one that the loss pulls hardest has contours furthest from its axis.
    pulls = abs(fit.model.rho.derivative(residuals) @ design[:, weights])
    ranked = weights[np.lexsort((-pulls, -abs(fit.theta[weights])))].tolist()
    other = ranked[1]
    if fit.model.penalty_term.absolute:
        other = next((j for j in ranked[1:] if fit.theta[j] == 0), ranked[-1])
    return min(ranked[0], other), max(ranked[0], other)


@ignore_float_errors
def with_drift(plane: Plane, fit: Fit) -> Plane:
    """Off the axes, b keeps the mean prediction as it is. Else raw weights would lift the whole curve."""
    if plane.pair is None or 0 in plane.pair or fit.model.scaling == "standard":
        return plane
    across, up = (-_sample(fit)[0][:, list(plane.pair)].mean(axis=0)).tolist()
    return replace(plane, drift=(across, up)).through(fit.theta)


@ignore_float_errors
def penalty_plane(fit: Fit, penalised: Sequence[Fit], pair: tuple[int, int], centre: Array | None) -> Plane:
    """Through the fit, and wide enough for each level set and for the centre of the loss's contours."""
    plane = with_drift(coefficient_plane(fit, *pair), fit)
    outlines = np.vstack([level_set(each, plane) for each in penalised])
    if centre is None:
        design, residuals = _sample(fit)
        move = np.linalg.lstsq(design @ plane.directions.T, residuals)[0]
        # Far along a narrow valley, it would leave the shapes too small to see.
        move *= np.fmin(1.0, _FURTHEST * (abs(outlines).max() or np.inf) / np.hypot(*move))
        centre = fit.theta + move @ plane.directions
    middle = np.array(plane.place(centre))
    reach = max(np.hypot(*(middle - plane.place(each.theta))) for each in penalised) / 2
    places = np.vstack([middle - reach, middle + reach, outlines])
    low, high = np.nanmin(places, axis=0), np.nanmax(places, axis=0)
    margin = _MARGIN * (high - low).max() or 1.0
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    return replace(plane, x_range=(left, right), y_range=(bottom, top))


def _sample(fit: Fit) -> tuple[Array, Array]:
    """Rows of the design, and their residuals."""
    return fit.features.design(spaced_sample(fit.points.x, _SAMPLED)), spaced_sample(fit.residuals, _SAMPLED)
