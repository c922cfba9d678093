"""What the views and panels ask the workers for. The jobs themselves are in `analysis` and `core`.

The studies are imported as they are asked for, since the first screen has none.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from math import isfinite
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from regviz.analysis.fits import Fits, Fitted, HandScore, fit_all, fit_with_muted, score_hand
from regviz.analysis.race import (
    Curvature,
    Race,
    StepDetail,
    curvature_at,
    detail_of_step,
    run_race,
)
from regviz.analysis.settings import Settings
from regviz.core.descent.run import Run
from regviz.core.fit import Fit
from regviz.core.model import Model
from regviz.document.scene import Entry, Scene
from regviz.support.arrays import Array
from regviz.support.tasks import Task
from regviz.ui.state.panel_context import PanelContext
from regviz.ui.state.runner import Outcome
from regviz.ui.state.scope import Scope, once_a_refresh
from regviz.ui.state.workers import Queue

if TYPE_CHECKING:
    from regviz.analysis.studies import Fold
    from regviz.core.groups import GroupFits
    from regviz.core.simulation.bias_variance import Decomposition, SampleFits
    from regviz.core.validation.cross_validation import Sweep
    from regviz.core.validation.learning_curve import LearningCurve
    from regviz.explain.verdicts import Wording

Ts = TypeVarTuple("Ts")
T = TypeVar("T")
NO_POINTS = "There are no points to fit yet. Click on the canvas to add some."


def _on_show(scene: Scene) -> tuple[tuple[int, Settings], ...]:
    entries = (entry for entry in scene.models if entry.visible or entry is scene.entry)
    return tuple((e.colour, Settings(scene.data_of(e), e.model.canonical)) for e in entries)


@once_a_refresh
def latest_fits(context: Scope) -> Fits | None:
    if isinstance(context, PanelContext):
        return context.fits
    scene = context.scene
    guide = scene.entry.colour if scene.predicted or len(scene.data.predictors) > 1 else None
    return context.ask(
        Queue.FIT,
        "fits",
        fit_all,
        scene.data,
        _on_show(scene),
        guide,
        scene.against,
        scene.predicted,
        scene.split,
    ).value


def selected_fit(context: Scope) -> Fitted | None:
    fits = latest_fits(context)
    return fits.of(context.scene.entry) if fits else None


@once_a_refresh
def visible_fits(context: Scope) -> list[tuple[Entry, Fitted]]:
    fits = latest_fits(context)
    return [(e, fitted) for e in context.scene.models if e.visible and fits and (fitted := fits.of(e))]


def why_no_fit(context: Scope) -> str:
    fits = latest_fits(context)
    if not len(context.scene.data.training):
        return NO_POINTS
    return (fits and fits.problems.get(context.scene.entry.colour)) or "Fitting…"


def ghost_fit(context: Scope) -> Fit | None:
    scene = context.scene
    if not (scene.shows("ghost") and len(scene.data.training) < len(scene.data)):
        return None
    return context.ask(Queue.PLOT, "ghost", fit_with_muted, scene.data, scene.model).value


def group_fits(context: Scope) -> GroupFits | None:
    scene = context.scene
    if not scene.shows("groups") or scene.data.groups is None or not len(scene.data.training):
        return None
    from regviz.core.groups import fit_groups

    return context.ask(Queue.FIT, "groups", fit_groups, scene.data, scene.model).value


def has_hand(context: Scope) -> bool:
    scene = context.scene
    is_line = len(scene.data.predictors) == 1 and scene.against not in scene.data.levels
    return scene.shows("hand") and is_line and not scene.predicted


def hand_score(context: Scope) -> HandScore | None:
    scene = context.scene
    if not has_hand(context) or not len(scene.data.training):
        return None
    straight = Model(scene.model.loss, 1, scene.model.delta, scene.model.tau)
    return context.ask(Queue.FIT, "hand", score_hand, scene.data.training, straight, scene.hand_line).value


@once_a_refresh
def race_outcome(context: Scope) -> Outcome[Race]:
    scene = context.scene
    fitted = selected_fit(context) if scene.shows("descent") else None
    if fitted is None:
        return Outcome()
    if fitted.settings.objective != Settings.of(scene).objective:
        return context.latest("race")
    descents = tuple((entry.colour, entry.descent) for entry in scene.racers)
    crowd = scene.entry.descent if scene.shows("starts") else None
    return context.ask(Queue.PLOT, "race", run_race, fitted, descents, crowd)


def latest_race(context: Scope) -> Race | None:
    return race_outcome(context).value


@once_a_refresh
def racing(context: Scope) -> list[tuple[Entry, Run]]:
    race = latest_race(context)
    return [(e, race.runs[e.colour]) for e in context.scene.racers if race and e.colour in race.runs]


def why_no_race(context: Scope) -> str:
    if not context.scene.shows("descent"):
        return "The descent is turned off. Turn it on under Show."
    if selected_fit(context) is None:
        return why_no_fit(context)
    return race_outcome(context).problem or "Descending…"


@once_a_refresh
def curvature(context: Scope) -> Curvature | None:
    scene = context.scene
    fitted = selected_fit(context) if scene.workspace == "descent" else None
    if fitted is None:
        return None
    if context.editor.gesture and (known := context.latest("curvature").value):
        return known  # type: ignore[no-any-return]
    settings = scene.entry.descent.optimizer, scene.entry.descent.hold_intercept
    return context.ask(Queue.PLOT, "curvature", curvature_at, fitted, *settings).value


def selected_run(context: Scope) -> tuple[Fitted, Run, int] | None:
    race = latest_race(context)
    run = race.runs.get(context.scene.entry.colour) if race else None
    return (race.fitted, run, min(context.playback.step, run.steps)) if race and run else None


def step_detail(context: Scope) -> StepDetail | None:
    found = selected_run(context)
    return context.ask(Queue.PLOT, "step", detail_of_step, *found).value if found else None


def _study(context: Scope, name: str, job: Callable[[*Ts], Task[T]], *arguments: *Ts) -> Outcome[T]:
    if not len(context.scene.data.training):
        return Outcome(problem=NO_POINTS)
    return context.ask(Queue.STUDY, name, job, *arguments)


def sweep_by(context: Scope, by: str) -> Outcome[Sweep]:
    """``by`` is "degree" or "lam"."""
    from regviz.analysis.studies import census, study_grid
    from regviz.core.validation.cross_validation import sweep

    scene, points = context.scene, context.scene.data.training
    tests = (*scene.data.tests, *filter(None, [census(scene.population, points)]))
    return _study(
        context, f"sweep {by}", sweep, points, *study_grid(scene, by), scene.study.validation, tests
    )


def verdict(context: Scope) -> Outcome[Wording]:
    from regviz.analysis.studies import judge

    scene, swept = context.scene, sweep_by(context, "degree")
    if swept.problem or not swept.finished:
        return Outcome(swept.job, problem=swept.problem, share=swept.share, finished=swept.finished)
    if swept.value and Settings.of(scene).is_among(swept.value):
        return _study(context, "verdict", judge, swept.value, scene.model, scene.data.predictor_names)
    return context.latest("verdict")


@once_a_refresh
def validation_by_colour(context: Scope) -> dict[int, float]:
    """The mean of each model's own loss on held-out points."""
    from regviz.analysis.studies import validation_scores

    scene = context.scene
    return (
        _study(context, "validation", validation_scores, _on_show(scene), scene.study.validation).value or {}
    )


