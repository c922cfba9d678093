"""What the pointer and the keys do on the canvas."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from regviz.analysis.samples import probe_place
from regviz.analysis.settings import same_rows
from regviz.core.data import NO_GROUP
from regviz.document.edits import data_edits
from regviz.document.edits.pin_edits import point_place
from regviz.document.edits.view_edits import panned, zoomed
from regviz.document.scene import Scene, usable_axes
from regviz.support.arrays import Indices
from regviz.ui.drawing import Pointer, View
from regviz.ui.drawing.view import ZOOM_A_NOTCH, ZOOM_KEYS
from regviz.ui.results import has_hand
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import is_asking
from regviz.ui.views.canvas.hand import handles
from regviz.ui.views.canvas.panels import Panel
from regviz.ui.views.canvas.points import MOST_MARKERS
from regviz.ui.views.canvas.state import shown_points

_CLICK_SLACK = 5  # pixels that a hand may shake by
KEY_STEP = 0.01  # of the view
_MOVE_A_POINT = "move a point"
_ROOM_BEYOND = 0.06  # of the view
_NOT_EDITABLE = "Points cannot be placed against the prediction. Put a predictor along the canvas first."


class Handling(View):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.panels: tuple[Panel, ...] = ()  # those of the last picture
        self._last_panel = 0  # to be pressed, which is where the keyboard adds a point
        self._pressed: Pointer | None = None
        self._follow: Callable[[Pointer], None] | None = None
        self._adds_on_release = False

    def press(self, pointer: Pointer) -> None:
        self._forget_press()
        self._last_panel, row = pointer.panel, self._point_at(pointer) if pointer.is_inside else None
        other = self._other_model(pointer) if pointer.button == Qt.MouseButton.LeftButton else None
        if other is not None:
            self.editor.look(partial(replace, selected=other))
        if not pointer.is_inside:
            return
        scene = self.context.scene
        if pointer.button == Qt.MouseButton.RightButton:
            if row is not None:
                self._remove_point(row)
            return
        self._pressed, is_left = pointer, pointer.button == Qt.MouseButton.LeftButton
        if is_left and (handle := self._handle_at(pointer)) is not None:
            x, y = handles(scene)
            self._begin("move the line", partial(self._move_handle, x[handle], x[1 - handle], y[1 - handle]))
        elif is_left and row is not None:
            self.context.select(chosen=row)
            if not scene.predicted:
                self._begin(_MOVE_A_POINT, partial(self._move_point, row, pointer, *point_place(scene, row)))
        elif is_left and self._is_on_hand(pointer):
            self._adds_on_release = other is None
            self._begin("move the line", partial(self._slide_hand, pointer, *scene.hand_line))
        elif is_left and self._is_on_probe(pointer):
            self._begin(
                "move the probe", lambda now: self.editor.preview(partial(_with_probe, x=now.place[0]))
            )
        else:
            self._adds_on_release = is_left and other is None  # a click that selects adds nothing
            self._begin("pan", partial(self._pan, pointer, scene))

    def drag(self, pointer: Pointer) -> None:
        if self._pressed and (pointer.position - self._pressed.position).manhattanLength() > _CLICK_SLACK:
            self._pressed, self._adds_on_release = None, False
        if self._follow and self._pressed is None and self.editor.gesture:
            self._follow(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._adds_on_release and self._pressed and self.editor.gesture:
            self._add(*self._pressed.place)
        elif self.editor.gesture == _MOVE_A_POINT and self._pressed is None:
            self._bring_into_view(self.context.selection.chosen)
        self._forget_press()

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        row = self._point_at(pointer) if pointer.is_inside else None
        self.context.select(lit=row)
        selects = None if self._other_model(pointer) is None else Qt.CursorShape.PointingHandCursor
        if not pointer.is_inside:
            return selects
        if row is not None or self._handle_at(pointer) is not None or self._is_on_hand(pointer):
            return Qt.CursorShape.OpenHandCursor
        if self._is_on_probe(pointer):
            return Qt.CursorShape.SizeHorCursor
        return selects or Qt.CursorShape.CrossCursor

    def wheel(self, pointer: Pointer, notches: float) -> None:
        if not self.editor.gesture:
            self.editor.look(partial(zoomed, factor=ZOOM_A_NOTCH**notches, about=pointer.place))

    def pan(self, share: float) -> None:
        if not self.editor.gesture:
            left, right, _, _ = self.context.scene.axes
            self.editor.look(partial(panned, dx=share * (right - left), dy=0.0))

    def key(self, key: int, shift: bool) -> bool:
        selection, scene = self.context.selection, self.context.scene
        row = selection.row
        match key:
            case Qt.Key.Key_Delete | Qt.Key.Key_Backspace if row is not None:
                self._remove_point(row)
            case Qt.Key.Key_Return | Qt.Key.Key_Enter | Qt.Key.Key_Insert:
                self._add(*scene.middle)
            case Qt.Key.Key_N | Qt.Key.Key_P:
                self._choose_next(1 if key == Qt.Key.Key_N else -1)
            case _ if key in ZOOM_KEYS:
                factor = ZOOM_A_NOTCH ** ZOOM_KEYS[Qt.Key(key)]
                self.editor.look(partial(zoomed, factor=factor, about=scene.middle))
            case Qt.Key.Key_Escape if selection.chosen is not None:
                self.context.select(chosen=None)
                return False
            case _:
                return False
        return True

    def arrow(self, right: int, up: int) -> None:
        scene, row = self.context.scene, self.context.selection.chosen
        x0, x1, y0, y1 = scene.axes
        dx, dy = right * KEY_STEP * (x1 - x0), up * KEY_STEP * (y1 - y0)
        if row is not None and not scene.predicted:
            x, y = point_place(scene, row)
            self.editor.edit(
                f"nudge point {row + 1}",
                partial(data_edits.move_point, row=row, x=x + dx, y=y + dy),
                joins=True,
            )
        elif has_hand(self.context):
            (intercept, slope), tilt = scene.hand_line, 2 * right * KEY_STEP * (y1 - y0) / (x1 - x0)
            line = (intercept + dy - tilt * (x0 + x1) / 2, slope + tilt)
            self.editor.edit("move the line", partial(replace, hand=line), joins=True)
        elif scene.has_probe and right:
            self.editor.edit("move the probe", partial(_with_probe, x=probe_place(scene) + dx), joins=True)
        else:
            self.editor.look(partial(panned, dx=3 * dx, dy=3 * dy))

    def _forget_press(self) -> None:
        self._pressed, self._follow, self._adds_on_release = None, None, False

    def _begin(self, label: str, follow: Callable[[Pointer], None]) -> None:
        self._follow = follow
        self.editor.begin_gesture(label)

    def _panel(self, index: int) -> Panel | None:
        return self.panels[index] if index < len(self.panels) else None

    def _other_model(self, pointer: Pointer) -> int | None:
        """The model of the pointer's panel, unless that is the selected one."""
        panel, scene = self._panel(pointer.panel), self.context.scene
        model = panel.model if panel else None
        return model if model != scene.selected and model in range(len(scene.models)) else None

    def _add(self, x: float, y: float) -> None:
        group = panel.group if (panel := self._panel(self._last_panel)) else NO_GROUP
        if is_asking(self.context) and has_hand(self.context):
            return  # a student who misses the line must not change the question
        if self.context.scene.predicted:
            self.context.noticed.emit(_NOT_EDITABLE)
        elif self.editor.edit("add a point", partial(data_edits.add_point, x=x, y=y, group=group)):
            self.context.select(chosen=len(self.context.scene.data) - 1)

    def _remove_point(self, row: int) -> None:
        self.editor.edit("remove a point", partial(data_edits.remove_point, row=row))

    def _move_point(self, row: int, first: Pointer, x: float, y: float, now: Pointer) -> None:
        """It may be dragged past the top or the bottom."""
        (x0, y0), x1, rect = first.place, now.place[0], now.frame.rect
        y1 = float(now.frame.y.at((rect.bottom() - now.position.y()) / rect.height()))
        self.editor.preview(partial(data_edits.move_point, row=row, x=x + (x1 - x0), y=y + (y1 - y0)))

    def _bring_into_view(self, row: int | None) -> None:
        shown, (left, right, bottom, top) = shown_points(self.context), self.context.scene.axes
        if shown and row is not None and same_rows(shown.data, self.context.scene.data):
            y, room = float(shown.y[row]), _ROOM_BEYOND * (top - bottom)
            axes = left, right, y - room if y < bottom else bottom, y + room if y > top else top
            if usable_axes(axes):
                self.editor.preview(partial(replace, axes=axes))

    def _slide_hand(self, first: Pointer, intercept: float, slope: float, now: Pointer) -> None:
        (x0, y0), (x1, y1) = first.place, now.place
        self.editor.preview(partial(replace, hand=(intercept + (y1 - y0) - slope * (x1 - x0), slope)))

    def _move_handle(self, x: float, other_x: float, other_y: float, now: Pointer) -> None:
        if x != other_x:
            slope = float((now.place[1] - other_y) / (x - other_x))
            self.editor.preview(partial(replace, hand=(float(other_y - slope * other_x), slope)))

    def _pan(self, first: Pointer, start: Scene, now: Pointer) -> None:
        (left, right, bottom, top), moved, rect = start.axes, now.position - first.position, first.frame.rect
        dx, dy = -moved.x() / rect.width() * (right - left), moved.y() / rect.height() * (top - bottom)
        self.editor.look(lambda scene: panned(replace(scene, axes=start.axes), dx, dy))

    def _open_rows(self) -> Indices:
        scene = self.context.scene
        return np.flatnonzero(np.isin(scene.data.roles, scene.open_roles))

    def _point_at(self, pointer: Pointer) -> int | None:
        panel, scene = self._panel(pointer.panel), self.context.scene
        shown = shown_points(panel.context if panel else self.context)
        places = panel.rows if panel else None
        if shown is None:
            return None
        if places is None and not same_rows(shown.data, scene.data):
            return None
        if places is not None and (len(places) != len(shown.data) or (places >= len(scene.data)).any()):
            return None
        if len(shown.data) > MOST_MARKERS:
            pointer = replace(pointer, reach=pointer.reach / 2)
        if len(shown.data.training) == len(shown.data):
            found = pointer.nearest(shown.x, shown.y)
        else:
            rows = np.flatnonzero(np.isin(shown.data.roles, scene.open_roles))
            found = pointer.nearest(shown.x[rows], shown.y[rows])
            found = None if found is None else int(rows[found])
        return found if found is None or places is None else int(places[found])

    def _handle_at(self, pointer: Pointer) -> int | None:
        wide = replace(pointer, reach=1.3 * pointer.reach)
        return wide.nearest(*handles(self.context.scene)) if has_hand(self.context) else None

    def _is_on_hand(self, pointer: Pointer) -> bool:
        if not has_hand(self.context):
            return False
        (x0, x1), (y0, y1) = pointer.frame.pixels(*handles(self.context.scene))
        cross = (x1 - x0) * (pointer.position.y() - y0) - (y1 - y0) * (pointer.position.x() - x0)
        return bool(abs(cross) < 0.7 * pointer.reach * np.hypot(x1 - x0, y1 - y0))

    def _is_on_probe(self, pointer: Pointer) -> bool:
        scene = self.context.scene
        across, _ = pointer.frame.pixels(probe_place(scene), scene.axes[2])
        return scene.has_probe and bool(abs(across - pointer.position.x()) < pointer.reach)

    def _choose_next(self, direction: int) -> None:
        scene, rows = self.context.scene, self._open_rows()
        if len(rows):
            rows = rows[np.argsort(scene.data.x[rows, scene.against], kind="stable")]
            now = np.flatnonzero(rows == self.context.selection.chosen)
            position = now[0] + direction if len(now) else min(direction, 0)
            self.context.select(chosen=int(rows[position % len(rows)]), lit=None)


def _with_probe(scene: Scene, x: float) -> Scene:
    return replace(scene, study=replace(scene.study, probe=x))
