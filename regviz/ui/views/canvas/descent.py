"""The curve that the descent has reached, and the curve of the place under the pointer."""

import numpy as np

from regviz.analysis.fits import MOST_DRAWN
from regviz.analysis.race import Race
from regviz.analysis.settings import same_rows
from regviz.core.data import Role
from regviz.core.descent.run import Run
from regviz.core.features import Features
from regviz.core.projection import Projection
from regviz.document.labels import model_labels
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, EndLabel, Key, Sketch, see_through
from regviz.ui.results import latest_race, racing, selected_fit, step_detail
from regviz.ui.state.secrecy import is_asking
from regviz.ui.style.theme import DASHED, DOTTED
from regviz.ui.views.canvas.state import Calls, CanvasState, avoid_points, label_places, span
from regviz.ui.views.paths import basin_colours, share_a_start, tracks_of


@ignore_float_errors
def _heights(features: Features, theta: Array, axis: Projection, x: Array) -> Array:
    return np.asarray(features.design(axis.inputs(x)) @ theta)


def descending(canvas: CanvasState) -> Calls:
    race, axis, step = latest_race(canvas.context), canvas.axis, canvas.context.playback.step
    if race is None or axis is None:
        return
    tracks = tracks_of(canvas.context, race)
    is_start = share_a_start(tracks[len(race.crowd) :]) and not canvas.is_panel
    for track in tracks[: len(race.crowd)]:
        yield Call(_draw_run, track.run, track.step, axis, see_through(track.colour, 0.5), 1.5, ())
    if race.crowd:
        canvas.legend += _crowd_keys(canvas, race)
    runs, labels, named = canvas.own(racing(canvas.context)), model_labels(canvas.scene.models), []
    for entry, run in runs[: 1 if is_start else None]:
        at, colour = min(step, run.steps), canvas.theme.ink if is_start else canvas.theme.colour(entry.colour)
        shows_start = bool(at) and entry is canvas.scene.entry and not canvas.hides_selection
        if shows_start:
            yield Call(_draw_run, run, 0, axis, see_through(colour, 0.25), 1.5, ())
        yield Call(_draw_run, run, at, axis, colour, 5.0, DOTTED)
        # Not the step's number, whose width would move the axes during playback.
        text = (
            labels[entry.colour] if len(runs) > 1 else "b held" if run.descent.hold_intercept else "descent"
        )
        text = "start" if is_start else text
        named.append((run, at, text, colour))
        if canvas.is_panel:  # which has no room for a gutter
            canvas.legend.append(Key(text, colour, DOTTED, width=4))
            continue
        x = label_places(canvas)
        design, (bottom, top) = run.features.design(axis.inputs(x)), canvas.scene.axes[2:]
        with np.errstate(all="ignore"):
            now, start = design @ run.path[at], design @ run.path[0]
        canvas.ends.append(EndLabel.of(text, colour, x, now, bottom, top))
        if shows_start and ((bottom < start) & (start < top)).any():
            canvas.ends.append(EndLabel.of("start", canvas.theme.faint, x, start, bottom, top))
    yield Call(_point_beyond, axis, tuple(named), canvas.scene.open_roles)


def _crowd_keys(canvas: CanvasState, race: Race) -> list[Key]:
    """Where the starts end at different minima, their colours say which."""
    reached = {race.basins.reached.get(run) for run in race.crowd}
    if len(reached - {None}) < 2 or is_asking(canvas.context):
        return [Key("from other starts", canvas.theme.faint, (), width=1.5)]
    return [
        Key("to a local minimum" if basin else "to the lowest minimum", colour, (), width=1.5)
        for basin, colour in enumerate(basin_colours(canvas.context))
        if basin in reached
    ]


def _draw_run(
    sketch: Sketch, run: Run, step: int, axis: Projection, colour: str, width: float, dash: tuple[float, ...]
) -> None:
    x = span(sketch)
    sketch.line(x, _heights(run.features, run.path[step], axis, x), colour, width, dash)


def _point_beyond(
    sketch: Sketch, axis: Projection, named: tuple[tuple[Run, int, str, str], ...], roles: tuple[Role, ...]
) -> None:
    x = span(sketch)
    curves = [(_heights(run.features, run.path[step], axis, x), text, ink) for run, step, text, ink in named]
    # A curve that hugs an edge is easily missed, so it is pointed to as well.
    margin = sketch.metrics().height() / sketch.rect.height()
    low, high = sketch.frame.y.at(margin / 2), sketch.frame.y.at(1 - margin)
    beyond = [curve for curve in curves if (curve[0] <= low).all() or (curve[0] >= high).all()]
    if beyond:
        avoid_points(sketch, axis, roles)
    for index, (heights, text, colour) in enumerate(beyond):
        across = sketch.rect.left() + sketch.rect.width() * (index + 1) / (len(beyond) + 1)
        _point_to(sketch, across, heights, text, colour)


def _point_to(sketch: Sketch, across: float, heights: Array, text: str, colour: str) -> None:
    """An arrow at the edge, towards a curve that lies above or below the view."""
    inwards, px = (1 if heights[0] > sketch.frame.y.at(0.5) else -1), sketch.theme.px
    edge = sketch.rect.top() if inwards > 0 else sketch.rect.bottom()
    if heights.min() == heights.max():
        text += f": ŷ = {number_text(float(heights[0]))}"
    sketch.arrow_px(across, edge + inwards * px(28), across, edge + inwards * px(3), colour)
    sketch.label_px(across, edge + inwards * px(26), text, colour, side=(0, inwards), bold=True)


def batch(canvas: CanvasState) -> Calls:
    if canvas.hides_selection:
        return
    if canvas.scene.entry.descent.batch and canvas.scene.shows("descent") and canvas.points:
        canvas.legend.append(Key("this step's batch", canvas.theme.glow, marker="hollow o"))
        detail = step_detail(canvas.context)
        if detail and detail.batch is not None and same_rows(detail.settings.data, canvas.points.data):
            yield Call(_draw_batch, canvas.points, detail.batch)


def _draw_batch(sketch: Sketch, shown: Projection, rows: Indices) -> None:
    rows = rows[:MOST_DRAWN]
    sketch.rings(shown.x[rows], shown.y[rows], sketch.theme.glow, 19, 4)


def hovered_line(canvas: CanvasState) -> Calls:
    # The surface is that of all the points, and θ is in their scaling.
    selection, fitted = canvas.context.selection, selected_fit(canvas.whole)
    if (
        selection.theta is not None
        and fitted
        and fitted.settings.parameters == selection.parameters
        and (not canvas.is_of_a_model or canvas.scene.selected == canvas.whole.scene.selected)
        and canvas.axis
    ):
        yield Call(_draw_hovered, fitted.fit.features, selection.theta, canvas.axis)


def _draw_hovered(sketch: Sketch, features: Features, theta: Array, axis: Projection) -> None:
    x = span(sketch)
    sketch.line(x, _heights(features, theta, axis, x), sketch.theme.ink, 2, DASHED)
