"""A picture laid out at one size: layers from back to front, and a cache of those that hold still."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion

from regviz.ui.drawing import chrome, gutter, panels
from regviz.ui.drawing.picture import Drawing, Frame, Picture
from regviz.ui.drawing.sketch import Sketch, font_metrics
from regviz.ui.state.calls import Call
from regviz.ui.style.theme import Theme

_PAINTS_TO_SETTLE = 3


class Margins(NamedTuple):
    """The room that a picture's words take, which is held while something moves."""

    heading: float = 0.0
    notes: float = 0.0
    gutter: float = 0.0

    @classmethod
    def of(cls, picture: Picture, theme: Theme, size: QSize) -> "Margins":
        width, parts = size.width(), picture.panels or (picture,)
        ends = tuple(end for part in parts for end in part.ends)
        beside = gutter.gutter_width(theme, width / min(len(parts), 3), ends)
        heading = chrome.heading_height(theme, width, picture.legend, picture.note)
        return cls(
            heading, panels.notes_height(theme, (width, size.height()), heading, beside, picture), beside
        )


@dataclass(frozen=True)
class Layer:
    frame: Frame  # it is cut to this
    calls: Drawing
    panel: int | None = None  # None for what lies round the data

    def paint(self, sketch: Sketch) -> None:
        sketch.painter.save()
        try:
            sketch.painter.setClipRect(self.frame.rect.toAlignedRect(), Qt.ClipOperation.IntersectClip)
            for call in self.calls:
                call.function(sketch, *call.arguments)
        finally:
            sketch.painter.restore()


def paint_layers(
    painter: QPainter, theme: Theme, layers: Iterable[Layer], *, exporting: bool = False
) -> None:
    for layer in layers:
        if layer.calls:
            layer.paint(Sketch(painter, theme, layer.frame, exporting=exporting))


@dataclass(frozen=True, eq=False)
class Sheet:
    theme: Theme
    size: QSize
    layouts: tuple[chrome.Layout, ...]  # one for each panel
    axes: Layer
    cached: tuple[Layer, ...]
    live: tuple[Layer, ...]
    words: tuple[Layer, ...]  # each in a margin of its own, so that a change of the data leaves them alone

    @property
    def layers(self) -> tuple[Layer, ...]:
        return (self.axes, *self.cached, *self.live, *self.words)

    def changes_from(self, other: "Sheet") -> QRegion:
        if (self.theme, self.size) != (other.theme, other.size):
            return QRegion(self.axes.frame.rect.toAlignedRect())
        region = QRegion()
        for pair in zip_longest(self.layers, other.layers):
            if pair[0] != pair[1]:
                for layer in filter(None, pair):
                    region += layer.frame.rect.toAlignedRect()
        return region


def sheet_of(picture: Picture, theme: Theme, size: QSize, margins: Margins, *, has_focus: bool) -> Sheet:
    width, height = size.width(), size.height()
    whole = Frame(QRectF(0, 0, width, height))
    if picture.panels and picture.x and picture.y:
        parts = picture.panels
        layouts = panels.lay_out(theme, (width, height), margins, picture.x, picture.y, len(parts))
    else:
        parts = (picture,)
        layouts = (
            chrome.lay_out(theme, width, height, margins.heading, picture.x, picture.y, margins.gutter),
        )
    placed = list(enumerate(zip(parts, layouts, strict=True)))
    axes = [Call(draw, each) for each in layouts for draw in (chrome.draw_grid, chrome.draw_numbers)]
    # The same layer of every panel comes before the next, as those change together.
    cached = [
        Layer(layout.frame, part.cached[depth], index)
        for depth in range(max(len(part.cached) for part in parts))
        for index, (part, layout) in placed
        if depth < len(part.cached)
    ]
    live = [Layer(layout.frame, part.live, index) for index, (part, layout) in placed]
    heading = Frame(QRectF(0, 0, width, math.ceil(margins.heading)))
    words = [Layer(heading, (Call(chrome.draw_heading, picture.legend, picture.note),))]
    for _, (part, layout) in placed:
        words += _words_of(part, layout, theme, margins, is_panel=part is not picture)
    if picture.x and picture.y:
        around = Frame(layouts[0].frame.rect | layouts[-1].frame.rect, picture.x, picture.y)
        around.rect.setRight(max(each.frame.rect.right() for each in layouts))
        cached.insert(0, Layer(whole, (Call(chrome.draw_axis_labels, around),)))
    if picture.progress is not None:
        bar = QRectF(0, 0, width, theme.px(3))
        words.append(Layer(Frame(bar), (Call(chrome.draw_progress, picture.progress),)))
    if has_focus:
        words.append(Layer(whole, (Call(chrome.draw_outline, theme.accent, 0),)))
    grid = Layer(whole, tuple(axes) if picture.x and picture.y else ())
    return Sheet(theme, size, layouts, grid, tuple(cached), tuple(live), tuple(words))


