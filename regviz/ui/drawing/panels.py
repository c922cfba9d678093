"""Small multiples: where each panel goes, and its title and note."""

import math
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt

from regviz.ui.drawing import chrome
from regviz.ui.drawing.picture import Axis, Frame, Key, Picture
from regviz.ui.drawing.sketch import Sketch, font_metrics, wrapped
from regviz.ui.style.theme import Theme

_TITLE = 1.15
_BAR = 19
_WIDEST_ROW = 230  # so that a figure stays near its name
_AT_THE_END = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight
_BETWEEN = 26
_STACKED = 0.75  # of its height is left to a panel in a stack, as each has a title and numbers
_WORDS = 60  # round each panel. On a slide they are large enough to count
_OUTLINE = 9  # from a selected panel to its outline


def _columns(theme: Theme, count: int, width: float, height: float) -> int:
    """As many as make the panels largest, unless that leaves holes."""

    def merit(columns: int) -> float:
        rows = math.ceil(count / columns)
        side = min(width / columns, height / rows - theme.px(_WORDS) * theme.is_slide) * (
            _STACKED if rows > columns else 1
        )
        return float(side * (count / (rows * columns)) ** 1.5)

    return max(range(1, count + 1), key=merit)


def title_height(theme: Theme) -> int:
    return math.ceil(font_metrics(theme, _TITLE, True).height()) + theme.px(8)


def notes_height(
    theme: Theme, size: tuple[int, int], heading: float, gutter: float, picture: Picture
) -> float:
    panels = picture.panels
    if not ((notes := [panel.note for panel in panels if panel.note]) and picture.x and picture.y):
        return 0.0
    # With the notes in, the numbers on the left may change, so the width errs on the narrow side.
    first, *_ = lay_out(theme, size, (heading, 0.0, gutter), picture.x, picture.y, len(panels))
    wide = max(first.frame.rect.width() - theme.px(8), 10)
    tallest = max(sum(_line_heights(theme, note, wide)) for note in notes)
    return math.ceil(tallest) + theme.px(4 + _BAR * any(panel.bar for panel in panels))


def _line_heights(theme: Theme, note: str, width: float) -> list[float]:
    lines = note.replace("\t", "  ").split("\n")
    return [wrapped(theme, line, width, chrome.SMALL).height() for line in lines]


@lru_cache(maxsize=8)
def lay_out(
    theme: Theme, size: tuple[int, int], margins: tuple[float, float, float], x: Axis, y: Axis, count: int
) -> tuple[chrome.Layout, ...]:
    """``margins`` are the heights of the heading and of the notes, and the width of each panel's gutter."""
    (width, height), (heading, notes, gutter) = size, margins
    columns = _columns(theme, count, width, height)
    rows, line = math.ceil(count / columns), math.ceil(font_metrics(theme, chrome.SMALL).height())
    top, head = math.ceil(heading) + theme.px(4), max(title_height(theme), math.ceil(1.6 * line))
    foot = line + notes + theme.px(12)
    cell_height = (height - top - line * (not chrome.is_symbol(x)) - theme.px(2)) // rows
    tall = max(cell_height - head - foot, 10)
    y_ticks = chrome.ticks_up(theme, y, tall)
    left, between = chrome.left_margin(theme, y, y_ticks), max(theme.px(_BETWEEN), gutter + theme.px(8))
    right = max(gutter, chrome.right_margin(theme, x))
    wide = max((width - left - right - between * (columns - 1)) // columns, 10)
    x_ticks = chrome.ticks_across(theme, x, wide)
    return tuple(
        chrome.Layout(
            Frame(QRectF(left + column * (wide + between), top + row * cell_height + head, wide, tall), x, y),
            x_ticks,
            y_ticks,
            numbers_y=not column,
            has_x_title=row == rows - 1 and not chrome.is_symbol(x),
        )
        for row, column in (divmod(index, columns) for index in range(count))
    )


def draw_title(sketch: Sketch, plot: QRectF, title: Key) -> None:
    height = title_height(sketch.theme)
    text = sketch.metrics(_TITLE, True).elidedText(title.text, Qt.TextElideMode.ElideMiddle, plot.width())
    place = QRectF(plot.left(), plot.top() - height, plot.width(), height)
    sketch.text(place, text, sketch.theme.legible(title.colour), size=_TITLE, bold=True)


def note_place(theme: Theme, layout: chrome.Layout, height: float) -> QRectF:
    plot, lines = layout.frame.rect, 2 if layout.has_x_title else 1
    top = plot.bottom() + lines * font_metrics(theme, chrome.SMALL).height() + theme.px(7)
    return QRectF(plot.left(), top, plot.width(), height)


def draw_note(sketch: Sketch, note: str, bar: tuple[tuple[float, str], ...]) -> None:
    theme, place, top = sketch.theme, QRectF(sketch.rect), Qt.AlignmentFlag.AlignTop
    if bar:
        _draw_bar(sketch, bar)
        place.setTop(place.top() + theme.px(_BAR))
    place.setWidth(place.width() if "\t" not in note else min(place.width(), theme.px(_WIDEST_ROW)))
    swatches = (colour for _, colour in bar)  # the first lines name the bar's parts
    for line, height in zip(note.split("\n"), _line_heights(theme, note, sketch.rect.width()), strict=True):
        words, _, figure = line.partition("\t")
        room = QRectF(place.topLeft(), sketch.rect.size())
        if colour := next(swatches, None):
            side = sketch.metrics(chrome.SMALL).capHeight()
            sketch.painter.fillRect(QRectF(room.left(), room.top() + 0.45 * side, side, side), colour)
            room.setLeft(room.left() + 1.5 * side)
        sketch.text(room, words, theme.ink, top, size=chrome.SMALL, wrap=True)
        if figure:
            place.setHeight(height)
            sketch.text(place, figure, theme.ink, _AT_THE_END, size=chrome.SMALL, bold=True)
        place.translate(0, height)


def _draw_bar(sketch: Sketch, bar: tuple[tuple[float, str], ...]) -> None:
    """One that is too long for its panel has a break near the end."""
    rect, start, px = sketch.rect, 0.0, sketch.theme.px
    for share, colour in bar:
        left, start = min(start, 1.0) * rect.width(), start + share
        width = min(start, 1.0) * rect.width() - left
        sketch.painter.fillRect(QRectF(rect.left() + left, rect.top() + px(2), width, px(_BAR - 7)), colour)
    if start > 1.001:
        sketch.painter.fillRect(
            QRectF(rect.right() - px(14), rect.top(), px(5), px(_BAR - 3)), sketch.theme.paper
        )


def outline_place(theme: Theme, layout: chrome.Layout, notes: float) -> QRectF:
    """Round the panel's title, numbers and note."""
    plot, gap = layout.frame.rect, theme.px(_OUTLINE)
    place = plot.adjusted(-gap, -title_height(theme) - theme.px(2), gap + theme.px(4), 0)
    place.setBottom(note_place(theme, layout, notes).bottom() + theme.px(2))
    if layout.numbers_y:
        label = 0 if chrome.is_symbol(layout.frame.y) else 1.25 * font_metrics(theme, chrome.SMALL).height()
        place.setLeft(theme.px(2) + label)
    return place
