"""The bundled lessons, as cards with pictures."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMargins, QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QPainter,
    QPainterPath,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from regviz.document.lessons import Lesson, bundled_lessons, cover_path
from regviz.ui.panels.widgets import column, plain_label, row
from regviz.ui.style.theme import RADIUS, Theme

COVER_SIZE = QSize(240, 150)
_COLUMNS = 5
_NARROWEST = 200  # of a card with its gap
_GAP, _PADDING, _BADGE, _MARGIN = 6, 11, 24, 14
_WRAPPED = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop) | int(Qt.TextFlag.TextWordWrap)


def gallery(parent: QWidget, theme: Theme, open_lesson: Callable[[Path], None]) -> QDialog:
    """Choosing a lesson closes it."""
    dialog, lessons = QDialog(parent), bundled_lessons()
    dialog.setWindowTitle("Lessons")
    cards, margin = _Cards(dialog, theme, lessons), theme.px(_MARGIN)
    heading = plain_label("Lessons", "headline")
    heading.setStyleSheet(f"font-size: {theme.font(1.4).pixelSize()}px")
    hint = plain_label("New to regression? Take them in order.", "quiet")
    hint.setMinimumWidth(1)
    gap, right = theme.px(_GAP), max(margin - cards.bar_room, 0)
    top = row(None, heading, None, hint)
    top.setContentsMargins(gap, 0, gap + cards.bar_room, 0)
    column(dialog, top, cards, spacing=gap).setContentsMargins(margin, margin, right, margin)

    def choose(item: QListWidgetItem) -> None:
        if dialog.isVisible():  # a double click chooses once
            dialog.accept()
            open_lesson(lessons[cards.row(item)].path)

    cards.itemClicked.connect(choose)
    cards.itemActivated.connect(choose)
    cards.setFocus()
    wanted = _COLUMNS * theme.px(COVER_SIZE.width()) + 2 * margin
    width = min(wanted, parent.width() - 2 * margin)
    height = cards.height_for(width - margin - right) + heading.sizeHint().height() + 3 * margin
    dialog.resize(width, min(height, parent.height() - 2 * margin))
    return dialog


class _Cards(QListWidget):
    def __init__(self, parent: QWidget, theme: Theme, lessons: Sequence[Lesson]) -> None:
        super().__init__(parent)
        self._theme, self._card = theme, _Card(self, theme, lessons)
        self.setAccessibleName("Lessons")
        self.setStyleSheet("QListWidget { background: transparent; border: none; }")
        self.setItemDelegate(self._card)
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for lesson in lessons:
            item = QListWidgetItem(f"{lesson.number} {lesson.title}", self)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, lesson.summary)
        self.setCurrentRow(0)

    @property
    def bar_room(self) -> int:
        """Qt keeps it clear of cards, whether or not there is a scroll bar."""
        return self.verticalScrollBar().sizeHint().width() + 2

    def height_for(self, width: int) -> int:
        columns, size = self._grid(width)
        return -(-self.count() // columns) * size.height()

    def _grid(self, width: int) -> tuple[int, QSize]:
        room = width - self.bar_room
        columns = max(1, min(_COLUMNS, room // self._theme.px(_NARROWEST)))
        return columns, self._card.size_at(room // columns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._card.size = self._grid(self.width())[1]
        self.setGridSize(self._card.size)
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):  # macOS would not
            self.itemActivated.emit(self.currentItem())
        elif step := steps.get(event.key()):  # on past the end of a row
            self.setCurrentRow(min(max(self.currentRow() + step, 0), self.count() - 1))
        else:
            super().keyPressEvent(event)


class _Card(QStyledItemDelegate):
    def __init__(self, parent: QWidget, theme: Theme, lessons: Sequence[Lesson]) -> None:
        super().__init__(parent)
        self._theme, self._lessons = theme, lessons
        self._covers = [QImage(str(cover_path(lesson.name, theme.name))) for lesson in lessons]
        self._title_font, self._summary_font = theme.font(bold=True), theme.font(0.92)
        self.size = self.size_at(theme.px(COVER_SIZE.width()))

    def size_at(self, width: int) -> QSize:
        """With room for the wordiest lesson."""
        gap, padding = self._theme.px(_GAP), self._theme.px(_PADDING)
        room = width - 2 * (gap + padding)
        words = max(
            _height(self._title_font, room, each.title) + _height(self._summary_font, room, each.summary)
            for each in self._lessons
        )
        return QSize(width, _cover_height(width - 2 * gap) + words + 3 * gap + 2 * padding)

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return self.size

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme, lesson = self._theme, self._lessons[index.row()]
        gap, padding = theme.px(_GAP), theme.px(_PADDING)
        card = option.rect - QMargins(gap, gap, gap, gap)
        picture = QRect(card.left(), card.top(), card.width(), _cover_height(card.width()))
        outline, radius = QPainterPath(), theme.px(1.5 * RADIUS)
        outline.addRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius)
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        is_lit = bool(option.state & QStyle.StateFlag.State_MouseOver)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(outline, QColor(theme.wash if is_lit else theme.paper))
        self._paint_cover(painter, self._covers[index.row()], picture, outline)
        self._paint_number(painter, lesson.number, picture)
        words = card - QMargins(padding, picture.height() + padding, padding, 0)
        for font, colour, text in (
            (self._title_font, theme.ink, lesson.title),
            (self._summary_font, theme.faint, lesson.summary),
        ):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(words, _WRAPPED, text)
            words.adjust(0, _height(font, words.width(), text) + gap, 0, 0)
        edge = theme.accent if is_current or is_lit else theme.border
        painter.strokePath(outline, QPen(QColor(edge), theme.px(2) if is_current else 1))
        painter.restore()

    def _paint_cover(self, painter: QPainter, cover: QImage, place: QRect, outline: QPainterPath) -> None:
        painter.save()
        painter.setClipPath(outline)
        if not cover.isNull():
            # The painter's own scaling would skip pixels, and break up thin lines.
            pixels = place.size() * painter.device().devicePixelRatioF()
            smooth = Qt.TransformationMode.SmoothTransformation
            painter.drawImage(place, cover.scaled(pixels, Qt.AspectRatioMode.IgnoreAspectRatio, smooth))
        painter.fillRect(place.left(), place.bottom(), place.width(), 1, QColor(self._theme.border))
        painter.restore()

    def _paint_number(self, painter: QPainter, number: int, picture: QRect) -> None:
        theme = self._theme
        inset, side = theme.px(8), theme.px(_BADGE)
        badge = QRect(picture.left() + inset, picture.top() + inset, side, side)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.accent))
        painter.drawEllipse(badge)
        painter.setPen(QColor(theme.paper))
        painter.setFont(theme.font(0.92, bold=True))
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))


def _cover_height(width: int) -> int:
    return width * COVER_SIZE.height() // COVER_SIZE.width()


def _height(font: QFont, width: int, text: str) -> int:
    return QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, text).height()
