"""Labels and arrows pinned to the data: where each lies, and how it is drawn."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from regviz.document.edits.pin_edits import pinned_row
from regviz.document.scene import Pin
from regviz.ui.drawing import Sketch
from regviz.ui.drawing.picture import Frame
from regviz.ui.drawing.sketch import CENTRE, wrapped
from regviz.ui.state.context import Context
from regviz.ui.style.theme import DASHED, POINT_SIZE, Theme
from regviz.ui.views.canvas.panels import Panel
from regviz.ui.views.canvas.state import shown_points

LONGEST_LABEL = 200  # letters
_SIZE = 1.05
_WIDEST = 230
_PADDING = (5, 2)
_CLEAR_OF_A_POINT = 0.9 * POINT_SIZE
_SHORTEST_ARROW = 12
_BARE_OFFSET = (0.07, 0.1)  # of an arrow that was given no length


@dataclass(frozen=True)
class Shape:
    box: QRectF | None
    arrow: QLineF | None  # from its tail
    middle: QPointF  # of the label, or else the arrow's tail


@dataclass(frozen=True)
class Shown:
    index: int  # among the scene's pins
    pin: Pin
    place: tuple[float, float]  # where a point is drawn may depend on the fit
    is_on_a_point: bool

    def shape(self, theme: Theme, frame: Frame) -> Shape | None:
        """None while the place is out of view. The label never leaves the view before it."""
        room, tip = frame.rect, QPointF(*map(float, frame.pixels(*self.place)))
        if not (math.isfinite(tip.x() + tip.y()) and room.adjusted(-1, -1, 1, 1).contains(tip)):
            return None
        text, gap = self.pin.text[:LONGEST_LABEL], theme.px(_CLEAR_OF_A_POINT if self.is_on_a_point else 2)
        right, up = self.pin.offset if text or any(self.pin.offset) else _BARE_OFFSET
        box = QRectF()
        if text:
            across, down = map(theme.px, _PADDING)
            words = wrapped(theme, text, min(theme.px(_WIDEST), room.width() - 4 * across), _SIZE, True)
            box = QRectF(0, 0, math.ceil(words.width()) + 2 * across, words.height() + 2 * down)
        lift = 0.0 if right or up else box.height() / 2 + gap
        lift = -lift if tip.y() - lift - box.height() / 2 < room.top() else lift
        middle = QPointF(
            _within(tip.x() + right * room.width(), room.left(), room.right(), box.width()),
            _within(tip.y() - up * room.height() - lift, room.top(), room.bottom(), box.height()),
        )
        box.moveCenter(middle)
        # The arrow leaves the label from its nearest side, short of the corners.
        inset = box.height() / 2 * (not box.top() <= tip.y() <= box.bottom())
        tail = QPointF(
            _within(tip.x(), box.left(), box.right(), min(2 * inset, box.width()), margin=0),
            _within(tip.y(), box.top(), box.bottom(), 0, margin=0),
        )
        arrow = QLineF(tail, tip)
        has_arrow = arrow.length() - gap >= theme.px(_SHORTEST_ARROW) or not text
        arrow.setLength(max(arrow.length() - gap, 2))
        return Shape(box if text else None, arrow if has_arrow else None, middle)


def _within(middle: float, low: float, high: float, size: float, margin: float = 2) -> float:
    return max(low + size / 2 + margin, min(middle, high - size / 2 - margin))


def shown_pins(context: Context, panels: tuple[Panel, ...], number: int) -> tuple[Shown, ...]:
    """Those of one panel, or with no panels all of them. A point takes its pin to its group's panel."""
    scene, panel = context.scene, panels[number] if number < len(panels) else None
    rows, found = panel.rows if panel else None, []
    for index, pin in enumerate(scene.pins):
        row = pinned_row(scene, pin)
        if panel and pin.panel != number and (row is None or rows is None):
            continue
        if row is None:
            found.append(Shown(index, pin, pin.at, False))
            continue
        points = shown_points(panel.context if panel else context)
        own = row if rows is None else next(iter(np.flatnonzero(rows == row).tolist()), None)
        if points is None or len(points.data) != len(scene.data if rows is None else rows):
            continue
        if own is not None and scene.data.roles[row] in scene.open_roles:
            found.append(Shown(index, pin, (float(points.x[own]), float(points.y[own])), True))
    return tuple(found)


def draw_pin(sketch: Sketch, shown: Shown, *, label_chosen: bool = False, tip_chosen: bool = False) -> None:
    theme, shape = sketch.theme, shown.shape(sketch.theme, sketch.frame)
    if shape is None:
        return
    if arrow := shape.arrow:
        sketch.arrow_px(arrow.x1(), arrow.y1(), arrow.x2(), arrow.y2(), theme.ink, 2.2)
    if box := shape.box:
        sketch.backing(box)
        words = box.adjusted(theme.px(_PADDING[0]) - 1, 0, 1 - theme.px(_PADDING[0]), 0)
        text = shown.pin.text[:LONGEST_LABEL]
        sketch.text(words, text, theme.ink, CENTRE, size=_SIZE, bold=True, wrap=True)
    if label_chosen:
        reach = QPointF(theme.px(6), theme.px(6))
        sketch.painter.setPen(sketch.pen(theme.accent, 1.5, DASHED))
        sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
        sketch.painter.drawRoundedRect(shape.box or QRectF(shape.middle - reach, shape.middle + reach), 4, 4)
    if tip_chosen:
        sketch.rings(*shown.place, theme.accent, width=1.5)


def draw_pins(sketch: Sketch, pins: tuple[Shown, ...], chosen: tuple[int, bool] | None) -> None:
    """``chosen`` is a pin's index, and whether it is held by its tip."""
    for each in pins:
        label, tip = (chosen == (each.index, is_tip) for is_tip in (False, True))
        draw_pin(sketch, each, label_chosen=label, tip_chosen=tip)
