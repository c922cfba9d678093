"""A seeded user who does anything at all to the window, and mostly does not wait for it.

    python -m tests.ui.random_user --actions 20000 --seed 1

The seed fixes the choices. What they land on also depends on how far the workers have got.
"""

import argparse
import faulthandler
import os
import random
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter, deque
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, QUrl, qInstallMessageHandler
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
)
from shiboken6 import isValid

from regviz.document.document import Document
from regviz.document.lessons import lesson_paths
from regviz.document.openings import opening_scene
from regviz.ui.drawing.plot import Plot
from regviz.ui.panels.captions.live_values import LIVE_VALUES
from regviz.ui.shell.application import application
from regviz.ui.shell.window import Window
from tests.ui.afresh import stale_parts
from tests.ui.driver import (
    LEFT,
    RIGHT,
    click_entry,
    close_popups,
    drop,
    entry_text,
    give_keyboard,
    middle_of,
    name_file,
    overtype,
    send_key,
    turn_wheel,
    wait_until,
)
from tests.ui.tables import AWKWARD, BAD, DEGENERATE

HANG_SECONDS = 30
# From the offscreen platform, and from QTest about a drag that leaves the window.
NOT_THE_APPS = ("This plugin does not support", "Mouse event at", "OpenType support missing")
KEYS = (
    *"1234ABCDEFLMNPRSTWXZ.,+-",
    *("Left", "Right", "Up", "Down", "Shift+Left", "Shift+Up", "Home", "End", "PgUp", "PgDown"),
    *("Tab", "Shift+Tab", "Space", "Return", "Esc", "Delete", "Ins", "F2", "F5", "Shift+F5"),
    *("Ctrl+E", "Ctrl+L", "Ctrl+Shift+K", "Ctrl+Up", "Ctrl+Down", "Ctrl+Left", "Shift+S"),
    *("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+D", "Ctrl+K", "Ctrl+T", "Ctrl+=", "Ctrl+-", "Ctrl+S"),
)
TYPED = (
    *("0", "1", "2", "3", "9", "20", "21", "200", "-1", "0.5", "0,25", "1,000", "0.999999999999"),
    *("1e-320", "1e-150", "1e-12", "1e12", "1e150", "-1e150", "1e400", "nan", "inf", "−1.2×10⁻⁷"),
    *("", " ", "auto", "abc", "1, 2", "1e150 -1e150", "0 0 0", "2024-02-30", "2024-03-31", "0001-01-01"),
    *("test", "muted", "<b>x</b>", "=1+1", '"); print(', "%s {0} &", "٣", "🙂", "9" * 60),
)
WORDS = (
    *(
        "**bold** and *not*",
        "- one\n- two",
        "Yes\nNo\n{model 2}",
        "$5 and $10",
        "{secret} {model 8} {model 1: it}",
    ),
    *(
        r"$\frac{1}{n}\sum_i r_i^2$",
        r"$$\begin{cases}a & b\\ c\end{cases}$$",
        r"$\lamda \frac{$",
        "word " * 500,
    ),
    *(" ".join(f"{{{name}}}" for name in group) for group in LIVE_VALUES.values()),
)
TABLES = (*DEGENERATE.values(), *AWKWARD.values(), *BAD.values())
PROJECTOR = '{"screens": [{"name": "projector", "width": 1920, "height": 1080}]}'
SIZES = ((800, 500), (1280, 720), (1280, 720), (1000, 900), (1600, 900))


