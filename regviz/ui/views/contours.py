"""Painting the loss surface from above."""

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPainterPath

from regviz.analysis.contours import Contour, Contours
from regviz.analysis.race import StepDetail
from regviz.core.descent.run import Run
from regviz.support.arrays import Array
from regviz.support.numbers import number_text
from regviz.ui.drawing import Sketch
from regviz.ui.drawing.backend import joined
from regviz.ui.style.theme import DASHED, HAND
from regviz.ui.views.paths import draw_path, steps_to_draw

_ARROW_LENGTH = 55


def _outline(sketch: Sketch, contour: Contour) -> QPainterPath:
    return joined(*sketch.pixels(contour.corners[:, 0], contour.corners[:, 1]), contour.goes_on)


def draw_contours(sketch: Sketch, contours: Contours) -> None:
    painter, theme = sketch.painter, sketch.theme
    painter.fillRect(sketch.rect, theme.altitude(1.0))
    # The lines hide the bands' jagged edges, and a plain fill is several times quicker.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for index, band in reversed(list(enumerate(contours.bands))):
        painter.fillPath(_outline(sketch, band), theme.altitude(index / len(contours.bands)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    edge = QColor(theme.faint)
    edge.setAlphaF(0.6)
    for line in contours.lines:
        painter.strokePath(_outline(sketch, line), sketch.hairline(edge))
    for line in contours.penalty_lines:
        painter.strokePath(_outline(sketch, line), sketch.pen(theme.colour(3), 2, DASHED))


def label_contours(sketch: Sketch, contours: Contours) -> None:
    rect, theme = sketch.rect, sketch.theme
    for line in contours.penalty_lines[1:2]:
        if len(line.corners):
            u, v = line.corners[np.argmax(line.corners[:, 0])]
            sketch.label(u, v, "penalty", theme.colour(3), side=(-1, 0))
    room = rect.adjusted(theme.px(26), theme.px(11), -theme.px(26), -theme.px(11))
    for index, line in enumerate(contours.lines):
        across, down = sketch.pixels(line.corners[:, 0], line.corners[:, 1])
        fits = (across > room.left()) & (across < room.right()) & (down > room.top()) & (down < room.bottom())
        if index and fits.any():
            # Up and to the right or left by turns, away from the path, which mostly comes from below.
            lean = (1 if index % 2 else -1) * across / rect.width() - down / rect.height()
            best = np.argmax(np.where(fits, lean, -np.inf))
            text = number_text(line.level, _digits(contours))
            sketch.label_px(
                across[best], down[best], text, theme.ink, side=(0, 0), size=0.85, backed=False, optional=True
            )


def _digits(contours: Contours) -> int:
    levels = contours.surface.levels
    return next(
        (d for d in range(3, 9) if len({number_text(level, d) for level in levels}) == len(levels)), 9
    )


def draw_valley(sketch: Sketch, contours: Contours) -> None:
    sketch.line(contours.surface.u, contours.surface.values[0], sketch.theme.faint)


def _places(contours: Contours, thetas: Array, losses: Array | float) -> tuple[Array, Array | float]:
    u, v = contours.plane.locate(thetas)
    return u, losses if contours.size == 1 else v


def draw_optimum(sketch: Sketch, contours: Contours) -> None:
    fit, ink = contours.fitted.fit, sketch.theme.ink
    best = _places(contours, fit.theta[None], fit.objective)
    if contours.unpenalised is not None:
        u, v = contours.plane.locate(contours.unpenalised[None])
        sketch.segments(u, v, *best, ink)
        sketch.markers(u, v, ink, "star", 13, hollow=True)
        sketch.label(u[0], v[0], "λ = 0", ink, side=(1.1, -0.8))
    if len(fit.minima) > 1 and contours.size == 2:
        sketch.markers(*contours.plane.locate(np.array(fit.minima[1:4])), ink, "star", 12, hollow=True)
    sketch.markers(*best, ink, "star", 17)
    if contours.size == 2:
        sketch.avoid(*contours.plane.locate(np.array(fit.minima)))
    sketch.label(
        sketch.frame.x.high,
        sketch.frame.y.low if contours.size > 1 else sketch.frame.y.high,
        f"★ min J = {number_text(fit.objective)}",
        ink,
        side=(-1, -1),
    )


def draw_run(sketch: Sketch, contours: Contours, run: Run, step: int, colour: str, shape: str | None) -> None:
    steps = steps_to_draw(step)
    draw_path(
        sketch, *sketch.pixels(*_places(contours, run.path[steps], run.objectives[steps])), colour, shape
    )


def draw_gradient(sketch: Sketch, contours: Contours, detail: StepDetail) -> None:
    theta, gradient, plane = detail.arithmetic.theta, detail.arithmetic.gradient, contours.plane
    across, down = sketch.pixels(*_places(contours, theta[None], detail.run.objectives[detail.step]))
    dx = -float(gradient @ plane.across) / np.ptp(plane.x_range) * sketch.rect.width()
    dy = float(gradient @ plane.up) / np.ptp(plane.y_range) * sketch.rect.height()
    length = np.hypot(dx, dy)
    if 0 < length < np.inf and detail.step < detail.run.steps:
        scale = sketch.theme.px(_ARROW_LENGTH) / length
        tip = float(across[0] + dx * scale), float(down[0] + dy * scale)
        sketch.arrow_px(across[0], down[0], *tip, sketch.theme.ink, 3)
        sketch.label_px(*tip, "−∇J", sketch.theme.ink, side=(-1, -1), bold=True, optional=True)


def draw_hand(sketch: Sketch, contours: Contours, theta: tuple[float, ...]) -> None:
    colour, rect = sketch.theme.colour(HAND), sketch.rect
    across, down = sketch.pixels(*contours.plane.locate(np.array([theta])))
    is_in_view = rect.contains(across[0], down[0])
    across, down = across.clip(rect.left(), rect.right()), down.clip(rect.top(), rect.bottom())
    sketch.markers_px(across, down, colour, "s", 15, hollow=True)
    sketch.label_px(
        across[0],
        down[0],
        "your line" if is_in_view else "your line, out of view",
        colour,
        side=(0, -1.5),
        bold=True,
    )
