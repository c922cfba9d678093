"""Bands around the fits."""

from regviz.analysis.fits import least_squares_band
from regviz.core.fit import Fit
from regviz.core.losses import LOSSES
from regviz.core.projection import Projection
from regviz.document.edits.model_edits import BAND_QUANTILES
from regviz.ui.drawing import Call, Key, Sketch, see_through
from regviz.ui.results import visible_fits
from regviz.ui.style.theme import DOTTED
from regviz.ui.views.canvas.state import Calls, CanvasState, span


def _quantile_fits(canvas: CanvasState) -> list[Fit]:
    fits = [fitted.fit for _, fitted in visible_fits(canvas.context) if fitted.model.loss == "quantile"]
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
        (entry, fitted.fit) for entry, fitted in visible_fits(canvas.context) if fitted.model.loss == "mse"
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
    yield from ()


def prediction_at(canvas: CanvasState) -> Calls:
    yield from ()
