"""Going into Present, and out of it."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow

from regviz.ui.panels.notice import Notice
from regviz.ui.panels.widgets import Tool
from regviz.ui.shell.looks import Looks
from regviz.ui.shell.placement import Placement
from regviz.ui.stage.layout import Stage
from regviz.ui.state.context import Context


class Presenting(QObject):
    def __init__(
        self,
        window: QMainWindow,
        context: Context,
        looks: Looks,
        stage: Stage,
        notice: Notice,
        placement: Placement,
    ) -> None:
        super().__init__(window)
        self._window, self._context, self._looks = window, context, looks
        self._stage, self._notice, self._placement = stage, notice, placement
        self.leave = Tool(context, "Leave Present", "Leave Present (Esc).", self.toggle)
        stage.canvas.add_tools(self.leave)

    def remember_size(self) -> None:
        if not self._looks.is_presenting:
            self._placement.remember()

    def toggle(self) -> None:
        window = self._window
        self.remember_size()
        self._looks.is_presenting = is_presenting = not self._looks.is_presenting
        window.menuBar().setVisible(not is_presenting)
        if window.isFullScreen() != is_presenting:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._stage.canvas.plot.setFocus()
        self._looks.follow()
        self._context.invalidate()
