"""Painting the loss surface from above."""

from functools import lru_cache, partial

import numpy as np
from PySide6.QtGui import QColor, QPainter, QPainterPath

from regviz.analysis.contours import Constraint, Contour, Contours
from regviz.analysis.race import StepDetail
from regviz.core.descent.run import Run
from regviz.core.surface.plane import axis_symbols
from regviz.support.arrays import Array, Indices
from regviz.support.numbers import number_text
from regviz.ui.drawing import Sketch, see_through
from regviz.ui.drawing.backend import joined
from regviz.ui.style.theme import HAND, Theme
from regviz.ui.views.paths import Track, draw_heads, draw_tracks, label_tracks

_ARROW_LENGTH = 55
_UNDER_THE_STAR = 5  # pixels


@lru_cache(maxsize=256)
def altitude(theme: Theme, height: float) -> QColor:
    """From a light floor at 0 to a cool rim at 1."""
    stops = np.array([QColor(each).getRgb() for each in theme.altitudes])
    return QColor(*(round(np.interp(height, np.linspace(0, 1, len(stops)), part)) for part in stops.T))


def contour_colour(theme: Theme) -> str:
    return see_through(theme.ink, 0.22) if theme.is_dark else see_through(theme.paper, 0.85)


def _outline(sketch: Sketch, *contours: Contour) -> QPainterPath:
    corners = np.concatenate([each.corners for each in contours])
    return joined(*sketch.pixels(*corners.T), np.concatenate([each.goes_on for each in contours]))


def draw_contours(sketch: Sketch, contours: Contours) -> None:
    painter, theme = sketch.painter, sketch.theme
    painter.fillRect(sketch.rect, altitude(theme, 1.0))
    # The lines hide the bands' jagged edges, and a plain fill is several times quicker.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for index, band in reversed(list(enumerate(contours.bands))):
        painter.fillPath(_outline(sketch, band), altitude(theme, index / len(contours.bands)))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if contours.lines:
        painter.strokePath(_outline(sketch, *contours.lines), sketch.hairline(contour_colour(theme)))


def draw_valley(sketch: Sketch, contours: Contours) -> None:
    sketch.line(contours.surface.u, contours.surface.values[0], sketch.theme.faint)


def draw_constraints(sketch: Sketch, contours: Contours, colours: tuple[str, ...]) -> None:
    theme, pairs = sketch.theme, list(zip(contours.constraints, colours, strict=True))
    for draw_zero, j in zip((sketch.vertical, sketch.horizontal), contours.plane.pair or (), strict=False):
        if j:
            draw_zero(0.0, see_through(theme.ink, 0.55), 1.0)
    for constraint, colour in pairs:
        across, down = sketch.pixels(*constraint.outline.T)
        sketch.fill_px(across.clip(-1e5, 1e5), down.clip(-1e5, 1e5), see_through(colour, 0.14))
    for constraint, colour in pairs:
        sketch.line(constraint.outline[:, 0], constraint.outline[:, 1], colour, 2.5)
        sketch.painter.strokePath(_outline(sketch, constraint.touching), sketch.pen(colour, 1.3))


def mark_constraints(sketch: Sketch, contours: Contours, colours: tuple[str, ...]) -> None:
    plane, ink = contours.plane, sketch.theme.ink
    middle = np.mean([plane.place(each.fitted.fit.theta)[1] for each in contours.constraints])
    for constraint, colour in zip(contours.constraints, colours, strict=True):
        sketch.markers(*plane.place(constraint.fitted.fit.theta), colour, "o", 13)
        sketch.avoid(*plane.locate(constraint.fitted.fit.theta[None]))
    if contours.unpenalised is not None:
        sketch.markers(*plane.place(contours.unpenalised), ink, "star", 14)
        sketch.avoid(*plane.locate(contours.unpenalised[None]))
        sketch.label(*plane.place(contours.unpenalised), "λ = 0", ink, side=(1.2, -0.8))
    for constraint, colour in zip(contours.constraints, colours, strict=True):
        u, v = plane.place(constraint.fitted.fit.theta)
        side = (1.15 if u >= 0 else -1.15, -1.2 if v > middle else 1.2)
        sketch.label(u, v, _constraint_name(contours, constraint), colour, side=side, bold=True)


def _constraint_name(contours: Contours, constraint: Constraint) -> str:
    fit = constraint.fitted.fit
    name, symbols = fit.model.penalty_term.title, axis_symbols(fit.features)
    if sum(each.fitted.model.penalty == fit.model.penalty for each in contours.constraints) > 1:
        name += f", λ = {number_text(fit.model.lam, 3)}"
    zeros = [symbols[j] for j in contours.plane.pair or () if j and fit.theta[j] == 0]
    return f"{name}: {' = '.join(zeros)} = 0" if zeros else name


def _places(contours: Contours, thetas: Array, losses: Array | float) -> tuple[Array, Array | float]:
    u, v = contours.plane.locate(thetas)
    return u, losses if contours.size == 1 else v


def run_pixels(sketch: Sketch, contours: Contours, run: Run, steps: Indices) -> tuple[Array, Array]:
    return sketch.pixels(*_places(contours, run.path[steps], run.objectives[steps]))


def draw_paths(sketch: Sketch, contours: Contours, tracks: tuple[Track, ...]) -> None:
    place = partial(run_pixels, sketch, contours)
    draw_tracks(sketch, tracks, place)
    draw_heads(sketch, tracks, place)


def label_paths(sketch: Sketch, contours: Contours, tracks: tuple[Track, ...]) -> None:
    """In a race, those that the star hides have a ring round it."""
    if racers := [track for track in tracks if track.label]:
        place = partial(run_pixels, sketch, contours)
        fit, size = contours.fitted.fit, 16
        star = _places(contours, fit.theta[None], fit.objective)
        for track in sorted(racers, key=lambda each: each.run.steps):
            gap = np.subtract(place(track.run, np.array([track.step])), sketch.pixels(*star))
            if np.linalg.norm(gap) < sketch.theme.px(_UNDER_THE_STAR):
                sketch.rings(*star, track.colour, size := size + 8, 3)
        label_tracks(sketch, racers, place)


def draw_optimum(sketch: Sketch, contours: Contours) -> None:
    fit = contours.fitted.fit
    best = sketch.pixels(*_places(contours, fit.theta[None], fit.objective))
    sketch.markers_px(*best, sketch.theme.ink, "star", 16)
    sketch.avoid_px(*best)


def draw_minima(
    sketch: Sketch, contours: Contours, minima: tuple[tuple[Array, float], ...], colours: tuple[str, ...]
) -> None:
    """The lowest first. Those beyond the colours go unnamed."""
    thetas, losses = (np.array(part) for part in zip(*minima, strict=True))
    across, down = sketch.pixels(*_places(contours, thetas, losses))
    sketch.avoid_px(across, down)
    sketch.markers_px(across[len(colours) :], down[len(colours) :], sketch.theme.faint, "star", 10)
    for index, colour in enumerate(colours[: len(minima)]):
        sketch.markers_px(across[[index]], down[[index]], colour, "star", 15 if index else 19)
    for index, colour in enumerate(colours[: len(minima)]):
        if sketch.rect.contains(across[index], down[index]):
            text = f"{'local' if index else 'lowest'}, J = {number_text(losses[index], 3)}"
            side = (0, -1.5 if down[index] <= down.mean() else 1.5)
            sketch.label_px(across[index], down[index], text, colour, side=side, size=0.92, bold=True)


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
