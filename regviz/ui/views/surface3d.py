"""The loss surface as a solid, painted back to front."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from regviz.analysis.contours import Contours
from regviz.core.descent.run import Run
from regviz.support.arrays import Array
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Picture, Pointer, Sketch, see_through, waiting
from regviz.ui.drawing.backend import joined, polygon
from regviz.ui.results import contours_outcome
from regviz.ui.style.theme import HAND
from regviz.ui.views.paths import draw_path, steps_to_draw
from regviz.ui.views.surface import SurfaceView, hand_theta, paths_on, slice_note

_FACETS = 36
_FACETS_IN_MOTION = 18
_HEIGHT = 1.25  # of the box, whose floor runs from −1 to 1
_DEGREES_A_PIXEL = 0.5
_LIGHT = np.array([-0.35, -0.45, 0.82])


class Surface3D(SurfaceView):
    title = "Loss surface in 3D"
    tip = "The same surface as a landscape: the height is the loss J."
    hint = "Drag, or use the arrow keys, to turn the surface."

    _held: tuple[QPointF, tuple[float, float]] | None = None

    def picture(self) -> Picture:
        context, outcome = self.context, contours_outcome(self.context, None)
        if (contours := outcome.value) is None:
            return waiting(outcome)
        if contours.size == 1:
            return Picture(
                message="At degree 0 the loss is a curve, not a surface. Raise the degree to see it in 3D."
            )
        camera = _Camera(contours, *context.scene.camera)
        solid = [Call(_draw_solid, camera, _FACETS_IN_MOTION if context.editor.gesture else _FACETS)]
        if context.scene.shows("fits"):
            solid.append(
                Call(_draw_mark, camera, tuple(contours.fitted.fit.theta), context.theme.ink, "star")
            )
        live = [Call(_draw_run, camera, *each) for each in paths_on(context, contours)]
        if (theta := hand_theta(context, contours)) is not None:
            live.append(Call(_draw_mark, camera, tuple(theta), context.theme.colour(HAND), "s"))
        note = slice_note(contours) + " x is standardised." * (contours.fitted.model.scaling == "standard")
        return Picture(cached=(tuple(solid),), live=tuple(live), note=note.strip(), subject=contours)

    def hold_still(self) -> None:
        if "surface" not in self.context.scene.side_plots:  # which keeps its own axes for both
            super().hold_still()

    def press(self, pointer: Pointer) -> None:
        self._held = pointer.position, self.context.scene.camera
        self.editor.begin_gesture("turn the surface")

    def drag(self, pointer: Pointer) -> None:
        if self._held:
            moved = (pointer.position - self._held[0]) * _DEGREES_A_PIXEL
            self._turn(self._held[1], moved.x(), moved.y())

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.OpenHandCursor

    def arrow(self, right: int, up: int) -> None:
        self._turn(self.context.scene.camera, 4 * right, -4 * up)

    def _turn(self, camera: tuple[float, float], around: float, up: float) -> None:
        self.editor.look(
            partial(replace, camera=((camera[0] + around) % 360, min(max(camera[1] + up, 2.0), 88.0)))
        )


@dataclass(frozen=True)
class _Camera:
    contours: Contours
    around: float
    up: float

    @property
    def ceiling(self) -> float:
        return float(np.nan_to_num(self.contours.surface.values.max(), posinf=1e300))

    def boxed(self, u: Any, v: Any, loss: Any) -> tuple[Array, Array, Array]:
        (u0, u1), (v0, v1), floor = (
            self.contours.plane.x_range,
            self.contours.plane.y_range,
            self.contours.surface.minimum,
        )
        with np.errstate(all="ignore"):
            height = np.minimum((loss - floor) / ((self.ceiling - floor) or 1.0), 1e6)
            return 2 * (u - u0) / (u1 - u0) - 1, 2 * (v - v0) / (v1 - v0) - 1, _HEIGHT * height

    def seen(self, sketch: Sketch, x: Any, y: Any, z: Any) -> tuple[Array, Array, Array]:
        """Pixels across and down, and the distance along the floor."""
        around, up = math.radians(self.around), math.radians(self.up)
        with np.errstate(all="ignore"):
            side, away = (
                x * math.cos(around) - y * math.sin(around),
                x * math.sin(around) + y * math.cos(around),
            )
            rise = (z - _HEIGHT / 2) * math.cos(up) + away * math.sin(up)
            tall = (sketch.rect.height() - sketch.theme.px(30)) / (
                _HEIGHT * math.cos(up) + 2.83 * math.sin(up)
            )
            wide = min((sketch.rect.width() - sketch.theme.px(90)) / 2.83, 1.5 * tall)
            centre = sketch.rect.center()
            return centre.x() + side * wide, centre.y() - sketch.theme.px(8) - rise * tall, away

    def height_at(self, u: Array, v: Array) -> Array:
        surface = self.contours.surface
        column, row = (
            np.searchsorted(grid, at).clip(0, len(grid) - 1) for grid, at in ((surface.u, u), (surface.v, v))
        )
        return np.asarray(surface.values[row, column])


def _draw_solid(sketch: Sketch, camera: _Camera, facets: int) -> None:
    surface, painter, theme = camera.contours.surface, sketch.painter, sketch.theme
    _draw_floor(sketch, camera)
    pick = np.linspace(0, len(surface.u) - 1, facets + 1).round().astype(int)
    u, v = np.meshgrid(surface.u[pick], surface.v[pick])
    x, y, z = camera.boxed(u, v, surface.values[np.ix_(pick, pick)])
    z = np.nan_to_num(z).clip(0, _HEIGHT)
    across, down, away = (_corners(part) for part in camera.seen(sketch, x, y, z))
    heights = _corners(z)
    slope_x = (heights[:, 1] + heights[:, 2] - heights[:, 0] - heights[:, 3]) * facets / 4
    slope_y = (heights[:, 2] + heights[:, 3] - heights[:, 0] - heights[:, 1]) * facets / 4
    lit = (_LIGHT[2] - _LIGHT[0] * slope_x - _LIGHT[1] * slope_y) / np.sqrt(1 + slope_x**2 + slope_y**2)
    low, high = (
        np.array((each.red(), each.green(), each.blue())) for each in map(theme.altitude, (0.0, 1.0))
    )
    shades = (low + np.sqrt(heights.mean(axis=1) / _HEIGHT)[:, None] * (high - low)) * (
        0.84 + 0.16 * lit[:, None]
    )
    colours = (shades + 40 * theme.is_dark).clip(0, 255).astype(int).tolist()
    quads = polygon(across.ravel(), down.ravel())
    # Smoothed edges would leave seams between the facets.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for index in np.argsort(-away.sum(axis=1)).tolist():
        colour = QColor(*colours[index])
        painter.setPen(colour if sketch.exporting else Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawConvexPolygon(quads.mid(4 * index, 4))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pen = sketch.hairline(see_through(theme.faint, 0.55))
    for line in camera.contours.lines:
        places = camera.boxed(line.corners[:, 0], line.corners[:, 1], line.level)
        painter.strokePath(joined(*camera.seen(sketch, *places)[:2], line.goes_on), pen)
    _label_axes(sketch, camera)


def _corners(grid: Array) -> Array:
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=-1).reshape(-1, 4)


_FLOOR = np.array([-1.0, 1, 1, -1, -1]), np.array([-1.0, -1, 1, 1, -1])


def _draw_floor(sketch: Sketch, camera: _Camera) -> None:
    across, down, _ = camera.seen(sketch, *_FLOOR, 0.0)
    sketch.fill_px(across, down, sketch.theme.panel)
    sketch.line_px(across, down, sketch.pen(sketch.theme.border, 1.5))


def _label_axes(sketch: Sketch, camera: _Camera) -> None:
    plane, faint = camera.contours.plane, sketch.theme.faint
    floor_across, floor_down, away = camera.seen(sketch, *_FLOOR, 0.0)
    centre = sketch.rect.center().x()
    left = int(floor_across.argmin())
    across, down, _ = camera.seen(
        sketch, _FLOOR[0][[left, left]], _FLOOR[1][[left, left]], np.array([0, _HEIGHT])
    )
    sketch.arrow_px(across[0], down[0], across[1], down[1], faint, 1.8)
    sketch.label_px(
        across[1], down[1], f"J = {number_text(camera.ceiling, 3)}", faint, side=(0, -1), size=0.9
    )
    for edges, label, ends in (
        ((0, 2), plane.x_label, plane.x_range),
        ((1, 3), plane.y_label, plane.y_range),
    ):
        edge = min(edges, key=lambda each: away[each] + away[each + 1])
        start, end = (edge, edge + 1) if edge < 2 else (edge + 1, edge)
        sketch.arrow_px(
            floor_across[start], floor_down[start], floor_across[end], floor_down[end], faint, 1.8
        )
        middle = (floor_across[start] + floor_across[end]) / 2, (floor_down[start] + floor_down[end]) / 2
        name, extent = label.partition(" (")[0], f"{number_text(ends[0], 2)} to {number_text(ends[1], 2)}"
        outwards = 1.1 if middle[0] > centre else -1.1
        for line, text in enumerate((name, extent)):
            sketch.label_px(*middle, text, faint, side=(outwards, 0.6 + 1.35 * line), size=0.9, backed=False)


def _draw_mark(sketch: Sketch, camera: _Camera, theta: tuple[float, ...], colour: str, shape: str) -> None:
    u, v = camera.contours.plane.locate(np.array([theta]))
    across, down, _ = camera.seen(sketch, *camera.boxed(u, v, camera.height_at(u, v)))
    sketch.markers_px(across, down, colour, shape, 15)


def _draw_run(sketch: Sketch, camera: _Camera, run: Run, step: int, colour: str, shape: str | None) -> None:
    steps = steps_to_draw(step)
    places = camera.boxed(*camera.contours.plane.locate(run.path[steps]), run.objectives[steps])
    across, down, _ = camera.seen(sketch, *(part.clip(-1e6, 1e6) for part in places))
    draw_path(sketch, across, down, colour, shape)
