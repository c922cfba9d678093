"""Sweeps, folds and repeated samples: the results that may take long."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from regviz.analysis.settings import Settings
from regviz.analysis.studies import Fold, census, fit_fold, judge, r2_by_predictor, study_grid
from regviz.core.simulation.bias_variance import Decomposition, SampleFits, decompose, sample_fits
from regviz.core.validation.cross_validation import Sweep, sweep
from regviz.core.validation.learning_curve import LearningCurve, learning_curve
from regviz.explain.verdicts import Wording
from regviz.support.arrays import Array
from regviz.support.tasks import Task
from regviz.ui.results.fits import NO_POINTS
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue

P = ParamSpec("P")
T = TypeVar("T")


def _study(context: Context, name: str, job: Callable[P, Task[T]], *a: P.args, **k: P.kwargs) -> Outcome[T]:
    if not len(context.scene.data.training):
        return Outcome(problem=NO_POINTS)
    return context.ask(Queue.STUDY, name, job, *a, **k)


def sweep_by(context: Context, by: str) -> Outcome[Sweep]:
    """``by`` is "degree" or "lam"."""
    scene, points = context.scene, context.scene.data.training
    tests = (*scene.data.tests, *filter(None, [census(scene.population, points)]))
    return _study(
        context, f"sweep {by}", sweep, points, *study_grid(scene, by), scene.study.validation, tests
    )


def verdict(context: Context) -> Outcome[Wording]:
    scene, swept = context.scene, sweep_by(context, "degree")
    if swept.problem or not swept.finished:
        return Outcome(swept.job, problem=swept.problem, share=swept.share, finished=swept.finished)
    if swept.value and Settings.of(scene).is_among(swept.value):
        return _study(context, "verdict", judge, swept.value, scene.model, scene.data.predictor_names)
    return context.latest("verdict")


def learning(context: Context) -> Outcome[LearningCurve]:
    scene = context.scene
    return _study(
        context, "learning", learning_curve, scene.data.training, scene.model, scene.study.validation
    )


def scores_by_predictor(context: Context) -> Outcome[Array]:
    return _study(context, "predictors", r2_by_predictor, context.scene.data.training, context.scene.model)


def decomposition_by(context: Context, by: str) -> Outcome[Decomposition]:
    scene, (model, degrees, lams) = context.scene, study_grid(context.scene, by)
    points, sampling = scene.data.training, scene.study.sampling
    return _study(context, f"parts {by}", decompose, points, model, scene.population, sampling, degrees, lams)


def other_samples(context: Context) -> Outcome[SampleFits]:
    scene, points = context.scene, context.scene.data.training
    return _study(
        context, "samples", sample_fits, points, scene.model, scene.population, scene.study.sampling
    )


def present_fold(context: Context) -> Outcome[Fold]:
    scene, study = context.scene, context.scene.study
    if not scene.shows("folds") or not len(scene.data.training):
        return Outcome()
    _, degrees, _ = study_grid(scene, "degree")
    return context.ask(
        Queue.PLOT, "fold", fit_fold, scene.data, scene.model, degrees, study.validation, study.fold
    )
