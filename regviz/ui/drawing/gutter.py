"""The names of curves: to the right of the plot, clear of the data, or where a curve leaves before that."""

import math
import re
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from regviz.ui.drawing.picture import EndLabel, Frame
from regviz.ui.drawing.sketch import Sketch, font_metrics, see_through
from regviz.ui.style.theme import Theme

_LEAD = 12  # between the plot and the names, for the lines that join them
_EDGE = 4
_WIDEST = 170
_TOGETHER = 1.5  # pixels within which two ends cannot be told apart


@dataclass(frozen=True)
class _Label:
    """The lines of text, each with its colour, that name the curves ending at one height."""

    down: float
    lines: list[tuple[str, str]]
    is_shared: bool


def gutter_width(theme: Theme, width: float, ends: tuple[EndLabel, ...]) -> float:
    """Every digit counts as a nought, and a name with a number gets room to count up in."""
    if not ends:
        return 0.0
    texts = [re.sub(r"\d", "0", end.text) for end in ends]
    texts += ["step 000"] * any(text.endswith("0") for text in texts)
    widest = max(map(font_metrics(theme, bold=True).horizontalAdvance, texts))
    return math.ceil(min(widest + theme.px(_LEAD + _EDGE) + 2, theme.px(_WIDEST), 0.3 * width))


def draw_ends(sketch: Sketch, frame: Frame, ends: tuple[EndLabel, ...]) -> None:
    """In the order of their curves, pushed apart. The sketch's rectangle is the gutter."""
    theme, room, metrics = sketch.theme, sketch.rect, sketch.metrics(bold=True)
    line, left = metrics.height(), frame.rect.right() + theme.px(_LEAD)
    width, most = room.right() - left - theme.px(_EDGE), int(room.height() // line)
    known = [end for end in dict.fromkeys(ends) if not math.isnan(end.y) and end.leaves_at is None]
    if len(known) > most > 0:
        known = [*known[: most - 1], EndLabel(f"+{len(known) - most + 1} more", theme.faint, -math.inf)]
    labels = _labels(frame, known[:most], metrics, width, most)
    heights = [line * len(label.lines) for label in labels]
    wanted = [label.down - height / 2 for label, height in zip(labels, heights, strict=True)]
    for label, top, height in zip(labels, _spread(wanted, heights, room), heights, strict=True):
        for index, (text, colour) in enumerate(label.lines):
            sketch.text(QRectF(left, top + index * line, width, line), text, theme.legible(colour), bold=True)
        _draw_leader(sketch, frame.rect, label, QRectF(left, top, width, height), line)


def draw_exits(sketch: Sketch, ends: tuple[EndLabel, ...]) -> None:
    """Each name on its own curve, just inside the top or the bottom of the plot."""
    axis = sketch.frame.y
    for end in dict.fromkeys(ends):
        sketch.label(
            end.leaves_at, min(max(end.y, axis.low), axis.high), end.text, end.colour, side=(0, 0), bold=True
        )


def _labels(
    frame: Frame, ends: list[EndLabel], metrics: QFontMetricsF, width: float, most: int
) -> list[_Label]:
    downs = frame.pixels(frame.x.high, [end.y for end in ends])[1].tolist()
    texts = [_wrapped(end.text, metrics, width) for end in ends]
    if sum(map(len, texts)) > most:
        texts = [[end.text] for end in ends]
    labels: list[_Label] = []
    for index in sorted(range(len(ends)), key=downs.__getitem__):
        # From the middle, since names that are alike differ at their ends.
        lines = [
            (metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, width), ends[index].colour)
            for text in texts[index]
        ]
        if labels and downs[index] - labels[-1].down < _TOGETHER:
            labels[-1] = _Label(labels[-1].down, labels[-1].lines + lines, True)
        else:
            labels.append(_Label(downs[index], lines, False))
    return labels


def _wrapped(text: str, metrics: QFontMetricsF, width: float) -> list[str]:
    """On two lines if it is too long for one: after a comma where that fits, or else as evenly as may be."""
    if metrics.horizontalAdvance(text) <= width:
        return [text]

    def badness(lines: list[str]) -> tuple[bool, bool, float]:
        widest = max(map(metrics.horizontalAdvance, lines))
        return widest > width, widest > width or not lines[0].endswith((",", ":")), widest

    splits = [[text[: gap.start()], text[gap.end() :]] for gap in re.finditer(" ", text[:200])]
    best = min(splits, key=badness, default=[text])
    # Curves that meet in a drag share a name, for which the gutter kept no room.
    names = text.split(" = ")
    return names if len(names) == 2 and badness(best)[0] and not badness(names)[0] else best


def _draw_leader(sketch: Sketch, plot: QRectF, label: _Label, place: QRectF, line: float) -> None:
    """A bracket round names that share an end, and a line back to an end that they were pushed from."""
    theme, middle = sketch.theme, place.center().y()
    pen = sketch.pen(see_through(theme.faint if label.is_shared else label.lines[0][1], 0.7), 1)
    near, far = plot.right() + theme.px(2), place.left() - theme.px(4)
    if label.is_shared:
        top, bottom = place.top() + line / 5, place.bottom() - line / 5
        across = far + theme.px(2) * np.array([1, 0, 0, 1])
        sketch.line_px(across, np.array([top, top, bottom, bottom]), pen)
        middle = min(max(label.down, top), bottom)
    if plot.top() <= label.down <= plot.bottom() and (label.is_shared or abs(middle - label.down) > line / 2):
        sketch.line_px(np.array([near, far]), np.array([label.down, middle]), pen)


def _spread(wanted: list[float], heights: list[float], room: QRectF) -> list[float]:
    """The nearest tops at which none overlap. With the heights taken out, this is isotonic regression."""
    above = [sum(heights[:index]) for index in range(len(heights))]
    blocks: list[list[float]] = []
    for top, height, before in zip(wanted, heights, above, strict=True):
        blocks.append([min(max(top, room.top()), room.bottom() - height) - before])
        while len(blocks) > 1 and sum(blocks[-2]) / len(blocks[-2]) > sum(blocks[-1]) / len(blocks[-1]):
            blocks[-2:] = [blocks[-2] + blocks[-1]]
    lowest = room.bottom() - sum(heights)
    bases = [min(max(sum(each) / len(each), room.top()), lowest) for each in blocks for _ in each]
    return [base + before for base, before in zip(bases, above, strict=True)]
