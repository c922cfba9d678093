"""Sweeps, folds and repeated samples: the results that may take long."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from regviz.core.data import Data, Points, Role
from regviz.core.fit import Fit, fit_points
from regviz.core.model import Model
from regviz.core.model_grid import with_study_delta
from regviz.core.simulation.bias_variance import Decomposition, SampleFits, decompose, sample_fits
from regviz.core.simulation.resampling import Population
from regviz.core.validation.cross_validation import Sweep, sweep, validate_fold
from regviz.core.validation.learning_curve import LearningCurve, learning_curve
from regviz.core.validation.splits import Validation, held_out
from regviz.core.validation.verdicts import judge_sweep
from regviz.document.ranges import lambda_grid
from regviz.document.scene import Scene
from regviz.explain.verdicts import Wording, verdict_wording
from regviz.support.arrays import Array, Indices
from regviz.support.tasks import Progress, Task, without_snapshots
from regviz.ui.results.fits import NO_POINTS
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue


def _grid(scene: Scene, by: str) -> tuple[Model, tuple[int, ...], tuple[float, ...]]:
    """The model less the setting that is varied, so that moving that setting redoes nothing."""
    model = replace(scene.model.canonical, degree=1, lam=0.0, reduction="mean")
    if by == "degree":
        return model, tuple(range(max(scene.study.max_degree, scene.model.degree) + 1)), (scene.model.lam,)
    return model, (scene.model.degree,), lambda_grid(scene)


def sweep_by(context: Context, by: str) -> Outcome[Sweep]:
    """``by`` is "degree" or "lam"."""
    scene = context.scene
    data, validation = scene.data, scene.study.validation
    if not len(data.training):
        return Outcome(problem=NO_POINTS)
    tests = (*data.tests, *filter(None, [_census(scene.population, data.training)]))
    return context.workers.ask(
        Queue.STUDY, f"sweep {by}", sweep, data.training, *_grid(scene, by), validation, tests
    )


@lru_cache(maxsize=1)
def _census(population: Population | None, points: Points) -> Points | None:
    return population.census(points) if population else None


def verdict(context: Context) -> Outcome[Wording]:
    scene, swept = context.scene, sweep_by(context, "degree")
    if swept.problem:
        return Outcome(problem=swept.problem)
    known, model = swept.value if swept.finished else None, scene.model
    if not (
        known
        and (known.lams, known.points.width) == ((model.lam,), len(scene.data.predictors))
        and model.degree in known.degrees
    ):
        return context.workers.latest("verdict") if swept.finished else Outcome(swept.job, share=swept.share)
    return context.workers.ask(Queue.STUDY, "verdict", _verdict, known, model, scene.data.predictor_names)


def _verdict(swept: Sweep, model: Model, names: tuple[str, ...]) -> Task[Wording]:
    judgements = yield from without_snapshots(judge_sweep(swept, model, *swept.test_sets[2:]))
    return verdict_wording(judgements[model.degree], names)


def learning(context: Context) -> Outcome[LearningCurve]:
    scene = context.scene
    points = scene.data.training
    if not len(points):
        return Outcome(problem=NO_POINTS)
    return context.workers.ask(
        Queue.STUDY, "learning", learning_curve, points, scene.model, scene.study.validation
    )


def scores_by_predictor(context: Context) -> Outcome[Array]:
    """R² and adjusted R², a column each, as the predictors are taken in one by one."""
    points = context.scene.data.training
    if not len(points):
        return Outcome(problem=NO_POINTS)
    return context.workers.ask(Queue.STUDY, "predictors", _scores_by_predictor, points, context.scene.model)


def _scores_by_predictor(points: Points, model: Model) -> Task[Array]:
    scores = np.full((points.width, 2), np.nan)
    for index in range(len(scores)):
        yield Progress(index / len(scores), scores.copy)
        metrics = fit_points(Points(points.x[:, : index + 1], points.y), model).metrics
        scores[index] = metrics.r2, metrics.adjusted_r2
    return scores


def decomposition_by(context: Context, by: str) -> Outcome[Decomposition]:
    scene = context.scene
    points, (model, degrees, lams) = scene.data.training, _grid(scene, by)
    if not len(points):
        return Outcome(problem=NO_POINTS)
    sampling = scene.study.sampling
    return context.workers.ask(
        Queue.STUDY, f"parts {by}", decompose, points, model, scene.population, sampling, degrees, lams
    )


@dataclass(frozen=True, eq=False)
class Fold:
    number: int  # from 0
    count: int
    data: Data
    held_rows: Indices  # of the data
    fit: Fit
    score: float


def present_fold(context: Context) -> Outcome[Fold]:
    scene = context.scene
    if not scene.shows("folds") or not len(scene.data.training):
        return Outcome()
    return context.workers.ask(
        Queue.PLOT,
        "fold",
        _fold,
        scene.data,
        scene.model,
        _grid(scene, "degree")[1],
        scene.study.validation,
        scene.study.fold,
    )


def _fold(data: Data, model: Model, degrees: tuple[int, ...], validation: Validation, number: int) -> Fold:
    points = data.training
    folds = held_out(len(points), validation)
    number = min(number, len(folds) - 1)
    # With the sweep's δ, so that this score is the one in its table.
    fit, losses = validate_fold(points, with_study_delta(points, model, degrees), folds[number])
    return Fold(number, len(folds), data, data.rows(Role.TRAINING)[folds[number]], fit, float(losses.mean()))


def other_samples(context: Context) -> Outcome[SampleFits]:
    scene = context.scene
    points = scene.data.training
    if not len(points):
        return Outcome(problem=NO_POINTS)
    # The key's name keeps fits to other columns from being drawn against these.
    key = f"samples {scene.data.predictors}"
    return context.workers.ask(
        Queue.STUDY, key, sample_fits, points, scene.model, scene.population, scene.study.sampling
    )


def probe_place(scene: Scene) -> float:
    left, right, _, _ = scene.axes
    return left + 0.25 * (right - left) if scene.study.probe is None else scene.study.probe
