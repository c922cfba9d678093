"""A sentence on anything unusual about a fit."""

import numpy as np

from regviz.core.data import Data
from regviz.core.fit import Fit


def unseen_level_note(fit: Fit, data: Data) -> str:
    unseen = next(filter(None, (fit.unseen_level(test.x) for test in data.tests)), "")
    return unseen and f"No training point has {unseen}, so the test points that do cannot be scored."


def fit_note(fit: Fit) -> str:
    rank, n, size, columns = fit.rank, fit.n, len(fit.features.used), fit.curve.space.columns
    is_lasso = fit.model.penalty_term.has_kinks
    outcome = "λ picks one of the many curves" if fit.model.lam else "this is one of many curves"
    outcome += " that fit equally well"
    if is_lasso:  # between two copies of a predictor, it has no preference
        outcome = "the lasso keeps only some of the terms, and another choice may do as well"
    if n == 1:
        return "One point fixes only a height, so the fit is level." if fit.features.size > 1 else ""
    if rank == 1 < fit.features.size:
        return "Every point has the same x, so the slope is undetermined and the fit is level."
    if is_lasso and size > 1 and not fit.theta[1:].any() and np.ptp(fit.points.y):
        return "At this λ the lasso holds every weight at 0, so the fit is level."
    if rank < size and n < size:
        return f"{n} points cannot fix {size} coefficients: {outcome}."
    if rank < size and len(columns) == 1:
        return f"{rank} distinct x cannot fix {size} coefficients: {outcome}."
    if rank < size and fit.model.interactions:
        return f"The terms are collinear, or a level has too few points: {outcome}."
    if rank < size:
        return f"The predictors are collinear: {outcome}."
    if len(columns) > 1 and np.abs(fit.curve.weights).sum() > 1e5 * np.ptp(fit.points.y) > 0:
        return "The predictors are nearly collinear: their large terms cancel, which costs the curve digits."
    if fit.metrics.r2 is None and not np.ptp(fit.points.y):
        return "Every point has the same y, so the fit is level and R² is undefined."
    if n == size and not fit.model.lam:
        return f"{n} points and {size} coefficients: the curve passes through every point, whatever the loss."
    if size < fit.features.size:
        return "A predictor has too few distinct values for this degree, so its higher terms are left at 0."
    return ""
