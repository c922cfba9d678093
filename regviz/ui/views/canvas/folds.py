"""One fold of cross-validation: the points held out, and the fit without them."""

from regviz.analysis.fits import MOST_DRAWN
from regviz.analysis.studies import Fold
from regviz.core.losses import LOSSES
from regviz.core.projection import Projection
from regviz.ui.drawing import Call, Key, Sketch
from regviz.ui.results import present_fold
from regviz.ui.state.secrecy import told_score
from regviz.ui.style.theme import DASHED
from regviz.ui.views.canvas.state import Calls, CanvasState, draw_fit


def fold(canvas: CanvasState) -> Calls:
    if canvas.hides_selection:
        return
    outcome, colour = present_fold(canvas.context), canvas.theme.faint
    if outcome.problem:
        canvas.remarks.append(outcome.problem)
    if (each := outcome.value) and canvas.axis:
        score = f"{LOSSES[each.fit.model.loss].title} {told_score(canvas.context, each.score)}"
        which = f"Fold {each.number + 1} of {each.count}: " * (each.count > 1)
        canvas.remarks.append(f"{which}{score} on the held-out points.")
        canvas.legend += [Key("held out", colour, marker="hollow o"), Key("fit without them", colour, DASHED)]
        for level in canvas.axis.levels.values():
            yield Call(draw_fit, each.fit, level, colour, 3.0, DASHED)
        if each.data is canvas.axis.data:
            yield Call(_draw_held, each, canvas.axis, colour)


def _draw_held(sketch: Sketch, each: Fold, axis: Projection, colour: str) -> None:
    rows = each.held_rows[:MOST_DRAWN]
    x, y = axis.x[rows], axis.y[rows]
    inputs = axis.inputs(x)
    if axis.by is not None:
        inputs[:, axis.by] = each.data.everything.x[rows, axis.by]
    sketch.segments(x, y, x, each.fit.predict(inputs), colour)
    sketch.rings(x, y, colour, 20 if len(rows) < 50 else 10, 3 if len(rows) < 50 else 1.5)
