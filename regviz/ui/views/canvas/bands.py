"""Bands around the fits."""

import math
from statistics import NormalDist

from regviz.core.fit import Fit
from regviz.core.losses import LOSSES
from regviz.core.projection import Projection
from regviz.document.edits.model_edits import BAND_QUANTILES
from regviz.ui.drawing.picture import Key
from regviz.ui.drawing.sketch import Sketch, see_through
from regviz.ui.results.fits import visible_fits
from regviz.ui.state.calls import Call
from regviz.ui.style.theme import DOTTED
from regviz.ui.views.canvas.state import Calls, Paper, span


def _quantile_fits(paper: Paper) -> list[Fit]:
    fits = [fitted.fit for _, fitted in visible_fits(paper.context) if fitted.model.loss == "quantile"]
    return sorted(fits, key=lambda fit: fit.model.tau)


def _is_on(paper: Paper, layer: str) -> bool:
    return paper.scene.shows(layer) and paper.scene.shows("fits") and paper.axis is not None


def quantiles(paper: Paper) -> Calls:
    fits = _quantile_fits(paper) if _is_on(paper, "band") else []
    if len(fits) > 1:
        colour = see_through(paper.theme.colour(2), 0.16)
        paper.legend.append(Key(f"{fits[-1].model.tau - fits[0].model.tau:.0%} quantile band", colour))
        yield Call(_draw_between, fits[0], fits[-1], paper.axis, colour)


def _draw_between(sketch: Sketch, lower: Fit, upper: Fit, axis: Projection, colour: str) -> None:
    x = span(sketch)
    sketch.band(x, lower.predict(axis.inputs(x)), upper.predict(axis.inputs(x)), colour)


def least_squares(paper: Paper) -> Calls:
    if not _is_on(paper, "constant-band"):
        return
    found = [
        (entry, fitted.fit) for entry, fitted in visible_fits(paper.context) if fitted.model.loss == "mse"
    ]
    if not found:
        paper.remarks.append("The least-squares band needs a model with the MSE loss.")
        return
    (entry, fit), taus = found[0], [each.model.tau for each in _quantile_fits(paper)]
    low, *_, high = taus if len(set(taus)) > 1 else BAND_QUANTILES
    freedom = fit.n - fit.rank
    if freedom > 0 and fit.metrics.sse is not None:
        sd, colour = math.sqrt(fit.metrics.sse / freedom), paper.theme.colour(entry.colour)
        paper.legend.append(Key(f"{high - low:.0%} least-squares band", colour, DOTTED))
        yield Call(
            _draw_edges, fit, paper.axis, tuple(sd * NormalDist().inv_cdf(tau) for tau in (low, high)), colour
        )


def _draw_edges(sketch: Sketch, fit: Fit, axis: Projection, offsets: tuple[float, ...], colour: str) -> None:
    x = span(sketch)
    for offset in offsets:
        sketch.line(x, fit.predict(axis.inputs(x)) + offset, colour, 2.2, DOTTED)


def delta(paper: Paper) -> Calls:
    fitted = paper.selected
    if _is_on(paper, "delta") and fitted and LOSSES[fitted.model.loss].parameter == "delta":
        colour = see_through(paper.theme.colour(paper.scene.entry.colour), 0.16)
        paper.legend.append(Key("within δ of the fit", colour))
        yield Call(_draw_delta, fitted.fit, paper.axis, colour)


def _draw_delta(sketch: Sketch, fit: Fit, axis: Projection, colour: str) -> None:
    x = span(sketch)
    y, reach = fit.predict(axis.inputs(x)), fit.delta or 0.0
    sketch.band(x, y - reach, y + reach, colour)
