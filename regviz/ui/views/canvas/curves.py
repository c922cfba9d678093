"""The exact fits, and the curves that they are compared with."""

from collections.abc import Mapping

import numpy as np

from regviz.analysis.fits import MOST_LEVELS_NAMED, Fits, Fitted
from regviz.core.fit import Fit
from regviz.core.losses import LOSSES
from regviz.core.projection import Projection
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.labels import model_labels
from regviz.document.scene import Entry, Scene
from regviz.support.numbers import counted, number_text
from regviz.ui.drawing import Call, Key, Sketch, see_through
from regviz.ui.results import ghost_fit, group_fits, validation_by_colour, visible_fits
from regviz.ui.state.secrecy import told, told_score
from regviz.ui.style.theme import CURVE_WIDTH, DASHED, DASHES, DOTTED
from regviz.ui.views.canvas.points import group_colours
from regviz.ui.views.canvas.state import Calls, CanvasState, draw_fit, label_ends, span

_LONGEST_END_LABEL = 20  # letters. Longer names would take the plot's room, and go in the legend


def exact_fits(canvas: CanvasState) -> Calls:
    scene, fits = canvas.scene, canvas.fits
    if fits and (problem := fits.problems.get(scene.entry.colour)):
        canvas.remarks.append(problem)
    if not scene.shows("fits") or fits is None or canvas.selected is None:
        return
    # A panel has room only for a warning.
    has_room = not canvas.is_panel or canvas.selected.fit.status == "underdetermined"
    if canvas.selected.note and has_room and not canvas.hides_selection:
        canvas.remarks.append(canvas.selected.note)
    if canvas.axis is None:
        yield _perfect_prediction(canvas)
    else:
        yield from _fitted_curves(canvas, fits)


def _perfect_prediction(canvas: CanvasState) -> Call:
    """It is no model's fit, so it takes no model's colour."""
    scene = canvas.scene
    canvas.legend.append(Key("perfect prediction", canvas.theme.faint, DASHED))
    if len(scene.models) > 1 and not (canvas.is_of_a_model or canvas.hides_selection):
        canvas.remarks.append(f"Predicted by {model_labels(scene.models)[scene.entry.colour]}.")
    return Call(_draw_identity)


def _fitted_curves(canvas: CanvasState, fits: Fits) -> Calls:
    """Each is named at its end, or else in the legend."""
    scene = canvas.scene
    racers, shown, ends = scene.racers, canvas.own(visible_fits(canvas.context)), []
    has_levels = any(fits.axes[entry.colour].by is not None for entry, _ in shown)
    is_about_terms = has_levels or any(entry.predictors for entry, _ in shown)
    scores = validation_by_colour(canvas.context) if is_about_terms else {}
    is_listed = is_about_terms or _is_about_degree(scene) or (canvas.is_panel and len(shown) > 1)
    is_listed |= any(len(_name(scene, entry)) > _LONGEST_END_LABEL for entry, _ in shown)
    for entry, fitted in shown:
        colour, dash, text = canvas.theme.colour(entry.colour), DASHES[entry.colour], _name(scene, entry)
        dash = () if canvas.is_of_a_model or len(scene.models) == 1 else dash
        if entry in racers and len(racers) > 1 and not canvas.is_of_a_model:
            if entry is not scene.entry:
                continue
            colour, dash, text = canvas.theme.ink, (), "exact fit"
        fit, axis, is_selected = fitted.fit, fits.axes[entry.colour], entry is scene.entry
        is_selected &= not canvas.hides_selection
        if axis.by is None:
            yield Call(draw_fit, fit, axis, colour, CURVE_WIDTH + is_selected / 2, dash)
            ends += [(fit, axis, text, colour)] * (not is_listed)
        else:
            yield from (Call(draw_fit, fit, level, colour, 1.5, dash) for level in axis.levels.values())
            if is_selected and len(axis.levels) <= MOST_LEVELS_NAMED:
                ends += [(fit, level, label, colour) for label, level in axis.levels.items()]
        figures = _figures(canvas, entry, fitted, scores)
        if figures and canvas.is_of_a_model:  # the panel's title names it
            canvas.remarks.append(figures)
        elif figures or (is_listed and not canvas.is_of_a_model):
            canvas.legend.append(Key(f"{text}: {figures}" if figures else text, colour, dash))
    if not canvas.is_panel:
        label_ends(canvas, ends)
        canvas.remarks += _as_many_coefficients([fitted.fit for _, fitted in shown])


def _as_many_coefficients(fits: list[Fit]) -> list[str]:
    """Which is what makes a polynomial and a spline a fair match."""
    counts = {len(fit.features.used) for fit in fits}
    is_a_match = len(counts) == 1 and len({fit.model.basis for fit in fits}) > 1
    return [f"Each has {counted(counts.pop(), 'coefficient')}."] if is_a_match else []


def _figures(canvas: CanvasState, entry: Entry, fitted: Fitted, scores: Mapping[int, float | None]) -> str:
    """What is written after a curve's name, if anything."""
    if canvas.scene.shows("band") and entry.model.loss == "quantile":
        below, share = f"{fitted.below:,}", f"{fitted.below / fitted.fit.n:.0%}"
        return f"{told(canvas.context, below)} of {fitted.fit.n:,} below ({told(canvas.context, share)})"
    if entry.colour in scores:
        gap, score = "\t" if canvas.is_of_a_model else " ", told_score(canvas.context, scores[entry.colour])
        return f"validation {LOSSES[entry.model.loss].title}{gap}{score}"
    return ""


