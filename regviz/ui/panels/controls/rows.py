"""The widget for each kind of control. Each shows the scene's value, and never keeps one of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from regviz.document.scene import Scene
from regviz.support.numbers import number_text
from regviz.ui.panels.accessible_slider import Reading
from regviz.ui.panels.controls.control import Button, Check, Choice, Control, Slider, Typed
from regviz.ui.panels.controls.offering import applies_to_all, gives_away
from regviz.ui.panels.widgets import (
    Field,
    Menu,
    Tool,
    Track,
    column,
    explain,
    keep_room_when_hidden,
    plain_label,
    row,
    show_if,
)
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.state.secrecy import UNTOLD
from regviz.ui.style.theme import HANDLE_WIDTH

_NARROWEST_FIELD = 48
_FIELD_PADDING = 10
_MOST_LETTERS_A_LINE = 20  # of a label and a choice that stand side by side in the panel


class Row(QWidget):
    def __init__(self, parent: QWidget, context: Context, control: Control, is_stacked: bool) -> None:
        """Stacked, the label is above the widget, and otherwise beside it."""
        super().__init__(parent)
        self.context, self.control, self.is_stacked = context, control, is_stacked
        words = control.label[0].lower() + control.label[1:]
        self.undo_label = words if isinstance(control.kind, Button | Check) else f"change {words}"
        self._covered: list[tuple[QWidget, QSizePolicy]] = []  # while it would give an answer away
        self.build(control.kind)

    def make_label(self) -> QLabel:
        label = plain_label(self.control.label, "quiet")
        explain(label, self.control.label, self.control.tip)
        return label

    def build(self, kind: Any) -> None:
        raise NotImplementedError

    def show_value(self, value: Any) -> None: ...

    def summary(self, value: Any) -> str:
        """The setting in a few words, for when it is folded away."""
        label, text = self.control.label, UNTOLD if self._is_secret else self.value_text(value)
        return f"{label}{':' * (not label.endswith((' at', ' the')))} {text}" if text else label

    def value_text(self, value: Any) -> str:
        return ""

    @property
    def _is_secret(self) -> bool:
        is_in_hand = self.context.editor.gesture is not None and not self._covered
        return not is_in_hand and gives_away(self.context.editor.document, self.control)

    def follow(self, scene: Scene) -> None:
        is_secret = self._is_secret
        # Even that a setting applies could tell which model is selected.
        applies = applies_to_all(scene, self.control) if is_secret else self.control.applies(scene)
        show_if(self, applies)
        if self._covered and not is_secret:
            self._uncover()
        if applies and not self._covered:
            self.show_value(self.control.get(scene))
            if is_secret:
                self._cover()

    def _cover(self) -> None:
        """Its room is kept, so that nothing moves when the answer comes."""
        parts = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        self._covered = [(part, part.sizePolicy()) for part in parts if part.isVisibleTo(self)]
        for part, _ in self._covered:
            keep_room_when_hidden(part)
            part.hide()

    def _uncover(self) -> None:
        for part, policy in self._covered:
            part.setSizePolicy(policy)
            part.show()
        self._covered = []
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """In the strip, even a control's name would be a hint."""
        if self._covered and self.is_stacked:
            with QPainter(self) as painter:
                painter.setPen(QColor(self.context.theme.faint))
                painter.drawText(
                    self.rect(), Qt.TextFlag.TextWordWrap, f"{self.control.label}: after the answer"
                )

    def setting(self, value: Any) -> Edit:
        return lambda scene: self.control.put(scene, value)

    def apply(self, change: Edit, *, joins: bool = False) -> None:
        self.context.editor.edit(self.undo_label, change, joins=joins)
        self.context.invalidate()


