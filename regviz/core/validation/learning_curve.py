"""The learning curve: training and validation error against the number of points."""

from dataclasses import dataclass

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.model_grid import with_study_delta
from regviz.core.simulation.noise import random_stream
from regviz.core.validation.cross_validation import mean_loss
from regviz.core.validation.splits import Validation, held_out
from regviz.support.arrays import Array, Indices, finite_or_nan
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task

SIZES = 12
MAX_FOLDS = 30  # more would only repeat the same curve


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Scores are the mean of the model's own loss, with NaN where undefined or not yet known."""

    sizes: Indices
    train: Array
    validation: Array
    note: str


def learning_curve(points: Points, model: Model, validation: Validation) -> Task[LearningCurve]:
    """Each fold trains on more and more of its points, and is always scored on the same held-out ones."""
    n, note = len(points), ""
    if MAX_FOLDS < validation.count(n) <= n:
        validation, note = Validation("kfold", 10, validation.seed), "This curve uses 10 folds, to save time."
    try:
        folds = held_out(n, validation)
    except InputError as error:
        return _empty(str(error))
    most = n - len(folds[0])
    fewest = 2 if model.lam else len(Features.of(points, model).used)
    if fewest > most:
        return _empty(
            f"This model needs {fewest} points, and a fold trains on {most}. Add points or lower the degree."
        )
    model = with_study_delta(points, model, (model.degree,))
    sizes = np.unique(np.geomspace(fewest, most, SIZES).round().astype(np.intp))
    train, held = np.full(len(sizes), np.nan), np.full(len(sizes), np.nan)

    def curve() -> LearningCurve:
        return LearningCurve(sizes, finite_or_nan(train), finite_or_nan(held), note)

    for index, size in enumerate(sizes.tolist()):
        train_total = held_total = 0.0
        for fold, rows in enumerate(folds):
            training = points.take(_first_rows(n, rows, size, validation.seed, fold))
            fit = fit_points(training, model)
            if fit.status == "underdetermined":
                held_total, note = np.nan, note or "A gap is where a fold's x cannot fix this degree."
            train_total += mean_loss(fit, training)
            held_total += mean_loss(fit, points.take(rows)) * len(rows)
            yield Progress((index + (fold + 1) / len(folds)) / len(sizes), curve)
        train[index], held[index] = train_total / len(folds), held_total / sum(map(len, folds))
    return curve()


def _first_rows(n: int, held: Indices, size: int, seed: int, fold: int) -> Indices:
    """The start of this fold's own shuffle of its training rows."""
    order = random_stream(seed, fold).permutation(n)
    is_training = np.ones(n, bool)
    is_training[held] = False
    return order[is_training[order]][:size]


def _empty(note: str) -> LearningCurve:
    return LearningCurve(np.empty(0, np.intp), np.empty(0), np.empty(0), note)
