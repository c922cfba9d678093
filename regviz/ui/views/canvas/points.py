"""The points: as markers while they can be told apart, and as a density image beyond that."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from regviz.analysis.density import Density, point_density
from regviz.analysis.fits import MOST_DRAWN
from regviz.analysis.settings import same_rows
from regviz.core.data import NO_GROUP, Role
from regviz.core.projection import Projection
from regviz.support.arrays import Array, Indices
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Key, Sketch
from regviz.ui.results import NO_POINTS
from regviz.ui.state.workers import Queue
from regviz.ui.style.theme import MARKERS, POINT_SIZE, Theme
from regviz.ui.views.canvas.state import Calls, CanvasState

MOST_MARKERS = 5000
_TEST_SETS = {Role.TEST: ("test", "s", 2), Role.FRESH: ("second test", "t1", 3)}
_GROUPS_IN_LEGEND = 8


def group_colour(theme: Theme, group: int) -> str:
    """Groups take the palette from its third colour on, as the first two usually belong to models."""
    return theme.ink if group == NO_GROUP else theme.colour(group + 2)


def points(canvas: CanvasState) -> Calls:
    scene, shown = canvas.scene, canvas.points
    if not len(scene.data.training):
        canvas.remarks.append(NO_POINTS)
    if shown is None:
        return
    data, roles = shown.data, scene.open_roles
    by_group = scene.shows("colours") and data.groups is not None
    if len(data.training) > MOST_MARKERS:
        groups = range(NO_GROUP, len(data.group_labels) * by_group)
        colours = tuple(QColor(group_colour(canvas.theme, group)).rgb() for group in groups)
        density = canvas.context.ask(Queue.PLOT, "density", point_density, shown, scene.axes, colours).value
        if density:
            yield Call(_draw_density, density)
    else:
        yield Call(_draw_training, shown, by_group)
        left, right, bottom, top = scene.axes
        if (
            len(data)
            and not ((left < shown.x) & (shown.x < right) & (bottom < shown.y) & (shown.y < top)).any()
        ):
            canvas.remarks.append("The points are out of view. Press F to find them.")
    if by_group:
        labels = data.group_labels[:_GROUPS_IN_LEGEND]
        canvas.legend += [
            Key(text, group_colour(canvas.theme, g), marker=MARKERS[g]) for g, text in enumerate(labels)
        ]
    if len(data.training) < len(data):
        yield Call(_draw_others, shown, roles)
    for (role, (name, shape, colour)), test in zip(_TEST_SETS.items(), data.tests, strict=True):
        if len(test) and role in roles:
            canvas.legend.append(Key(f"{name} points", canvas.theme.colour(colour), marker=f"hollow {shape}"))
        elif len(test):
            canvas.legend.append(Key(f"{len(test):,} {name} points, sealed", canvas.theme.faint, marker="+"))


def _marker_size(count: int) -> float:
    return POINT_SIZE + 1 if count <= 40 else 8.5 if count <= 400 else 6 if count <= 1500 else 4


def _draw_training(sketch: Sketch, shown: Projection, by_group: bool) -> None:
    rows, groups = shown.data.rows(Role.TRAINING), shown.data.groups
    size = _marker_size(len(rows))
    _point_beyond_view(sketch, shown.x[rows], shown.y[rows])
    if not by_group or groups is None:
        sketch.markers(shown.x[rows], shown.y[rows], sketch.theme.ink, size=size)
        return
    for group in np.unique(groups[rows]).tolist():
        members = rows[groups[rows] == group]
        shape = MARKERS[max(group, 0) % len(MARKERS)]
        sketch.markers(shown.x[members], shown.y[members], group_colour(sketch.theme, group), shape, size)


def _point_beyond_view(sketch: Sketch, x: Array, y: Array) -> None:
    """An outlier that is out of view still pulls on the fit, so the edge shows where it went."""
    axis = sketch.frame.y
    for is_beyond, share, shape in ((y > axis.high, 0.985, "t1"), (y < axis.low, 0.015, "t")):
        if is_beyond.any():
            sketch.markers(x[is_beyond], axis.at(share), sketch.theme.ink, shape, hollow=True)


def thinned(rows: Indices) -> Indices:
    return rows[:: len(rows) // MOST_DRAWN + 1]


def _draw_others(sketch: Sketch, shown: Projection, roles: tuple[Role, ...]) -> None:
    muted = thinned(shown.data.rows(Role.MUTED))
    sketch.markers(shown.x[muted], shown.y[muted], sketch.theme.faint, "x", POINT_SIZE + 3)
    for role, (_, shape, colour) in _TEST_SETS.items():
        rows = thinned(shown.data.rows(role))
        if role in roles:
            size = _marker_size(len(rows)) - 1
            sketch.markers(
                shown.x[rows], shown.y[rows], sketch.theme.colour(colour), shape, size, hollow=True
            )
        else:
            sketch.markers(shown.x[rows], sketch.frame.y.at(0.012), sketch.theme.faint, "+", 6)


def _draw_density(sketch: Sketch, density: Density) -> None:
    left, right, bottom, top = density.axes
    across, down = sketch.pixels([left, right], [top, bottom])
    if max(abs(across).max(), abs(down).max()) < 1e5:
        tall, wide, _ = density.pixels.shape
        image = QImage(density.pixels.data, wide, tall, QImage.Format.Format_RGBA8888).copy()
        sketch.painter.drawImage(QRectF(QPointF(across[0], down[0]), QPointF(across[1], down[1])), image)


def highlighted(canvas: CanvasState) -> Calls:
    scene, selection, shown = canvas.scene, canvas.context.selection, canvas.points
    if shown is None or not same_rows(shown.data, scene.data):
        return
    for row, is_chosen in ((selection.lit, False), (selection.chosen, True)):
        if row is not None and shown.data.roles[row] in scene.open_roles:
            is_named = not is_chosen and scene.against not in shown.data.date_columns
            yield Call(_draw_highlight, float(shown.x[row]), float(shown.y[row]), is_chosen, is_named)


def _draw_highlight(sketch: Sketch, x: float, y: float, is_chosen: bool, is_named: bool) -> None:
    theme = sketch.theme
    sketch.rings(
        x, y, theme.accent if is_chosen else theme.glow, 17 if is_chosen else 22, 2 if is_chosen else 4
    )
    if is_named:
        sketch.label(x, y, f"({number_text(x)}, {number_text(y)})", theme.ink, side=(0, -1.7), optional=True)
