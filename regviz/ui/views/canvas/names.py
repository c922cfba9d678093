"""The points' names, written beside them: the most outlying first, and then as many as there is room for."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations, filterfalse, product, starmap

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
_PLACED_TOGETHER = 3  # outliers come in clusters, where one name can take the only place of the next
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
    covers, texts, choices = partial(_covers, marks=marks, margin=0.6 * gap), [], []
    for rank, row in enumerate(_most_outlying(shown, rows, fitted).tolist()):
        text = metrics.elidedText(shown.data.name_of(row), Qt.TextElideMode.ElideRight, room.width() / 3)
        box = QRectF(0, 0, metrics.horizontalAdvance(text), metrics.height())
        box.translate(across[row] - box.width() / 2, down[row] - box.height() / 2)
        around = [
            box.translated(a * (box.width() / 2 + gap), b * (box.height() / 2 + gap)) for a, b in _SIDES
        ]
        places = [each for each in around if text and room.contains(each)]
        texts.append(text)
        choices.append(sorted(places, key=covers) if rank < _ALWAYS_NAMED else filterfalse(covers, places))
    for text, place in zip(texts, _placed(choices, gap / 2), strict=True):
        if place is not None:
            sketch.text(place, text, sketch.theme.faint, size=_SIZE)


def _placed(choices: Sequence[Iterable[QRectF]], gap: float) -> list[QRectF | None]:
    """For each name, the first of its places that keeps clear of the other names."""

    def are_apart(one: QRectF, other: QRectF) -> bool:
        return not one.intersects(other.adjusted(-gap, 0, gap, 0))

    layouts = product(*choices[:_PLACED_TOGETHER])
    placed: list[QRectF | None] = [
        *next((each for each in layouts if all(starmap(are_apart, combinations(each, 2)))), ())
    ]
    for places in choices[len(placed) :]:
        free = (each for each in places if all(other is None or are_apart(each, other) for other in placed))
        placed.append(next(free, None))
    return placed


def _covers(place: QRectF, marks: Array, margin: float) -> bool:
    reach = np.array([[place.width()], [0.7 * place.height()]]) / 2 + margin
    return bool((abs(marks - [[place.center().x()], [place.center().y()]]) < reach).all(axis=0).any())
