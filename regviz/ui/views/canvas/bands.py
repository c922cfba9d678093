"""Bands around the fits."""

import numpy as np

from regviz.analysis.fits import least_squares_band
from regviz.core.fit import Fit
from regviz.core.inference import Inference, Kind
from regviz.core.losses import LOSSES
from regviz.core.projection import Projection
from regviz.document.edits.model_edits import BAND_QUANTILES
from regviz.document.labels import model_labels
from regviz.document.typed import date_text
from regviz.explain.summary import interval_text
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Key, Sketch, see_through
from regviz.ui.style.theme import DOTTED
from regviz.ui.views.canvas.state import Calls, CanvasState, span
from regviz.ui.views.inferred import fits_like_selected, least_squares_inference

_MOST_WRITTEN = 4  # predictions, where each level has one
# What each interval is for, and its band's opacity.
_KINDS: dict[Kind, tuple[str, float]] = {
    "confidence": ("true curve", 0.24),
    "prediction": ("new point", 0.1),
}


def _quantile_fits(canvas: CanvasState) -> list[Fit]:
    fits = [fitted.fit for _, fitted in fits_like_selected(canvas.context) if fitted.model.loss == "quantile"]
    return sorted(fits, key=lambda fit: fit.model.tau)


def _is_on(canvas: CanvasState, layer: str) -> bool:
    return canvas.scene.shows(layer) and canvas.scene.shows("fits") and canvas.axis is not None


def quantiles(canvas: CanvasState) -> Calls:
    fits = _quantile_fits(canvas) if _is_on(canvas, "band") else []
    if len(fits) > 1:
        colour = see_through(canvas.theme.colour(2), 0.16)
        canvas.legend.append(Key(f"{fits[-1].model.tau - fits[0].model.tau:.0%} quantile band", colour))
        yield Call(_draw_between, fits[0], fits[-1], canvas.axis, colour)


def _draw_between(
    sketch: Sketch, lower: Fit, upper: Fit, axis: Projection, colour: str, reach: float = 0.0
) -> None:
    x = span(sketch)
    sketch.band(x, lower.predict(axis.inputs(x)) - reach, upper.predict(axis.inputs(x)) + reach, colour)


def least_squares(canvas: CanvasState) -> Calls:
    if not _is_on(canvas, "constant-band"):
        return
    found = [
        (entry, fitted.fit)
        for entry, fitted in fits_like_selected(canvas.context)
        if fitted.model.loss == "mse"
    ]
    if not found:
        canvas.remarks.append("The least-squares band needs a model with the MSE loss.")
        return
    (entry, fit), taus = found[0], [each.model.tau for each in _quantile_fits(canvas)]
    low, *_, high = taus if len(set(taus)) > 1 else BAND_QUANTILES
    if offsets := least_squares_band(fit, (low, high)):
        colour = canvas.theme.colour(entry.colour)
        canvas.legend.append(Key(f"{high - low:.0%} least-squares band", colour, DOTTED))
        yield Call(_draw_edges, fit, canvas.axis, offsets, colour)


def _draw_edges(sketch: Sketch, fit: Fit, axis: Projection, offsets: tuple[float, ...], colour: str) -> None:
    x = span(sketch)
    for offset in offsets:
        sketch.line(x, fit.predict(axis.inputs(x)) + offset, colour, 2.2, DOTTED)


def delta(canvas: CanvasState) -> Calls:
    fitted = canvas.selected
    if _is_on(canvas, "delta") and fitted and LOSSES[fitted.model.loss].parameter == "delta":
        colour = see_through(canvas.theme.colour(canvas.scene.entry.colour), 0.16)
        canvas.legend.append(Key("within δ of the fit", colour))
        yield Call(_draw_between, fitted.fit, fitted.fit, canvas.axis, colour, fitted.fit.delta or 0.0)


