"""Ideas drawn on the data: the sums of squares as distances, and the bias as a gap."""

import numpy as np

from regviz.analysis.fits import Fitted
from regviz.analysis.samples import Cloud
from regviz.core.projection import Projection
from regviz.core.simulation.synthetic import SyntheticData
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Key, Sketch, see_through
from regviz.ui.state.secrecy import is_asking, told_score
from regviz.ui.style.theme import DASHED, Theme
from regviz.ui.views.canvas import samples
from regviz.ui.views.canvas.state import Calls, CanvasState

_MOST_DISTANCES = 150
_WIDEST_DISTANCE = 4.0


def _total_ink(theme: Theme) -> str:
    return see_through(theme.faint, 0.4)


def sums(canvas: CanvasState) -> Calls:
    fitted, theme = canvas.selected, canvas.theme
    if not (canvas.scene.shows("sums") and canvas.fits and fitted):
        return
    shown, metrics = canvas.fits.projection, fitted.fit.metrics
    if not np.array_equal(shown.y[fitted.rows], fitted.data.y[fitted.rows]):
        canvas.remarks.append(
            "These heights are adjusted. Plot actual against predicted to see the sums of squares."
        )
        return
    # While the class guesses the fit, only SST is theirs to see.
    colour = theme.colour(canvas.scene.entry.colour) if canvas.scene.shows("fits") else None
    canvas.legend.append(Key(f"SST {number_text(metrics.sst)}: point to mean", _total_ink(theme)))
    if colour:
        canvas.legend += [
            Key(f"SSE {told_score(canvas.context, metrics.sse)}: point to fit", colour),
            Key(f"SSR {told_score(canvas.context, metrics.ssr)}: fit to mean", theme.ink, ()),
        ]
        if metrics.r2 is not None:
            canvas.remarks.append(
                f"Squared and summed: R² = 1 − SSE/SST = {told_score(canvas.context, metrics.r2)}"
                + "." * (not is_asking(canvas.context))
            )
            if not metrics.sums_add_up:
                canvas.remarks.append("SSE + SSR is not SST: only plain least squares adds up.")
    yield Call(_draw_sums, shown, fitted, colour)


def _draw_sums(sketch: Sketch, shown: Projection, fitted: Fitted, colour: str | None) -> None:
    """Side by side at each point, so that the distance to the mean is seen to shrink to that to the fit."""
    theme, some = sketch.theme, slice(None, None, len(fitted.rows) // _MOST_DISTANCES + 1)
    x, y, mean = shown.x[fitted.rows[some]], shown.y[fitted.rows[some]], float(fitted.fit.points.y.mean())
    (across, point), (_, level) = sketch.pixels(x, y), sketch.pixels(x, mean)
    _, curve = sketch.pixels(x, y - fitted.residuals[some])
    width = min(max(sketch.rect.width() / theme.scale / len(x) / 6, 1.0), _WIDEST_DISTANCE)
    step = width * theme.scale
    sketch.horizontal(mean, theme.faint, 1.5, DASHED)
    left = across - 1.25 * step * bool(colour)
    sketch.segments_px(left, point, left, level, sketch.pen(_total_ink(theme), 1.5 * width))
    if colour:
        sketch.segments_px(across, point, across, curve, sketch.pen(colour, width))
        sketch.segments_px(across + step, curve, across + step, level, sketch.pen(theme.ink, width / 2))
    if sketch.frame.y.low < mean < sketch.frame.y.high:
        # At its left end, on the side that the curve is not on.
        is_under = curve[across.argmin()] > level[0]
        sketch.avoid(x, y)
        text = f"mean {number_text(mean)}"
        sketch.label(sketch.frame.x.low, mean, text, theme.faint, side=(1, -1 if is_under else 1))


def bias(canvas: CanvasState) -> Calls:
    scene, truth = canvas.scene, canvas.scene.truth
    if not (scene.shows("bias") and truth and scene.against == scene.truth_column and not scene.predicted):
        return
    if "truth" in scene.narration.hides and not scene.shows("truth"):  # the gap would give the answer away
        return
    cloud = samples.latest_cloud(canvas)
    if cloud and len(cloud.curves) > 1 and not cloud.is_bootstrap:
        shade = see_through(canvas.theme.glow, 0.5)
        canvas.legend.append(Key("bias: average to truth", shade))
        yield Call(_draw_bias, cloud, truth, shade)


def _draw_bias(sketch: Sketch, cloud: Cloud, truth: SyntheticData, shade: str) -> None:
    heights = truth.truth(cloud.x)
    sketch.band(cloud.x, heights, cloud.average, shade)
    sketch.line(cloud.x, heights, sketch.theme.faint, 1.0)
