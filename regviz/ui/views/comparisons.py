"""Fits set side by side: under every loss, and as sums of squares."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from regviz.analysis.fits import cross_scores
from regviz.core.losses import Loss
from regviz.core.metrics import Metrics
from regviz.document.labels import model_labels
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Key, Picture, Sketch, View, see_through
from regviz.ui.drawing.table import Row, Table
from regviz.ui.results import selected_fit, visible_fits, why_no_fit
from regviz.ui.state.secrecy import is_asking, told_score
from regviz.ui.state.workers import Queue
from regviz.ui.style.theme import MARKERS
from regviz.ui.views.scores import score_text
from regviz.ui.views.tabular import Tabular

_TIE = 1 + 1e-9


class CrossScores(Tabular):
    title = "Every fit under every loss"
    tip = "Each row is a fit and each column a way to score it. Every fit wins on its own loss."

    def picture(self) -> Picture:
        context, shown = self.context, visible_fits(self.context)
        if len(shown) < 2:
            return Picture(
                message="Compare at least two models to see which wins on each score."
                if shown
                else why_no_fit(context)
            )
        fits = tuple((entry.colour, fitted) for entry, fitted in shown)
        result = context.ask(Queue.PLOT, "cross scores", cross_scores, fits).value
        if result is None:
            return Picture(message="Scoring…")
        labels, (losses, scores) = model_labels(context.scene.models), result
        best = -np.inf if is_asking(context) else np.min(list(scores.values()), axis=0)
        rows = [
            Row(
                (
                    labels[colour],
                    *(told_score(context, value, 3 if len(losses) > 3 else 4) for value in values),
                ),
                Key("", context.theme.colour(colour), marker=MARKERS[colour]),
                frozenset((1 + np.flatnonzero(values <= best * _TIE)).tolist()),
            )
            for colour, values in scores.items()
            if colour in labels
        ]
        header = ("Fit", *(_column_title(loss, losses) for loss in losses))
        table = Table(header, tuple(rows), tips=("", *map(_column_tip, losses)), roomy_width=280)
        return self.showing(table, note="Mean loss. The winner of each column is boxed.")


def _column_title(loss: Loss, losses: list[Loss]) -> str:
    if loss.parameter and (loss.parameter == "tau" or sum(type(each) is type(loss) for each in losses) > 1):
        return f"{'τ' if loss.parameter == 'tau' else 'δ'} {number_text(getattr(loss, loss.parameter), 2)}"
    return loss.title


def _column_tip(loss: Loss) -> str:
    return f"{loss.title}: the mean of ρ(r) = {loss.formula}, where r = y − ŷ."


class SumsOfSquares(View):
    title = "Sums of squares"
    tip = "SST is the spread of y about its mean, SSR that of the predictions, and SSE what is left over."

    def picture(self) -> Picture:
        fitted = selected_fit(self.context)
        if fitted is None:
            return Picture(message=why_no_fit(self.context))
        metrics = fitted.fit.metrics
        if metrics.r2 is None:
            return Picture(message=metrics.why_undefined("r2"))
        if not metrics.sst or metrics.sse is None or metrics.ssr is None:
            return Picture(message="The squares of these values are too small or too large to add up.")
        sums = (
            "SST = SSR + SSE."
            if metrics.sums_add_up
            else "SSR + SSE is not SST: only plain least squares adds up."
        )
        colour = self.context.theme.colour(self.context.scene.entry.colour)
        return Picture(cached=((Call(_draw_sums, metrics, colour),),), note=sums)


def _draw_sums(sketch: Sketch, metrics: Metrics, own: str) -> None:
    """In the inks that the canvas gives the same distances."""
    theme = sketch.theme
    total, explained, left = (each or 0.0 for each in (metrics.sst, metrics.ssr, metrics.sse))
    room = sketch.rect.adjusted(theme.px(12), theme.px(4), -theme.px(12), -theme.px(8))
    headline = QRectF(room.topLeft(), QSizeF(room.width(), theme.px(24)))
    sketch.text(headline, f"R² = 1 − SSE/SST = {score_text(metrics, 'r2')}", theme.ink, size=1.15, bold=True)
    room.setTop(headline.bottom() + theme.px(2))
    unit, pitch = room.width() / max(total, explained + left), min(room.height() / 3, theme.px(80))
    line = sketch.metrics().height()
    bars = (
        ("sst", "SST, total", 0.0, total, see_through(theme.faint, 0.4)),
        # Unless the sums add up, SSR is no part of SST, and can even exceed it.
        ("ssr", "SSR, explained" if metrics.sums_add_up else "SSR, fit to mean", 0.0, explained, theme.ink),
        ("sse", "SSE, left over", explained, left, own),
    )
    for index, (name, title, start, length, colour) in enumerate(bars):
        top = room.top() + index * pitch
        sketch.text(
            QRectF(room.left(), top, room.width(), line), f"{title}: {score_text(metrics, name)}", theme.ink
        )
        bar = QRectF(
            room.left() + start * unit,
            top + line + 1,
            max(length * unit, 1),
            max(pitch - line - theme.px(7), 4),
        )
        sketch.painter.fillRect(bar, colour)
