"""A table as a value, and how its cells are laid out and painted: the same on screen and in exports."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF

from regviz.support.numbers import UNDEFINED
from regviz.ui.drawing.chrome import draw_swatch
from regviz.ui.drawing.picture import Key
from regviz.ui.drawing.sketch import LEFT, RIGHT, Sketch
from regviz.ui.style.theme import Theme

ROW_HEIGHT = 22
_SIZES = (1.0, 0.92, 0.86, 0.8)
_ROOMY_SIZES = (2.0, 1.5, 1.2)
_GAP = 14
_SWATCH = 30
_EDGE = 4
NUMBER = re.compile(r"(?:< )?−?\d[\d,]*((?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?)")
_LARGE_POWER = re.compile("×10[^⁻]")


@dataclass(frozen=True)
class Row:
    """A row with fewer cells than the header lets its last cell run to the end."""

    cells: tuple[str, ...]
    key: Key | None = None
    marked: frozenset[int] = frozenset()  # cells in bold, and boxed
    is_selected: bool = False
    is_warning: bool = False
    tip: str = field(default="", compare=False)
    owner: int | None = None  # what a click on it selects


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    text_columns: int = 1  # these align left, and the last of them takes up the slack
    first_row: int = 0
    rows_left_out: int = 0  # after the last, in a table that is only painted
    in_view: int = 0  # the owner that is scrolled to when this changes
    least_width: str = ""  # of a column of numbers, so that it holds still while they change
    tips: tuple[str, ...] = ()  # for the header's cells
    colours: tuple[str, ...] = ()  # likewise, where a column belongs to a model
    roomy_width: int = 600  # that it needs for each unit of a type size above the usual

    @property
    def spoken(self) -> str:
        return ". ".join(
            ", ".join(map(" ".join, zip(self.header, row.cells, strict=False))) for row in self.rows
        )

    def runs_on(self, row: Row, column: int) -> bool:
        return column == len(row.cells) - 1 < len(self.header) - 1


@dataclass(frozen=True)
class Grid:
    size: float
    row_height: int
    gap: float  # between columns
    widths: tuple[int, ...]
    tails: tuple[float, ...]  # the room after each column's decimal point
    indents: tuple[float, ...]  # and after its title


@lru_cache(maxsize=2048)
def _text_width(theme: Theme, size: float, text: str, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold=bold)).horizontalAdvance(text)


@lru_cache(maxsize=2048)
def _tail(theme: Theme, size: float, text: str, bold: bool) -> float | None:
    """The width of a number from its decimal point on. None for words."""
    if text == UNDEFINED:
        return _text_width(theme, size, text) / 2
    return _text_width(theme, size, match[1], bold) if (match := NUMBER.fullmatch(text)) else None


def _measure(theme: Theme, size: float, table: Table, column: int) -> tuple[float, float, float]:
    """A column's width, and how far from its right its decimal points and its title end."""
    title = _text_width(theme, size, table.header[column], bool(table.colours))
    words, head, tail, holds_numbers = title, 0.0, 0.0, column >= table.text_columns
    rows = [row for row in table.rows if column < len(row.cells) and not table.runs_on(row, column)]
    # 490000 and 4.04×10⁷ would be ragged about their decimal points, so such a column aligns right.
    is_by_point = holds_numbers and not any(_LARGE_POWER.search(row.cells[column]) for row in rows)
    for row in rows:
        cell = theme, size, row.cells[column], column in row.marked
        if is_by_point and (own := _tail(*cell)) is not None:
            head, tail = max(head, _text_width(*cell) - own), max(tail, own)
        else:
            words = max(words, _text_width(*cell))
    # The title and the block of numbers are centred on each other.
    used, least = max(words, head + tail), _text_width(theme, size, table.least_width) * holds_numbers
    return max(used, least), tail + (used - head - tail) / 2 if is_by_point else 0.0, (used - title) / 2


