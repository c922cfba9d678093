"""The points: as markers while they can be told apart, and as a density image beyond that."""

import math
from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from regviz.analysis.density import Density, point_density
from regviz.analysis.fits import MOST_DRAWN, MOST_LEVELS_NAMED
from regviz.analysis.settings import same_rows
from regviz.core.data import NO_GROUP, Data, Role
from regviz.core.projection import Projection, is_adjusted, splitting
from regviz.support.arrays import Array, Indices
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Key, Sketch
from regviz.ui.drawing.chrome import draw_message
from regviz.ui.results import NO_POINTS
from regviz.ui.state.scope import Scope
from regviz.ui.state.workers import Queue
from regviz.ui.style.theme import MARKERS, POINT_SIZE
from regviz.ui.views.canvas.state import Calls, CanvasState

MOST_MARKERS = 5000
# Test points are hollow, and the second set is fainter too.
_TEST_SETS = {Role.TEST: ("test", "o"), Role.FRESH: ("second test", "d")}
_GROUP_COLOURS = (3, 7, 5, 4, 2, 6, 1, 0)  # those that models take last come first
_MOST_UNDER_A_PANEL = 4  # levels' equations
_LONGEST_KEY = 70  # letters
# The most points that get each size of marker.
_MARKER_SIZES = ((40, POINT_SIZE + 1), (200, 8.5), (400, 7.5), (1500, 6.0), (math.inf, 4.0))
_FULL_SIZE_FROM = 200  # the side of a square plot. In a smaller one the markers shrink
_MOST_SHRINKAGE, _SMALLEST_MARKER = 0.65, 2.0
# One object for each, so that what is cached or asked about it stays so.
_regrouped: WeakKeyDictionary[Projection, dict[int, Projection]] = WeakKeyDictionary()


def group_colours(context: Scope) -> tuple[str, ...]:
    """Those that no model has. They repeat if they must, as the shapes differ too."""
    taken = {entry.colour for entry in context.scene.models}
    return tuple(context.theme.colour(c) for c in _GROUP_COLOURS if c not in taken) or (context.theme.ink,)


def _category_on_show(canvas: CanvasState) -> int | None:
    scene = canvas.scene
    entries = (scene.entry, *(entry for entry in scene.models if entry.visible))
    found = (splitting(scene.data_of(entry), scene.against) for entry in entries)
    return next((column for column in found if column is not None), None)


def _grouped_by(shown: Projection, column: int) -> Projection:
    known = _regrouped.setdefault(shown, {})
    if column not in known:
        known[column] = replace(shown, data=replace(shown.data, group_name=shown.data.x_names[column]))
    return known[column]


def _say_why_empty(canvas: CanvasState, message: str) -> Call:
    """In the plot, since it has no points to cover, and so that the axes stay put when one arrives."""
    canvas.message = message
    return Call(draw_message, message)


def _grouping(canvas: CanvasState, shown: Projection) -> tuple[Projection, tuple[str, ...]]:
    """The points in the groups that are on show, and those groups' colours, if there are any."""
    scene, column = canvas.scene, _category_on_show(canvas)
    if column is not None and column in shown.data.levels:
        shown = _grouped_by(shown, column)
    is_revealed = scene.shows("colours") or scene.shows("groups") or column is not None
    return shown, group_colours(canvas.context) if is_revealed and shown.data.groups is not None else ()


def test_points(canvas: CanvasState) -> Calls:
    """They lie behind the curves, which so many hollow markers would bury."""
    if canvas.points and any(map(len, canvas.points.data.tests)):
        yield Call(_draw_tests, *_grouping(canvas, canvas.points), canvas.scene.open_roles)


def points(canvas: CanvasState) -> Calls:
    scene = canvas.scene
    if not len(scene.data.training):
        yield _say_why_empty(canvas, NO_POINTS)
    if canvas.points is None:
        return
    shown, palette = _grouping(canvas, canvas.points)
    data = shown.data
    if len(data.training) < len(data):  # behind the points that the fit is about
        yield Call(_draw_muted, shown)
    if len(data.training) > MOST_MARKERS:
        groups = range(len(data.group_labels) if palette else 0)
        inks = (canvas.theme.ink, *(palette[group % len(palette)] for group in groups))
        colours = tuple(QColor(ink).rgb() for ink in inks)
        density = canvas.context.ask(Queue.PLOT, "density", point_density, shown, scene.axes, colours).value
        if density:
            yield Call(_draw_density, density)
    else:
        yield Call(_draw_training, shown, palette)
        left, right, bottom, top = scene.axes
        is_in_view = (left < shown.x) & (shown.x < right) & (bottom < shown.y) & (shown.y < top)
        if len(data.training) and not is_in_view.any():
            yield _say_why_empty(canvas, "The points are out of view. Press F to find them.")
    if is_adjusted(data, scene.against) and not (scene.predicted or scene.narration.caption):
        canvas.remarks.append("The points move with the fit: what other predictors add is taken off.")
    if palette and (canvas.is_of_a_model or not canvas.is_panel):
        _name_groups(canvas, data, palette)
    _name_test_sets(canvas, data)