class TypedRow(Row):
    def build(self, kind: Typed) -> None:
        self.make_field(kind)
        self.label = self.make_label()
        column(self, row(None, self.label, None, self.field), self.whole, spacing=2)

    def make_field(self, kind: Typed) -> None:
        self.typed, self.field = kind, Field(self)
        self.whole = plain_label(style="marks", wraps=True)  # for a value that outgrows the field
        self.whole.setParent(self)
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.field.editingFinished.connect(self._accept)
        self.field.textEdited.connect(self._fit_field)
        explain(self.field, self.control.label, self.control.tip)

    def value_text(self, value: Any) -> str:
        return self.typed.blank if value is None else self.typed.text(value)

    def show_value(self, value: Any) -> None:
        self.show_text(value, self.typed.stands_for(self.context) if self.typed.stands_for else "")

    def show_text(self, value: Any, placeholder: str) -> None:
        text = "" if value is None else self.typed.text(value)
        if not self.field.isModified() and text != self.field.text():
            self.field.setText(text)
            self.field.setCursorPosition(0)
        self.field.setPlaceholderText(placeholder or self.typed.blank)
        self._fit_field()

    def _wanted_width(self) -> int:
        self.field.ensurePolished()
        text = self.field.text() or self.field.placeholderText()
        return self.field.fontMetrics().horizontalAdvance(text) + self.context.theme.px(_FIELD_PADDING)

    def _fit_field(self) -> None:
        px, wanted = self.context.theme.px, self._wanted_width()
        if self.is_stacked:
            room = self.width() - self.label.sizeHint().width() - 4
            self.field.setFixedWidth(max(px(_NARROWEST_FIELD), min(wanted, room)))
        elif not self.context.is_adjusting or wanted > self.field.minimumWidth():
            # It shares the slider's line, so in a drag it may only grow.
            self.field.setFixedWidth(min(max(px(_NARROWEST_FIELD), wanted), px(200)))
        self.whole.setText(self.field.text() if wanted > self.field.width() else "")
        self.whole.setVisible(bool(self.whole.text()) and self.is_stacked)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.context.invalidate()

    def _accept(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            text, typed = self.field.text().strip(), self.typed
            is_blank = bool(typed.blank) and text.lower() in ("", typed.blank)
            self.apply(lambda scene: self.control.put(scene, None if is_blank else typed.parse(text)))


class SliderRow(TypedRow):
    names_marks = True

    def build(self, kind: Any) -> None:
        self.kind: Slider = kind
        self.stops: Sequence[float] = ()
        self._shown: object = None
        self._before = self.context.scene
        self.make_field(kind.field)
        self.field.setObjectName("value")
        self.label, self.track = self.make_label(), _MarkedTrack(self.context)
        self.marks = plain_label(style="marks")
        self.automatic = Tool(self.context, "auto", "", lambda: self.apply(self.setting(None)))
        self.automatic.setObjectName("link")
        explain(self.automatic, f"Automatic {self.control.label}", "Let regviz choose it to suit the data.")
        if self.is_stacked:
            self.marks.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            below = QGridLayout()  # they share a cell: the last line of marks is the shorter
            below.addWidget(self.marks, 0, 0)
            below.addWidget(self.automatic, 0, 0, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
            above = row(None, self.label, None, self.field, spacing=0)
            column(self, above, self.track, self.whole, spacing=1).addLayout(below)
            self.automatic.raise_()
        else:
            # The track's length must hold during a drag.
            keep_room_when_hidden(self.automatic, kind.automatic is not None)
            self.field.setAlignment(Qt.AlignmentFlag.AlignLeft)
            line = row(self, self.label, self.track, self.field, self.automatic, self.marks, spacing=6)
            line.setStretch(1, 1)
        explain(self.track, self.control.label, self.control.tip)
        self.track.sliderPressed.connect(self._begin)
        self.track.sliderReleased.connect(self._end)
        self.track.valueChanged.connect(self._slide)

    def show_value(self, value: Any) -> None:
        context, kind = self.context, self.kind
        if self.control.relabel:
            self.label.setText(self.control.relabel(context.scene))
        chosen = kind.automatic(context) if kind.automatic and value is None else None
        figure = "" if chosen is None else number_text(chosen, 3)
        self.show_text(value, figure and f"auto {figure}")
        if figure and self._wanted_width() > self.field.width():  # half a number would be another number
            self.show_text(value, figure)
        self.automatic.setVisible(kind.automatic is not None and value is not None)
        stops = kind.stops(context)
        marks = kind.marks(context) if kind.marks else ()
        shown = (value, chosen, stops, marks, self.track.isSliderDown(), self.track.value())
        if shown == self._shown:
            return
        self._shown = shown
        at = value if value is not None else chosen or stops[0 if kind.automatic else -1]
        if not self.track.isSliderDown():
            self.stops = stops
            self.track.show_position(round(self._position(at)), len(stops) - 1)
        self.track.read_as(Reading(f"{self.value_text(value)} {figure}".strip(), at, self.stops.__getitem__))
        self.track.show_marks(tuple(self._position(place) for place, _ in marks))
        self.marks.setText("\n".join(f"{name} above {number_text(place)}" for place, name in marks))
        self.automatic.setText("auto" if marks or not self.is_stacked else "Back to auto")
        self.marks.setVisible(self.names_marks and bool(marks))

    def _position(self, value: float) -> float:
        return float(np.interp(value, self.stops, range(len(self.stops))))

    def _begin(self) -> None:
        self.context.editor.begin_gesture(self.undo_label)
        self._before = self.context.scene  # only now, since that has ended any glide between scenes

    def _end(self) -> None:
        self._shown = None
        self.context.editor.end_gesture()

    def _slide(self, position: int) -> None:
        if position >= len(self.stops):
            return
        if self.track.isSliderDown():
            # From the models as they were, so that the values passed on the way leave no trace.
            change, before = self.setting(self.stops[position]), self._before
            self.context.editor.preview(lambda now: change(_with_models_of(before, now)))
        else:
            self.apply(self.setting(self.stops[position]), joins=True)


def _with_models_of(before: Scene, now: Scene) -> Scene:
    return replace(now, models=before.models, selected=before.selected) if now.data is before.data else now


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
                self._marks, (theme.faint, theme.warning), (6, 8), strict=False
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
        letters = len(self.control.label) + max(map(len, kind.titles.values()))
        if self.is_stacked and (letters > _MOST_LETTERS_A_LINE or kind.aside or kind.other):
            self.menu.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            column(self, row(None, self.make_label(), None, self.aside), self.menu)
        else:
            row(self, self.make_label(), self.menu, self.aside, spacing=6)

    def value_text(self, value: Any) -> str:
        return self.kind.titles.get(value, "")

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
        row(self, self.box)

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

    def _press(self) -> None:
        self.apply(self.setting(None))


_ROWS: dict[type, type[Row]] = {
    Typed: TypedRow,
    Slider: SliderRow,
    Choice: ChoiceRow,
    Check: CheckRow,
    Button: ButtonRow,
}


def make_row(parent: QWidget, context: Context, control: Control, *, is_stacked: bool) -> Row:
    return _ROWS[type(control.kind)](parent, context, control, is_stacked)
