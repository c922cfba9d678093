"""Plots with a mark for each point. Pointing at one lights it everywhere."""

from dataclasses import replace
from typing import ClassVar

import numpy as np
from PySide6.QtCore import Qt

from regviz.analysis.fits import Fitted
from regviz.core.losses import Loss
from regviz.core.model import Model
from regviz.core.projection import Projection
from regviz.document.scene import Entry
from regviz.support.arrays import Array
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, EndLabel, Picture, Pointer, Sketch, View
from regviz.ui.results import latest_fits, selected_fit, visible_fits, why_no_fit
from regviz.ui.state.scope import Scope
from regviz.ui.state.secrecy import hides_selection, looks_selected
from regviz.ui.style.theme import DASHES, MARKERS
from regviz.ui.views.canvas.panels import panels_of
from regviz.ui.views.scales import canvas_x_axis, linear_axis

_MOST_FORMULAS = 3


def _loss_name(model: Model) -> str:
    loss = model.rho
    if loss.parameter == "tau":
        return f"τ = {number_text(model.tau, 3)}"
    return f"{loss.title}, δ = {number_text(model.delta, 3)}" if loss.parameter else loss.title


def _draw_zero(sketch: Sketch) -> None:
    sketch.horizontal(0.0, sketch.theme.border)


class _PerPoint(View):
    hint = "Point at a mark to find it on the canvas."

    def places(self, fitted: Fitted, shown: Projection) -> tuple[Array, Array]:
        raise NotImplementedError

    def backdrop(self, fitted: Fitted, shown: Projection) -> Picture:
        raise NotImplementedError

    def picture(self) -> Picture:
        return self.picture_in(self.context)

    def picture_in(self, context: Scope) -> Picture:
        fits, fitted = latest_fits(context), selected_fit(context)
        if fits is None or fitted is None:
            return Picture(message=why_no_fit(context))
        shown, colour = fits.projection, context.scene.entry.colour
        backdrop = self.backdrop(fitted, shown)
        if hides_selection(context):
            return backdrop
        marks = Call(self._draw_marks, fitted, shown, context.theme.colour(colour), MARKERS[colour])
        ring = Call(self._draw_ring, fitted, shown, context.selection.row)
        sample = (
            f" {len(fitted.rows):,} of {fitted.fit.n:,} points." if len(fitted.rows) < fitted.fit.n else ""
        )
        note = (backdrop.note + sample).strip()
        return replace(backdrop, cached=(*backdrop.cached, (marks,)), live=(ring,), note=note)

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        self.context.select(lit=self.row_under(self.context, pointer))
        return None

    def row_under(self, context: Scope, pointer: Pointer) -> int | None:
        fits, fitted = latest_fits(context), selected_fit(context)
        if not (fits and fitted and fitted.data is context.scene.data and pointer.is_inside):
            return None
        found = pointer.nearest(*self.places(fitted, fits.projection))
        return None if found is None else int(fitted.rows[found])

    def _draw_marks(self, sketch: Sketch, fitted: Fitted, shown: Projection, colour: str, shape: str) -> None:
        sketch.markers(*self.places(fitted, shown), colour, shape, 10 if len(fitted.rows) < 100 else 6)

    def _draw_ring(self, sketch: Sketch, fitted: Fitted, shown: Projection, row: int | None) -> None:
        if len(found := fitted.position(row)):
            x, y = self.places(fitted, shown)
            sketch.rings(x[found], y[found], sketch.theme.glow, 20, 4)


