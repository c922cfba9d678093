"""What a plot paints, and where each piece of its text lands."""

import re
from itertools import chain, combinations
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QWidget

from regviz.ui.drawing import typeset
from regviz.ui.drawing.sketch import LEFT, Sketch

SLACK = 1  # pixel
# Plots are laid out in logical pixels, so 1440×900 stands for that screen at any scale.
SCREENS = ((1280, 720), (1440, 900), (1920, 1080))


def calls_to(name, picture):
    """The arguments of each call to the painting function of that name."""
    calls = (call for layer in (*picture.cached, picture.live) for call in layer)
    return [call.arguments for call in calls if call.function.__name__ == name]


def text_boxes(plot):
    return {text: box for text, box, _ in drawn_texts(plot)}


def drawn_texts(plot, sizes=None):
    """(text, the rectangle of its letters, the rectangle that it is cut to), in the plot's pixels.

    The height of each one's font, and of each line of a formula, is added to ``sizes``.
    """
    found, sizes, set_sheet = [], [] if sizes is None else sizes, typeset.set_sheet

    def record_formulas(*arguments):
        rows = set_sheet(*arguments)
        for _, box in rows:
            sizes.extend(sorted(each.font.pixelSize() for each in box.glyphs)[-1:])
        return rows

    def record(sketch, place, text, colour, align=LEFT, *, size=1.0, bold=False, wrap=False, **_):
        painter, metrics = sketch.painter, QFontMetricsF(sketch.theme.font(size, bold=bold))
        flags = int(align) | int(Qt.TextFlag.TextDontClip) | int(Qt.TextFlag.TextWordWrap) * wrap
        # A line's box has room for accents above its capitals.
        spare = metrics.ascent() - metrics.capHeight()
        box = metrics.boundingRect(place, flags, text).adjusted(0, spare, 0, -metrics.descent() / 3)
        to_plot = painter.worldTransform().mapRect
        if text.strip():
            zoom = abs(painter.worldTransform().determinant()) ** 0.5
            sizes.append(zoom * sketch.theme.font(size).pixelSize())
            found.append((text, to_plot(box), to_plot(painter.clipBoundingRect()) & QRectF(plot.rect())))

    image = QImage(1, 1, QImage.Format.Format_RGB32)  # too small to spend time on the shapes
    with (
        patch.object(Sketch, "text", record),
        patch.object(typeset, "set_sheet", record_formulas),
        QPainter(image) as painter,
    ):
        plot.draw_into(painter)
    return found


def text_faults(plot, least_size=0):
    sizes = []
    texts = [
        (text, box.adjusted(SLACK, SLACK, -SLACK, -SLACK), room)
        for text, box, room in drawn_texts(plot, sizes)
    ]
    faults = [f"“{text}” is clipped" for text, box, room in texts if not room.contains(box)]
    faults += [
        f"“{a}” overlaps “{b}”"
        for (a, one, _), (b, other, _) in combinations(texts, 2)
        if one.intersects(other)
    ]
    faults += [f"text of {size:.1f} pixels is too small" for size in set(sizes) if size < least_size]
    return [f"{plot.view.title}: {fault}" for fault in faults]


def faults_on_each_screen(app):
    """Of the caption and the plots, outside Present. It begins at whichever end the window was left at."""
    faults = []
    for size in sorted(SCREENS, reverse=app.window.size().toTuple() == max(SCREENS)):
        app.resize(*size)
        assert app.window.size().toTuple() == size
        found = chain(caption_faults(app), *map(text_faults, app.plots))
        faults += [f"at {size}, {fault}" for fault in found]
    return faults


def slide_faults(app):
    """Against Present's rules: all text 2.7% of the height, no plot under a quarter, and margins of 4%."""
    window, faults = app.window, []
    for _ in range(3):  # a label's new text reaches its layout, and each parent's, by an event
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    width, height = window.size().toTuple()
    slide = QRectF(0.04 * width - 1, 0.04 * height - 1, 0.92 * width + 2, 0.92 * height + 2)
    kinds = QLabel | QAbstractButton | QComboBox | QLineEdit
    words = [
        each for each in window.stage.findChildren(QWidget) if isinstance(each, kinds) and each.isVisible()
    ]
    for each in words:
        text = each.currentText() if isinstance(each, QComboBox) else each.text()
        if text and each.font().pixelSize() < 0.027 * height:
            faults.append(f"“{text}” is too small")
        if text and isinstance(each, QLabel) and _is_cut(each):
            faults.append(f"“{text}” is clipped")
    faults += caption_faults(app, 0.027 * height)
    for each in (*words, *app.plots):
        if not slide.contains(QRectF(each.mapTo(window, QPoint()), each.size())):
            faults.append(f"{each.accessibleName()} is in the margin")
    for plot in app.plots:
        faults += text_faults(plot, 0.027 * height)
        if plot is not window.stage.scores and plot.height() < height / 4:
            faults.append(f"{plot.view.title} is too low")
    return faults


def caption_faults(app, least_size=0):
    if not (words := app.window.stage.caption.words).isVisible():
        return []
    faults = list(words.problems)
    for part in (words.caption, words.answer):
        text, corner = part.block.text, part.mapTo(app.window.stage, QPoint(0, part.height()))
        if text and part.font_pixels < least_size:
            faults.append(f"“{text}” is too small")
        if text and (part.geometry().bottom() > words.height() or corner.y() > app.window.stage.height()):
            faults.append(f"“{text}” is clipped")
        if re.search(r"\{[a-z]|\*\*|\$|—(?!\w| \w)|…", text):
            faults.append(f"“{text}” has a mark left in it, or a value missing")
    return faults


def _is_cut(label):
    flags = Qt.TextFlag.TextWordWrap if label.wordWrap() else 0
    box = label.fontMetrics().boundingRect(label.rect(), flags, label.text())
    return box.width() > label.width() + SLACK or box.height() > label.height() + SLACK
