"""Checks that a window shows what a new one would compute from the same document."""

from collections import Counter
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QSlider,
    QTableView,
    QWidget,
)

from regviz.document.io import storage
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from regviz.ui.drawing.motion import Motion
from regviz.ui.drawing.plot import Plot
from regviz.ui.shell.window import Window
from regviz.ui.stage.cells import Cells
from tests.ui.driver import wait_until

# Smoothed edges come out a shade different when only part of a plot is painted again.
SHADES_OF_SLACK = 40
PIXELS_OF_SLACK = 12
PASSES_TO_PAINT = 4


def stale_parts(window, folder):
    """What differs, for a window at rest. The two pictures of each stale plot are left in the folder."""
    wait_until(lambda: Motion.of(window.context).progress >= 1 and not window.context.is_passing)
    screenshot(window)  # which lets a notice that was on its way appear
    floating = window.notice, window.presenting.glass, window.presenting.curtain
    floating = [each for each in floating if each.isVisible()]  # over the plots
    for each in floating:
        each.hide()
    for cells in window.findChildren(Cells):
        cells.clearSelection()
        cells.horizontalScrollBar().setValue(0)
    on_screen = screenshot(window)
    for each in floating:
        each.show()
    path = folder / "afresh.regviz"
    # By way of a file, so that no cache can recognise the data.
    finish(storage.save(window.context.editor.document, path))
    try:
        twin = Window(finish(storage.load(path)))
    except InputError as error:
        return [f"A saved document does not open: {error}"]
    try:
        _imitate(twin, window)
        pairs = zip(_plots(window), _plots(twin), strict=True)
        faults = [fault for pair in pairs if (fault := _difference(*pair, on_screen, folder))]
        shown, fresh = _readings(window), _readings(twin)
        if shown != fresh and not any(field.isModified() for field in window.findChildren(QLineEdit)):
            faults.append(f"A control is stale\n{list(shown - fresh)}\n{list(fresh - shown)}")
        return faults
    finally:
        twin.stop(forget_unsaved=True)
        twin.hide()
        twin.deleteLater()


def screenshot(window):
    """What was last painted. Unlike ``grab``, this shows up a repaint that was never asked for."""
    for _ in range(PASSES_TO_PAINT):
        QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


def _plots(window):
    return window.stage.findChildren(Plot)


def _readings(window):
    """What the controls, the labels and the table of points say."""

    # These follow the pointer, the keyboard and the edits so far, of which a file knows nothing.
    caption = window.stage.caption
    unsaved = caption.changed, caption.title, caption.editor and caption.editor.problem

    def reading(widget):
        match widget:
            case QLineEdit():
                return widget.text(), widget.placeholderText()
            case QLabel() if widget not in unsaved and widget.objectName() != "hint":
                return widget.text()
            case QSlider():
                return widget.value(), widget.maximum()
            case QComboBox():
                return widget.currentText()
            case QCheckBox():
                return widget.isChecked()
            case QTableView():
                model = widget.model()
                rows, columns = range(min(model.rowCount(), 30)), range(model.columnCount())
                return tuple(model.index(row, column).data() for row in rows for column in columns)
        return None

    parts = (window.panel, window.stage, window.strip)
    widgets = [each for part in parts for each in part.findChildren(QWidget) if each.isVisible()]
    return Counter((each.accessibleName(), said) for each in widgets if (said := reading(each)) is not None)


def _imitate(twin, window):
    """Takes over what a document leaves out: sizes, theme, scrolling, selection, held axes and the step."""
    context, original = twin.context, window.context
    twin.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    twin.looks.is_presenting = window.looks.is_presenting
    twin.setFixedSize(window.size())
    twin.stage.setFixedSize(window.stage.size())
    twin.panel.show_scenes(window.panel.shows_scenes)
    twin.show()
    if window.stage.grown:
        twin.stage.toggle_grown(twin.stage.panes[window.stage.panes.index(window.stage.grown)])
    context.set_theme(original.theme)
    mine = original.editor.document
    context.editor.navigate(lambda copy: replace(copy, guess=mine.guess, originals=mine.originals))
    if window.stage.caption.is_being_edited:
        twin.stage.caption.open_editor()
        context.editor.navigate(lambda copy: replace(copy, answered=mine.answered))
    context.held_axes = original.held_axes
    context.select(**vars(original.selection))
    twin.stage.canvas.plot.view._choose(window.stage.canvas.plot.view.chosen_pin)
    wait_until(lambda: context.is_settled)
    context.playback.go_to(original.playback.step)
    if window.panel.isVisible():
        workspace = context.scene.workspace
        twin.panel.pages[workspace].more.setChecked(window.panel.pages[workspace].more.isChecked())
    for plot, copy in zip(_plots(window), _plots(twin), strict=True):
        if plot.isVisible():
            copy.setFixedSize(plot.size())
        if hasattr(plot.view, "table") and type(copy.view) is type(plot.view):
            copy.view.scroll_to(plot.view.table.first_row)
    wait_until(lambda: context.is_settled)


def _difference(plot, copy, on_screen, folder):
    title = plot.view.title
    if plot.isVisible() != copy.isVisible():
        return f"“{title}” is {'shown' if plot.isVisible() else 'hidden'} in only one window"
    if not plot.isVisible():
        return None
    for part in ("message", "note", "description", "legend", "x", "y", "progress"):
        if (shown := getattr(plot.picture, part)) != (fresh := getattr(copy.picture, part)):
            return f"“{title}” has a stale {part}\n{shown}\n{fresh}"
    # A window too small for its contents cuts them off.
    seen = plot.visibleRegion().boundingRect()
    corner, ratio = plot.mapTo(plot.window(), seen.topLeft()), plot.devicePixelRatioF()
    shown = on_screen.copy(QRect(corner * ratio, seen.size() * ratio))
    fresh = copy.grab(seen).toImage()
    if not seen.isEmpty() and differing_pixels(shown, fresh) > PIXELS_OF_SLACK:
        shown.save(str(folder / f"{title} shown.png"))
        fresh.save(str(folder / f"{title} fresh.png"))
        return f"“{title}” has stale pixels\nSee {folder}"
    return None


def colours(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(np.int16)


def differing_pixels(one, other):
    return int((abs(colours(one) - colours(other)) > SHADES_OF_SLACK).any(axis=2).sum())
