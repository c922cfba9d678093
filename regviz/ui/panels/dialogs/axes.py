"""Typed axis ranges."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from regviz.document.typed import date_text, parse_date, parse_number
from regviz.support.errors import InputError
from regviz.ui.panels.widgets import plain_label
from regviz.ui.state.context import Context


class AxesDialog(QDialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self.setWindowTitle("Axis ranges")
        self._context, scene, form = context, context.scene, QFormLayout(self)
        has_dates = scene.against in scene.data.date_columns and not scene.predicted
        self._are_dates = (has_dates, has_dates, False, False)
        self.fields: list[QLineEdit] = []
        for name, value, is_date in zip(
            ("x from", "x to", "y from", "y to"), scene.axes, self._are_dates, strict=True
        ):
            self.fields.append(QLineEdit(date_text(value) if is_date else f"{value:.15g}"))
            self.fields[-1].setAccessibleName(name)
            form.addRow(name, self.fields[-1])
        self.problem = plain_label(style="warning", wraps=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        form.addRow(self.problem)
        form.addRow(buttons)
        self.fields[0].selectAll()

    def _apply(self) -> None:
        try:
            texts = zip((field.text() for field in self.fields), self._are_dates, strict=True)
            left, right, bottom, top = (
                (parse_date if is_date else parse_number)(text) for text, is_date in texts
            )
            axes = replace(self._context.scene, axes=(left, right, bottom, top)).axes
        except InputError as error:
            self.problem.setText(str(error))
            self.adjustSize()
            return
        self._context.editor.edit("set the axes", lambda scene: replace(scene, axes=axes))
        self.accept()
