"""The hidden factor: one fit to each group, against one fit to them all."""

import math
from dataclasses import dataclass

import numpy as np

from regviz.core.data import Data, Points
from regviz.core.fit import Fit, fit_points
from regviz.core.model import Model
from regviz.support.arrays import Array, ignore_float_errors, length


@dataclass(frozen=True, eq=False)
class GroupFits:
    """Both errors are over the points of the groups that could be fitted, and None if there are none."""

    fits: dict[str, Fit | None]  # None where a group's points cannot fix the curve
    rmse_before: float | None  # of one fit to all the training points
    rmse_after: float | None
    note: str


@ignore_float_errors
def fit_groups(data: Data, model: Model) -> GroupFits:
    groups = data.training_by_group()
    fits = {label: _determined_fit(points, model) for label, points in groups.items()}
    note = _note({label: len(groups[label]) for label, fit in fits.items() if fit is None})
    fitted = [(fit, groups[label]) for label, fit in fits.items() if fit]
    if not fitted:
        return GroupFits(fits, None, None, note or "There are no groups. Choose a group column.")
    overall = fit_points(data.training, model)
    before = _rms([points.y - overall.predict(points.x) for _, points in fitted])
    return GroupFits(fits, before, _rms([points.y - fit.predict(points.x) for fit, points in fitted]), note)


def _determined_fit(points: Points, model: Model) -> Fit | None:
    """One point would be fitted perfectly whatever it was, which would flatter the groups."""
    if len(points) < 2:
        return None
    fit = fit_points(points, model)
    return None if fit.status == "underdetermined" else fit


def _rms(residuals: list[Array]) -> float:
    pooled = np.concatenate(residuals)
    return length(pooled) / math.sqrt(len(pooled))


def _note(unfitted: dict[str, int]) -> str:
    if not unfitted:
        return ""
    (label, count), *others = unfitted.items()
    if others:
        return f"“{label}” and {len(others)} more have too few points, so both errors leave them out."
    lack = ("no points", "only one point", "too few different x")[min(count, 2)]
    return f"“{label}” has {lack}, which cannot fix a curve, so both errors leave it out."
