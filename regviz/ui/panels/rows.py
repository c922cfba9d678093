"""The widget for each kind of control. Each shows the scene's value, and never keeps one of its own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QPushButton, QSizePolicy, QWidget

from regviz.document.scene import Scene
from regviz.support.numbers import number_text
from regviz.ui.panels.control import Button, Check, Choice, Control, Slider, Typed
from regviz.ui.panels.widgets import HANDLE_WIDTH, Field, Menu, Track, column, explain, plain_label, row
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit

_LABEL_WIDTH = 66
_FIELD_WIDTH = 66


class Row(QWidget):
    def __init__(self, parent: QWidget, context: Context, control: Control, is_aligned: bool) -> None:
        super().__init__(parent)
        self.context, self.control, self._is_aligned = context, control, is_aligned
        self.undo_label = (
            control.label.lower() if isinstance(control.kind, Button | Check) else f"change {control.label}"
        )
        self.label = plain_label(control.label)
        self.lead = QWidget(self)
        self.lead.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.lead_line = row(self.lead, self.label, None, spacing=4)
        self.lead_line.setContentsMargins(0, 0, 0 if is_aligned else 6, 0)
        explain(self.label, control.label, control.tip)
        self.build(control.kind)
        self.dress()
        context.themed.connect(self.dress)

    def build(self, kind: Any) -> None:
        raise NotImplementedError

    def show_value(self, value: Any) -> None: ...

    def dress(self) -> None:
        if self._is_aligned:
            self.lead.setFixedWidth(self.context.theme.px(_LABEL_WIDTH))

    def follow(self, scene: Scene) -> None:
        applies = self.control.applies(scene)
        if applies == self.isHidden():
            self.setVisible(applies)
        if applies:
            self.show_value(self.control.get(scene))

    def setting(self, value: Any) -> Edit:
        return lambda scene: self.control.put(scene, value)

    def apply(self, change: Edit, *, joins: bool = False) -> None:
        self.context.editor.edit(self.undo_label, change, joins=joins)
        self.context.invalidate()


class TypedRow(Row):
    def build(self, kind: Typed) -> None:
        self.typed, self.field = kind, Field(self)
        self.field.editingFinished.connect(self._accept)
        explain(self.field, self.control.label, self.control.tip)
        self.line = row(None, self.lead, self.field)
        self.lines = column(self, self.line, spacing=0)

    def show_value(self, value: Any, placeholder: str = "") -> None:
        text = "" if value is None else self.typed.text(value)
        if not self.field.isModified() and text != self.field.text():
            self.field.setText(text)
            self.field.setCursorPosition(0)
        stands_for = self.typed.stands_for(self.context) if self.typed.stands_for else ""
        self.field.setPlaceholderText(placeholder or stands_for or self.typed.blank)

    def _accept(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            text, typed = self.field.text().strip(), self.typed
            is_blank = bool(typed.blank) and text.lower() in ("", typed.blank)
            self.apply(lambda scene: self.control.put(scene, None if is_blank else typed.parse(text)))


class SliderRow(TypedRow):
    def build(self, kind: Any) -> None:
        self.kind: Slider = kind
        self.stops: Sequence[float] = ()
        self._shown: object = None
        self.automatic = QCheckBox("auto", self.lead)
        self.automatic.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.automatic.clicked.connect(self._toggle_automatic)
        explain(
            self.automatic,
            f"Automatic {self.control.label}",
            f"Let regviz choose {self.control.label} to suit the data.",
        )
        self.lead_line.addWidget(self.automatic)
        self.automatic.setVisible(kind.automatic is not None)
        self.track = _MarkedTrack(self.context)
        self.track.setParent(self)
        super().build(kind.field)
        self.line.insertWidget(1, self.track, 1)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.marks = plain_label(style="marks")
        (self.lines if self._is_aligned else self.line).addWidget(self.marks)
        explain(self.track, self.control.label, self.control.tip)
        self.track.sliderPressed.connect(self._begin)
        self.track.sliderReleased.connect(self._end)
        self.track.valueChanged.connect(self._slide)

    def dress(self) -> None:
        super().dress()
        self.marks.setIndent(self.context.theme.px(_LABEL_WIDTH + 4 if self._is_aligned else 4))
        self.field.setFixedWidth(self.context.theme.px(_FIELD_WIDTH))

    def show_value(self, value: Any, placeholder: str = "") -> None:
        context, kind = self.context, self.kind
        chosen = kind.automatic(context) if kind.automatic and value is None else None
        super().show_value(value, "" if chosen is None else number_text(chosen, 3))
        self.automatic.setChecked(value is None)
        stops = kind.stops(context)
        marks = kind.marks(context) if kind.marks else ()
        shown = (value, chosen, stops, marks, self.track.isSliderDown(), self.track.value())
        if shown == self._shown:
            return
        self._shown = shown
        if not self.track.isSliderDown():
            self.stops = stops
            at = value if value is not None else chosen or stops[0 if kind.automatic else -1]
            self.track.show_position(round(self._position(at)), len(stops) - 1)
        self.track.show_marks(tuple(self._position(place) for place, _ in marks))
        self.marks.setText("\n".join(f"{name} above {number_text(place)}" for place, name in marks))
        self.marks.setVisible(bool(marks))

    def _position(self, value: float) -> float:
        return float(np.interp(value, self.stops, range(len(self.stops))))

    def _begin(self) -> None:
        self.context.editor.begin_gesture(self.undo_label)

    def _end(self) -> None:
        self._shown = None
        self.context.editor.end_gesture()

    def _slide(self, position: int) -> None:
        if position >= len(self.stops):
            return
        if self.track.isSliderDown():
            self.context.editor.preview(self.setting(self.stops[position]))
        else:
            self.apply(self.setting(self.stops[position]), joins=True)

    def _toggle_automatic(self) -> None:
        is_automatic = self.control.get(self.context.scene) is None
        chosen = self.kind.held or self.kind.automatic
        self.apply(self.setting(chosen(self.context) if is_automatic and chosen else None))


class _MarkedTrack(Track):
    _marks: tuple[float, ...] = ()

    def show_marks(self, positions: tuple[float, ...]) -> None:
        if positions != self._marks:
            self._marks = positions
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.context.theme
        handle, middle = theme.px(HANDLE_WIDTH), self.height() / 2
        with QPainter(self) as painter:
            for position, colour, reach in zip(
                self._marks, (theme.colour(4), theme.warning), (7, 10), strict=False
            ):
                across = handle / 2 + position / max(self.maximum(), 1) * (self.width() - handle)
                painter.fillRect(
                    QRectF(across - 1, middle - theme.px(reach), theme.px(2), theme.px(2 * reach)),
                    QColor(colour),
                )
        super().paintEvent(event)


class ChoiceRow(Row):
    def build(self, kind: Choice) -> None:
        self.kind, self.menu, self.aside = kind, Menu(self), plain_label(style="quiet")
        self.menu.addItems(list(kind.titles.values()))
        self.menu.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.menu.activated.connect(self._choose)
        explain(self.menu, self.control.label, self.control.tip)
        row(self, self.lead, self.menu, self.aside)

    def show_value(self, value: Any) -> None:
        kind, values = self.kind, list(self.kind.titles)
        if kind.other:
            self.menu.setPlaceholderText(kind.other(self.context.scene))
        self.menu.setCurrentIndex(values.index(value) if value in values else -1)
        text, tip = kind.aside(self.context) if kind.aside else ("", "")
        if text != self.aside.text() or not (text or self.aside.isHidden()):
            self.aside.setText(text)
            self.aside.setVisible(bool(text))
            explain(self.aside, text, tip)

    def _choose(self, index: int) -> None:
        self.apply(self.setting(list(self.kind.titles)[index]))


class CheckRow(Row):
    def build(self, kind: Check) -> None:
        self.box = QCheckBox(self.control.label, self)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.clicked.connect(self._toggle)
        explain(self.box, self.control.label, self.control.tip)
        row(self, self.box, margins=(0, 1))
        self.lead.hide()

    def show_value(self, value: Any) -> None:
        self.box.setChecked(value)

    def _toggle(self, on: bool) -> None:
        self.apply(self.setting(on))


class ButtonRow(Row):
    def build(self, kind: Button) -> None:
        self.button = QPushButton(self.control.label, self)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.clicked.connect(self._press)
        explain(self.button, self.control.label, self.control.tip)
        row(self, self.button)
        self.lead.hide()

    def _press(self) -> None:
        self.apply(self.setting(None))


_ROWS: dict[type, type[Row]] = {
    Typed: TypedRow,
    Slider: SliderRow,
    Choice: ChoiceRow,
    Check: CheckRow,
    Button: ButtonRow,
}


def make_row(parent: QWidget, context: Context, control: Control, *, is_aligned: bool) -> Row:
    return _ROWS[type(control.kind)](parent, context, control, is_aligned)
