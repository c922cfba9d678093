"""Painting the loss surface as a landscape.

Seen from above, whatever hides a place is higher than it. So thin bands painted from the floor up
hide each other rightly, and every edge is a smooth contour.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPainterPath

from regviz.analysis.contours import Contour, Contours, tracer
from regviz.core.descent.run import Run
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.numbers import number_text
from regviz.ui.drawing import Sketch, see_through
from regviz.ui.drawing.backend import joined
from regviz.ui.views.contours import altitude, contour_colour
from regviz.ui.views.paths import Track, draw_heads, draw_tracks, label_tracks

_HEIGHT = 0.5  # of the box, whose floor runs from −1 to 1. At 30° the bottom of a round bowl just shows
_MOST_STRETCH = 1.7
_RIM_SHARE = 0.62  # of the floor, that a bowl covers
_SIGHT = np.linspace(0.04, 1, 25)  # where along a line of sight to look for a wall
_GRAZE = 0.01 * _HEIGHT
_SHADES = 5  # between one contour and the next
_GRID_IN_MOTION = 48
_SHADOW = "#0b1430"
_PARTS = 8  # of a step, each of which may be hidden
_LONG_STEPS = 16
_FLOOR = np.array([-1.0, 1, 1, -1, -1]), np.array([-1.0, -1, 1, 1, -1])


@dataclass(frozen=True)
class Ground:
    """The surface in a box."""

    contours: Contours
    highest_start: float = -math.inf  # J

    @property
    def is_bowl(self) -> bool:
        return self.contours.fitted.objective.loss.convex

    @cached_property
    def ceiling(self) -> float:
        """The J at which a bowl is cut off, which gives it a rim. A plateau is shown whole."""
        surface = self.contours.surface
        values = np.nan_to_num(surface.values, posinf=1e300)
        if not self.is_bowl:
            return float(values.max())
        holding = surface.minimum + 1.1 * (self.highest_start - surface.minimum)
        ceiling = float(min(max(np.quantile(values[::3, ::3], _RIM_SHARE), holding), values.max()))
        whole_rim = float(min(values[[0, -1]].min(), values[:, [0, -1]].min()))
        is_nearly_whole = max(self.highest_start, (surface.minimum + 2 * ceiling) / 3) < whole_rim
        return min(ceiling, whole_rim) if is_nearly_whole else ceiling

    @cached_property
    def heights(self) -> Array:
        return np.asarray(np.nan_to_num(self.raised(self.contours.surface.values), nan=1e6))

    @ignore_float_errors
    def raised(self, loss: Any) -> Array:
        floor = self.contours.surface.minimum
        return np.asarray(_HEIGHT * np.minimum((loss - floor) / ((self.ceiling - floor) or 1.0), 1e6))

    @ignore_float_errors
    def boxed(self, u: Any, v: Any) -> tuple[Array, Array]:
        u0, u1, v0, v1 = self.contours.axes
        x, y = 2 * (u - u0) / (u1 - u0) - 1, 2 * (v - v0) / (v1 - v0) - 1
        return np.nan_to_num(x).clip(-1e6, 1e6), np.nan_to_num(y).clip(-1e6, 1e6)

    def height_at(self, x: Array, y: Array) -> Array:
        grid, last = self.heights, len(self.heights) - 1
        across, up = ((each.clip(-1, 1) + 1) * (last / 2) for each in (x, y))
        column, row = (np.minimum(each.astype(np.intp), last - 1) for each in (across, up))
        near, far = (
            grid[each, column] + (across - column) * (grid[each, column + 1] - grid[each, column])
            for each in (row, row + 1)
        )
        return np.asarray(near + (up - row) * (far - near))


@dataclass(frozen=True)
class Camera:
    ground: Ground
    around: float  # degrees
    up: float

    @property
    def towards(self) -> tuple[float, float, float]:
        """The way to the viewer along the floor, and how fast that line rises."""
        around = math.radians(self.around)
        return -math.sin(around), -math.cos(around), math.tan(math.radians(min(max(self.up, 1), 89)))

    def is_hidden(self, x: Array, y: Array, z: Array) -> np.ndarray:
        """Whether the line of sight passes under the surface before it has cleared the rim."""
        dx, dy, rise = self.towards
        reach = ((_HEIGHT - z) / rise).clip(0, 2.83)[:, None] * _SIGHT
        xs, ys, zs = x[:, None] + dx * reach, y[:, None] + dy * reach, z[:, None] + rise * reach
        is_under = (abs(xs) <= 1) & (abs(ys) <= 1) & (self.ground.height_at(xs, ys) > zs + _GRAZE)
        return np.asarray(is_under.any(axis=1) & (z < _HEIGHT))

    def seen(self, sketch: Sketch, x: Any, y: Any, z: Any) -> tuple[Array, Array]:
        """Pixels across and down."""
        around, up, px = math.radians(self.around), math.radians(self.up), sketch.theme.px
        side, away = x * math.cos(around) - y * math.sin(around), x * math.sin(around) + y * math.cos(around)
        rise = (z - _HEIGHT / 2) * math.cos(up) + away * math.sin(up)
        tall = max(sketch.rect.height() - px(44), 10) / (_HEIGHT * math.cos(up) + 2.83 * math.sin(up))
        wide = min(max(sketch.rect.width() - px(24), 10) / 2.83, 1.05 * tall)
        tall = min(tall, wide * (1 + (_MOST_STRETCH - 1) * math.cos(up)))
        centre = sketch.rect.center()
        return centre.x() + side * wide, centre.y() - px(14) - rise * tall

    def in_sight(self, sketch: Sketch, x: Array, y: Array, z: Array) -> tuple[Array, Array]:
        """Pixels, which are NaN behind a wall."""
        across, down = self.seen(sketch, x, y, z)
        return np.where(self.is_hidden(x, y, z), np.nan, across), down


def draw_landscape(sketch: Sketch, camera: Camera, is_moving: bool) -> None:
    painter, theme, relief = sketch.painter, sketch.theme, _relief(camera.ground, is_moving)
    across, down = camera.seen(sketch, *_FLOOR, 0.0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    sketch.fill_px(across, down, theme.panel)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    sketch.line_px(across, down, sketch.hairline(theme.border))

    def fill(path: QPainterPath, colour: QColor) -> None:
        """A plain fill is several times quicker. A hairline then smooths its edge, and closes any seam."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillPath(path, colour)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not is_moving and colour.alpha() == 255:
            painter.strokePath(path, sketch.hairline(colour))

    underside = QPainterPath()
    if camera.ground.is_bowl:  # then nothing stands in front of the outer wall
        dx, dy, rise = camera.towards
        is_outer = np.minimum(relief.slopes[0] * dx + relief.slopes[1] * dy - rise, _HEIGHT - relief.heights)
        wall = Contour.of(0.0, tracer(relief.side, relief.side, is_outer).filled(0.0, np.inf))
        x, y = wall.corners.T
        z = np.minimum(camera.ground.height_at(x, y), _HEIGHT)
        underside = joined(*camera.seen(sketch, x, y, z), wall.goes_on)
        if not is_moving:
            fill(underside, altitude(theme, 0.5))  # behind the nicks where bands fold out of sight
    across, down = camera.seen(sketch, *relief.corners)
    start, line = 0, sketch.hairline(contour_colour(theme))
    for piece, is_band in relief.pieces:
        own = slice(start, start := start + len(piece.corners))
        path = joined(across[own], down[own], piece.goes_on)
        if is_band:
            fill(path, altitude(theme, piece.level))
        else:
            painter.strokePath(path, line if piece.level < 1 else sketch.hairline(theme.faint))
    fill(underside, QColor(see_through(_SHADOW, 0.4 if theme.is_dark else 0.2)))


