"""A view's table as an item view: its cells can be selected, copied, and read by a screen reader."""

import html

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QGuiApplication, QHelpEvent, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QToolTip,
    QWidget,
)

from regviz.ui.drawing.picture import Frame
from regviz.ui.drawing.sketch import Sketch, see_through
from regviz.ui.drawing.table import Grid, draw_cell, draw_title, has_room, lay_out
from regviz.ui.drawing.view import ARROWS
from regviz.ui.stage.table_model import TableModel
from regviz.ui.state.context import Context
from regviz.ui.views.tabular import OnRow, Tabular

_UNUSED = Frame(QRectF(0, 0, 1e4, 1e4))


class Cells(QTableView):
    def __init__(self, parent: QWidget, context: Context, view: Tabular) -> None:
        super().__init__(parent)
        self.context, self.view, self.theme = context, view, context.theme
        self.contents = TableModel(self)
        self.grid = Grid(1.0, 1, 0.0, (), (), ())
        self._laid_out: object = None
        self._is_following = False
        self.setHorizontalHeader(_Header(self))
        self.setItemDelegate(_Delegate(self))
        self.setModel(self.contents)
        self.setStyleSheet("QTableView { border: none; }")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerItem)
        self.verticalHeader().hide()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setMinimumSectionSize(1)
        self.clicked.connect(self._press)
        self.entered.connect(self._hover)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def follow(self, view: Tabular) -> None:
        table, theme = view.table, self.context.theme
        if view is not self.view or not self.accessibleName():
            self.view = view
            self.setAccessibleName(view.title)
            self.clearSelection()
        self._is_following = True
        changed = self.contents.show(table)
        setting = theme, self.size(), table.header
        # In mid-drag the columns hold still for as long as their numbers fit.
        holds = changed is not None and (self.context.editor.gesture or not changed)
        fits = holds and all(has_room(theme, self.grid, table, *cell) for cell in changed or ())
        is_held = self.context.editor.gesture is not None
        if not fits or (setting, is_held) != self._laid_out:
            self._laid_out = setting, is_held
            self._lay_out(is_new=changed is None)
        if changed and any(table.runs_on(row, len(row.cells) - 1) for row in table.rows):
            self.viewport().update()  # Qt would repaint a changed span only as far as its first column
        self.verticalScrollBar().setValue(table.first_row)
        self._is_following = False

    def _lay_out(self, *, is_new: bool) -> None:
        table, theme, room = self.contents.table, self.context.theme, QSizeF(self.size())
        grid = lay_out(theme, room, table)
        if grid.row_height * (len(table.rows) + 1) > room.height():
            grid = lay_out(theme, room - QSizeF(self.verticalScrollBar().sizeHint().width(), 0), table)
        if not is_new and (theme, grid) == (self.theme, self.grid):
            return
        self.theme, self.grid = theme, grid
        self.horizontalHeader().setFixedHeight(grid.row_height)
        self.verticalHeader().setDefaultSectionSize(grid.row_height)
        for column, width in enumerate(grid.widths):
            self.setColumnWidth(column, width)
        self.clearSpans()
        for index, row in enumerate(table.rows):
            if table.runs_on(row, last := len(row.cells) - 1):
                self.setSpan(index, last, 1, len(table.header) - last)
        self.updateGeometries()
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def _on(self, index: QModelIndex, button: Qt.MouseButton = Qt.MouseButton.NoButton) -> OnRow:
        return OnRow(_UNUSED, QPointF(), 0, button, row=index.row())

    def _press(self, index: QModelIndex) -> None:
        if not QGuiApplication.keyboardModifiers():  # with Shift or Ctrl, a click only selects
            self.view.press(self._on(index, Qt.MouseButton.LeftButton))

    def _hover(self, index: QModelIndex) -> None:
        self.view.hover(self._on(index))

    def _scrolled(self, row: int) -> None:
        if not self._is_following:
            self.view.scroll_to(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Other keys, such as Space, stay the window's."""
        before = self.currentIndex()
        if event.matches(QKeySequence.StandardKey.Copy):
            QGuiApplication.clipboard().setText(self.contents.as_text(self.selectedIndexes()))
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and before.isValid():
            self.view.press(self._on(before, Qt.MouseButton.LeftButton))
        elif direction := ARROWS.get(Qt.Key(event.key())):
            super().keyPressEvent(event)
            event.accept()
            if (now := self.currentIndex()) == before:
                self.view.arrow(*direction)
            elif now.row() != before.row() and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.view.arrive(self._on(now))
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.setCurrentIndex(self.currentIndex())  # which selects it, to show where the keyboard is

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.clearSelection()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            index = self.indexAt(event.pos())
            text = self.view.tooltip(self._on(index)) if index.isValid() else self.view.tip
            QToolTip.showText(event.globalPos(), text and f"<p>{html.escape(text)}</p>", self)
            return True
        return super().viewportEvent(event)


class _Header(QHeaderView):
    def __init__(self, cells: Cells) -> None:
        super().__init__(Qt.Orientation.Horizontal, cells)
        self._cells = cells
        self.setSectionsClickable(True)

    def paintSection(self, painter: QPainter, rect: QRect, column: int) -> None:
        cells = self._cells
        painter.fillRect(rect, cells.theme.paper)
        draw_title(
            Sketch(painter, cells.theme, _UNUSED), cells.contents.table, cells.grid, column, QRectF(rect)
        )


class _Delegate(QStyledItemDelegate):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self._cells = cells

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        cells = self._cells
        table, theme, box = cells.contents.table, cells.theme, QRectF(option.rect)
        row, column = table.rows[index.row()], index.column()
        painter.fillRect(box, theme.paper)
        if column < len(row.cells):
            draw_cell(Sketch(painter, theme, _UNUSED), table, cells.grid, row, column, box)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(see_through(theme.accent, 0.2)))
