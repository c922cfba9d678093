"""The quantile loss on a moderate number of points: walk down the edges of J to its lowest corner.

J is a bowl with a crease wherever the curve passes through a point. The walk keeps the curve pinned to a few
points and slides downhill until it meets another. When it can slide no further, it lets go of a point that
holds it back. With no penalty this is the simplex method of Barrodale and Roberts.
"""

from dataclasses import dataclass

import numpy as np

from regviz.core.data import Array
from regviz.core.solvers.problem import NotVerifiedError, Problem

# A pull this small, beside the sum of all the pulls' sizes, is rounding.
_BALANCE = 1e-12
# Directions without a penalty get this much curvature, only to choose among them.
_FAINT = 1e-13


@dataclass(frozen=True, eq=False)
class Corner:
    """A minimum: pulls between τ − 1 and τ at the pinned points balance all the rest, and the penalty."""

    v: Array
    residuals: Array
    pinned: list[int]
    edges: Array  # column j raises the curve by 1 at pinned point j, and holds it at the others


def walk(problem: Problem, tau: float, v: Array, residuals: Array, unit: float) -> Corner:
    """From v, whose residuals are given and free of ties. ``unit`` is the size of a typical one."""
    columns, stiffness, metric = problem.columns, 2 * problem.penalty, problem.gram
    is_penalised = bool(stiffness.any())
    size = len(v)
    v, residuals = v.copy(), residuals.copy()
    n = float(metric[0, 0])
    negligible = _BALANCE * np.sqrt(metric.diagonal() / n)
    # The equations for the lowest point with the pinned residuals held at zero.
    system = np.zeros((2 * size, 2 * size))
    system[:size, :size] = metric * (_FAINT / n) + np.diag(stiffness * (unit / (tau * n)))
    pinned: list[int] = []

    for _ in range(200 * size + 1000):
        is_below = residuals < 0
        downhill = columns @ (tau - is_below)
        tolerance = negligible * (tau * n + np.count_nonzero(is_below))
        if is_penalised:
            downhill -= stiffness * v
        held = columns.take(pinned, axis=1)
        direction = None
        if len(pinned) == size:
            edges: Array = np.asarray(np.linalg.inv(held.T))
            strains = downhill @ edges
        else:
            end = size + len(pinned)
            system[:size, size:end], system[size:end, :size] = held, held.T
            inverse = np.linalg.inv(system[:end, :end])
            edges = inverse[:size, size:]
            strains = downhill @ edges
            if is_penalised:
                strains += (downhill - held @ strains) @ edges  # stiff coordinates cost the inverse digits
            unbalanced = downhill - held @ strains
            unbalanced *= np.abs(unbalanced) > tolerance
            if unbalanced.any():
                direction = inverse[:size, :size] @ unbalanced
                descent = float(unbalanced @ direction)
        released = -1
        if direction is None:
            # A pinned point can take a strain from 0 to 1, and still pull with between τ − 1 and τ.
            excess = np.maximum(-strains, strains - 1)
            steepness = (excess - tolerance @ np.abs(edges)) / np.sqrt(np.vecdot(edges.T, edges.T @ metric))
            worst = int(steepness.argmax()) if pinned else -1
            if worst < 0 or steepness[worst] <= 0:
                return Corner(v, residuals, pinned, edges)
            released = pinned.pop(worst)
            direction = edges[:, worst] if strains[worst] > 0 else -edges[:, worst]
            descent = float(excess[worst])

        rises = direction @ columns
        rises[pinned] = 0
        curvature = float((stiffness * direction) @ direction) if is_penalised else 0.0
        step, met = _lowest_along(residuals, rises, released, descent, curvature)
        v += step * direction
        residuals -= step * rises
        if met is not None:
            residuals[met] = 0
            pinned.append(met)
    raise NotVerifiedError


def _lowest_along(
    residuals: Array, rises: Array, released: int, descent: float, curvature: float
) -> tuple[float, int | None]:
    """The best step, and the point that the curve then meets: a weighted median of the crossings.

    J falls at the rate ``descent`` at first. Each point that the curve crosses takes |rise| from that rate.
    """
    nearness = rises / residuals
    if released >= 0:
        nearness[released] = 0
    ahead = (nearness > 0).nonzero()[0]
    ahead = ahead[nearness[ahead].argsort()[::-1]]
    crossed = np.abs(rises[ahead]).cumsum()
    lost = crossed + curvature / nearness[ahead] if curvature else crossed
    # Stopping a hair early keeps rounding from carrying the step across a level floor.
    stop = int(lost.searchsorted(descent * (1 - 1e-10)))
    if curvature:
        step = (descent - (float(crossed[stop - 1]) if stop else 0.0)) / curvature
        if stop == len(ahead) or step * nearness[ahead[stop]] < 1:
            return step, None
    if stop == len(ahead):
        raise NotVerifiedError
    met = int(ahead[stop])
    return float(1 / nearness[met]), met
