"""Residuals as sticks, as squares, and as the pull that each point has on the fit."""

import numpy as np

from regviz.analysis.fits import Fitted
from regviz.core.data import Role
from regviz.core.projection import Projection
from regviz.support.arrays import Array
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Sketch, see_through
from regviz.ui.results import has_hand, visible_fits
from regviz.ui.style.theme import DOTTED, HAND
from regviz.ui.views.canvas.points import thinned
from regviz.ui.views.canvas.state import Calls, CanvasState, avoid_points

_LONGEST_PULL, _LONGEST_SHARE = 150, 0.45  # of the plot's height
_SHORTEST_PULL = 0.07  # of the longest, so that the faintest still shows its direction
_MOST_ARROWS = 120

Residuals = tuple[Projection, Fitted | tuple[float, float]]  # from a fit, or from the line drawn by hand


def _subject(canvas: CanvasState, layer: str) -> tuple[Residuals, str] | None:
    scene = canvas.scene
    if not scene.shows(layer):
        return None
    if has_hand(canvas.context) and canvas.points:
        return (canvas.points, scene.hand_line), canvas.theme.colour(HAND)
    if canvas.fits and canvas.selected and scene.shows("fits"):
        return (canvas.fits.projection, canvas.selected), canvas.theme.colour(scene.entry.colour)
    return None


def _ends(residuals: Residuals) -> tuple[Array, Array, Array]:
    """x, y and the height of the curve, for each point."""
    shown, source = residuals
    if isinstance(source, Fitted):
        return shown.x[source.rows], shown.y[source.rows], shown.y[source.rows] - source.residuals
    rows = thinned(shown.data.rows(Role.TRAINING))
    return shown.x[rows], shown.y[rows], source[0] + source[1] * shown.x[rows]


def sticks(canvas: CanvasState) -> Calls:
    if subject := _subject(canvas, "residuals"):
        yield Call(_draw_sticks, *subject)


def _draw_sticks(sketch: Sketch, residuals: Residuals, colour: str) -> None:
    x, y, curve = _ends(residuals)
    sketch.segments(
        x, y, x, curve, see_through(colour, 0.75), 1.8 if len(x) < 300 else 1 / sketch.theme.scale
    )


def squares(canvas: CanvasState) -> Calls:
    if subject := _subject(canvas, "squares"):
        yield Call(_draw_squares, *subject)


def _draw_squares(sketch: Sketch, residuals: Residuals, colour: str) -> None:
    x, y, curve = (part[:: len(part) // 300 + 1] for part in _ends(residuals))
    (across, down), (_, level) = sketch.pixels(x, y), sketch.pixels(x, curve)
    # On the side away from a rising line, so that the squares do not cover it.
    sketch.boxes_px(
        across, down, across + (down - level), level, see_through(colour, 0.2), sketch.hairline(colour)
    )


def pulls(canvas: CanvasState) -> Calls:
    scene = canvas.scene
    if scene.shows("pulls") and scene.shows("fits") and canvas.fits and canvas.selected:
        # One scale for every model, so that choosing another shows how much harder its points pull.
        fits = (canvas.selected, *(fitted for _, fitted in visible_fits(canvas.context)))
        strongest = max(float(abs(each.model.rho.derivative(each.residuals)).max()) for each in fits)
        colour = canvas.theme.colour(scene.entry.colour)
        fitted = canvas.selected
        if not fitted.model.rho.smooth and np.count_nonzero(fitted.residuals == 0) > fitted.fit.rank:
            canvas.remarks.append("The points on the curve pull back just enough to hold it there.")
        yield Call(_draw_pulls, canvas.fits.projection, canvas.selected, colour, strongest)


def _draw_pulls(sketch: Sketch, shown: Projection, fitted: Fitted, colour: str, strongest: float) -> None:
    x, y, curve = _ends((shown, fitted))
    pull = fitted.model.rho.derivative(fitted.residuals)
    if not 0 < strongest < np.inf:
        return
    longest = min(sketch.theme.px(_LONGEST_PULL), _LONGEST_SHARE * sketch.rect.height())
    lengths = np.sign(pull) * np.maximum(abs(pull) / strongest, _SHORTEST_PULL) * longest
    across, down = sketch.pixels(x, curve)
    far = abs(fitted.residuals).argmax()
    sketch.line([x[far], x[far]], [curve[far], y[far]], see_through(colour, 0.6), 1.2, DOTTED)
    for index in range(0, len(x), len(x) // _MOST_ARROWS + 1):
        sketch.arrow_px(across[index], down[index], across[index], down[index] - lengths[index], colour, 2.2)
    avoid_points(sketch, shown)
    # One figure gives the arrows their scale, and says how hard the worst outlier pulls.
    side = (-1.3 if across[far] > sketch.rect.center().x() else 1.45, 0)  # clear of its ring and its arrow
    sketch.label(x[far], y[far], f"pull {number_text(pull[far], 3)}", colour, side=side)
