"""A lesson's scenes as a list of numbered pictures, to go to and to put in order."""

import html
from collections.abc import Callable
from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDrag,
    QDragMoveEvent,
    QDropEvent,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from regviz.document.document import Document
from regviz.ui.panels.scenes.commands import SceneCommands
from regviz.ui.state.commands import fill_menu
from regviz.ui.state.context import Context

Index: TypeAlias = QModelIndex | QPersistentModelIndex

_GUTTER, _MARGIN, _TITLE_HEIGHT = 30, 5, 21  # round a picture, before the theme's scale
_SHAPE = 9 / 16
_LONGEST_TITLE = 200


class _Scenes(QAbstractListModel):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent)
        self.document = document

    def show(self, document: Document) -> None:
        if len(document.scenes) == len(self.document.scenes):
            self.document = document
            self.dataChanged.emit(self.index(0), self.index(len(document.scenes) - 1))
        else:
            self.beginResetModel()
            self.document = document
            self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.document.scenes)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return self._title(index.row())
            case Qt.ItemDataRole.AccessibleTextRole:
                return self._description(index.row())
            case Qt.ItemDataRole.ToolTipRole:
                return f"<p>{html.escape(self._description(index.row()))}</p>"
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        """A scene is dropped between others, never on one."""
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def _title(self, row: int) -> str:
        return " ".join(self.document.scenes[row].narration.title[:_LONGEST_TITLE].split())

    def _description(self, row: int) -> str:
        marks = ["a question"] * self.document.scenes[row].narration.is_question
        marks += ["changed"] * self.document.is_changed_at(row)
        return f"{row + 1}. {self._title(row) or 'Untitled'}" + f" ({', '.join(marks)})" * bool(marks)


class _Slide(QStyledItemDelegate):
    """The number and marks on the left, the picture, and the title under it."""

    def __init__(self, view: "SceneList", context: Context) -> None:
        super().__init__(view)
        self._view, self._context = view, context

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, self._view.picture_size.height() + self._context.theme.px(_MARGIN + _TITLE_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, document, row = self._context.theme, self._view.scenes.document, index.row()
        px, whole, is_current = theme.px, option.rect, row == document.current
        picture = QRect(whole.topLeft(), self._view.picture_size).translated(px(_GUTTER), px(_MARGIN))
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.fillRect(whole, QColor(theme.wash))
        painter.fillRect(picture, QColor(theme.paper))
        if image := self._view.picture_of(row):
            painter.drawImage(picture, image)
        painter.setPen(QPen(QColor(theme.accent if is_current else theme.border), 1 + is_current))
        painter.drawRoundedRect(QRectF(picture).adjusted(-0.5, -0.5, 0.5, 0.5), px(2), px(2))

        font = theme.font(0.85, bold=is_current)
        painter.setFont(font)
        painter.setPen(QColor(theme.ink if is_current else theme.faint))
        under = QRect(picture.left(), picture.bottom() + 1, picture.width(), px(_TITLE_HEIGHT))
        title = QFontMetrics(font).elidedText(index.data(), Qt.TextElideMode.ElideRight, under.width())
        painter.drawText(under, Qt.AlignmentFlag.AlignVCenter, title)
        beside = QRect(whole.left(), picture.top(), px(_GUTTER), px(17))
        for text in [str(row + 1), *["?"] * document.scenes[row].narration.is_question]:
            painter.drawText(beside, Qt.AlignmentFlag.AlignCenter, text)
            beside.translate(0, beside.height())
        if document.is_changed_at(row):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent))
            painter.drawEllipse(QPointF(QRectF(beside).center()), px(3), px(3))
        painter.restore()


class SceneList(QListView):
    view_changed = Signal()  # other rows may be in view, or the same at another size

    def __init__(self, parent: QWidget, context: Context, commands: SceneCommands) -> None:
        super().__init__(parent, uniformItemSizes=True)
        self._context, self._commands = context, commands
        self._is_following = False
        self._gap = 0  # between the rows, where a drag would drop
        self.picture_of: Callable[[int], QImage | None] = lambda _row: None
        self.scenes = _Scenes(self, context.editor.document)
        self.setModel(self.scenes)
        self.setItemDelegate(_Slide(self, context))
        self.setAccessibleName("Scenes")
        self.setAccessibleDescription("Up and Down go to a scene, and with Ctrl they move it.")
        self.setStyleSheet("QListView { border: none; background: transparent; }")
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setDropIndicatorShown(False)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().valueChanged.connect(self.view_changed)
        self.selectionModel().currentChanged.connect(self._go_to)
        self.doubleClicked.connect(lambda: commands.write.run())
        context.themed.connect(self.doItemsLayout)

    @property
    def picture_size(self) -> QSize:
        """The same with or without the scroll bar."""
        width = max(self.width() - self._context.theme.px(_GUTTER + 14), 16)
        return QSize(width, round(width * _SHAPE))

    @property
    def rows_in_view(self) -> range:
        if not self.isVisible():
            return range(0)
        top, height = self.verticalOffset(), self.sizeHintForRow(0)
        return range(self.scenes.rowCount())[top // height : (top + self.viewport().height()) // height + 1]

    def follow(self) -> None:
        editor = self._context.editor
        if editor.gesture:  # a drag's frames are the plots'
            return
        self._is_following = True
        if editor.document is not self.scenes.document:
            self.scenes.show(editor.document)
        if self.currentIndex().row() != editor.document.current:
            self.setCurrentIndex(self.scenes.index(editor.document.current))
            self.scrollTo(self.currentIndex())
        self._is_following = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.doItemsLayout()
        self.scrollTo(self.currentIndex())
        self.view_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            if not event.isAutoRepeat():
                self._commands.delete.run()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self._commands.write.run()
        elif event.text():  # Space still plays, and a stray letter does not jump to a title
            event.ignore()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_menu(menu, self._commands.items(delete_keys=("Del",)))
        menu.popup(event.globalPos())

    def startDrag(self, actions: Qt.DropAction) -> None:
        """With no picture under the pointer, which would cover the place where it is going."""
        drag = QDrag(self)
        drag.setMimeData(self.scenes.mimeData([self.currentIndex()]))
        drag.exec(Qt.DropAction.MoveAction)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)
        self._gap = self._gap_at(event)
        event.setAccepted(event.source() is self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.state() == QListView.State.DraggingState:
            theme, top = self._context.theme, self._gap * self.sizeHintForRow(0) - self.verticalOffset()
            line = QRect(theme.px(_MARGIN), max(top - 2, 0), self.width() - theme.px(_MARGIN + 12), 3)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(line, QColor(theme.accent))

    def dropEvent(self, event: QDropEvent) -> None:
        """What is dragged is the present scene, since pressing on it went there."""
        gap, current = self._gap_at(event), self._context.editor.document.current
        self._commands.move(gap - (gap > current) - current)
        self.stopAutoScroll()
        self.setState(QListView.State.NoState)
        self.viewport().update()
        event.accept()

    def _gap_at(self, event: QDropEvent) -> int:
        gap = round((self.verticalOffset() + event.position().y()) / self.sizeHintForRow(0))
        return min(max(gap, 0), self.scenes.rowCount())

    def _go_to(self, index: QModelIndex) -> None:
        if not self._is_following and index.row() != self._context.editor.document.current:
            self._context.editor.navigate(lambda document: document.at(index.row()))
