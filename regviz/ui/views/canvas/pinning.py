"""What the pointer and the keys do to labels and arrows. The rest they leave to the points."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt

from regviz.document.edits import pin_edits
from regviz.document.scene import Pin
from regviz.ui.drawing import Axis, Pointer
from regviz.ui.state.context import Context
from regviz.ui.views.canvas.handling import KEY_STEP, Handling
from regviz.ui.views.canvas.pins import Shape, Shown, shapes, shown_pins

ADD_A_LABEL = "add a label"
_MOVE_A_LABEL = "move a label"
_NEW_OFFSET = (0.07, 0.1)


class Pinning(Handling):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.reword: Callable[[int], None] = lambda index: None  # the window has the field for that
        self._chosen: tuple[int, bool] | None = None
        self._chosen_among: object = None
        self._hovered: Pointer | None = None
        self._rewords_on_release = False

    @property
    def chosen_pin(self) -> tuple[int, bool] | None:
        """Its index, and whether it is held by its tip."""
        if self._chosen_among != self._among or self.context.selection.chosen is not None:
            self._chosen = None
        return self._chosen

    @property
    def _among(self) -> object:
        document = self.editor.document
        return self.editor.state.origin, document.current, len(document.scene.pins)

    def pins_in(self, panel: int) -> tuple[Shown, ...]:
        return shown_pins(self.context, self.panels, panel)

    def add_pin(self) -> bool:
        """At the point or the place under the pointer, or else at the chosen point or in the middle."""
        scene, selection, pointer = self.context.scene, self.context.selection, self._hovered
        row = selection.lit if pointer else selection.chosen
        at = scene.middle
        if pointer:  # the axes may have moved since it did
            frame = replace(pointer.frame, x=Axis(*scene.axes[:2]), y=Axis(*scene.axes[2:]))
            at = replace(pointer, frame=frame).place
        at = at if row is None else pin_edits.point_place(scene, row)
        (x, y), (right, up), top = scene.middle, _NEW_OFFSET, scene.axes[3]
        offset = right if at[0] <= x else -right, up if at[1] < (y + top) / 2 else -up
        panel = pointer.panel if pointer else self._last_panel if self._panel(self._last_panel) else 0
        is_added = self.editor.edit(
            ADD_A_LABEL, lambda now: pin_edits.add_pin(now, Pin(at, "", offset, panel))
        )
        if is_added:
            self._choose((len(scene.pins), False))
        return is_added

    def press(self, pointer: Pointer) -> None:
        was_chosen, found = self.chosen_pin, self._pin_at(pointer)
        self._rewords_on_release = False
        if found is None:
            self._choose(None)
            super().press(pointer)
            self._adds_on_release &= was_chosen is None  # a click that lets go of a label adds nothing
            return
        (shape, is_tip), shown = found, found[0].shown
        self._forget_press()
        if pointer.button == Qt.MouseButton.RightButton:
            self._remove(shown.index)
        elif pointer.button == Qt.MouseButton.LeftButton:
            self._choose((shown.index, is_tip))
            self._pressed, self._rewords_on_release = pointer, was_chosen == (shown.index, is_tip)
            move_label = partial(self._move_label, shape, shape.middle - pointer.position)
            self._begin(_MOVE_A_LABEL, partial(self._move_tip, shown.index) if is_tip else move_label)

    def release(self, pointer: Pointer) -> None:
        is_a_second_click = self._rewords_on_release and self._pressed is not None
        super().release(pointer)
        if is_a_second_click and (chosen := self.chosen_pin):
            self.editor.end_gesture()
            self.reword(chosen[0])

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        self._hovered = pointer if pointer.is_inside else None
        if self._pin_at(pointer) is None:
            return super().hover(pointer)
        self.context.select(lit=None)
        return Qt.CursorShape.SizeAllCursor

    def leave(self) -> None:
        self._hovered = None
        super().leave()

    def key(self, key: int, shift: bool) -> bool:
        chosen = self.chosen_pin
        match key:
            case Qt.Key.Key_C:
                self._choose_next_pin(-1 if shift else 1)
            case Qt.Key.Key_Delete | Qt.Key.Key_Backspace if chosen:
                self._remove(chosen[0])
            case Qt.Key.Key_Return | Qt.Key.Key_Enter | Qt.Key.Key_F2 if chosen:
                self.reword(chosen[0])
            case Qt.Key.Key_Escape if chosen:
                self._choose(None)
            case _:
                return super().key(key, shift)
        return True

    def arrow(self, right: int, up: int) -> None:
        if (chosen := self.chosen_pin) is None:
            super().arrow(right, up)
            return
        (index, is_tip), (x0, x1, y0, y1) = chosen, self.context.scene.axes
        pin, dx, dy = self.context.scene.pins[index], right * KEY_STEP, up * KEY_STEP
        if is_tip:
            x, y = next((each.place for each in self._every_pin() if each.index == index), pin.at)
            at = x + dx * (x1 - x0), y + dy * (y1 - y0)
            move = partial(pin_edits.change_pin, index=index, at=at)
        else:
            move = partial(pin_edits.change_pin, index=index, offset=(pin.offset[0] + dx, pin.offset[1] + dy))
        self.editor.edit(_MOVE_A_LABEL, move, joins=True)

    def _choose(self, chosen: tuple[int, bool] | None) -> None:
        if chosen != self.chosen_pin:
            self.context.select(chosen=None if chosen else self.context.selection.chosen)
            self._chosen, self._chosen_among = chosen, self._among
            self.context.invalidate()

    def _every_pin(self) -> list[Shown]:
        return [each for panel in range(len(self.panels) or 1) for each in self.pins_in(panel)]

    def _choose_next_pin(self, direction: int) -> None:
        """Each one's label, and then its tip."""
        if stops := [(each.index, is_tip) for each in self._every_pin() for is_tip in (False, True)]:
            now = self.chosen_pin
            position = stops.index(now) + direction if now and now in stops else min(direction, 0)
            self._choose(stops[position % len(stops)])

    def _remove(self, index: int) -> None:
        self.editor.edit("remove a label", partial(pin_edits.remove_pin, index=index))

    def _move_label(self, shape: Shape, grip: QPointF, now: Pointer) -> None:
        offset = shape.offset_for(now.position + grip, now.frame.rect)
        self.editor.preview(partial(pin_edits.change_pin, index=shape.shown.index, offset=offset))

    def _move_tip(self, index: int, now: Pointer) -> None:
        """It snaps to a point."""
        row = self._point_at(now)
        at = now.place if row is None else pin_edits.point_place(self.context.scene, row)
        self.editor.preview(partial(pin_edits.change_pin, index=index, at=at, panel=now.panel))

    def _pin_at(self, pointer: Pointer) -> tuple[Shape, bool] | None:
        """And whether the pointer is on its tip's end. A point under an arrow comes first."""
        position = pointer.position
        for shape in shapes(self.pins_in(pointer.panel), self.context.theme, pointer.frame):
            if shape.box.contains(position):
                return shape, False
            if shape.arrow is not None and self._point_at(pointer) is None:
                share = _share_along(shape.arrow, position)
                if QLineF(shape.arrow.pointAt(share), position).length() < 0.7 * pointer.reach:
                    return shape, not shape.box.isEmpty() or share > 0.5
        return None


def _share_along(line: QLineF, position: QPointF) -> float:
    """Of the line's nearest place."""
    along = QPointF.dotProduct(position - line.p1(), line.p2() - line.p1())
    return min(max(along / max(line.length() ** 2, 1.0), 0.0), 1.0)
