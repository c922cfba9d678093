"""The points as an editable table, linked to the canvas."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from regviz.core.data import NO_GROUP, Data, Role
from regviz.document.edits import data_edits
from regviz.document.scene import Scene
from regviz.document.typed import date_text, parse_date, parse_number
from regviz.support.errors import InputError
from regviz.ui.drawing import Call, Picture, Sketch, View
from regviz.ui.drawing.table import Row, Table, draw_table
from regviz.ui.state.context import Context

Index = QModelIndex | QPersistentModelIndex
_ROLES = {Role.TRAINING: "training", Role.TEST: "test", Role.MUTED: "muted", Role.FRESH: "second test"}
_TOP_LEVEL = QModelIndex()
_ROWS_EXPORTED = 60


def _header(data: Data) -> tuple[str, ...]:
    groups = [data.group_name] * (data.groups is not None and data.group_column is None)
    return (*data.x_names, data.y_name, "role", *groups, *[data.names_title] * bool(data.point_names))


def _is_name(data: Data, column: int) -> bool:
    return bool(data.point_names) and column == len(_header(data)) - 1


def _cell(scene: Scene, row: int, column: int, *, in_full: bool = False) -> str:
    data, width = scene.data, len(scene.data.x_names)
    if column == width + 1:
        return _ROLES[Role(data.roles[row])]
    if _is_name(data, column):
        return data.name_of(row)
    if column in data.levels:
        return data.levels[column][int(data.x[row, column])]
    if column > width and data.groups is not None:
        return "" if data.groups[row] == NO_GROUP else data.group_labels[data.groups[row]]
    if column == width and data.roles[row] not in scene.open_roles:
        return "sealed"
    value = float(data.y[row] if column == width else data.x[row, column])
    if column in data.date_columns:
        return date_text(value)
    return repr(value).removesuffix(".0") if in_full or value.is_integer() else f"{value:.7g}"


def _with_cell(scene: Scene, row: int, column: int, text: str) -> Scene:
    data, width = scene.data, len(scene.data.x_names)
    if _is_name(data, column):
        data = data.with_name(row, text.strip())
    elif column in data.levels:
        known = {
            label.casefold(): label
            for label in data.levels[column]
            if text.strip() not in data.levels[column]
        }
        data = data.with_level(row, column, known.get(text.strip().casefold(), text.strip()))
    elif column < width:
        data = data.with_x(row, column, (parse_date if column in data.date_columns else parse_number)(text))
    elif column == width:
        data = data.with_y(row, parse_number(text))
    elif column == width + 1:
        roles = {name: role for role, name in _ROLES.items()}
        if text.strip().lower() not in roles:
            raise InputError(f"A role is one of: {', '.join(roles)}.")
        data = data.with_role(row, roles[text.strip().lower()])
    else:
        labels = tuple(dict.fromkeys([*data.group_labels, *filter(None, [text.strip()])]))
        data = replace(data, group_labels=labels).with_group(
            row, labels.index(text.strip()) if text.strip() else NO_GROUP
        )
    return replace(scene, data=data)


def _is_digit(event: QKeyEvent) -> bool:
    return (
        event.text() in tuple("0123456789.,+-")
        and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
    )


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context, self.scene = context, context.scene
        self.lit: int | None = None

    def follow(self) -> None:
        scene, before, lit = self._context.scene, self.scene, self._context.selection.lit
        if (len(scene.data), _header(scene.data)) != (len(before.data), _header(before.data)):
            self.beginResetModel()
            self.scene = scene
            self.endResetModel()
        elif (scene.data, scene.open_roles, lit) != (before.data, before.open_roles, self.lit):
            self.scene, self.lit = scene, lit
            self.layoutChanged.emit()

    def rowCount(self, parent: Index = _TOP_LEVEL) -> int:
        return 0 if parent.isValid() else len(self.scene.data)

    def columnCount(self, parent: Index = _TOP_LEVEL) -> int:
        return 0 if parent.isValid() else len(_header(self.scene.data))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        return _header(self.scene.data)[section] if orientation == Qt.Orientation.Horizontal else section + 1

    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return _cell(self.scene, index.row(), index.column(), in_full=role == Qt.ItemDataRole.EditRole)
        if role == Qt.ItemDataRole.BackgroundRole and index.row() == self.lit:
            glow = QColor(self._context.theme.glow)
            glow.setAlphaF(0.35)
            return glow
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        row, column = index.row(), index.column()
        if value == self.data(index, Qt.ItemDataRole.EditRole) or row >= len(self._context.scene.data):
            return False
        return self._context.editor.edit(
            "edit a value", lambda scene: _with_cell(scene, row, column, str(value))
        )


class PointsTable(QTableView):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent)
        self._context, self._points = context, _Model(self, context)
        self.setModel(self._points)
        self.setAccessibleName(PointsView.title)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setResizeContentsPrecision(_ROWS_EXPORTED)
        self._points.modelReset.connect(self.resizeColumnsToContents)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.entered.connect(self._light)
        self.selectionModel().currentRowChanged.connect(self._choose)

    def follow(self) -> None:
        self._points.follow()
        self.horizontalHeader().setMinimumSectionSize(self._context.theme.px(92))
        self.verticalHeader().setDefaultSectionSize(self._context.theme.px(24))
        chosen = self._context.selection.chosen
        if chosen is not None and chosen != self.currentIndex().row():
            self.setCurrentIndex(self._points.index(chosen, max(self.currentIndex().column(), 0)))

    def commitData(self, editor: QWidget) -> None:
        """An edit is dropped if points came or went while it was open: its row may be another's by now."""
        if self.state() == QAbstractItemView.State.EditingState:
            super().commitData(editor)

    def showEvent(self, event: QShowEvent) -> None:
        self.resizeColumnsToContents()

    def event(self, event: QEvent) -> bool:
        """Typing a value comes before the window's single-key shortcuts."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and _is_digit(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        if event.key() == Qt.Key.Key_Delete and 0 <= row < len(self._context.scene.data):
            self._context.editor.edit("remove a point", partial(data_edits.remove_point, row=row))
        elif event.key() == Qt.Key.Key_Insert:
            x, y = self._context.scene.middle
            self._context.editor.edit("add a point", partial(data_edits.add_point, x=x, y=y))
            self._context.select(chosen=len(self._context.scene.data) - 1)
        else:
            super().keyPressEvent(event)

    def _light(self, index: QModelIndex) -> None:
        if index.row() < len(self._context.scene.data):
            self._context.select(lit=index.row())

    def _choose(self, index: QModelIndex) -> None:
        if 0 <= index.row() < len(self._context.scene.data):
            self._context.select(chosen=index.row())


class PointsView(View):
    """The window shows a PointsTable in its place. This is how it is exported."""

    title = "Table of points"
    tip = "Every point's values."
    hint = "Type over a value to change it. Insert adds a point and Delete removes one."

    def picture(self) -> Picture:
        scene = self.context.scene
        header, count = _header(scene.data), min(len(scene.data), _ROWS_EXPORTED)
        return Picture(cached=((Call(_draw_points, scene, header, count),),))


def _draw_points(sketch: Sketch, scene: Scene, header: tuple[str, ...], count: int) -> None:
    rows = [Row(tuple(_cell(scene, row, column) for column in range(len(header)))) for row in range(count)]
    draw_table(sketch, Table(header, tuple(rows), rows_left_out=len(scene.data) - count))