def level_stretches(canvas: CanvasState) -> Calls:
    """The selected model's curves are bold across their own level's points, which shows whose they are."""
    scene, axis = canvas.scene, None if canvas.hides_selection else canvas.axis
    if scene.shows("fits") and scene.entry.visible and canvas.selected and axis and axis.by is not None:
        is_shared = len(scene.racers) > 1 and not canvas.is_of_a_model
        colour = canvas.theme.ink if is_shared else canvas.theme.colour(scene.entry.colour)
        yield Call(_draw_stretches, canvas.selected.fit, axis, axis.by, colour)


def _draw_stretches(sketch: Sketch, fit: Fit, axis: Projection, by: int, colour: str) -> None:
    for level in axis.levels.values():
        own = fit.points.x[fit.points.x[:, by] == level.means[by], axis.along]
        x = np.unique(span(sketch).clip(own.min(), own.max()))
        x = np.linspace(x[0], x[-1], len(x))  # in even steps, a straight line is drawn as one piece
        sketch.line(x, fit.predict(level.inputs(x)), colour, CURVE_WIDTH + 1)


def knots(canvas: CanvasState) -> Calls:
    if not (canvas.scene.shows("knots") and canvas.scene.shows("fits") and canvas.fits and canvas.axis):
        return
    for entry, fitted in canvas.own(visible_fits(canvas.context)):
        axis, colour = canvas.fits.axes[entry.colour], canvas.theme.colour(entry.colour)
        places = () if axis.along is None else fitted.fit.features.bases[axis.along].knots
        if len(places) > 2:  # with two it is a line
            canvas.legend.append(Key(f"{len(places)} knots", colour, marker="t1"))
            yield Call(_draw_knots, fitted.fit, axis, places, colour)


def _draw_knots(sketch: Sketch, fit: Fit, axis: Projection, places: tuple[float, ...], colour: str) -> None:
    """On the axis, where they cannot pass for points, and each tied to its place on the curve."""
    x, floor = np.array(places), sketch.frame.y.at(0.018)
    heights = np.max([fit.predict(level.inputs(x)) for level in axis.levels.values()], axis=0)
    for place, height in zip(places, heights, strict=True):
        sketch.line([place, place], [floor, height], see_through(colour, 0.6), 1.5, DOTTED)
    sketch.markers(x, floor, colour, "t1", 11)


def _is_about_degree(scene: Scene) -> bool:
    return len(scene.models) == 1 and scene.workspace in ("overfitting", "variance")


def _name(scene: Scene, entry: Entry) -> str:
    model, label = entry.model, model_labels(scene.models)[entry.colour]
    constant = LOSSES[model.loss].best_constant if model.degree == 0 else ""
    if _is_about_degree(scene):
        label += f", degree {model.degree}" + f", λ = {number_text(model.lam, 3)}" * (model.lam > 0)
    return f"{label}: {constant}" if constant else label


def _draw_identity(sketch: Sketch) -> None:
    ends = span(sketch)
    sketch.line(ends, ends, sketch.theme.faint, 1.5, DASHED)


def truth(canvas: CanvasState) -> Calls:
    scene = canvas.scene
    if scene.shows("truth") and scene.truth and scene.against == scene.truth_column and not scene.predicted:
        canvas.legend.append(Key("true curve", canvas.theme.faint, ()))
        yield Call(_draw_truth, scene.truth)


def _draw_truth(sketch: Sketch, generator: SyntheticData) -> None:
    x = span(sketch)
    sketch.line(x, generator.truth(x), see_through(sketch.theme.faint, 0.75), 2.5)


def ghost(canvas: CanvasState) -> Calls:
    fit = ghost_fit(canvas.context) if canvas.scene.shows("fits") else None
    if fit and canvas.axis:
        colour = see_through(canvas.theme.colour(canvas.scene.entry.colour), 0.4)
        canvas.legend += [
            Key("muted", canvas.theme.faint, marker="x"),
            Key("fit before muting", colour, DASHED),
        ]
        yield Call(draw_fit, fit, canvas.axis, colour, CURVE_WIDTH, DASHED)


def groups(canvas: CanvasState) -> Calls:
    result, axis = group_fits(canvas.context), canvas.axis
    if result is None or axis is None:
        return
    if result.rmse_after is not None:
        before, after = (
            told_score(canvas.context, each, 3) for each in (result.rmse_before, result.rmse_after)
        )
        canvas.remarks.append(f"RMSE {before} with one fit, {after} with a fit for each group.")
    if result.note:
        canvas.remarks.append(result.note)
    colours, named = group_colours(canvas.context), []
    for group, (label, fit) in enumerate(result.fits.items()):
        if fit:
            own, colour = axis.levels.get(label, axis), colours[group % len(colours)]
            named.append((fit, own, label, colour))
            yield Call(draw_fit, fit, own, colour)
    label_ends(canvas, named)
