"""Uses a window as a person would: with real mouse and key events."""

import time
from dataclasses import replace

from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QMessageBox,
    QSlider,
    QWidget,
)

from regviz.ui.drawing.plot import Plot
from regviz.ui.io.home import home
from regviz.ui.results import latest_fits, latest_race
from regviz.ui.views import view_type

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_MODIFIER = Qt.KeyboardModifier.NoModifier
PATIENCE_SECONDS = 60


def wait_until(condition):
    """In a real event loop, which lets the workers run."""
    loop, deadline = QEventLoop(), time.monotonic() + PATIENCE_SECONDS
    while True:
        QTimer.singleShot(1, loop.quit)
        loop.exec()
        if condition():
            return
        assert time.monotonic() < deadline, "the window never came to rest"


def spare_copies():
    return sorted(home().glob("unsaved-*.regviz"))


def send_key(key, target):
    combination = QKeySequence(key)[0]
    QTest.keyClick(target, combination.key(), combination.keyboardModifiers())


def send_text(text, target):
    """QTest can type only ASCII."""
    for letter in text:
        if " " <= letter <= "~":
            QTest.keyClicks(target, letter)
        else:
            QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, 0, NO_MODIFIER, letter))


def overtype(field, text):
    give_keyboard(field.window())
    field.setFocus()
    send_key("Ctrl+A", field)
    send_key("Backspace", field)
    send_text(text, field)


def turn_wheel(widget, place, notches):
    _send_wheel(widget, place, QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase)


def scroll(widget, left, up):
    """Two fingers on a trackpad, over the widget's middle."""
    _send_wheel(widget, widget.rect().center(), QPoint(left, up), Qt.ScrollPhase.ScrollUpdate)


def _send_wheel(widget, place, turn, phase):
    places = QPointF(place), QPointF(widget.mapToGlobal(place))
    held = QApplication.mouseButtons(), NO_MODIFIER
    QApplication.sendEvent(widget, QWheelEvent(*places, QPoint(), turn, *held, phase, False))


def pinch(widget, growth):
    places, device = [QPointF(widget.rect().center())] * 3, QPointingDevice.primaryPointingDevice()
    kind = Qt.NativeGestureType.ZoomNativeGesture
    QApplication.sendEvent(widget, QNativeGestureEvent(kind, device, 2, *places, growth, QPointF()))


def drop(window, *, urls=(), text=""):
    """Whether the window took it."""
    content = QMimeData()
    if urls:
        content.setUrls(urls)
    if text:
        content.setText(text)
    details = QPointF(window.rect().center()), Qt.DropAction.CopyAction, content, LEFT, NO_MODIFIER
    arrival = QDragEnterEvent(*details)
    QApplication.sendEvent(window, arrival)
    if arrival.isAccepted():
        QApplication.sendEvent(window, QDropEvent(*details))
    return arrival.isAccepted()


def entry_text(action):
    return action.text().partition("\t")[0].replace("&&", "\0").replace("&", "").replace("\0", "&")


def click_entry(menu, action):
    """Returns the submenu, if that opens one."""
    submenu = next((each for each in menu.findChildren(QMenu) if each.menuAction() is action), None)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    if submenu and not submenu.isVisible():
        menu.setActiveAction(action)  # without the delay that the pointer gets
    assert submenu is None or submenu.isVisible(), f"“{entry_text(action)}” did not open"
    return submenu


def give_keyboard(window):
    """The offscreen platform has no window manager to hand it back when a menu or a dialog closes."""
    if QApplication.focusWindow() is not window.windowHandle() or QApplication.activeWindow() is not window:
        window.activateWindow()
        QApplication.processEvents()


