"""The preview of a table: overrule how it is read, choose the columns, and settle what is ambiguous."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QBrush, QColor, QIcon
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QScrollArea,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from regviz.document.importing import points_or_error, table_or_error
from regviz.document.names import default_names, name_columns
from regviz.document.tables import AmbiguityError, Imported, ReadOptions, Table, UnusableError
from regviz.document.tables.wording import counted, one_line
from regviz.support.errors import InputError
from regviz.ui.panels.dialogs.check_list import CheckList
from regviz.ui.panels.widgets import column, explain, plain_label, row
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue

_KEY = "preview"
_COLUMNS_PREVIEWED = 100
_LONGEST_CELL = 60
_ENCODINGS = {
    None: "Automatic",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1250": "Central European",
    "gb18030": "Chinese (GBK)",
    "cp950": "Chinese (Big5)",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp932": "Japanese (Shift-JIS)",
    "euc_jp": "Japanese (EUC)",
    "cp949": "Korean",
    "cp874": "Thai",
    "cp1254": "Turkish",
    "cp1258": "Vietnamese",
}


class ImportDialog(QDialog):
    chosen = Signal(object, object)  # the points, and how the table was read

    def __init__(
        self,
        parent: QWidget,
        context: Context,
        name: str,
        source: Path | bytes,
        found: Table | UnusableError,
        options: ReadOptions,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Choose columns: {name}")
        table = found if isinstance(found, Table) else found.table
        self._context, self._source, self._table = context, source, table
        self._options = replace(options, sheet=table.sheet)
        self._result: Imported | InputError | None = None
        self.preview = QTableWidget()
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.preview.setTabKeyNavigation(False)
        self.predictors = CheckList()
        self.sheet, self.header, self.encoding, self.response, self.group, self.names, self.answer = (
            QComboBox(self) for _ in range(7)
        )
        self.transpose, self.keep = QCheckBox("Transpose"), QCheckBox("Keep summary rows")
        _fill(self.sheet, {sheet: sheet for sheet in table.sheets}, table.sheet)
        _fill(self.encoding, _ENCODINGS, options.encoding)
        self.report, self.notes = (
            plain_label(style="title", wraps=True),
            plain_label(style="quiet", wraps=True),
        )
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        self._arrange(is_workbook=bool(table.sheets), is_pasted=isinstance(source, bytes))
        self.predictors.itemChanged.connect(self._try)
        for signal in (self.response.activated, self.group.activated, self.names.activated):
            signal.connect(self._try)
        self.sheet.textActivated.connect(lambda sheet: self._read(ReadOptions(sheet)))
        self.header.activated.connect(lambda: self._change(header=self.header.currentData()))
        self.encoding.activated.connect(lambda: self._change(encoding=self.encoding.currentData()))
        self.transpose.clicked.connect(lambda is_on: self._change(transpose=is_on, header=None))
        self.keep.clicked.connect(self._keep_summaries)
        self.answer.activated.connect(self._settle)
        self.buttons.accepted.connect(self._open)
        self.buttons.rejected.connect(self.reject)
        self._show(found, is_new=True)

    def done(self, result: int) -> None:
        self._context.workers.cancel(_KEY)
        super().done(result)

    def _arrange(self, *, is_workbook: bool, is_pasted: bool) -> None:
        px = self._context.theme.px

        def titled(widget: QWidget, title: str, tip: str, width: int, style: str = "") -> list[QWidget]:
            explain(widget, title, tip)
            widget.setFixedWidth(px(width))
            return [plain_label(title, style), widget]

        reading = titled(self.header, "Header", "The line that names the columns.", 250)
        self.sheet.setVisible(is_workbook)
        self.encoding.setVisible(not is_workbook and not is_pasted)
        if is_workbook:
            reading = titled(self.sheet, "Sheet", "The sheet to read.", 170) + reading
        elif not is_pasted:
            reading += titled(self.encoding, "Encoding", "Try another if the names look wrong.", 170)
        choices = [
            *titled(
                self.predictors, "x: tick one or more", "The predictors. Text is a category.", 220, "heading"
            ),
            *titled(self.response, "y", "The response.", 220, "heading"),
            *titled(
                self.group, "Group", "A column whose values sort the points into groups.", 220, "heading"
            ),
        ]
        self._naming = titled(self.names, "Names", "A column that names the points.", 220, "heading")
        choices += self._naming
        explain(self.transpose, "Transpose", "Swap rows and columns, where each row is a variable.")
        explain(self.keep, "Keep summary rows", "Count as points the rows that look like totals or means.")
        explain(self.preview, "Preview", "The first rows and their lines. Those struck out are not points.")
        explain(self.answer, "Answer", "Which way to read it.")
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        notes = QScrollArea(widgetResizable=True)  # of one height, so that the table stays put
        explain(notes, "Notes", "What was skipped, left out or assumed.")
        notes.setWidget(self.notes)
        notes.setFixedHeight(px(84))
        self.notes.setAutoFillBackground(False)
        self.preview.verticalHeader().setDefaultSectionSize(px(24))
        for button in self.buttons.buttons():
            button.setIcon(QIcon())
        verdict = row(None, self.report, self.keep, self.answer, spacing=12)
        verdict.setStretch(0, 1)
        self.answer.setFixedWidth(px(220))
        column(
            self,
            row(None, *reading, self.transpose, None, spacing=10),
            row(None, self.preview, column(None, *choices), spacing=12),
            verdict,
            notes,
            self.buttons,
            margins=(12, 10),
            spacing=8,
        ).setStretch(1, 1)
        self.resize(px(860), px(540))

    def _show(self, found: Table | UnusableError, *, is_new: bool) -> None:
        table = found if isinstance(found, Table) else found.table
        is_new = is_new or (table.numeric, table.groupable) != (self._table.numeric, self._table.groupable)
        self._table, names = table, [each.name for each in table.columns]
        self.transpose.setChecked(table.is_transposed)
        self.keep.setChecked(bool(self._options.keep))
        self.keep.setVisible(bool(table.summaries or self._options.keep))
        header = self._options.header
        if header is None or not self.header.count():  # any other reading lacks the lines above its header
            found_at = f" (line {table.header_line})" if table.header_line else " (none)"
            lines = {line: _line_text(line, cells) for line, cells in sorted(table.opening.items())}
            automatic = "Automatic" + found_at * bool(names and header is None)
            _fill(self.header, {None: automatic, "none": "None", **lines}, header)
        self._show_rows(
            dict(zip(table.lines[: len(table.preview)].tolist(), table.preview, strict=True))
            or table.opening,
            names,
        )
        if is_new:
            x, y = table.default_choice() if names else ((), None)
            group, naming = table.default_group, default_names(table)
        else:
            (x, y, group), naming = self._choice(), self.names.currentData()
        numeric = {position: names[position] for position in table.numeric}
        categories = {
            j: f"{names[j]} ({counted(len(labels.names), 'level')})"
            for j in name_columns(table)
            if (labels := table.columns[j].labels) and (j in x or 1 < len(labels.names) < table.row_count)
        }
        self.predictors.offer(dict(sorted((numeric | categories).items())))
        _fill(self.names, {None: "None", **{j: names[j] for j in name_columns(table)}}, naming)
        for widget in self._naming:
            widget.setVisible(self.names.count() > 1)
        self.predictors.tick(x)
        _fill(self.response, numeric, y)
        _fill(
            self.group, {None: "None", **{position: names[position] for position in table.groupable}}, group
        )
        self._enable_choices(bool(names))
        if isinstance(found, Table):
            self._try()
        else:
            self._report(found)

    def _show_rows(self, rows: Mapping[int, Sequence[str]], names: list[str]) -> None:
        width = min(max(map(len, rows.values()), default=0), _COLUMNS_PREVIEWED)
        self.preview.clear()
        self.preview.setColumnCount(width)
        self.preview.setRowCount(len(rows))
        self.preview.setHorizontalHeaderLabels([name[:_LONGEST_CELL] for name in names[:width]])
        self.preview.setVerticalHeaderLabels(list(map(str, rows)))
        numeric = set(self._table.numeric)
        for i, cells in enumerate(rows.values()):
            for j, cell in enumerate(cells[:width]):
                self.preview.setItem(i, j, item := QTableWidgetItem(cell[:_LONGEST_CELL]))
                if j in numeric:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.preview.horizontalHeader().setMinimumSectionSize(self._context.theme.px(64))
        self.preview.resizeColumnsToContents()

    def _mark(self, imported: Imported | None) -> None:
        """Shade the columns that are x and y, and strike out the rows that are not points."""
        x, y, _ = self._choice()
        theme, chosen = self._context.theme, {*x, y}
        for i in range(self.preview.rowCount()):
            is_out = imported is not None and not imported.kept[i]
            font = self.preview.font()
            font.setStrikeOut(is_out)
            for j in range(self.preview.columnCount()):
                if item := self.preview.item(i, j):
                    item.setFont(font)
                    item.setForeground(QColor(theme.faint if is_out else theme.ink))
                    item.setBackground(QColor(theme.wash) if j in chosen and not is_out else QBrush())

    def _choice(self) -> tuple[tuple[int, ...], int, int | None]:
        return self.predictors.ticked(), self.response.currentData(), self.group.currentData()

    def _enable_choices(self, is_enabled: bool) -> None:
        for widget in (self.predictors, self.response, self.group, self.names):
            widget.setEnabled(is_enabled)

    def _try(self, *_: object) -> None:
        if not self.predictors.ticked():
            self._context.workers.cancel(_KEY)
            self._report(InputError("Tick at least one column as x."))
            return
        self._report(None)
        self._context.workers.one_off(
            Queue.FILE,
            _KEY,
            Call(points_or_error, self._table, *self._choice(), self.names.currentData()),
            self._tried,
        )

    def _tried(self, outcome: Outcome[Imported | InputError]) -> None:
        self._report(outcome.value or InputError(outcome.problem))

    def _report(self, result: Imported | InputError | None) -> None:
        self._result, imported = result, result if isinstance(result, Imported) else None
        self.buttons.button(QDialogButtonBox.StandardButton.Open).setEnabled(bool(imported))
        self.answer.setVisible(isinstance(result, AmbiguityError))
        self.notes.setText("\n".join(imported.notes) if imported else "")
        if isinstance(result, AmbiguityError):
            self.report.setText(result.question)
            _fill(self.answer, {None: "Choose…", **result.choices})
        elif imported:
            self.report.setText(f"{counted(len(imported.data), 'point')}.")
        else:
            problem, _, advice = str(result or "Reading…").partition(". ")
            self.report.setText(f"{problem}." if advice else problem)
            self.notes.setText(advice)
        if result:
            self._mark(imported)

    def _settle(self) -> None:
        if isinstance(self._result, AmbiguityError) and (value := self.answer.currentData()):
            self._change(**{self._result.option: value})

    def _keep_summaries(self, is_on: bool) -> None:
        self._change(keep=tuple(int(self._table.lines[row]) for row in self._table.summaries if is_on))

    def _change(self, **changes: Any) -> None:
        if "header" in changes:  # the lines on offer are of the table as it is shown
            changes = {"transpose": self._table.is_transposed, "keep": ()} | changes
        options = replace(self._options, **changes)
        self._read(options, is_new="header" in changes)

    def _read(self, options: ReadOptions, *, is_new: bool = True) -> None:
        self._options = options
        self._report(None)
        self._enable_choices(False)
        job = Call(table_or_error, self._source, options)
        self._context.workers.one_off(Queue.FILE, _KEY, job, partial(self._was_read, is_new=is_new))

    def _was_read(self, outcome: Outcome[Table | UnusableError], *, is_new: bool) -> None:
        if outcome.finished:
            self._show(outcome.value or UnusableError(outcome.problem, Table()), is_new=is_new)

    def _open(self) -> None:
        if isinstance(self._result, Imported):
            self.chosen.emit(self._result, self._options)
            self.accept()


def _line_text(line: int, cells: Sequence[str]) -> str:
    text = one_line(", ".join(filter(None, cells[:20]))[:_LONGEST_CELL])
    return f"Line {line}: {text if len(text) <= 24 else text[:23] + '…'}"


def _fill(box: QComboBox, titles: Mapping[Any, str], current: Any = None) -> None:
    box.clear()
    for value, title in titles.items():
        box.addItem(title, value)
    box.setCurrentIndex(list(titles).index(current) if current in titles else 0)
