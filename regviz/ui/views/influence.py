"""Which points sway a least-squares fit, and whether its residuals are Gaussian."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt

from regviz.analysis.diagnostics import Marks, Sway, quantiles, sway
from regviz.analysis.settings import same_rows
from regviz.core.data import Data
from regviz.core.inference import Inference
from regviz.document.labels import model_labels
from regviz.document.scene import Entry
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, EndLabel, Picture, Pointer, Sketch, View, see_through, waiting
from regviz.ui.drawing.picture import Frame
from regviz.ui.results import selected_fit, why_no_fit
from regviz.ui.style.theme import DASHED, MARKERS
from regviz.ui.views.inferred import ask_about, least_squares_fit
from regviz.ui.views.scales import linear_axis

_RIM = 0.025  # of an axis: how far inside it a mark waits that has left the plot
_HIGH_LEVERAGE = 3  # times the mean leverage
_RESIDUAL_REACH = (4.0, 20.0)  # the least and the most that the axis shows


def point_name(data: Data, row: int) -> str:
    return data.name_of(row) or f"point {row + 1:,}"


class _Diagnostic(View):
    """A mark for each point. Pointing at one lights it everywhere."""

    hint = "Point at a mark to find it on the canvas. Drag a point there and watch its mark."

    def attended(self, marks: Marks) -> int | None:
        """Where among the marks the point is that the pointer or the keyboard is on."""
        is_current = same_rows(marks.data, self.context.scene.data)
        return marks.position(self.context.selection.row) if is_current else None

    def with_marks(self, backdrop: Picture, marks: Marks, entry: Entry, named: tuple[int, ...]) -> Picture:
        look = self.context.theme.colour(entry.colour), MARKERS[entry.colour]
        sample = f" {len(marks.drawn):,} of {len(marks.x):,} points are drawn, with the extremes."
        return replace(
            backdrop,
            cached=(*backdrop.cached, (Call(_draw_marks, marks, *look),)),
            live=(Call(_draw_names, marks, self.attended(marks), named),),
            note=backdrop.note + sample * (len(marks.drawn) < len(marks.x)),
            subject=marks,
        )

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        marks, row = self.shown.subject, None
        if marks and same_rows(marks.data, self.context.scene.data) and pointer.is_inside:
            found = pointer.nearest(*_kept_in(pointer.frame, marks.x[marks.drawn], marks.y[marks.drawn]))
            row = None if found is None else int(marks.rows[marks.drawn[found]])
        self.context.select(lit=row)
        return None


def _kept_in(frame: Frame, x: Array, y: Array) -> tuple[Array, Array]:
    """A mark beyond the axes stays at the edge."""
    across, up = (
        np.where(values > axis.high, axis.at(1 - _RIM), np.where(values < axis.low, axis.at(_RIM), values))
        for axis, values in ((frame.x, x), (frame.y, y))
    )
    return across, up


def _draw_marks(sketch: Sketch, marks: Marks, colour: str, shape: str) -> None:
    x, y = marks.x[marks.drawn], marks.y[marks.drawn]
    across, up = _kept_in(sketch.frame, x, y)
    is_beyond, size = (across != x) | (up != y), 9 if len(x) < 100 else 6 if len(x) < 1000 else 4
    sketch.markers(x[~is_beyond], y[~is_beyond], colour, shape, size)
    sketch.markers(across[is_beyond], up[is_beyond], colour, shape, 10, hollow=True)


def _draw_names(sketch: Sketch, marks: Marks, attended: int | None, named: tuple[int, ...]) -> None:
    sketch.avoid(*_kept_in(sketch.frame, marks.x[marks.drawn], marks.y[marks.drawn]))
    for position in dict.fromkeys(named if attended is None else (attended, *named)):
        x, y = _kept_in(sketch.frame, marks.x[[position]], marks.y[[position]])
        if position == attended:
            sketch.rings(x, y, sketch.theme.glow, 20, 4)
        side = (1.0 if sketch.frame.x.share(x[0]) < 0.7 else -1.0, 0.0)
        (across,), (down,) = sketch.pixels(x, y)
        name = point_name(marks.data, int(marks.rows[position]))
        sketch.label_px(
            across + side[0] * sketch.theme.px(6), down, name, sketch.theme.ink, side=side, size=0.92
        )


class Influence(_Diagnostic):
    title = "Leverage and influence"
    weight = 14
    tip = (
        "Leverage grows as a point's x leaves the others. With a large residual too, the point moves the "
        "whole fit, by its Cook's distance D."
    )

    def picture(self) -> Picture:
        context, (entry, fitted, problem) = self.context, least_squares_fit(self.context)
        if fitted is None:
            return Picture(message=problem)
        if fitted.fit.n - fitted.fit.rank < 2:
            return Picture(message="To judge each point by the others takes one more point. Click to add it.")
        outcome = ask_about(context, "sway", fitted, sway, fitted)
        if (marks := outcome.value) is None:
            return waiting(outcome)
        wanted = _axes(marks)
        x, y = self.held(*wanted)
        inference, faint = marks.inference, context.theme.faint
        levels = _levels(inference, x, y)
        heights = [
            float(_contour(inference.fit.rank, inference.dof, level, np.array([x.high]))[0])
            for level in levels
        ]
        ends = tuple(
            EndLabel(f"D = {number_text(level)}", faint, sign * height)
            for sign in (1, -1)
            for level, height in zip(levels, heights, strict=True)
            if height < y.high
        )
        named, attended = _notable(marks, min(levels[0] / 2, 0.2)), self.attended(marks)
        note = _reading(marks, (*named, int(marks.leaders[0]))[0] if attended is None else attended)
        if entry is not context.scene.entry:
            note = f"{model_labels(context.scene.models)[entry.colour]}, {note}"
        if marks.pinned:
            note += f" Not drawn: {marks.pinned:,} with leverage 1, which the fit must pass through."
        contours = Call(_draw_contours, inference.fit.rank, inference.dof, levels)
        return self.with_marks(Picture(*wanted, ((contours,),), note=note, ends=ends), marks, entry, named)


def _notable(marks: Sway, least_distance: float) -> tuple[int, ...]:
    """The points that move the fit most or, if none does, one that stands far enough out to do so."""
    cook, fit = marks.inference.cooks_distance, marks.inference.fit
    furthest = int(max(marks.drawn[marks.x[marks.drawn] < 1], key=marks.x.__getitem__))
    is_far = bool(marks.x[furthest] > _HIGH_LEVERAGE * fit.rank / fit.n)
    return tuple(int(each) for each in marks.leaders if cook[each] > least_distance) or (furthest,) * is_far


def _axes(marks: Sway) -> tuple[Axis, Axis]:
    """With room for a point to be dragged into."""
    leverage, sizes = marks.x[marks.drawn], abs(marks.y[marks.drawn])
    most = float(leverage[leverage < 1].max())
    reach = float(np.clip(1.25 * sizes[np.isfinite(sizes)].max(initial=0.0), *_RESIDUAL_REACH))
    x = Axis(0.0, min(4 * most, max(0.9, (1 + most) / 2)), "leverage h")
    return x, Axis(-reach, reach, "studentized residual")


def _reading(marks: Sway, position: int) -> str:
    h, t, d = (
        number_text(float(each[position]), 3) for each in (marks.x, marks.y, marks.inference.cooks_distance)
    )
    name = point_name(marks.data, int(marks.rows[position]))
    distance = f"Cook's D {d}".replace(" ", "\N{NO-BREAK SPACE}")
    return f"{name}: leverage {h}, studentized residual {t}, {distance}."


@ignore_float_errors
def _contour(rank: int, dof: int, level: float, leverage: Array) -> Array:
    """The studentized residual at which Cook's distance is this level. Infinite where none reaches it."""
    squared = level * rank * (1 - leverage) / leverage
    return np.where(squared < dof, np.sqrt(squared * (dof - 1) / (dof - squared)), np.inf)


