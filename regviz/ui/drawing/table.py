"""Tables painted like plots, so that they scale with the theme and export as text and shapes."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from regviz.ui.drawing.chrome import draw_swatch
from regviz.ui.drawing.picture import Key
from regviz.ui.drawing.sketch import LEFT, RIGHT, Sketch
from regviz.ui.style.theme import Theme

ROW_HEIGHT = 22
_SIZES = (1.0, 0.92, 0.86, 0.8)
_ROOMY_SIZES = (2.0, 1.5, 1.2)
_TYPICAL_LINE = "w ← 0.0000 − 0.1 × (−0.00000) = 0.0000"
_GAP = 14
_SWATCH = 30
_EDGE = 10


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
    in_view: int = 0  # the owner that is scrolled to when this changes
    least_width: str = ""  # of a column of numbers, so that it holds still while they change

    @property
    def spoken(self) -> str:
        return ". ".join(
            ", ".join(map(" ".join, zip(self.header, row.cells, strict=False))) for row in self.rows
        )


@dataclass(frozen=True)
class _Grid:
    size: float
    row_height: float
    edges: tuple[float, ...]
    room: int  # for rows


@lru_cache(maxsize=2048)
def _text_width(theme: Theme, size: float, text: str, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold=bold)).horizontalAdvance(text)


def _grid(theme: Theme, rect: QRectF, table: Table) -> _Grid:
    count, slack_column = len(table.header), table.text_columns - 1
    for size in (*_ROOMY_SIZES, *_SIZES):
        row_height = theme.px(ROW_HEIGHT * size)
        if row_height * (len(table.rows) + 1) > rect.height() and size >= _SIZES[1]:
            continue
        widths = []
        for column, title in enumerate(table.header):
            rows = [row for row in table.rows if len(row.cells) == count or column < len(row.cells) - 1]
            cells = [_text_width(theme, size, row.cells[column], column in row.marked) for row in rows]
            least = _text_width(theme, size, table.least_width) if column > slack_column else 0
            widths.append(
                max(_text_width(theme, size, title), least, *cells) + theme.px(_GAP * min(size, size**3))
            )
        widths[0] += theme.px(_SWATCH) if any(row.key for row in table.rows) else 0
        slack = rect.width() - 2 * theme.px(_EDGE) - sum(widths)
        # A second text column can be cut short, which beats shrinking the whole table.
        if slack >= (min(0, theme.px(200) - widths[slack_column]) if slack_column else 0):
            break
    if slack > 0 and not slack_column:
        widths = [width + min(slack / count, theme.px(50)) for width in widths]
    else:
        widths[slack_column] = max(widths[slack_column] + slack, theme.px(60))
    edges = tuple(accumulate(widths, initial=rect.left() + theme.px(_EDGE)))
    return _Grid(size, row_height, edges, max(1, int(rect.height() // row_height) - 1))


def _in_view(table: Table, grid: _Grid) -> range:
    if len(table.rows) <= grid.room:
        return range(len(table.rows))
    room = max(1, grid.room - 1)
    first = min(table.first_row, len(table.rows) - room)
    return range(first, first + room)


def row_at(theme: Theme, rect: QRectF, table: Table, down: float) -> int | None:
    grid = _grid(theme, rect, table)
    rows, line = _in_view(table, grid), int((down - rect.top()) // grid.row_height) - 1
    return rows[line] if 0 <= line < len(rows) else None


def draw_table(sketch: Sketch, table: Table) -> None:
    theme, rect = sketch.theme, sketch.rect
    grid = _grid(theme, rect, table)
    line = QRectF(rect.left(), rect.top(), rect.width(), grid.row_height)
    _draw_row(sketch, table, grid, line, Row(table.header), theme.faint)
    sketch.painter.fillRect(QRectF(line.left(), line.bottom() - 1, line.width(), 1), theme.border)
    rows = _in_view(table, grid)
    for index in rows:
        line.translate(0, grid.row_height)
        row = table.rows[index]
        _draw_row(sketch, table, grid, line, row, theme.warning if row.is_warning else theme.ink)
    if len(rows) < len(table.rows):
        more = Row((f"Rows {rows.start + 1} to {rows.stop} of {len(table.rows)}: scroll for the rest",))
        _draw_row(sketch, table, grid, line.translated(0, grid.row_height), more, theme.faint)


def _draw_row(sketch: Sketch, table: Table, grid: _Grid, line: QRectF, row: Row, colour: str) -> None:
    theme = sketch.theme
    if row.is_selected:
        sketch.painter.fillRect(line, theme.wash)
    for column, text in enumerate(row.cells):
        runs_on = column == len(row.cells) - 1 < len(table.header) - 1
        right = line.right() - theme.px(4) if runs_on else grid.edges[column + 1]
        cell = QRectF(grid.edges[column], line.top(), right - grid.edges[column], line.height())
        if row.key and not column:
            draw_swatch(sketch, row.key, cell)
            cell.setLeft(cell.left() + theme.px(_SWATCH))
        is_marked = column in row.marked
        width = _text_width(theme, grid.size, text, is_marked)
        if width > cell.width():
            text = sketch.metrics(grid.size).elidedText(text, Qt.TextElideMode.ElideRight, cell.width())
        if is_marked:
            sketch.painter.setPen(sketch.pen(theme.accent, 1.5))
            sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
            sketch.painter.drawRoundedRect(cell.adjusted(cell.width() - width - 4, 1.5, 3, -1.5), 4, 4)
        align = LEFT if runs_on or column < table.text_columns else RIGHT
        sketch.text(cell, text, colour, align, size=grid.size, bold=is_marked)


def draw_paragraphs(sketch: Sketch, paragraphs: tuple[tuple[str, str, bool], ...], wrap: bool = True) -> None:
    """(text, colour, bold) in turn from the top, as large as will fit."""
    margin = sketch.theme.px(12)
    width = sketch.rect.width() - 2 * margin
    for size in (3.0, 2.4, 2.0, 1.6, 1.3, 1.2, 1.1, *_SIZES, 0.72):
        boxes = [sketch.wrapped(text, width if wrap else 1e4, size, bold) for text, _, bold in paragraphs]
        # Lines of changing numbers are given room for a typical one, so that their size holds still.
        if not wrap and size > 1 and _text_width(sketch.theme, size, _TYPICAL_LINE) > width:
            continue
        gap = sketch.theme.px(4 * min(size, size**2))
        if sum(box.height() + gap for box in boxes) <= sketch.rect.height() and all(
            b.width() <= width for b in boxes
        ):
            break
    top = sketch.rect.top() + gap
    for (text, colour, bold), box in zip(paragraphs, boxes, strict=True):
        place = QRectF(sketch.rect.left() + margin, top, width, box.height())
        sketch.text(place, text, sketch.theme.legible(colour), LEFT, size=size, bold=bold, wrap=wrap)
        top += box.height() + gap
