"""The line that a student fits by hand."""

import numpy as np

from regviz.core.losses import LOSSES
from regviz.document.scene import Scene
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, EndLabel, Key, Sketch
from regviz.ui.results import hand_score, has_hand
from regviz.ui.state.secrecy import is_asking, shows_once_answered
from regviz.ui.style.theme import HAND
from regviz.ui.views.canvas.state import Calls, CanvasState, span

_HANDLES_AT = np.array([0.15, 0.85])
_MEASURES = ("fits", "squares", "scores", "plots")


@ignore_float_errors
def handles(scene: Scene) -> tuple[Array, Array]:
    (left, right, bottom, top), (intercept, slope) = scene.axes, scene.hand_line
    ends = np.array([left, right])
    if slope:
        # On the part of the line that is in view, however steep it is.
        crossings = np.sort((np.array([bottom, top]) - intercept) / slope).clip(left, right)
        ends = crossings if crossings[0] < crossings[1] else ends
    x = ends[0] + _HANDLES_AT * (ends[1] - ends[0])
    return x, intercept + slope * x


def line_text(line: tuple[float, float]) -> str:
    intercept, slope = line
    return f"ŷ = {number_text(intercept)} {'−' if slope < 0 else '+'} {number_text(abs(slope))}x"


def _is_scored(canvas: CanvasState) -> bool:
    """A lesson may show a line before it has said what a loss is."""
    narration = canvas.scene.narration
    is_measured = any(shows_once_answered(canvas.context, layer) for layer in _MEASURES)
    return is_measured or narration.is_question or not narration.caption or "loss" in narration.caption


def line(canvas: CanvasState) -> Calls:
    scene = canvas.scene
    if not has_hand(canvas.context):
        if scene.shows("hand"):
            canvas.remarks.append("Fitting by hand needs one predictor along the canvas.")
        return
    if not _is_scored(canvas):
        canvas.remarks.append(f"Your line is {line_text(scene.hand_line)}.")
    elif score := hand_score(canvas.context):
        remark = f"Your line's {LOSSES[scene.model.loss].title} loss is {number_text(score.loss)}."
        best = f" The best line's is {number_text(score.best_loss)}."
        if is_asking(canvas.context):
            best = " How low can it go?"
        canvas.remarks.append(remark + best * shows_once_answered(canvas.context, "fits"))
    x, y = handles(scene)
    (intercept, slope), colour = scene.hand_line, canvas.theme.colour(HAND)
    if canvas.is_panel:
        canvas.legend.append(Key("your line", colour, ()))
    else:
        sides = scene.axes[:2]
        heights = np.array([intercept + slope * side for side in sides])
        canvas.ends.append(EndLabel.of("your line", colour, np.array(sides), heights, *scene.axes[2:]))
    yield Call(_draw, scene.hand_line, tuple(x), tuple(y))


@ignore_float_errors
def _draw(sketch: Sketch, line: tuple[float, float], x: tuple[float, ...], y: tuple[float, ...]) -> None:
    colour, ends = sketch.theme.colour(HAND), span(sketch)
    sketch.line(ends, line[0] + line[1] * ends, colour, 3.5)
    sketch.markers(x, y, colour, "s", 17, hollow=True)