class RandomUser:
    def __init__(self, seed, folder, *, rest_every=150, rest_seconds=10.0):
        self.random, self.folder = random.Random(seed), folder
        self.rest_every, self.rest_seconds = rest_every, rest_seconds
        self.faults, self.tally, self.trail = {}, Counter(), deque(maxlen=12)
        self.weights = {
            self.click_plot: 12,
            self.drag_plot: 12,
            self.hover: 4,
            self.wheel: 3,
            self.key: 22,
            self.slide: 9,
            self.type_value: 8,
            self.press_button: 10,
            self.choose_from_list: 5,
            self.choose_plot: 6,
            self.use_menu_bar: 10,
            self.use_table: 2,
            self.bring_table: 2,
            self.write: 2,
            self.open_lesson: 1,
            self.turn_pages: 3,
            self.resize: 0.5,
            self.close: 0.2,
        }

    def run(self, actions, progress=lambda done: None):
        """Returns each distinct fault, with the actions that led up to it."""
        # A button's menu, a file dialog's warning and a dragged scene run event loops, from which only a
        # timer gets back.
        attendant = QTimer(interval=0)
        attendant.timeout.connect(self.answer_popups)
        if QApplication.platformName() != "offscreen":  # which has no drags
            attendant.timeout.connect(lambda: QDrag.cancel())
        with self.watching():
            self.open_window()
            try:
                for done in range(1, actions + 1):
                    attendant.start()
                    self.act()
                    attendant.stop()
                    if done % self.rest_every == 0 or done == actions:
                        self.rest()
                    progress(done)
            finally:
                attendant.stop()
                self.discard_window()
        return list(self.faults.values())

    @contextmanager
    def watching(self):
        def hear_qt(_kind, _place, message):
            if not message.startswith(NOT_THE_APPS):
                self.fault(f"Qt: {message}")

        hook, handler = sys.excepthook, qInstallMessageHandler(hear_qt)
        sys.excepthook = lambda _kind, error, _trace: self.crash(error)
        try:
            with warnings.catch_warnings(action="error"):
                yield
        finally:
            sys.excepthook = hook
            qInstallMessageHandler(handler)

    def fault(self, text):
        self.faults.setdefault(text.partition("\n")[0], f"{text}\nAfter: {'; '.join(self.trail)}")

    def crash(self, error):
        place = traceback.extract_tb(error.__traceback__)[-1:]
        where = "".join(f" in {Path(frame.filename).name}:{frame.lineno}" for frame in place)
        self.fault(f"{type(error).__name__}{where}\n{''.join(traceback.format_exception(error, limit=-6))}")

    def open_window(self):
        self.window = Window(Document((opening_scene(),)))
        self.window.context.workers.crashed.connect(self.crash)
        self.window.looks.motion.is_on = self.chance(0.5)
        self.window.show()
        self.window.recovery.offer()
        give_keyboard(self.window)

    def discard_window(self):
        close_popups()
        self.window.stop(forget_unsaved=False)
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def act(self):
        (action,) = self.random.choices(list(self.weights), list(self.weights.values()))
        dialogs = self.visible(QDialog)
        started = time.monotonic()
        self.tally[action.__name__] += 1
        if dialogs and self.chance(0.6):
            self.use_dialog(self.random.choice(dialogs))
        else:
            give_keyboard(self.window)
            action()
        self.answer_everything()
        if self.chance(0.7):
            self.pause(0.03 * self.chance(0.15))
        if time.monotonic() - started > HANG_SECONDS:
            self.fault("The window froze")
        if not self.window.isVisible():
            self.discard_window()
            self.open_window()

    def rest(self):
        """A study may be too long to wait for, but it has to show that it is alive."""
        context, started = self.window.context, time.monotonic()
        heard = [started]

        def hear():
            heard.append(time.monotonic())

        def is_over():
            self.answer_everything()
            if context.playback.is_playing:
                context.playback.jump_to_end()
            is_slow = heard[-1] - started > self.rest_seconds
            return is_at_rest() or is_slow or time.monotonic() - heard[-1] > HANG_SECONDS

        def is_at_rest():
            return context.is_settled and not (context.playback.is_playing or self.window.exports.is_busy)

        self.pause(0)
        for dialog in self.visible(QDialog):
            dialog.reject()
        if focused := self.window.focusWidget():
            focused.clearFocus()
        context.workers.arrived.connect(hear)
        wait_until(is_over)
        context.workers.arrived.disconnect(hear)
        if is_at_rest() and self.window.isVisible():
            self.pause(0.02)
            self.tally["comparisons"] += 1
            for fault in stale_parts(self.window, self.folder):
                self.fault(fault)
        elif time.monotonic() - heard[-1] > HANG_SECONDS:
            self.fault("A worker hung")
        else:
            self.tally["rests cut short"] += 1
            give_keyboard(self.window)
            self.window.start_afresh()

    def pause(self, seconds):
        end = time.monotonic() + seconds
        wait_until(lambda: time.monotonic() >= end)

    def chance(self, share):
        return self.random.random() < share

    def visible(self, kind, within=None):
        found = (within or self.window).findChildren(kind)
        return [each for each in found if each.isVisible() and each.isEnabled()]

    def any_of(self, kind, within=None):
        within = within or self.window
        found = [each for each in self.visible(kind, within) if each.window() is within]
        if not found:
            return None
        widget = self.random.choice(found)
        if self.window.panel.isAncestorOf(widget):
            self.window.panel.ensureWidgetVisible(widget)
        self.trail.append(f"{type(widget).__name__} “{widget.accessibleName()}”")
        return widget

    def place_in(self, widget):
        """In the window's pixels: anywhere, at an edge, or on the canvas often on a point."""
        data, scene = self.window.context.scene.data, self.window.context.scene
        shares = [self.random.choice([0.0, 1.0]) if self.chance(0.1) else self.random.random() for _ in "xy"]
        place = QPoint(round(shares[0] * (widget.width() - 1)), round(shares[1] * (widget.height() - 1)))
        if widget is self.window.stage.canvas.plot and len(data) and self.chance(0.5):
            row = self.random.randrange(len(data))
            frame = self.random.choice(widget.frames)
            across, down = frame.pixels(data.x[row, scene.against], data.y[row])
            if frame.rect.contains(across, down):
                place = QPoint(round(across), round(down))
        return widget.mapTo(widget.window(), place)

    def click(self, widget, button=LEFT, place=None):
        """Through the window, so that Qt decides who gets the click and the focus."""
        handle = widget.window().windowHandle()
        place = place or widget.mapTo(widget.window(), middle_of(widget))
        QTest.mouseMove(handle, place)
        (QTest.mouseDClick if self.chance(0.05) else QTest.mouseClick)(handle, button, pos=place)

    def drag(self, widget, button=LEFT):
        handle, places = self.window.windowHandle(), [self.place_in(widget) for _ in range(4)]
        if self.chance(0.3):
            places[-1] = self.random.choice([QPoint(1, 1), self.window.rect().bottomRight()])
        QTest.mouseMove(handle, places[0])
        QTest.mousePress(handle, button, pos=places[0])
        for place in places[1:]:
            if self.chance(0.15):
                self.random.choice([self.key, self.key, self.key, self.wheel, self.resize])()
                self.answer_everything()
            QTest.mouseMove(handle, place)
            if self.chance(0.5):
                self.pause(0)
        QTest.mouseRelease(handle, button, pos=places[-1])
        self.trail.append("let go")
        sliders = self.window.findChildren(QSlider)
        if self.window.context.editor.gesture or any(each.isSliderDown() for each in sliders):
            self.fault("A drag did not end when the button was let go")

    def click_plot(self):
        if plot := self.any_of(Plot):
            self.click(plot, self.random.choice([LEFT, LEFT, RIGHT]), self.place_in(plot))

    def drag_plot(self):
        if plot := self.any_of(Plot):
            self.drag(plot, LEFT if self.chance(0.9) else Qt.MouseButton.MiddleButton)

    def hover(self):
        if plot := self.any_of(Plot):
            QTest.mouseMove(self.window.windowHandle(), self.place_in(plot))

    def wheel(self):
        if plot := self.any_of(Plot):
            notches = self.random.choice([-1, 1, -3, 3, -60, 60])
            turn_wheel(plot, plot.mapFrom(self.window, self.place_in(plot)), notches)

    def key(self, window=None):
        self.trail.append(key := self.random.choice(KEYS))
        send_key(key, (window or self.window).windowHandle())

    def slide(self):
        if slider := self.any_of(QSlider):
            self.drag(slider)

    def type_value(self, within=None):
        if field := self.any_of(QLineEdit, within):
            self.trail.append(repr(text := self.random.choice(TYPED)))
            overtype(field, text)
            if self.chance(0.8):
                send_key(self.random.choice(["Return", "Tab"]), field)

    def write(self):
        if not self.visible(QPlainTextEdit):
            send_key("Ctrl+E", self.window.windowHandle())
        if field := self.any_of(QPlainTextEdit):
            self.trail.append(repr((text := self.random.choice([*WORDS, *WORDS, *TYPED]))[:40]))
            overtype(field, "")
            field.insertPlainText(text)
            if self.chance(0.7):
                send_key("Esc", field)

    def open_lesson(self):
        self.trail.append(f"lesson {(name := self.random.choice(list(lesson_paths())))}")
        drop(self.window, urls=[QUrl.fromLocalFile(lesson_paths()[name])])

    def turn_pages(self):
        self.trail.append(key := self.random.choice(["PgDown", "PgDown", "PgUp"]))
        for _ in range(self.random.randint(1, 4)):
            send_key(key, self.window.windowHandle())
            self.pause(0)

    def press_button(self, within=None):
        if button := self.any_of(QAbstractButton, within):
            self.click(button)

    def choose_from_list(self, within=None):
        if box := self.any_of(QComboBox, within):
            self.click(box)

    def choose_plot(self):
        if pickers := [pane.picker for pane in self.window.stage.sides if pane.picker.isVisible()]:
            self.click(self.random.choice(pickers))

    def use_menu_bar(self):
        bar = self.window.menuBar()
        if bar.isVisible():
            title = self.random.choice(bar.actions())
            # Qt closes a menu that is pressed just where the pointer was when it opened.
            place = bar.mapTo(self.window, bar.actionGeometry(title).center())
            QTest.mouseMove(self.window.windowHandle(), place)
            click_entry(bar, title)
        else:
            send_key("Esc", self.window.windowHandle())

    def use_table(self, within=None):
        if table := self.any_of(QAbstractItemView, within):
            self.click(table, LEFT, self.place_in(table))
            if isValid(table):  # a click in the gallery closes it
                send_key(self.random.choice(["F2", "F2", "Space", "Delete", "Ins"]), table)
            if editors := isValid(table) and self.visible(QLineEdit, table):
                overtype(editors[0], self.random.choice(TYPED))
                if self.chance(0.8):
                    send_key("Return", editors[0])

    def bring_table(self):
        text = self.random.choice(TABLES)
        self.trail.append(f"table {text[:30]!r}")
        if self.chance(0.5):
            QApplication.clipboard().setText(text)
            send_key("Ctrl+V", self.window.windowHandle())
        else:
            drop(self.window, urls=[QUrl.fromLocalFile(self.table_file(text))])

    def table_file(self, text):
        path = self.folder / self.random.choice(["table.csv"] * 5 + ["table.regviz"])
        path.write_text(text, encoding="utf-8")
        return path

    def resize(self):
        if not self.window.isFullScreen():
            self.trail.append("resize")
            self.window.resize(*self.random.choice(SIZES))
            self.window.move(0, 0)  # what is off the screen cannot be compared

    def close(self):
        self.trail.append("close")
        self.window.close()

    def use_dialog(self, dialog):
        if self.chance(0.15):
            dialog.close()
        else:
            give_keyboard(dialog)
            uses = [self.type_value, self.press_button, self.choose_from_list, self.use_table]
            self.random.choice(uses)(dialog)

    def answer_everything(self):
        self.answer_popups()
        while modal := QApplication.activeModalWidget():
            if isinstance(modal, QMessageBox):
                QTest.mouseClick(self.random.choice(modal.buttons()), LEFT)
            elif isinstance(modal, QFileDialog) and self.chance(0.85):
                name_file(modal, self.file_for(modal))
            if modal.isVisible():
                modal.reject()

    def file_for(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            documents = sorted(self.folder.glob("*.regviz"))
            return self.random.choice([*documents[-3:], self.table_file(self.random.choice(TABLES))])
        self.tally["files written"] += 1
        suffix = self.random.choice(["", "", ".svg", ".pdf", ".odd"])
        return self.folder / f"written {self.tally['files written']}{suffix}"

    def answer_popups(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox) and isinstance(box.parent(), QFileDialog):
            box.reject()
        popup = QApplication.activePopupWidget()
        while isinstance(popup, QMenu):
            entries = [each for each in popup.actions() if each.isEnabled() and not each.isSeparator()]
            if not entries:
                break
            entry = self.random.choice(entries)
            self.trail.append(f"menu “{entry_text(entry)}”")
            try:
                popup = click_entry(popup, entry)
            except AssertionError as stuck:
                self.fault(str(stuck))
                popup = None
        if popup and (choices := popup.findChild(QAbstractItemView)) and choices.model().rowCount():
            index = choices.model().index(self.random.randrange(choices.model().rowCount()), 0)
            self.trail.append(f"choice “{index.data()}”")
            choices.setCurrentIndex(index)
            send_key("Return", choices)
        close_popups()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--actions", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rest-every", type=int, default=150, help="actions between two comparisons")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="regviz-random-"))
    os.environ["REGVIZ_HOME"] = str(folder / "home")
    (screens := folder / "screens.json").write_text(PROJECTOR)
    os.environ.setdefault("QT_QPA_PLATFORM", f"offscreen:configfile={screens}")
    faulthandler.enable()
    application()
    user, reported = RandomUser(options.seed, folder, rest_every=options.rest_every), set()

    def progress(done):
        faulthandler.dump_traceback_later(10 * HANG_SECONDS, exit=True)
        for name in user.faults.keys() - reported:
            reported.add(name)
            print(f"\nFault by action {done:,}: {user.faults[name]}\n", flush=True)
        if done % 500 == 0:
            print(f"{done:,} actions", flush=True)

    user.run(options.actions, progress)
    progress(options.actions)
    faulthandler.cancel_dump_traceback_later()
    print(f"{len(user.faults)} faults. {dict(user.tally)}\nThe files are in {folder}.")
    return bool(user.faults)


if __name__ == "__main__":
    sys.exit(main())