def intervals(canvas: CanvasState) -> Calls:
    kinds = [kind for kind in _KINDS if canvas.scene.shows(kind) and canvas.scene.shows("fits")]
    if not kinds or canvas.selected is None:
        return
    if canvas.axis is None:
        canvas.remarks.append("The bands need a predictor along the canvas.")
        return
    entry, outcome = least_squares_inference(canvas.context)
    if outcome.problem:
        canvas.remarks.append(f"There is no {' or '.join(kinds)} band. {outcome.problem}")
    if (inference := outcome.value) is None:
        return
    colour, models = canvas.theme.colour(entry.colour), canvas.scene.models
    whose = f"{model_labels(models)[entry.colour]}: " * (entry is not canvas.scene.entry)
    for kind in kinds:
        meaning, opacity = _KINDS[kind]
        canvas.legend.append(Key(f"{whose}95% {kind} ({meaning})", see_through(colour, opacity + 0.06)))
        for curve in canvas.axis.levels.values():
            yield Call(_draw_interval, inference, curve, kind, colour)


def _draw_interval(sketch: Sketch, inference: Inference, axis: Projection, kind: Kind, colour: str) -> None:
    x = span(sketch)
    low, high = inference.interval(axis.inputs(x), kind).T
    sketch.band(x, low, high, see_through(colour, _KINDS[kind][1]))


def prediction_at(canvas: CanvasState) -> Calls:
    scene, axis, x = canvas.scene, canvas.axis, canvas.scene.study.predict_at
    if x is None or canvas.selected is None or not scene.shows("fits") or canvas.hides_selection:
        return
    if axis is None:
        canvas.remarks.append("A prediction at a typed x needs a predictor along the canvas.")
        return
    fit, (entry, outcome) = canvas.selected.fit, least_squares_inference(canvas.context)
    inference = outcome.value if entry is scene.entry else None
    fit = inference.fit if inference else fit  # which may be a moment older, but matches its intervals
    name, levels = scene.data.x_names[scene.against], scene.data.levels.get(scene.against)
    if levels and not (x.is_integer() and 0 <= x < len(levels)):
        canvas.remarks.append(
            f"To predict for a level of {name}, type its place: 0 for {levels[0]}, and so on."
        )
        return
    is_date = scene.against in scene.data.date_columns
    place = levels[int(x)] if levels else date_text(x) if is_date else number_text(x, 10)
    canvas.remarks.append(f"At {name} = {place}" + ", with 95% intervals" * bool(inference) + ":")
    for count, (label, curve) in enumerate(axis.levels.items()):
        rows = curve.inputs(np.array([x]))
        y = float(fit.predict(rows)[0])
        ends = {kind: tuple(inference.interval(rows, kind)[0]) for kind in _KINDS} if inference else {}
        spans = "".join(f"; {_KINDS[kind][0]} {interval_text(each)}" for kind, each in ends.items())
        if count < _MOST_WRITTEN:
            canvas.remarks.append(f"{label}: " * bool(label) + f"ŷ = {number_text(y)}{spans}.")
        yield Call(_draw_prediction, x, y, tuple(ends.values()), canvas.theme.colour(scene.entry.colour))
    if not scene.axes[0] <= x <= scene.axes[1]:
        canvas.remarks.append("That place is out of view. Scroll to zoom out.")


def _draw_prediction(
    sketch: Sketch, x: float, y: float, intervals: tuple[tuple[float, ...], ...], colour: str
) -> None:
    sketch.vertical(x, sketch.theme.faint, 1.0, DOTTED)
    for ends, width in zip(intervals, (6.0, 2.0), strict=False):
        sketch.segments(x, ends[0], x, ends[1], colour, width)
        (across, down), cap = sketch.pixels(x, ends), sketch.theme.px(8)
        sketch.segments_px(across - cap, down, across + cap, down, sketch.pen(colour, 2.0))
    sketch.markers(x, y, colour, "d", 9, hollow=True)  # small, or it would hide the shorter bar