def _name_groups(canvas: CanvasState, data: Data, palette: tuple[str, ...]) -> None:
    equations = canvas.fits.equations if canvas.fits and canvas.scene.shows("fits") else {}
    if canvas.is_panel:  # which shares the legend, and has its own words below
        written = (f"{label}: {equation}" for label, equation in equations.items())
        if len(equations) <= _MOST_UNDER_A_PANEL:
            canvas.remarks += [text for text in written if len(text) <= _LONGEST_KEY]
        equations = {}
    for group, label in enumerate(data.group_labels[:MOST_LEVELS_NAMED]):
        text = f"{label}: {equations[label]}" if label in equations else label
        key = text if len(text) <= _LONGEST_KEY else label
        canvas.legend.append(Key(key, palette[group % len(palette)], marker=MARKERS[group]))


def _name_test_sets(canvas: CanvasState, data: Data) -> None:
    for (role, (name, shape)), test in zip(_TEST_SETS.items(), data.tests, strict=True):
        if len(test) and role in canvas.scene.open_roles:
            canvas.legend.append(Key(f"{name} points", canvas.theme.faint, marker=f"hollow {shape}"))
        elif len(test):
            canvas.legend.append(Key(f"{len(test):,} {name} points, sealed", canvas.theme.faint, marker="+"))


def _marker_size(sketch: Sketch, count: int, less: float = 0.0) -> float:
    """Smaller for many points, and in a small plot."""
    size = next(size for most, size in _MARKER_SIZES if count <= most) - less
    side = math.sqrt(sketch.rect.width() * sketch.rect.height()) / sketch.theme.scale
    share = min(max(side / _FULL_SIZE_FROM, _MOST_SHRINKAGE), 1.0)
    return max(round(2 * size * share) / 2, _SMALLEST_MARKER)


def _by_group(
    shown: Projection, rows: Indices, palette: tuple[str, ...], ink: str, shape: str
) -> Iterator[tuple[Array, Array, str, str]]:
    """x, y, colour and shape for each group among these rows. With no palette they are all alike."""
    if not palette or shown.data.groups is None:
        yield shown.x[rows], shown.y[rows], ink, shape
        return
    groups = shown.data.groups[rows]
    for group in np.unique(groups).tolist():
        own = rows[groups == group]
        if group != NO_GROUP:
            ink, shape = palette[group % len(palette)], MARKERS[group % len(MARKERS)]
        yield shown.x[own], shown.y[own], ink, shape


def _draw_training(sketch: Sketch, shown: Projection, palette: tuple[str, ...]) -> None:
    rows = shown.data.rows(Role.TRAINING)
    _point_beyond_view(sketch, shown.x[rows], shown.y[rows])
    for part in _by_group(shown, rows, palette, sketch.theme.ink, "o"):
        sketch.markers(*part, _marker_size(sketch, len(rows)))


def _point_beyond_view(sketch: Sketch, x: Array, y: Array) -> None:
    """An outlier that is out of view still pulls on the fit, so the edge shows where it went."""
    axis = sketch.frame.y
    for is_beyond, share, shape in ((y > axis.high, 0.985, "t1"), (y < axis.low, 0.015, "t")):
        if is_beyond.any():
            sketch.markers(x[is_beyond], axis.at(share), sketch.theme.ink, shape, hollow=True)


def thinned(rows: Indices) -> Indices:
    return rows[:: len(rows) // MOST_DRAWN + 1]


def _draw_muted(sketch: Sketch, shown: Projection) -> None:
    muted = thinned(shown.data.rows(Role.MUTED))
    sketch.markers(shown.x[muted], shown.y[muted], sketch.theme.faint, "x", POINT_SIZE + 3)


def _draw_tests(sketch: Sketch, shown: Projection, palette: tuple[str, ...], roles: tuple[Role, ...]) -> None:
    for role, (_, shape) in _TEST_SETS.items():
        rows = thinned(shown.data.rows(role))
        if role in roles:
            for part in _by_group(shown, rows, palette, sketch.theme.faint, shape):
                sketch.markers(*part, _marker_size(sketch, len(rows), less=2), hollow=True)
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
            x, y, data = float(shown.x[row]), float(shown.y[row]), shown.data
            words = [
                data.name_of(row),
                *(data.levels[j][int(data.x[row, j])] for j in data.predictors if j in data.levels),
            ]
            place = f"({number_text(x)}, {number_text(y)})" * (scene.against not in data.date_columns)
            text = f"{', '.join(filter(None, words))} {place}".strip()
            yield Call(_draw_highlight, x, y, is_chosen, "" if is_chosen else text)


def _draw_highlight(sketch: Sketch, x: float, y: float, is_chosen: bool, text: str) -> None:
    theme = sketch.theme
    sketch.rings(
        x, y, theme.accent if is_chosen else theme.glow, 17 if is_chosen else 22, 2 if is_chosen else 4
    )
    if text:
        sketch.label(x, y, text, theme.ink, side=(0, -1.7))