def _levels(inference: Inference, x: Axis, y: Axis) -> tuple[float, ...]:
    """The usual 0.5 and 1, or a smaller power of ten where so many points leave those out of sight."""
    squared = y.high**2 * inference.dof / (inference.dof - 1 + y.high**2)
    in_the_corner = squared * x.high / (1 - x.high) / inference.fit.rank
    return (0.5, 1.0) if in_the_corner > 0.8 else (10.0 ** math.floor(math.log10(in_the_corner / 2)),)


def _draw_contours(sketch: Sketch, rank: int, dof: int, levels: tuple[float, ...]) -> None:
    theme, top = sketch.theme, 2 * sketch.frame.y.high
    leverage = np.linspace(0.002, 1, 200) * sketch.frame.x.high
    sketch.horizontal(0.0, theme.border)
    for level in levels:
        height = np.minimum(_contour(rank, dof, level, leverage), top)
        for sign in (1, -1):
            if level >= 0.5:
                sketch.band(
                    leverage, sign * height, np.full_like(height, sign * top), see_through(theme.faint, 0.07)
                )
            sketch.line(leverage, sign * height, theme.faint, 1.3, DASHED)


class QQ(_Diagnostic):
    title = "Q–Q plot of the residuals"
    tip = (
        "The selected fit's residuals in order of size, against where Gaussian noise would put them. Those "
        "of least squares are scaled as studentized residuals, so that a far point cannot hide its miss."
    )

    def picture(self) -> Picture:
        context = self.context
        if (fitted := selected_fit(context)) is None:
            return Picture(message=why_no_fit(context))
        outcome = ask_about(context, "quantiles", fitted, quantiles, fitted)
        if (marks := outcome.value) is None:
            return waiting(outcome)
        x, y = marks.x[marks.drawn], marks.y[marks.drawn]
        intercept, slope = marks.line
        gaps = abs(y - intercept - slope * x)
        named = tuple(int(marks.drawn[each]) for each in np.argsort(-gaps)[:3] if gaps[each] > 1.5 * slope)
        backdrop = Picture(
            linear_axis("Gaussian quantile", x),
            linear_axis(marks.measure, y, margin=0.2),
            ((Call(_draw_line, intercept, slope),),),
            note="Gaussian residuals would follow the dashed line.",
        )
        return self.with_marks(backdrop, marks, context.scene.entry, named)


def _draw_line(sketch: Sketch, intercept: float, slope: float) -> None:
    x = np.array([sketch.frame.x.low, sketch.frame.x.high])
    sketch.line(x, intercept + slope * x, sketch.theme.faint, 1.5, DASHED)
