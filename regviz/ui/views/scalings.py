"""The raw and the standardised surface, side by side."""

import numpy as np
from PySide6.QtCore import QRectF, Qt

from regviz.analysis.contours import Contours
from regviz.analysis.scalings import Scaled
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, Picture, Sketch, waiting
from regviz.ui.drawing.picture import Frame
from regviz.ui.drawing.sketch import CENTRE, LEFT, RIGHT
from regviz.ui.drawing.ticks import ticks
from regviz.ui.state.secrecy import is_asking, shows_best
from regviz.ui.style.theme import MARKERS, Theme
from regviz.ui.views import contours as paint
from regviz.ui.views.contour_labels import label_levels
from regviz.ui.views.paths import Track
from regviz.ui.views.stepping import StepView
from regviz.ui.views.surface_results import scalings_outcome

_SMALL = 0.88
_LINE = 18  # of text, in pixels
_LEFT_MARGIN = 62
_GAP = 10
_ENDINGS = {"step_limit": "over {}", "diverged": "diverged in {}"}


class BothScalings(StepView):
    title = "Raw and standardised"
    tip = (
        "The same model before and after x is standardised. Both descents start from the same curve, "
        "each at its own automatic α. κ is 1 for a round bowl, and large for a narrow valley."
    )
    weight = 16

    def picture(self) -> Picture:
        context, scene, theme = self.context, self.context.scene, self.context.theme
        room = _areas(theme, QRectF(0, 0, self.width * theme.scale, self.height * theme.scale))[0]
        outcome = scalings_outcome(context, round(float(np.clip(room.width() / room.height(), 0.25, 4)), 2))
        if outcome.value is None:
            return waiting(outcome)
        playback, colour, background, live = context.playback, scene.entry.colour, [], []
        tells_end = scene.shows("descent") and not is_asking(context)
        for index, each in enumerate(outcome.value):
            # The timeline is as long as the scene's own descent. At its end these are shown whole.
            step = each.run.steps if playback.step >= playback.length else min(playback.step, each.run.steps)
            track = Track(each.run, step, theme.colour(colour), MARKERS[colour], "", shows_best(context))
            tracks = (track,) * scene.shows("descent")
            marks = [Call(paint.draw_paths, each.contours, tracks)]
            marks += [Call(paint.draw_optimum, each.contours)] * shows_best(context)
            marks.append(Call(label_levels, each.contours, tracks))
            background.append(Call(_draw_surround, index, each, tells_end))
            background.append(
                Call(_draw_inside, index, each.contours, (Call(paint.draw_contours, each.contours),))
            )
            live.append(Call(_draw_inside, index, each.contours, tuple(marks)))
        spoken = ". ".join(": ".join(_headings(each, tells_end)) for each in outcome.value)
        return Picture(
            cached=(tuple(background),), live=tuple(live), description=spoken, subject=outcome.value
        )


def _areas(theme: Theme, whole: QRectF) -> list[QRectF]:
    """Inside each panel's axes. One stands above the other where that leaves them nearer to square."""
    line, left, gap = theme.px(_LINE), theme.px(_LEFT_MARGIN), theme.px(_GAP)

    def split(columns: int, rows: int) -> list[QRectF]:
        width, height = whole.width() / columns, whole.height() / rows
        size = max(width - left - gap, 10), max(height - 4 * line - gap, 10)
        return [
            QRectF(
                whole.left() + column * width + left, whole.top() + row * height + 2 * line + gap / 2, *size
            )
            for row in range(rows)
            for column in range(columns)
        ]

    return max(split(2, 1), split(1, 2), key=lambda areas: min(areas[0].width(), areas[0].height()))


def _frame(sketch: Sketch, index: int, contours: Contours) -> Frame:
    plane = contours.plane
    x, y = Axis(*plane.x_range, plane.x_label), Axis(*plane.y_range, plane.y_label)
    return Frame(_areas(sketch.theme, sketch.rect)[index], x, y)


def _draw_inside(sketch: Sketch, index: int, contours: Contours, calls: tuple[Call, ...]) -> None:
    frame, painter = _frame(sketch, index, contours), sketch.painter
    painter.save()
    painter.setClipRect(frame.rect, Qt.ClipOperation.IntersectClip)
    inner = Sketch(painter, sketch.theme, frame, exporting=sketch.exporting)
    for call in calls:
        call.function(inner, *call.arguments)
    painter.restore()


def _headings(scaled: Scaled, has_run: bool) -> tuple[str, str]:
    run, name = scaled.run, "Raw" if scaled.contours.fitted.model.scaling == "raw" else "Standardised"
    ending = _ENDINGS.get(run.status, "{}").format(f"{run.steps:,} step{'s' * (run.steps != 1)}")
    rate = f"α {'from' if run.decays else '='} {number_text(run.alpha, 2)}"
    kappa = f"{scaled.condition:,.0f}" if 100 <= scaled.condition < 1e6 else number_text(scaled.condition, 3)
    return f"{name}, κ = {kappa}", f"{rate}: {ending}" * has_run


def _draw_surround(sketch: Sketch, index: int, scaled: Scaled, has_run: bool) -> None:
    frame, theme = _frame(sketch, index, scaled.contours), sketch.theme
    rect, line, margin = frame.rect, theme.px(_LINE), theme.px(_LEFT_MARGIN)
    metrics, left = sketch.metrics(_SMALL), rect.left() - margin + theme.px(_GAP)

    def write(place: QRectF, text: str, align: Qt.AlignmentFlag = CENTRE) -> None:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, place.width())
        sketch.text(place, text, theme.faint, align, size=_SMALL)

    name, ending = _headings(scaled, has_run)
    heading = QRectF(left, rect.top() - 2 * line - 3, rect.right() - left + theme.px(_GAP), line)
    sketch.text(heading, name, theme.ink, LEFT, bold=True)
    if metrics.horizontalAdvance(ending) > heading.width():  # the count of steps matters more than α
        ending = ending.partition(": ")[2]
    write(heading.translated(0, line), ending, LEFT)
    x_ticks = ticks(frame.x, int(rect.width() / (4 * line)))
    for value, text in x_ticks:
        across, width = float(frame.pixels(value, 0)[0]), metrics.horizontalAdvance(text) + 2
        if across + width / 2 < rect.right() + theme.px(_GAP) and width < rect.width() / len(x_ticks):
            write(QRectF(across - width / 2, rect.bottom(), width, line), text)
    for value, text in ticks(frame.y, int(rect.height() / (2.5 * line))):
        down = min(max(float(frame.pixels(0, value)[1]) - line / 2, rect.top() - 3), rect.bottom() - line)
        if metrics.horizontalAdvance(text) < margin - line - 4:
            write(QRectF(rect.left() - margin + line, down, margin - line - 4, line), text, RIGHT)
    write(QRectF(rect.left(), rect.bottom() + line, rect.width(), line), frame.x.label.partition(" (")[0])
    sketch.painter.save()
    sketch.painter.translate(rect.left() - margin + 3, rect.bottom())
    sketch.painter.rotate(-90)
    write(QRectF(0, 0, rect.height(), line), frame.y.label.partition(" (")[0])
    sketch.painter.restore()