@dataclass(frozen=True, eq=False)
class _Relief:
    """What is painted, from whichever side it is seen."""

    side: Array  # the grid's places along x, and along y
    heights: Array
    slopes: tuple[Array, Array]
    pieces: list[tuple[Contour, bool]]  # from the floor up: its place in the ramp, and whether it is a band
    corners: tuple[Array, Array, Array]  # of them all


@lru_cache(maxsize=2)
def _relief(ground: Ground, is_moving: bool) -> _Relief:
    heights, shades, side = ground.heights, _SHADES, np.linspace(-1, 1, len(ground.heights))
    if is_moving:
        pick = np.unique(np.linspace(0, len(side) - 1, _GRID_IN_MOTION).round().astype(np.intp))
        heights, shades, side = heights[np.ix_(pick, pick)], 1, side[pick]
    levels = ground.raised(ground.contours.surface.levels)
    levels = np.sqrt([0.0, *levels[(levels > 0) & (levels < _HEIGHT)], _HEIGHT])  # so, even on a bowl's floor
    count = (len(levels) - 1) * shades
    edges = np.interp(np.arange(count + 1) / shades, range(len(levels)), levels) ** 2
    edges[0], edges[-1] = -np.inf, _HEIGHT * (1 + 1e-9)
    traced, pieces = tracer(side, side, heights), []
    for index, (low, high) in enumerate(pairwise(edges.tolist())):
        pieces.append((Contour.of(index / max(count - 1, 1), traced.filled(low, high)), True))
        if index and index % shades == 0:
            pieces.append((Contour.of(index / count, traced.lines(low)), False))
    if ground.is_bowl:
        pieces.append((Contour.of(1.0, traced.lines(0.999 * _HEIGHT)), False))
    x, y = np.concatenate([piece.corners for piece, _ in pieces]).T
    slope_y, slope_x = np.array(np.gradient(heights, side, side))
    corners = x, y, np.minimum(ground.height_at(x, y), _HEIGHT)
    return _Relief(side, heights, (slope_x, slope_y), pieces, corners)


