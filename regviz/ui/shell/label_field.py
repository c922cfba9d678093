"""The field in which a pinned label is worded, where it stands on the canvas."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from regviz.document.edits.pin_edits import change_pin
from regviz.ui.drawing.plot import Plot
from regviz.ui.views.canvas.pinning import ADD_A_LABEL, Pinning
from regviz.ui.views.canvas.pins import LONGEST_LABEL, shapes

_WIDTH = 240


class LabelField(QLineEdit):
    def __init__(self, canvas: Plot) -> None:
        super().__init__(canvas, maxLength=LONGEST_LABEL, placeholderText="Words, or none for an arrow")
        assert isinstance(canvas.view, Pinning)
        self._canvas, self._view, self._editor = canvas, canvas.view, canvas.context.editor
        self._index: int | None = None
        self._is_new = False
        self.setAccessibleName("The label's words")
        self.hide()
        self._view.reword = self._open
        self._editor.changed.connect(self._follow)

    @staticmethod
    def of(canvas: Plot) -> "LabelField":
        return canvas.findChild(LabelField) or LabelField(canvas)

    def add(self) -> None:
        if not self._canvas.isVisible():
            self._canvas.context.noticed.emit("A label is pinned to the canvas, which is not on show.")
            return
        self._finish()
        if self._view.add_pin():
            self._open(len(self._editor.document.scene.pins) - 1, is_new=True)

    def _open(self, index: int, *, is_new: bool = False) -> None:
        canvas, theme = self._canvas, self._canvas.context.theme
        middles = [
            shape.middle.toPoint()
            for panel, frame in enumerate(canvas.frames)
            for shape in shapes(self._view.pins_in(panel), theme, frame)
            if shape.shown.index == index
        ]
        place = QRect(0, 0, min(theme.px(_WIDTH), canvas.width()), self.sizeHint().height())
        place.moveCenter(next(iter(middles), canvas.rect().center()))
        if is_new and middles:  # it stands where the words will, clear of the arrow
            right, up = self._editor.document.scene.pins[index].offset
            place.translate(
                place.width() // (2 if right > 0 else -2), place.height() // (-2 if up > 0 else 2)
            )
        place.moveLeft(max(0, min(place.left(), canvas.width() - place.width())))
        self._index, self._is_new = index, is_new
        self.setGeometry(place)
        self.setText(self._editor.document.scene.pins[index].text)
        self.selectAll()
        self.show()
        self.setFocus()

    def _follow(self) -> None:
        chosen = self._view.chosen_pin
        if self._index is not None and (chosen is None or chosen[0] != self._index):
            self._close()

    def _close(self) -> None:
        self._index = None
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()

    def _finish(self) -> None:
        index, is_typed = self._index, self.isModified()
        self._close()
        if index is not None and is_typed:
            change = partial(change_pin, index=index, text=self.text().strip())
            self._editor.edit(ADD_A_LABEL if self._is_new else "reword a label", change, joins=self._is_new)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key.Key_Escape:
            self._close()
            if self._is_new and self._editor.state.label == ADD_A_LABEL:
                self._editor.undo()
        else:
            super().keyPressEvent(event)
        event.accept()  # the canvas must not take it too

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._index is not None and event.reason() != Qt.FocusReason.PopupFocusReason:
            self._finish()