def learning(context: Scope) -> Outcome[LearningCurve]:
    from regviz.core.validation.learning_curve import learning_curve

    scene = context.scene
    return _study(
        context, "learning", learning_curve, scene.data.training, scene.model, scene.study.validation
    )


def scores_by_predictor(context: Scope) -> Outcome[Array]:
    from regviz.analysis.studies import r2_by_predictor

    return _study(context, "predictors", r2_by_predictor, context.scene.data.training, context.scene.model)


def decomposition_by(context: Scope, by: str, entry: Entry | None = None) -> Outcome[Decomposition]:
    """For that model, or else the selected one."""
    from regviz.analysis.studies import study_grid
    from regviz.core.simulation.bias_variance import decompose

    scene, name = context.scene, f"parts {by}"
    if entry:
        scene, name = replace(scene, selected=scene.models.index(entry)), f"{name} {entry.colour}"
    model, degrees, lams = study_grid(scene, by)
    points, sampling = scene.data.training, scene.study.sampling
    return _study(context, name, decompose, points, model, scene.population, sampling, degrees, lams)


def error_parts(context: Scope, entry: Entry) -> dict[str, float]:
    """Those of bias², variance and noise that are known. They are the plot's, which makes the same study."""
    parts, model = decomposition_by(context, "degree", entry).value, entry.model
    if parts is None or model.degree not in parts.degrees or parts.lams != (model.lam,):
        return {}
    cell = parts.degrees.index(model.degree), 0
    found = {"bias²": parts.bias2, "variance": parts.variance, "noise": parts.noise}
    return {
        name: float(each[cell]) for name, each in found.items() if each is not None and isfinite(each[cell])
    }


def other_samples(context: Scope) -> Outcome[SampleFits]:
    from regviz.core.simulation.bias_variance import sample_fits

    scene, points = context.scene, context.scene.data.training
    return _study(
        context, "samples", sample_fits, points, scene.model, scene.population, scene.study.sampling
    )


def present_fold(context: Scope) -> Outcome[Fold]:
    scene, study = context.scene, context.scene.study
    if not scene.shows("folds") or not len(scene.data.training):
        return Outcome()
    from regviz.analysis.studies import fit_fold, study_grid

    _, degrees, _ = study_grid(scene, "degree")
    return context.ask(
        Queue.PLOT, "fold", fit_fold, scene.data, scene.model, degrees, study.validation, study.fold
    )