def middle_of(widget):
    """A tick box may be stretched, and takes clicks only on itself and its label."""
    return QPoint(8, widget.height() // 2) if isinstance(widget, QCheckBox) else widget.rect().center()


def close_popups():
    while popup := QApplication.activePopupWidget():
        popup.close()


def name_file(dialog, path):
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    give_keyboard(dialog)
    field.setFocus()
    # Typed letter by letter, the name would bring up a list of completions.
    field.setText(str(path))
    send_key("Return", field)


def pixels(image):
    return bytes(image.constBits())


class Driver:
    def __init__(self, window):
        self.window, self.context, self.crashes = window, window.context, []
        self.canvas = window.stage.canvas.plot
        self.context.workers.crashed.connect(self.crashes.append)
        window.show()
        give_keyboard(window)
        self.settle()

    @property
    def scene(self):
        return self.context.scene

    @property
    def document(self):
        return self.context.editor.document

    @property
    def news(self):
        return self.window.notice.news

    @property
    def run(self):
        """The selected model's descent, as the plots have it."""
        return latest_race(self.context).runs[self.scene.entry.colour]

    @property
    def plots(self):
        return [plot for plot in self.window.findChildren(Plot) if plot.isVisible()]

    @property
    def motion(self):
        return self.window.looks.motion

    @property
    def controls(self):
        """All that can be used just now, outside the menu bar."""
        kinds = QAbstractButton | QComboBox | QLineEdit | QSlider
        return [
            each
            for each in self.window.findChildren(QWidget)
            if isinstance(each, kinds) and each.isVisible() and each.isEnabled()
            if not isinstance(each.parent(), QMenuBar)
        ]

    def card(self, index):
        """A model's, in the side panel."""
        return self.window.panel.models.lines[index].name

    def legend(self, plot=None):
        return [key.text for key in (plot or self.canvas).picture.legend]

    def fit(self, index=None):
        entry = self.scene.entry if index is None else self.scene.models[index]
        return latest_fits(self.context).of(entry).fit

    def result(self, name):
        """What the plots were last given under that name."""
        return next(r.outcome.value for r in self.context.workers.requests.values() if r.name == name)

    def table(self, plot=None):
        """The score table or another, as a dictionary for each row."""
        table = (plot or self.window.stage.scores).view.table
        return [dict(zip(table.header, row.cells, strict=False)) for row in table.rows]

    def settle(self):
        wait_until(lambda: self.context.is_settled and not self.window.exports.is_busy)

    def side(self, index):
        return self.window.stage.sides[index].plot

    def at(self, x, y, plot=None):
        across, down = (plot or self.canvas).frame.pixels(x, y)
        return QPoint(round(float(across)), round(float(down)))

    def point(self, row):
        return self.scene.data.x[row, self.scene.against], self.scene.data.y[row]

    def _widget(self, plot):
        """A plot, the plot that a panel is part of, or else the canvas."""
        return getattr(plot, "widget", plot or self.canvas)

    def click(self, x, y, plot=None, button=LEFT):
        QTest.mouseClick(self._widget(plot), button, pos=self.at(x, y, plot))
        self.settle()

    def hover(self, x, y, plot=None):
        widget = self._widget(plot)
        for offset in (QPoint(1, 0), QPoint()):
            place = widget.mapTo(self.window, self.at(x, y, plot) + offset)
            QTest.mouseMove(self.window.windowHandle(), place)
        self.settle()

    def hold(self, start, end, plot=None):
        """A drag, up to the moment before the button is let go. Returns where it is."""
        widget, first, last = self._widget(plot), self.at(*start, plot), self.at(*end, plot)
        QTest.mousePress(widget, LEFT, pos=first)
        for part in range(1, 5):
            QTest.mouseMove(widget, first + (last - first) * (part / 4))
            QApplication.processEvents()
        return last

    def let_go(self, place, plot=None):
        QTest.mouseRelease(self._widget(plot), LEFT, pos=place)
        self.settle()

    def drag(self, start, end, plot=None):
        self.let_go(self.hold(start, end, plot), plot)

    def press(self, *keys):
        for key in keys:
            give_keyboard(self.window)
            send_key(key, QApplication.focusWidget() or self.window)
            self.settle()

    def point_at(self, widget):
        for offset in (QPoint(1, 0), QPoint()):
            QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, QPoint(12, 12) + offset))
        self.settle()

    def tap(self, widget, place=None):
        if not widget.isVisible():  # some buttons appear only under the pointer
            self.point_at(widget.parentWidget())
        assert widget.isVisible()
        assert widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=place or middle_of(widget))
        self.settle()

    def tap_cell(self, table, row, column):
        self.tap(table.viewport(), table.visualRect(table.model().index(row, column)).center())

    def tick(self, ticks, name):
        ticks.setCurrentItem(ticks.entries[name])
        send_key("Space", ticks)
        self.settle()

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(each for each in buttons if each.isVisible() and entry_text(each) == text)

    def row(self, name):
        """A control in the side panel, going to Settings and unfolding More if need be."""
        panel = self.window.panel
        if panel.shows_scenes:
            self.tap(panel.settings_tab)
        if not panel.row(name).isVisible():
            self.tap(panel.pages[self.scene.workspace].more)
        assert panel.row(name).isVisible()
        return panel.row(name)

    def set(self, **texts):
        """Types each value into its control, or picks it from the control's list."""
        for name, text in texts.items():
            row = self.row(name.replace("_", "-"))
            if hasattr(row, "field"):
                overtype(row.field, str(text))
                send_key("Return", row.field)
                self.canvas.setFocus()
                self.settle()
            else:
                self.select(row.menu, text)

    def select(self, box, text):
        index = box.findText(text, Qt.MatchFlag.MatchFixedString)
        if index < 0:  # by its abbreviation
            index = box.findText(f"({text})", Qt.MatchFlag.MatchEndsWith)
        assert index >= 0, f"{text} is not on offer"
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(index, 0))
        send_key("Return", box.view())
        self.settle()

    def slide(self, track, *shares):
        """One drag through these shares of the slider's length."""
        places = [QPoint(round(share * (track.width() - 1)), track.height() // 2) for share in shares]
        QTest.mousePress(track, LEFT, pos=places[0])
        for place in places:
            QTest.mouseMove(track, place)
            self.settle()
        QTest.mouseRelease(track, LEFT, pos=places[-1])
        self.settle()

    def menu(self, title, *path):
        """Entries are named by how they begin."""
        bar = self.window.menuBar()
        walk_menu(click_entry(bar, _entry(bar, title)), path)
        self.settle()

    def pick(self, tool, *path):
        """From the menu behind a button, which runs an event loop of its own."""
        QTimer.singleShot(0, lambda: walk_menu(tool.menu(), path))
        QTest.mouseClick(tool, LEFT)
        self.settle()

    def dialog(self, kind=QDialog):
        """The one that is open, or None."""
        return next((each for each in self.window.findChildren(kind) if each.isVisible()), None)

    def answer(self, text):
        """Press a button of the question that is open. Returns the question."""
        box = self.dialog(QMessageBox)
        question = box.text()
        self.tap(self.button(text, box))
        return question

    def name_file(self, path):
        name_file(self.dialog(QFileDialog), path)
        self.settle()

    def open(self, path):
        self.press("Ctrl+O")
        self.name_file(path)

    def open_lesson(self):
        """The gallery's first."""
        self.menu("Lessons", "Lesson gallery")
        give_keyboard(self.dialog())
        send_key("Return", QApplication.focusWidget())
        self.settle()

    def save_as(self, path):
        self.press("Ctrl+Shift+S")
        self.name_file(path)

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def export(self, path, *entries):
        """By these entries of the File menu."""
        self.menu("File", *entries)
        self.name_file(path)
        return path

    def show(self, name, slot=0):
        """Picks a side plot, and returns it."""
        self.pick(self.window.stage.sides[slot].picker, view_type(name).title)
        return self.side(slot)

    def put_on_canvas(self, view):
        """In place of the canvas's own view."""
        self.canvas.set_view(view(self.context))
        self.context.invalidate()
        self.settle()
        return self.canvas

    def look(self, **changes):
        """Changes the scene directly, where the way there is not what is being tested."""
        self.context.editor.look(lambda scene: replace(scene, **changes))
        self.settle()

    def narrate(self, **words):
        self.context.editor.edit_document("write", lambda document: document.narrated(**words))
        self.settle()

    def resize(self, width, height):
        self.window.resize(width, height)
        self.settle()

    def present(self):
        """On a projector. The offscreen platform's own screen is a small square."""
        self.press("F5")
        self.resize(1280, 720)

    def abandon(self):
        """Ends as on a signal, which leaves unsaved work behind."""
        self.window.stop(forget_unsaved=False)
        self.window.hide()


def walk_menu(menu, path):
    """Clicks these entries of an open menu and of its submenus."""
    try:
        for text in path:
            menu = click_entry(menu, _entry(menu, text))
    finally:
        close_popups()


def _entry(menu, text):
    entries = {entry_text(action): action for action in menu.actions() if action.isEnabled()}
    found = [name for name in entries if name.startswith(text)]
    assert found, f"{text} is not among {list(entries)}"
    return entries[min(found, key=len)]
