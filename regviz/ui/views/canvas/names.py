"""The points' names, written beside them: the most outlying first, and then as many as there is room for."""

import numpy as np
from PySide6.QtCore import QRectF, Qt

from regviz.analysis.fits import Fitted
from regviz.core.data import Role
from regviz.core.fit import Fit
from regviz.core.projection import Projection
from regviz.support.arrays import Array, Indices
from regviz.ui.drawing import Call, Sketch
from regviz.ui.results import visible_fits
from regviz.ui.views.canvas.state import Calls, CanvasState, span

_MOST_NAMED = 30
_ALWAYS_NAMED = 5  # these may lie over a curve or a point, though never over each other
_SIZE = 0.9
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (0.9, -0.8), (0.9, 0.8), (-0.9, -0.8), (-0.9, 0.8))


def names(canvas: CanvasState) -> Calls:
    scene, shown = canvas.scene, canvas.points
    if scene.shows("names") and shown and shown.data.point_names:
        fitted = canvas.selected if scene.shows("fits") else None
        fits = canvas.fits if canvas.axis and fitted else None
        drawn = canvas.own(visible_fits(canvas.context))
        curves = tuple((each.fit, fits.axes[entry.colour]) for entry, each in drawn if fits)
        yield Call(_draw_names, shown, scene.open_roles, fitted, curves)


def _most_outlying(shown: Projection, rows: Indices, fitted: Fitted | None) -> Indices:
    """From the fit, or while that is hidden from the middle."""
    if fitted and len(fitted.data) == len(shown.data):
        gaps = shown.data.y[rows] - fitted.fit.predict(fitted.data.everything.x[rows])
    else:
        gaps = shown.y[rows] - np.median(shown.y[rows])
    return rows[np.argsort(-abs(gaps), kind="stable")[:_MOST_NAMED]]


def _draw_names(
    sketch: Sketch,
    shown: Projection,
    roles: tuple[Role, ...],
    fitted: Fitted | None,
    curves: tuple[tuple[Fit, Projection], ...],
) -> None:
    room, metrics, gap = sketch.rect, sketch.metrics(_SIZE), sketch.theme.px(8)
    across, down = sketch.pixels(shown.x, shown.y)
    in_view = (across > room.left()) & (across < room.right()) & (down > room.top()) & (down < room.bottom())
    rows = np.flatnonzero(in_view & np.isin(shown.data.roles, roles))
    if not len(rows):
        return
    x = span(sketch)
    lines = [
        sketch.pixels(x, fit.predict(each.inputs(x))) for fit, axis in curves for each in axis.levels.values()
    ]
    marks = np.hstack([(across[rows], down[rows]), *lines])
    taken: list[QRectF] = []
    for rank, row in enumerate(_most_outlying(shown, rows, fitted).tolist()):
        text = metrics.elidedText(shown.data.name_of(row), Qt.TextElideMode.ElideRight, room.width() / 3)
        box = QRectF(0, 0, metrics.horizontalAdvance(text), metrics.height())
        box.translate(across[row] - box.width() / 2, down[row] - box.height() / 2)
        places = [
            box.translated(a * (box.width() / 2 + gap), b * (box.height() / 2 + gap)) for a, b in _SIDES
        ]
        free = [each for each in places if room.contains(each) and not any(map(each.intersects, taken))]
        clear = [each for each in free if not _covers(each, marks, 0.6 * gap)] or free * (
            rank < _ALWAYS_NAMED
        )
        if text and clear:
            taken.append(clear[0].adjusted(-gap / 2, 0, gap / 2, 0))
            sketch.text(clear[0], text, sketch.theme.faint, size=_SIZE)


def _covers(place: QRectF, marks: Array, margin: float) -> bool:
    reach = np.array([[place.width()], [0.7 * place.height()]]) / 2 + margin
    return bool((abs(marks - [[place.center().x()], [place.center().y()]]) < reach).all(axis=0).any())
