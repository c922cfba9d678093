"""Labels and arrows pinned to the data: where each lies, and how it is drawn."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt

from regviz.document.edits.pin_edits import pinned_row
from regviz.document.scene import Pin
from regviz.support.arrays import Array
from regviz.ui.drawing import Sketch
from regviz.ui.drawing.picture import Frame
from regviz.ui.drawing.sketch import CENTRE, wrapped
from regviz.ui.state.context import Context
from regviz.ui.style.theme import DASHED, POINT_SIZE, Theme
from regviz.ui.views.canvas.panels import Panel
from regviz.ui.views.canvas.state import shown_points

LONGEST_LABEL = 200  # letters
_SIZE = 1.05
_WIDEST, _WIDEST_SHARE = 230, 0.7
_PADDING = (5, 2)
_CLEAR_OF_A_POINT = 0.9 * POINT_SIZE
_SHORTEST_ARROW = 12
_BARE_ARROW = (32, 32)  # for one with neither words nor offset
_SHIFT = 5
_SHIFTS = sorted(range(-30, 31), key=abs)  # up or down, the nearest first


@dataclass(frozen=True)
class Shown:
    index: int  # among the scene's pins
    pin: Pin
    place: tuple[float, float]  # where a point is drawn may depend on the fit
    is_on_a_point: bool


@dataclass(frozen=True)
class Shape:
    """A pin in pixels. Its offset leads to the label's near edge, so larger text never shortens the arrow."""

    shown: Shown
    tip: QPointF
    box: QRectF  # empty for an arrow alone
    arrow: QLineF | None  # from its tail

    @property
    def middle(self) -> QPointF:
        return self.box.center()

    def offset_for(self, middle: QPointF, room: QRectF) -> tuple[float, float]:
        """The offset that puts the label's middle there."""
        apart, half = np.array([middle.x() - self.tip.x(), self.tip.y() - middle.y()]), _half(self.box)
        reach = max(float((abs(apart) - half).max()), 1.0)
        right, up = apart / (1 + half / reach) / (room.width(), room.height())
        return float(right), float(up)


def shapes(pins: Sequence[Shown], theme: Theme, frame: Frame) -> list[Shape]:
    """Of those whose places are in view. Labels keep off those places, and off each other."""
    room, clear = frame.rect, theme.px(_CLEAR_OF_A_POINT)
    tips = [(each, QPointF(*map(float, frame.pixels(*each.place)))) for each in pins]
    tips = [(each, tip) for each, tip in tips if all(map(math.isfinite, each.place))]
    tips = [(each, tip) for each, tip in tips if room.adjusted(-1, -1, 1, 1).contains(tip)]
    taken = [QRectF(tip, tip).adjusted(-clear, -clear, clear, clear) for _, tip in tips]
    found = []
    for shown, tip in tips:
        box = _kept_in(_wanted_box(shown.pin, tip, theme, room), room)
        nearby = (_kept_in(box.translated(0, shift * theme.px(_SHIFT)), room) for shift in _SHIFTS)
        box = _clearest(nearby, taken)
        taken.append(box)
        found.append(Shape(shown, tip, box, _arrow(box, tip, clear if shown.is_on_a_point else 0, theme)))
    return found


def _clearest(places: Iterable[QRectF], taken: list[QRectF]) -> QRectF:
    """The first that covers nothing, or else the one that covers least."""
    covered = []
    for place in places:
        area = sum(each.width() * each.height() for each in map(place.intersected, taken))
        if not area:
            return place
        covered.append((area, place))
    return min(covered, key=lambda each: each[0])[1]


def _half(box: QRectF) -> Array:
    return np.array([box.width() / 2, box.height() / 2])


def _wanted_box(pin: Pin, tip: QPointF, theme: Theme, room: QRectF) -> QRectF:
    box, (across, down) = QRectF(), map(theme.px, _PADDING)
    if pin.text:
        widest = min(theme.px(_WIDEST), _WIDEST_SHARE * room.width())
        words = wrapped(theme, pin.text[:LONGEST_LABEL], widest, _SIZE, True)
        box = QRectF(0, 0, math.ceil(words.width()) + 2 * across, words.height() + 2 * down)
    tail = np.multiply(pin.offset, (room.width(), room.height()))
    if not tail.any():
        tail = np.multiply((0, _CLEAR_OF_A_POINT + 1) if pin.text else _BARE_ARROW, theme.scale)
    right, up = tail + tail / abs(tail).max() * _half(box)
    box.moveCenter(tip + QPointF(right, -up))
    return box


def _kept_in(box: QRectF, room: QRectF) -> QRectF:
    left = max(room.left() + 2, min(box.left(), room.right() - box.width() - 2))
    top = max(room.top() + 2, min(box.top(), room.bottom() - box.height() - 2))
    return QRectF(QPointF(left, top), box.size())


def _arrow(box: QRectF, tip: QPointF, gap: float, theme: Theme) -> QLineF | None:
    """From the label's nearest side, short of its corners. A label that is close by needs none."""
    is_beside = not box.left() <= tip.x() <= box.right() and abs(tip.y() - box.center().y()) < box.height()
    inset = min(box.height(), box.width()) / 2
    ends = box.adjusted(0, inset, 0, -inset) if is_beside else box.adjusted(inset, 0, -inset, 0)
    tail = QPointF(max(ends.left(), min(tip.x(), ends.right())), max(ends.top(), min(tip.y(), ends.bottom())))
    arrow = QLineF(tail, tip)
    length = arrow.length() - gap
    arrow.setLength(max(length, 2))
    return arrow if length >= theme.px(_SHORTEST_ARROW) or box.isEmpty() else None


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


def draw_pins(sketch: Sketch, pins: tuple[Shown, ...], chosen: tuple[int, bool] | None) -> None:
    """``chosen`` is a pin's index, and whether it is held by its tip."""
    theme, placed = sketch.theme, shapes(pins, sketch.theme, sketch.frame)
    for arrow in (shape.arrow for shape in placed if shape.arrow is not None):
        sketch.arrow_px(arrow.x1(), arrow.y1(), arrow.x2(), arrow.y2(), theme.ink, 2.2)
    for shape in placed:
        box, shown, inset = shape.box, shape.shown, theme.px(_PADDING[0]) - 1
        if text := shown.pin.text[:LONGEST_LABEL]:
            sketch.backing(box)
            words = box.adjusted(inset, 0, -inset, 0)
            sketch.text(words, text, theme.ink, CENTRE, size=_SIZE, bold=True, wrap=True)
        if chosen == (shown.index, False):
            reach = inset * box.isEmpty()
            sketch.painter.setPen(sketch.pen(theme.accent, 1.5, DASHED))
            sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
            sketch.painter.drawRoundedRect(box.adjusted(-reach, -reach, reach, reach), 4, 4)
        if chosen == (shown.index, True):
            sketch.rings(*shown.place, theme.accent, width=1.5)
