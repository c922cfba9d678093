"""The mathematics, typeset with this scene's numbers."""

from regviz.analysis.fits import Fitted
from regviz.core.descent.run import Run
from regviz.explain.formulas import normal_sheets, objective_sheets
from regviz.explain.notation import Sheet, spoken
from regviz.explain.step import Working, point_by_point
from regviz.ui.drawing import Call, Picture, View, waiting
from regviz.ui.drawing.table import ROW_HEIGHT, Row, Table
from regviz.ui.drawing.typeset import draw_sheet
from regviz.ui.results import selected_fit, selected_run, why_no_fit
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.secrecy import is_asking
from regviz.ui.state.workers import Queue
from regviz.ui.views.stepping import no_descent
from regviz.ui.views.tabular import Tabular
from regviz.ui.views.withheld import GUESS_FIRST

_COLUMN_WIDTH = 68
_ROWS_ABOVE = 3  # the note and the header
_MOST_ROWS = 14  # beyond these, more room makes the numbers larger


def typeset_picture(context: Context, outcome: Outcome[tuple[Sheet, ...]]) -> Picture:
    if (sheets := outcome.value) is None or outcome.problem:
        return waiting(outcome)
    colour = context.theme.colour(context.scene.entry.colour)
    return Picture(cached=((Call(draw_sheet, sheets, colour),),), description=spoken(sheets[0]))


class ObjectiveFormulas(View):
    title = "The objective"
    weight = 12
    tip = "J and its derivatives, with their values at the descent's present step or else at the exact fit."

    def picture(self) -> Picture:
        context = self.context
        if found := selected_run(context):
            return typeset_picture(context, context.ask(Queue.PLOT, "objective", _at_step, *found))
        if (fitted := selected_fit(context)) is None:
            return Picture(message=why_no_fit(context))
        if is_asking(context):  # J at the exact fit is its score
            return Picture(message=GUESS_FIRST)
        return typeset_picture(context, context.ask(Queue.PLOT, "objective", _at_fit, fitted))


def _at_step(fitted: Fitted, run: Run, step: int) -> tuple[Sheet, ...]:
    return objective_sheets(fitted.objective, fitted.fit, run.path[step], f"at step {step:,}")


def _at_fit(fitted: Fitted) -> tuple[Sheet, ...]:
    return objective_sheets(fitted.objective, fitted.fit, None, "at the exact fit")


class NormalEquations(View):
    title = "The normal equations"
    tip = "The linear equations whose solution is the least-squares fit. Φ has a row for each point."

    def picture(self) -> Picture:
        if (fitted := selected_fit(self.context)) is None:
            return Picture(message=why_no_fit(self.context))
        return typeset_picture(self.context, self.context.ask(Queue.PLOT, "normal", _normal, fitted))


def _normal(fitted: Fitted) -> tuple[Sheet, ...]:
    return normal_sheets(fitted.objective, fitted.fit)


class StepTable(Tabular):
    title = "One step, point by point"
    weight = 16
    tip = "Each point's residual gives it a part in each slope. Their sums are the gradient."
    hint = "Step with the comma and full stop keys."

    def picture(self) -> Picture:
        if (found := selected_run(self.context)) is None:
            return no_descent(self.context)
        room = min(int(self.height // ROW_HEIGHT) - _ROWS_ABOVE, _MOST_ROWS), int(self.width // _COLUMN_WIDTH)
        outcome = self.context.ask(Queue.PLOT, "working", _working, *found, *room)
        if (working := outcome.value) is None:
            return waiting(outcome)
        *parts, total = working.rows
        sums = frozenset(range(len(total) - working.slopes, len(total)))
        rows = (
            *(Row(cells, tip=self.tip) for cells in parts),
            Row(total, marked=sums, tip="The gradient."),
            *(Row((line,), tip="The update, with its numbers.") for line in working.updates),
        )
        return self.showing(Table(working.header, rows), working.note)

    def arrow(self, right: int, up: int) -> None:
        self.context.playback.step_by(right)
        super().arrow(right, up)


def _working(fitted: Fitted, run: Run, step: int, rows: int, columns: int) -> Working:
    return point_by_point(fitted.objective, run, step, rows, columns)
