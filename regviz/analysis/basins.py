"""Which minimum each descent reaches."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regviz.analysis.fits import Fitted
from regviz.core.descent.run import Run
from regviz.support.arrays import Array, ignore_float_errors

_NEAR = 0.15  # of the loss's reach: curves that differ by less are at one minimum


@dataclass(frozen=True, eq=False)
class Basins:
    minima: tuple[tuple[Array, float], ...]  # θ and J, the lowest first
    reached: dict[Run, int]  # without the runs that diverged, stalled on a plateau or are still far off


@ignore_float_errors
def find_basins(fitted: Fitted, runs: Sequence[Run]) -> Basins:
    """The solver's minima, and any other at which a run has come to rest."""
    fit, objective = fitted.fit, fitted.objective
    runs = [run for run in runs if run.status != "diverged"]
    if objective.loss.convex:
        return Basins(((fit.theta, fit.objective),), dict.fromkeys(runs, 0))
    reach = objective.loss.reach
    minima = [(theta, objective.value(theta)) for theta in fit.minima]

    def nearest(run: Run) -> int | None:
        moves = np.array([theta for theta, _ in minima]) - run.path[-1]
        distances = np.sqrt(np.mean((moves @ objective.design.T) ** 2, axis=1))
        return int(distances.argmin()) if distances.min() <= _NEAR * reach else None

    for run in runs:
        is_in_a_hollow = run.status == "converged" and (abs(objective.residuals(run.path[-1])) < reach).any()
        if is_in_a_hollow and nearest(run) is None:
            minima.append((run.path[-1], run.objective))
    minima.sort(key=lambda each: each[1])
    return Basins(tuple(minima), {run: basin for run in runs if (basin := nearest(run)) is not None})
