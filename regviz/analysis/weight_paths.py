"""Each weight as a function of λ."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from regviz.core.data import Points
from regviz.core.fit import Fit, fit_points
from regviz.core.model import Model
from regviz.support.arrays import Array
from regviz.support.tasks import Progress, Task

_HALVINGS = 4
_SMOOTH_STEP = 0.04  # of the weights' range
_UNSEEN_STEP = 0.01


@dataclass(frozen=True, eq=False)
class Paths:
    names: list[str]
    lams: tuple[float, ...]  # rising from 0
    weights: Array  # a row for each λ, in the model's scaling
    moves_from: float  # below this λ, nothing is seen to change
    choices: tuple[float, ...]  # the round values of λ that are worth a click


def term_names(fit: Fit) -> list[str]:
    """Of the coefficients that are not capped, the intercept first."""
    names = fit.features.names(fit.points.names)
    return [names[place] for place in fit.features.used]


def weight_paths(points: Points, model: Model, grid: tuple[float, ...]) -> Task[Paths]:
    """At each λ of the grid, which starts at 0, and between them where a path turns or meets zero."""
    found: dict[float, Array] = {}
    wanted = list(grid)
    for depth in range(_HALVINGS + 1):
        for done, lam in enumerate(wanted):
            yield Progress((depth + done / len(wanted)) / (_HALVINGS + 1))
            fit = fit_points(points, replace(model, lam=lam))
            found[lam] = fit.theta[fit.features.used[1:]]
        reach = max(float(abs(each).max(initial=0.0)) for each in found.values())
        wanted = [
            math.sqrt(low) * math.sqrt(high)
            for low, high in pairwise(sorted(found)[1:])
            if abs(found[low] - found[high]).max() > _SMOOTH_STEP * reach
            or ((found[low] == 0) != (found[high] == 0)).any()
        ]
    moved = (j for j, lam in enumerate(grid) if abs(found[lam] - found[0.0]).max() > _UNSEEN_STEP * reach)
    first = min(max(next(moved, 1) - 1, 1), len(grid) - 2)
    lams = tuple(sorted(found))
    weights = np.array([found[lam] for lam in lams])
    return Paths(term_names(fit)[1:], lams, weights, grid[first], (0.0, *grid[first:]))
