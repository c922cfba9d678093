"""A plain reading of a model from its training and validation errors. Test scores are never consulted."""

import math
from dataclasses import dataclass

import numpy as np

from regviz.core.validation.cross_validation import Choice, Sweep
from regviz.support.arrays import ignore_float_errors
from regviz.support.numbers import number_text

_LESS_VARIANCE = "Lower the degree, raise λ, or add points."


@dataclass(frozen=True, eq=False)
class Reading:
    verdict: str  # Underfitting, Overfitting, About right, or Cannot tell
    evidence: str
    remedy: str


@ignore_float_errors
def read_model(degree_sweep: Sweep, degree: int) -> Reading:
    """Judge that degree against the others in a sweep at one λ."""
    best = degree_sweep.best
    if degree not in degree_sweep.degrees:
        return Reading(
            "Cannot tell", f"The sweep does not reach degree {degree}.", "Raise its highest degree."
        )
    row = degree_sweep.degrees.index(degree)
    train, validation = float(degree_sweep.train[row, 0]), float(degree_sweep.validation[row, 0])
    if best is None or math.isnan(validation):
        if best and degree > best.degree and train <= degree_sweep.negligible < best.validation:
            evidence = "It passes through every point, and too few are left to validate it."
            return Reading("Overfitting", evidence, _LESS_VARIANCE)
        evidence = degree_sweep.note or "There is no validation score for this degree yet."
        return Reading("Cannot tell", evidence, "Add points, or lower the degree." if best else "Add points.")

    scores = f"Training error is {number_text(train, 3)} and validation {number_text(validation, 3)}"
    if validation < 4 * train and _is_smothered(degree_sweep, row):
        return Reading("Underfitting", f"{scores}, with λ holding the weights well down.", "Lower λ.")
    if validation <= best.validation + _margin(degree_sweep, best):
        if np.isfinite(degree_sweep.validation[:, 0]).sum() < 2:
            return Reading("Cannot tell", f"{scores}, with no other degree to compare.", "Add points.")
        standing = (
            "the best of any degree" if degree == best.degree else f"close to degree {best.degree}'s best"
        )
        return Reading("About right", f"{scores}, {standing}.", "Keep it. Any test set is for one last look.")
    evidence = f"{scores}; degree {best.degree} validates at {number_text(best.validation, 3)}."
    if degree < best.degree:
        remedy = (
            "Raise the degree or lower λ."
            if degree_sweep.lams[0]
            else "Raise the degree, or add a predictor."
        )
        return Reading("Underfitting", evidence, remedy)
    return Reading("Overfitting", evidence, _LESS_VARIANCE)


def _margin(sweep: Sweep, best: Choice) -> float:
    """How far behind the best is as good as it: one standard error, kept between 20% and 50%."""
    error = float(sweep.spread[sweep.degrees.index(best.degree), 0]) / math.sqrt(sweep.fold_scores.shape[2])
    error = 0.0 if math.isnan(error) else error
    return min(max(error, 0.2 * best.validation), 0.5 * best.validation) + sweep.negligible


def _is_smothered(sweep: Sweep, row: int) -> bool:
    """Whether λ does much of the fitting while the errors stay large.

    The penalty is nothing beside the gain over a constant when λ is small, and nears half of it as λ grows.
    """
    if 0 not in sweep.degrees or not sweep.lams[0] or not sweep.degrees[row]:
        return False
    constant, train = sweep.train[sweep.degrees.index(0), 0], sweep.train[row, 0]
    penalty = sweep.lams[0] * (sweep.weights[row][0] @ sweep.weights[row][0]) / sweep.n
    return bool(penalty > 0.2 * (constant - train) and train > 0.1 * constant)
