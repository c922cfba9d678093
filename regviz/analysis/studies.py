"""What the sweeps vary, their verdict, and one fold of cross-validation."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from regviz.analysis.fits import Wanted
from regviz.core.data import Data, Points, Role
from regviz.core.fit import Fit, fit_points
from regviz.core.model import Model
from regviz.core.model_grid import with_study_delta
from regviz.core.simulation.resampling import Population
from regviz.core.validation.cross_validation import Sweep, sweep, validate_fold
from regviz.core.validation.splits import Validation, held_out
from regviz.core.validation.verdicts import judge_sweep
from regviz.document.ranges import lambda_grid
from regviz.document.scene import Scene
from regviz.explain.verdicts import Wording, verdict_wording
from regviz.support.arrays import Array, Indices
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task, without_snapshots


def study_grid(scene: Scene, by: str) -> tuple[Model, tuple[int, ...], tuple[float, ...]]:
    """The model less the setting that is varied, so that moving that setting redoes nothing."""
    model = replace(scene.model.canonical, degree=1, lam=0.0, reduction="mean")
    if by == "degree":
        return model, tuple(range(max(scene.study.max_degree, scene.model.degree) + 1)), (scene.model.lam,)
    return model, (scene.model.degree,), lambda_grid(scene)


@lru_cache(maxsize=1)
def census(population: Population | None, points: Points) -> Points | None:
    return population.census(points) if population and len(points) else None


def judge(swept: Sweep, model: Model, names: tuple[str, ...]) -> Task[Wording]:
    judgements = yield from without_snapshots(judge_sweep(swept, model, *swept.test_sets[2:]))
    return verdict_wording(judgements[model.degree], names)


def r2_by_predictor(points: Points, model: Model) -> Task[Array]:
    """R² and adjusted R², a column each, as the predictors are taken in one by one."""
    scores = np.full((points.width, 2), np.nan)
    for index in range(len(scores)):
        yield Progress(index / len(scores), scores.copy)
        columns = tuple(range(index + 1))
        metrics = fit_points(points.using(columns), model.using(columns)).metrics
        scores[index] = metrics.r2, metrics.adjusted_r2
    return scores


def validation_scores(wanted: Wanted, validation: Validation) -> Task[dict[int, float]]:
    """By colour, on the same folds. A model that has none is left out."""
    scores = {}
    for colour, settings in wanted:
        model = settings.model
        with suppress(InputError):
            task = sweep(settings.data.training, model, (model.degree,), (model.lam,), validation, ())
            scores[colour] = float((yield from without_snapshots(task)).validation[0, 0])
    return {colour: score for colour, score in scores.items() if np.isfinite(score)}


@dataclass(frozen=True, eq=False)
class Fold:
    number: int  # from 0
    count: int
    data: Data
    held_rows: Indices  # of the data
    fit: Fit
    score: float


def fit_fold(data: Data, model: Model, degrees: tuple[int, ...], validation: Validation, number: int) -> Fold:
    points = data.training
    folds = held_out(len(points), validation)
    number = min(number, len(folds) - 1)
    # With the sweep's δ, so that this score is the one in its table.
    fit, losses = validate_fold(points, with_study_delta(points, model, degrees), folds[number])
    return Fold(number, len(folds), data, data.rows(Role.TRAINING)[folds[number]], fit, float(losses.mean()))