def _words_of(
    part: Picture, layout: chrome.Layout, theme: Theme, margins: Margins, is_panel: bool
) -> list[Layer]:
    plot, layers = layout.frame.rect, []
    if part.message:
        layers.append(Layer(Frame(plot), (Call(chrome.draw_message, part.message),)))
    if part.ends and margins.gutter:
        over = font_metrics(theme).height() / 4
        place = QRectF(plot.right(), plot.top() - over, margins.gutter, plot.height() + 2 * over)
        layers.append(Layer(Frame(place), (Call(gutter.draw_ends, layout.frame, part.ends),)))
    if exits := tuple(end for end in part.ends if end.leaves_at is not None):
        layers.append(Layer(layout.frame, (Call(gutter.draw_exits, exits),)))
    if part.title and is_panel:
        above = QRectF(plot.left(), plot.top(), plot.width(), -panels.title_height(theme)).normalized()
        layers.append(Layer(Frame(above), (Call(panels.draw_title, plot, part.title),)))
    if part.note and is_panel:
        below = panels.note_place(theme, layout, margins.notes)
        layers.append(Layer(Frame(below), (Call(panels.draw_note, part.note, part.bar),)))
    if part.is_selected and is_panel:
        outline = Call(chrome.draw_outline, part.title.colour if part.title else theme.accent, 8)
        layers.append(Layer(Frame(panels.outline_place(theme, layout, margins.notes)), (outline,)))
    return layers


def blank(size: QSize, ratio: float, colour: QColor) -> QPixmap:
    size = size.expandedTo(QSize(1, 1))  # a gliding pane may be squeezed to nothing, and Qt cannot paint that
    pixmap = QPixmap(math.ceil(size.width() * ratio), math.ceil(size.height() * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(colour)
    return pixmap


class Backdrop:
    """The layers from the back up to the first that is changing, as one opaque pixmap.

    Copying that is much quicker than blending a pixmap for each layer, above all on a dense screen.
    """

    def __init__(self) -> None:
        self._pixmap = QPixmap()
        self._made_for: tuple[Theme, QSize, float] | None = None
        self._kept: Sequence[Layer] = ()
        self._last: Sequence[Layer] = ()
        self._ages: list[int] = []  # for how many paints each layer, and all behind it, have held still

    def paint(self, painter: QPainter, sheet: Sheet, region: QRegion, *, is_dragging: bool) -> None:
        layers, ratio = (sheet.axes, *sheet.cached), painter.device().devicePixelRatioF()
        still = _in_common(layers, self._last)
        self._last, self._ages = layers, [age + 1 for age in self._ages[:still]] + [0] * (len(layers) - still)
        kept = _in_common(layers, self._kept)
        wanted = (
            max(kept, sum(age >= _PAINTS_TO_SETTLE for age in self._ages)) if is_dragging else len(layers)
        )
        if self._made_for != (sheet.theme, sheet.size, ratio):
            self._made_for, kept = (sheet.theme, sheet.size, ratio), 0
            self._pixmap = blank(sheet.size, ratio, QColor(sheet.theme.paper))
        elif kept < len(self._kept):
            kept = 0
            self._pixmap.fill(QColor(sheet.theme.paper))  # far quicker than touching new memory
        self._kept = layers[:wanted]
        if kept < wanted:
            with QPainter(self._pixmap) as keeper:
                paint_layers(keeper, sheet.theme, layers[kept:wanted])
        painter.drawPixmap(0, 0, self._pixmap)
        rest = (*layers[wanted:], *sheet.live, *sheet.words)
        paint_layers(painter, sheet.theme, (each for each in rest if region.intersects(_place(each))))


def _place(layer: Layer) -> QRect:
    return layer.frame.rect.toAlignedRect()


def _in_common(one: Sequence[Layer], other: Sequence[Layer]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
