"""Where each piece of text lands when a plot is painted."""

from itertools import combinations
from unittest.mock import patch

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from regviz.ui.drawing.sketch import LEFT, Sketch

SLACK = 1  # pixel


def drawn_texts(plot):
    """(text, the rectangle of its letters, the rectangle that it is cut to), in the plot's pixels."""
    found = []

    def record(sketch, place, text, colour, align=LEFT, *, size=1.0, bold=False, wrap=False, **_):
        painter, metrics = sketch.painter, QFontMetricsF(sketch.theme.font(size, bold=bold))
        flags = int(align) | int(Qt.TextFlag.TextDontClip) | int(Qt.TextFlag.TextWordWrap) * wrap
        # A line's box has room for accents above its capitals.
        spare = metrics.ascent() - metrics.capHeight()
        box = metrics.boundingRect(place, flags, text).adjusted(0, spare, 0, -metrics.descent() / 3)
        to_plot = painter.worldTransform().mapRect
        if text.strip():
            found.append((text, to_plot(box), to_plot(painter.clipBoundingRect()) & QRectF(plot.rect())))

    image = QImage(1, 1, QImage.Format.Format_RGB32)  # too small to spend time on the shapes
    with patch.object(Sketch, "text", record), QPainter(image) as painter:
        plot.draw_into(painter)
    return found


def text_faults(plot):
    texts = [
        (text, box.adjusted(SLACK, SLACK, -SLACK, -SLACK), room) for text, box, room in drawn_texts(plot)
    ]
    faults = [f"“{text}” is clipped" for text, box, room in texts if not room.contains(box)]
    faults += [
        f"“{a}” overlaps “{b}”"
        for (a, one, _), (b, other, _) in combinations(texts, 2)
        if one.intersects(other)
    ]
    return [f"{plot.view.title}: {fault}" for fault in faults]
