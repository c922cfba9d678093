"""The preview of a table: choose its sheet, x columns, y and group, and settle what is ambiguous."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QTableWidget, QTableWidgetItem, QWidget

from regviz.document.tables import AmbiguityError, Imported, ReadOptions, Table, read_table, to_data
from regviz.support.errors import InputError
from regviz.ui.panels.ticks import Ticks
from regviz.ui.panels.widgets import column, explain, plain_label, row
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue

_KEY = "preview"
_COLUMNS_PREVIEWED = 100


def attempt(table: Table, x: tuple[int, ...], y: int, group: int | None) -> Imported | InputError:
    """The error as a value, since an ambiguity carries the question to ask."""
    try:
        return to_data(table, x, y, group)
    except InputError as error:
        return error


class ImportDialog(QDialog):
    chosen = Signal(object)

    def __init__(
        self, parent: QWidget, context: Context, name: str, source: Path | bytes, table: Table
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Choose columns: {name}")
        self._context, self._source, self._table = context, source, table
        self._options = ReadOptions(table.sheet)
        self._result: Imported | InputError | None = None
        self.preview = QTableWidget()
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.predictors = Ticks({})
        self.sheet, self.response, self.group, self.answer = (QComboBox() for _ in range(4))
        self.sheet.addItems(list(table.sheets))
        self.sheet.setCurrentText(table.sheet or "")
        self.report = plain_label(wraps=True)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        choices: list[QWidget] = []
        for title, widget in (
            ("Sheet", self.sheet),
            ("x: tick one or more", self.predictors),
            ("y", self.response),
            ("Group", self.group),
        ):
            explain(widget, title, title)
            choices += (
                [plain_label(title, "heading"), widget] if table.sheets or widget is not self.sheet else []
            )
            widget.setFixedWidth(context.theme.px(220))
        explain(self.preview, "Preview", "The first rows, as they are in the file.")
        explain(self.answer, "Answer", "Which way to read it.")
        body = row(None, self.preview, column(None, *choices), spacing=12)
        column(self, body, self.report, self.answer, self.buttons, margins=(12, 10), spacing=8).setStretch(
            0, 1
        )
        self.resize(context.theme.px(860), context.theme.px(520))
        for signal in (self.predictors.itemChanged, self.response.activated, self.group.activated):
            signal.connect(self._try)
        self.sheet.textActivated.connect(self._change_sheet)
        self.answer.activated.connect(self._settle)
        self.buttons.accepted.connect(self._open)
        self.buttons.rejected.connect(self.reject)
        self._show(table, is_new=True)

    def done(self, result: int) -> None:
        self._context.workers.cancel(_KEY)
        super().done(result)

    def _show(self, table: Table, *, is_new: bool) -> None:
        self._table, names = table, [each.name for each in table.columns]
        self.preview.clear()
        self.preview.setColumnCount(min(len(names), _COLUMNS_PREVIEWED))
        self.preview.setRowCount(len(table.preview))
        self.preview.setHorizontalHeaderLabels(names[:_COLUMNS_PREVIEWED])
        for line, cells in enumerate(table.preview):
            for position, cell in enumerate(cells[:_COLUMNS_PREVIEWED]):
                self.preview.setItem(line, position, QTableWidgetItem(cell[:60]))
        self.preview.resizeColumnsToContents()
        if is_new:
            x, y = table.default_choice()
            self.predictors.offer({position: names[position] for position in table.numeric})
            self.predictors.tick(x)
            _fill(self.response, {position: names[position] for position in table.numeric})
            self.response.setCurrentIndex(table.numeric.index(y))
            _fill(self.group, {None: "None", **{position: names[position] for position in table.groupable}})
        self._try()

    def _try(self, *_: object) -> None:
        if not self.predictors.ticked():
            self._context.workers.cancel(_KEY)
            self._report(InputError("Tick at least one column as x."))
            return
        self._report(None)
        job = Call(
            attempt,
            self._table,
            self.predictors.ticked(),
            self.response.currentData(),
            self.group.currentData(),
        )
        self._context.workers.one_off(Queue.FILE, _KEY, job, self._tried)

    def _tried(self, outcome: Outcome[Imported | InputError]) -> None:
        self._report(outcome.value or InputError(outcome.problem))

    def _report(self, result: Imported | InputError | None) -> None:
        self._result = result
        self.buttons.button(QDialogButtonBox.StandardButton.Open).setEnabled(isinstance(result, Imported))
        self.answer.setVisible(isinstance(result, AmbiguityError))
        if isinstance(result, AmbiguityError):
            self.report.setText(result.question)
            _fill(self.answer, {None: "Choose…", **result.choices})
        elif isinstance(result, Imported):
            self.report.setText(" ".join([f"{len(result.data):,} points.", *result.notes]))
        else:
            self.report.setText(str(result or "Reading…"))

    def _change_sheet(self, sheet: str) -> None:
        self._read(ReadOptions(sheet), is_new=True)

    def _settle(self) -> None:
        if isinstance(self._result, AmbiguityError) and (value := self.answer.currentData()):
            self._read(replace(self._options, **{self._result.option: value}), is_new=False)

    def _read(self, options: ReadOptions, *, is_new: bool) -> None:
        def hear(outcome: Outcome[Table]) -> None:
            if outcome.finished:
                for widget in (self.predictors, self.response, self.group, self.preview):
                    widget.setEnabled(outcome.value is not None)
                if outcome.value:
                    self._show(outcome.value, is_new=is_new)
                else:
                    self._report(InputError(outcome.problem))

        self._options = options
        self._report(None)
        for widget in (self.predictors, self.response, self.group):
            widget.setEnabled(False)
        self._context.workers.one_off(Queue.FILE, _KEY, Call(read_table, self._source, options), hear)

    def _open(self) -> None:
        if isinstance(self._result, Imported):
            self.chosen.emit(self._result)
            self.accept()


def _fill(box: QComboBox, titles: dict[Any, str]) -> None:
    box.clear()
    for value, title in titles.items():
        box.addItem(title, value)