def lay_out(theme: Theme, room: QSizeF, table: Table) -> Grid:
    """In the largest type that fits. What the smallest cannot fit is left to be scrolled."""
    count, slack_column = len(table.header), table.text_columns - 1
    roomy = [size for size in _ROOMY_SIZES if theme.px(table.roomy_width * size) <= room.width()]
    for size in (*roomy, *_SIZES):
        row_height, gap = theme.px(ROW_HEIGHT * size), theme.px(_GAP * min(size, size**2))
        if row_height * (len(table.rows) + 1) > room.height() and size >= _SIZES[1]:
            continue
        measures = [_measure(theme, size, table, column) for column in range(count)]
        widths = [int(width) + 1 + gap for width, _, _ in measures]
        widths[0] += theme.px(_EDGE) + theme.px(_SWATCH) * any(row.key for row in table.rows)
        widths[-1] += theme.px(_EDGE)
        slack = int(room.width()) - sum(widths)
        # A second text column can be cut short, which beats shrinking the whole table.
        if slack >= (min(0, theme.px(200) - widths[slack_column]) if slack_column > 0 else 0):
            break
    if slack_column > 0:
        widths[slack_column] = max(widths[slack_column] + slack, theme.px(60))
    elif slack > 0:
        has_sentence = any(len(row.cells) < count for row in table.rows)
        widths = [
            width + min(slack // count, slack if has_sentence else theme.px(50 * size)) for width in widths
        ]
    _, tails, indents = zip(*measures, strict=True)
    return Grid(size, row_height, gap, tuple(widths), tails, indents)


def fits_width(theme: Theme, width: float, table: Table) -> bool:
    """Whether it can be read at this width without the smallest type."""
    grid = lay_out(theme, QSizeF(width, 1e6), table)
    return grid.size > _SIZES[-1]


def has_room(theme: Theme, grid: Grid, table: Table, row: Row, column: int) -> bool:
    """Whether a cell that has changed can do with the grid that there is."""
    if column < table.text_columns or table.runs_on(row, column):
        return True
    return _text_width(theme, grid.size, row.cells[column]) <= grid.widths[column] - grid.gap / 2


def draw_table(sketch: Sketch, table: Table) -> None:
    """For export, where nothing scrolls: a wide table is shrunk, and a long one says what it leaves out."""
    rect, count = sketch.rect, len(table.rows)
    grid = lay_out(sketch.theme, rect.size(), table)
    edges = list(accumulate(grid.widths, initial=0))
    zoom = min(1.0, rect.width() / edges[-1])
    room = int(rect.height() / zoom // grid.row_height) - 1
    rows = list(table.rows)
    if count > room or table.rows_left_out:
        room, total = min(max(1, room - 1), count), count + table.rows_left_out
        first = min(table.first_row, count - room)
        rows = [*rows[first : first + room], Row((f"Rows {first + 1} to {first + room} of {total:,}",))]
    sketch.painter.save()
    sketch.painter.translate(rect.topLeft())
    sketch.painter.scale(zoom, zoom)
    for column, width in enumerate(grid.widths):
        draw_title(sketch, table, grid, column, QRectF(edges[column], 0, width, grid.row_height))
    for line, row in enumerate(rows, 1):
        for column in range(len(row.cells)):
            right = edges[-1 if table.runs_on(row, column) else column + 1]
            corner, size = QPointF(edges[column], line * grid.row_height), right - edges[column]
            draw_cell(sketch, table, grid, row, column, QRectF(corner, QSizeF(size, grid.row_height)))
    sketch.painter.restore()


def _inside(sketch: Sketch, table: Table, grid: Grid, column: int, box: QRectF) -> QRectF:
    edge, is_last = sketch.theme.px(_EDGE), column == len(table.header) - 1
    return box.adjusted(grid.gap / 2 + edge * (not column), 0, -grid.gap / 2 - edge * is_last, 0)


def draw_title(sketch: Sketch, table: Table, grid: Grid, column: int, box: QRectF) -> None:
    theme, colour = sketch.theme, table.colours[column] if table.colours else ""
    sketch.painter.fillRect(QRectF(box.left(), box.bottom() - 1, box.width(), 1), theme.border)
    place, align = _inside(sketch, table, grid, column, box), LEFT if column < table.text_columns else RIGHT
    place.setRight(place.right() - grid.indents[column] * (column >= table.text_columns))
    ink = theme.legible(colour or theme.faint)
    sketch.text(place, table.header[column], ink, align, size=grid.size, bold=bool(colour))


def draw_cell(sketch: Sketch, table: Table, grid: Grid, row: Row, column: int, box: QRectF) -> None:
    theme, text, is_marked = sketch.theme, row.cells[column], column in row.marked
    if row.is_selected:
        sketch.painter.fillRect(box, theme.wash)
    place = _inside(sketch, table, grid, column, box)
    if row.key and not column:
        draw_swatch(sketch, row.key, place)
        place.setLeft(place.left() + theme.px(_SWATCH))
    width = _text_width(theme, grid.size, text, is_marked)
    if column >= table.text_columns and not table.runs_on(row, column):
        tail = _tail(theme, grid.size, text, is_marked)
        # Decimal points stand one under another, as far as there is room.
        shift = 0.0 if tail is None else max(0.0, min(grid.tails[column] - tail, place.width() - width))
        place.setLeft(place.right() - shift - width)
    elif width > place.width():
        text = sketch.metrics(grid.size).elidedText(text, Qt.TextElideMode.ElideRight, place.width())
    if is_marked:
        sketch.painter.setPen(sketch.pen(theme.accent, 1.5))
        sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
        outline = QRectF(place.left() - 3, place.top() + 1.5, width + 6, place.height() - 3)
        sketch.painter.drawRoundedRect(outline, 4, 4)
    ink = theme.warning if row.is_warning else theme.ink
    sketch.text(place, text, ink, LEFT, size=grid.size, bold=is_marked)
