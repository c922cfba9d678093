"""Uses a window as a person would: with real mouse and key events."""

import time

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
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


class Driver:
    def __init__(self, window):
        self.window, self.context, self.crashes = window, window.context, []
        self.canvas = window.stage.canvas.plot
        self.context.workers.crashed.connect(self.crashes.append)
        window.show()
        window.activateWindow()
        wait_until(window.isActiveWindow)
        self.settle()

    @property
    def scene(self):
        return self.context.scene

    def settle(self):
        wait_until(lambda: self.context.is_settled and not self.window.exports.is_busy)

    def side(self, index):
        return self.window.stage.sides[index].plot

    def at(self, x, y, plot=None):
        across, down = (plot or self.canvas).frame.pixels(x, y)
        return QPoint(round(float(across)), round(float(down)))

    def click(self, x, y, plot=None, button=LEFT):
        QTest.mouseClick((plot or self.canvas).viewport(), button, pos=self.at(x, y, plot))
        self.settle()

    def drag(self, start, end, plot=None):
        viewport, first, last = (plot or self.canvas).viewport(), self.at(*start, plot), self.at(*end, plot)
        QTest.mousePress(viewport, LEFT, pos=first)
        for part in range(1, 5):
            QTest.mouseMove(viewport, first + (last - first) * (part / 4))
            QApplication.processEvents()
        QTest.mouseRelease(viewport, LEFT, pos=last)
        self.settle()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()
