"""The same model fitted to many samples, their average, and a probe at one x."""

from regviz.analysis.samples import Cloud, earlier_fits, probe_place, sample_cloud
from regviz.ui.drawing import Call, Key, Sketch, see_through
from regviz.ui.results import other_samples
from regviz.ui.state.scope import Scope
from regviz.ui.state.secrecy import shows_once_answered
from regviz.ui.state.workers import Queue
from regviz.ui.style.theme import DASHED
from regviz.ui.views.canvas.state import Calls, CanvasState, draw_fit

_MOST_IN_MOTION = 20
_TRACE_OPACITY = 0.45


def latest_cloud(canvas: CanvasState) -> Cloud | None:
    axis = canvas.axis
    fits = other_samples(canvas.context).value if canvas.scene.shows("samples") else None
    if not (fits and fits.count and axis and axis.along is not None):
        return None
    place = tuple(axis.means), axis.along, *canvas.scene.axes[:2]
    return canvas.context.ask(Queue.PLOT, "cloud", sample_cloud, fits, *place).value


def cloud(canvas: CanvasState) -> Calls:
    if latest := latest_cloud(canvas):
        colour, count = canvas.theme.colour(canvas.scene.entry.colour), len(latest.curves)
        kind = "bootstrap resample" if latest.is_bootstrap else "other sample"
        # Panels fill at their own pace, and counts that differed would each take a line from the plots.
        is_filling = canvas.is_panel and not other_samples(canvas.context).finished
        told = canvas.scene.study.sampling.samples if is_filling else count
        canvas.legend.append(Key(f"{told:,} {kind}{'s' * (told > 1)}", see_through(colour, 0.45), ()))
        yield Call(_draw_cloud, latest, colour, _MOST_IN_MOTION if canvas.context.editor.gesture else count)
    elif canvas.scene.shows("samples") and len(canvas.scene.data.training):
        canvas.remarks += filter(None, [other_samples(canvas.context).problem])


def _draw_cloud(sketch: Sketch, latest: Cloud, colour: str, most: int) -> None:
    across, down = sketch.pixels(latest.x, latest.curves[:most])
    pen = sketch.hairline(see_through(colour, min(0.8, max(0.06, 2.2 / len(down) ** 0.5))))
    if len(down) <= 10:
        pen.setWidthF(sketch.theme.px(2))
    sketch.segments_px(
        across[:, :-1].ravel(), down[:, :-1].ravel(), across[:, 1:].ravel(), down[:, 1:].ravel(), pen
    )


def traces(canvas: CanvasState) -> Calls:
    scene, axis = canvas.scene, canvas.axis
    is_drawn = scene.shows("fits") and scene.entry.visible and not canvas.hides_selection
    is_alone = scene.data.predictors == (0,) and not scene.shows("samples")
    if not (scene.traces and scene.truth and scene.generator and axis and is_drawn and is_alone):
        return
    fits = canvas.context.ask(
        Queue.PLOT, "traces", earlier_fits, scene.generator, scene.model, scene.traces
    ).value
    colour = canvas.theme.colour(scene.entry.colour)
    canvas.legend.append(Key("fits to earlier samples", see_through(colour, _TRACE_OPACITY), ()))
    for age, fit in enumerate(fits or ()):
        yield Call(draw_fit, fit, axis, see_through(colour, _TRACE_OPACITY / 1.8**age), 2.0)


def stand_in_look(context: Scope, neutral: str) -> tuple[str, tuple[float, ...]]:
    """Of a curve that is drawn beside the model's own fit, or else in its place and its colour."""
    if shows_once_answered(context, "fits"):
        return neutral, DASHED
    return context.theme.colour(context.scene.entry.colour), ()


def average(canvas: CanvasState) -> Calls:
    latest = latest_cloud(canvas)
    if latest and len(latest.curves) > 1:
        colour, dash = stand_in_look(canvas.context, canvas.theme.ink)
        canvas.legend.append(Key("average fit", colour, dash, width=3.5))
        # Wide enough to show on both sides of a true curve that runs along it.
        yield Call(Sketch.line, latest.x, latest.average, colour, 4.0 if dash else 5.5, dash)


def probe(canvas: CanvasState) -> Calls:
    if canvas.scene.has_probe:
        axis, whose = canvas.axis, ""
        if axis and axis.by is not None:
            whose = f", for {axis.data.everything.levels[axis.by][int(axis.means[axis.by])]}"
        yield Call(_draw_probe, probe_place(canvas.scene), f"probe{whose}: drag")


def _draw_probe(sketch: Sketch, x: float, text: str) -> None:
    sketch.vertical(x, sketch.theme.ink, 1.5, DASHED)
    sketch.markers(x, sketch.frame.y.at(0.035), sketch.theme.ink, "t1", 14)
    sketch.label(x, sketch.frame.y.at(0.035), text, sketch.theme.ink, side=(1.15, 0))