def label_axes(sketch: Sketch, camera: Camera) -> None:
    plane, faint = camera.ground.contours.plane, sketch.theme.faint
    across, down = camera.seen(sketch, *_FLOOR, 0.0)
    left = int(across.argmin())
    top = float(camera.seen(sketch, _FLOOR[0][left], _FLOOR[1][left], _HEIGHT)[1])
    sketch.arrow_px(across[left], down[left], across[left], top, faint, 1.5)
    sketch.label_px(
        across[left], top, f"J = {number_text(camera.ground.ceiling, 3)}", faint, side=(0, -1), size=0.9
    )
    for edges, label, ends in (
        ((0, 2), plane.x_label, plane.x_range),
        ((1, 3), plane.y_label, plane.y_range),
    ):
        edge = max(edges, key=lambda each: down[each] + down[each + 1])
        start, end = (edge, edge + 1) if edge < 2 else (edge + 1, edge)
        sketch.arrow_px(across[start], down[start], across[end], down[end], faint, 1.5)
        middle = (across[start] + across[end]) / 2, (down[start] + down[end]) / 2
        name, extent = label.partition(" (")[0], f"{number_text(ends[0], 3)} to {number_text(ends[1], 3)}"
        outwards = 1.1 if middle[0] > sketch.rect.center().x() else -1.1
        for line, text in enumerate((name, extent)):
            sketch.label_px(*middle, text, faint, side=(outwards, 1.1 + 1.35 * line), size=0.9, backed=False)


def on_ground(ground: Ground, theta: Any) -> tuple[Array, Array, Array]:
    x, y = ground.boxed(*ground.contours.plane.locate(np.array([theta])))
    return x, y, ground.height_at(x, y)


def draw_mark(sketch: Sketch, camera: Camera, theta: tuple[float, ...], colour: str, shape: str) -> None:
    sketch.markers_px(*camera.in_sight(sketch, *on_ground(camera.ground, theta)), colour, shape, 15)


def draw_runs(sketch: Sketch, camera: Camera, tracks: tuple[Track, ...]) -> None:
    def boxed(run: Run, steps: Indices) -> tuple[Array, Array, Array]:
        x, y = camera.ground.boxed(*camera.ground.contours.plane.locate(run.path[steps]))
        return x, y, camera.ground.raised(run.objectives[steps])

    def resting(x: Array, y: Array, z: Array) -> tuple[Array, Array, Array]:
        """Never under the surface, as a path beside a slice or a step through a ridge would be."""
        return x, y, np.fmax(z, camera.ground.height_at(x, y))

    def place(run: Run, steps: Indices) -> tuple[Array, Array]:
        return camera.in_sight(sketch, *resting(*boxed(run, steps)))

    def between(run: Run, steps: Indices) -> tuple[Array, Array]:
        long, every = min(len(steps) - 1, _LONG_STEPS), np.arange(len(steps))
        along: Array = np.append(np.arange(long * _PARTS) / _PARTS, every[long:].astype(float))
        return camera.in_sight(
            sketch, *resting(*(np.interp(along, every, each) for each in boxed(run, steps)))
        )

    draw_tracks(sketch, tracks, place, between)
    draw_heads(sketch, tracks, place)
    label_tracks(sketch, tracks, lambda run, steps: camera.seen(sketch, *resting(*boxed(run, steps))))
