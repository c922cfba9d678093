"""The quantile loss on a moderate number of points: walk down the edges of J to its lowest corner.

J is a bowl with a crease wherever the curve passes through a point. The walk keeps the curve pinned to a few
points and slides downhill until it meets another. When it can slide no further, it lets go of a point that
holds it back. With no penalty this is the simplex method of Barrodale and Roberts.
"""

from typing import NamedTuple

import numpy as np

from regviz.core.solvers.problem import NotVerifiedError, Problem
from regviz.support.arrays import Array, Indices

# A pull this small, beside the sum of all the pulls' sizes, is rounding.
_BALANCE = 1e-12
# Directions without a penalty get this much curvature, only to choose among them.
_FAINT = 1e-13


class Corner(NamedTuple):
    """A minimum: pulls between τ − 1 and τ at the pinned points balance all the rest, and the penalty."""

    v: Array
    residuals: Array
    pinned: Indices
    edges: Array  # column j raises the curve by 1 at pinned point j, and holds it at the others


def walk(problem: Problem, tau: float, v: Array, residuals: Array, unit: float) -> Corner:
    """From v, whose residuals are given and free of ties. ``unit`` is the size of a typical one."""
    columns, stiffness, gram = problem.columns, 2 * problem.penalty, problem.gram
    size, n = len(v), float(gram[0, 0])
    negligible = problem.lengths * (_BALANCE / n**0.5)
    # The equations for the lowest point with the pinned residuals held at zero.
    system = np.zeros((2 * size, 2 * size))
    system[:size, :size] = gram * (_FAINT / n)
    if problem.is_penalised:
        system[:size, :size] += np.diag(stiffness * (unit / (tau * n)))
    pins, count, idle_slides = np.zeros(size, np.intp), 0, 0

    for _ in range(200 * size + 1000):
        is_below = residuals < 0
        downhill = columns @ (tau - is_below)
        if problem.is_penalised:
            downhill -= stiffness * v
        tolerance = negligible * (tau * n + np.count_nonzero(is_below))
        held = columns.take(pins[:count], axis=1)
        if count == size:
            edges, direction = np.asarray(np.linalg.inv(held.T)), None
            strains = downhill @ edges
        else:
            edges, strains, direction, descent = _slide(system, held, downhill, tolerance)
        released = None
        if direction is None or idle_slides == 3:
            # A pinned point can take a strain from 0 to 1, and still pull with between τ − 1 and τ.
            excess = np.maximum(-strains, strains - 1)
            gains = excess - tolerance @ np.abs(edges)
            worst = (gains / np.sqrt(np.vecdot(edges.T, edges.T @ gram))).argmax() if count else None
            if worst is None or gains[worst] <= 0:
                return Corner(v, residuals, pins[:count], edges)
            direction, descent = edges[:, worst] if strains[worst] > 0 else -edges[:, worst], excess[worst]
            count -= 1
            released, pins[worst] = pins[worst], pins[count]

        rises = direction @ columns
        rises[pins[:count]] = 0
        curvature = float((stiffness * direction) @ direction) if problem.is_penalised else 0.0
        step, met = _lowest_along(residuals, rises, released, float(descent), curvature)
        v, residuals = v + step * direction, residuals - step * rises
        is_idle = released is None and met is None and step * descent <= 1e-18 * tau * n * unit
        idle_slides = idle_slides + 1 if is_idle else 0
        if met is not None:
            residuals[met], pins[count] = 0, met
            count += 1
    raise NotVerifiedError


def _slide(
    system: Array, held: Array, downhill: Array, tolerance: Array
) -> tuple[Array, Array, Array | None, float]:
    """The edges, the strains, and the way down that keeps the points pinned, with J's rate of fall."""
    size, end = len(held), sum(held.shape)
    system[:size, size:end], system[size:end, :size] = held, held.T
    inverse = np.asarray(np.linalg.inv(system[:end, :end]))
    edges = inverse[:size, size:]
    strains = downhill @ edges
    strains += (downhill - held @ strains) @ edges  # stiff coordinates cost the inverse some digits
    unbalanced = downhill - held @ strains
    unbalanced *= np.abs(unbalanced) > tolerance + 1e-14 * float(strains @ strains) ** 0.5
    if not np.count_nonzero(unbalanced):
        return edges, strains, None, 0.0
    direction = inverse[:size, :size] @ unbalanced
    return edges, strains, direction, float(unbalanced @ direction)


def _lowest_along(
    residuals: Array, rises: Array, released: int | None, descent: float, curvature: float
) -> tuple[float, int | None]:
    """The best step, and the point that the curve then meets: a weighted median of the crossings.

    J falls at the rate ``descent`` at first. Each point that the curve crosses takes |rise| from that rate.
    """
    nearness = rises / residuals
    if released is not None:
        nearness[released] = 0
    ahead = (nearness > 0).nonzero()[0]
    ahead = ahead[nearness[ahead].argsort()[::-1]]
    crossed = np.add.accumulate(np.abs(rises[ahead]))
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
    return 1 / float(nearness[met]), met
