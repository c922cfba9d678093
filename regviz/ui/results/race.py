"""The descents on show: the selected model's, its rivals', and those from many starts."""

from regviz.analysis.fits import Fitted
from regviz.analysis.race import (
    Curvature,
    Race,
    Slice,
    StepDetail,
    curvature_at,
    detail_of_step,
    run_race,
    slice_along,
)
from regviz.analysis.settings import Settings
from regviz.core.descent.run import Run
from regviz.document.scene import Entry
from regviz.ui.results.fits import selected_fit, why_no_fit
from regviz.ui.state.context import Context, once_a_refresh
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue


@once_a_refresh
def race_outcome(context: Context) -> Outcome[Race]:
    scene = context.scene
    fitted = selected_fit(context) if scene.shows("descent") else None
    if fitted is None:
        return Outcome()
    if fitted.settings.objective != Settings.of(scene).objective:
        return context.latest("race")
    descents = tuple((entry.colour, entry.descent) for entry in scene.racers)
    crowd = scene.entry.descent if scene.shows("starts") else None
    return context.ask(Queue.PLOT, "race", run_race, fitted, descents, crowd)


def latest_race(context: Context) -> Race | None:
    return race_outcome(context).value


@once_a_refresh
def racing(context: Context) -> list[tuple[Entry, Run]]:
    race = latest_race(context)
    return [(e, race.runs[e.colour]) for e in context.scene.racers if race and e.colour in race.runs]


def why_no_race(context: Context) -> str:
    if not context.scene.shows("descent"):
        return "The descent is turned off. Turn it on under Show."
    return (
        why_no_fit(context)
        if selected_fit(context) is None
        else race_outcome(context).problem or "Descending…"
    )


@once_a_refresh
def curvature(context: Context) -> Curvature | None:
    scene = context.scene
    fitted = selected_fit(context) if scene.workspace == "descent" else None
    if fitted is None:
        return None
    if context.editor.gesture and (known := context.latest("curvature").value):
        return known  # type: ignore[no-any-return]
    return context.ask(Queue.PLOT, "curvature", curvature_at, fitted, scene.entry.descent.optimizer).value


def selected_run(context: Context) -> tuple[Fitted, Run, int] | None:
    race = latest_race(context)
    run = race.runs.get(context.scene.entry.colour) if race else None
    return (race.fitted, run, min(context.playback.step, run.steps)) if race and run else None


def step_detail(context: Context) -> StepDetail | None:
    found = selected_run(context)
    return context.ask(Queue.PLOT, "step", detail_of_step, *found).value if found else None


def parameter_slice(context: Context) -> Slice | None:
    found = selected_run(context)
    if found is None:
        return None
    plane, size = context.scene.plane, found[1].features.size
    parameter = min(plane[1] if plane else 1, size - 1)
    return context.ask(Queue.PLOT, "slice", slice_along, *found, parameter).value