class _OnCurves(_PerPoint):
    symbol: ClassVar[str]
    is_derivative: ClassVar[bool] = False

    def of(self, loss: Loss, residuals: Array) -> Array:
        return loss.derivative(residuals) if self.is_derivative else loss.value(residuals)

    def formula(self, loss: Loss) -> str:
        return loss.derivative_formula if self.is_derivative else loss.formula

    def places(self, fitted: Fitted, shown: Projection) -> tuple[Array, Array]:
        return fitted.residuals, self.of(fitted.model.rho, fitted.residuals)

    def backdrop(self, fitted: Fitted, shown: Projection) -> Picture:
        theme = self.context.theme
        # Side by side, or where no model may stand out, the axes suit them all.
        is_beside = self.context.scene.split == "models"
        everyone = visible_fits(self.context) if is_beside or hides_selection(self.context) else []
        rivals = [each for _, each in everyone] or [fitted]
        reach = 1.12 * max(float(abs(each.residuals).max()) for each in rivals) or 1.0
        x = Axis(-reach, reach, "residual r = y − ŷ")
        heights = np.ravel([self.of(each.model.rho, np.linspace(-reach, reach, 41)) for each in rivals])
        # Models with the same loss share its curve, in the selected one's colour if it is among them.
        losses: dict[str, tuple[Entry, Loss]] = {}
        for entry, each in visible_fits(self.context):
            name = _loss_name(each.model)
            if name not in losses or looks_selected(self.context, entry):
                losses[name] = entry, each.model.rho
        y = linear_axis(self.symbol, heights, [0.0], margin=0.12)
        across, up = self.held(x, y)  # the curves end where these do
        places = np.linspace(across.low, across.high, 81)
        curves, ends, titles = [], [], [loss.title for _, loss in losses.values()]
        for name, (entry, loss) in losses.items():
            is_plain = titles.count(loss.title) == 1 and loss.parameter != "tau"
            colour, text = theme.colour(entry.colour), loss.title if is_plain else name
            curves.append(Call(self._draw_curve, loss, colour, DASHES[entry.colour]))
            ends.append(EndLabel.of(text, colour, places, self.of(loss, places), up.low, up.high))
        told = (
            [loss for _, loss in losses.values()] if len(losses) <= _MOST_FORMULAS else [rivals[0].model.rho]
        )
        note = "     ".join(dict.fromkeys(f"{loss.title}: {self.formula(loss)}" for loss in told))
        marks = [
            Call(self._draw_marks, each, shown, theme.colour(entry.colour), MARKERS[entry.colour])
            for entry, each in everyone
            if each is not fitted and not hides_selection(self.context)
        ]
        return Picture(x, y, ((Call(_draw_zero), *curves, *marks),), note=note, ends=tuple(ends))

    def _draw_curve(self, sketch: Sketch, loss: Loss, colour: str, dash: tuple[float, ...]) -> None:
        half = np.linspace(1e-6, 1, 60) ** 1.5 * sketch.frame.x.high
        residuals = np.append(-half[::-1], half)
        sketch.line(residuals, self.of(loss, residuals), colour, 2.5, dash)


class LossCurves(_OnCurves):
    title = "Loss of a residual, ρ(r)"
    tip = "What each loss charges for a residual. The marks are the selected model's own residuals."
    symbol = "ρ(r)"


class PullCurves(_OnCurves):
    title = "Pull of a residual, ρ′(r)"
    tip = "How hard a point with that residual pulls on the fit. A bounded pull resists outliers."
    symbol = "ρ′(r)"
    is_derivative = True


class ResidualPlot(_PerPoint):
    title = "Residual plot"
    tip = "What the selected fit leaves over. A pattern here means that the model has missed something."

    def places(self, fitted: Fitted, shown: Projection) -> tuple[Array, Array]:
        return shown.x[fitted.rows], fitted.residuals

    def backdrop(self, fitted: Fitted, shown: Projection) -> Picture:
        reach = float(abs(fitted.residuals).max())
        zero = Call(Sketch.horizontal, 0.0, self.context.theme.faint)
        return Picture(
            canvas_x_axis(self.context.scene), linear_axis("residual", [-reach, reach]), ((zero,),)
        )

    def picture(self) -> Picture:
        """Where each group has its own panel and fit on the canvas, it has here too."""
        panels = panels_of(self.context) if self.context.scene.split == "groups" else ()
        if not panels:
            return super().picture()
        parts = [self.picture_in(panel.context) for panel in panels]
        y = max((part.y for part in parts if part.y), key=lambda axis: axis.high, default=None)
        titled = (replace(part, title=panel.title) for part, panel in zip(parts, panels, strict=True))
        x = canvas_x_axis(self.context.scene)
        return Picture(x, y, panels=tuple(titled), subject=panels) if y else parts[0]

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        if not (panels := self.shown.subject):
            return super().hover(pointer)
        panel = panels[min(pointer.panel, len(panels) - 1)]
        row = self.row_under(panel.context, pointer)
        self.context.select(lit=None if row is None or row >= len(panel.rows) else int(panel.rows[row]))
        return None


class Shares(_PerPoint):
    title = "Each point's share of the loss"
    tip = "How much of the selected model's total loss each point accounts for."

    def places(self, fitted: Fitted, shown: Projection) -> tuple[Array, Array]:
        return shown.x[fitted.rows], 100 * fitted.shares

    def backdrop(self, fitted: Fitted, shown: Projection) -> Picture:
        _, shares = self.places(fitted, shown)
        stems = Call(
            self._draw_stems, fitted, shown, self.context.theme.colour(self.context.scene.entry.colour)
        )
        note = (
            "" if fitted.total_loss else "The fit passes through every point, so there is no loss to share."
        )
        return Picture(
            canvas_x_axis(self.context.scene),
            linear_axis("share, %", shares, [0.0]),
            ((Call(_draw_zero), stems),),
            note=note,
        )

    def _draw_stems(self, sketch: Sketch, fitted: Fitted, shown: Projection, colour: str) -> None:
        x, shares = self.places(fitted, shown)
        sketch.segments(x, 0.0, x, shares, colour, 2 if len(x) < 100 else 1 / sketch.theme.scale)
