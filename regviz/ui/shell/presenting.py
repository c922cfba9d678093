"""Going into Present and out of it, and the instruments that it puts in the slide's bottom margin."""

import math
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMainWindow, QWidget

from regviz.ui.panels.notice import Notice
from regviz.ui.panels.widgets import Tool, row
from regviz.ui.shell.keeping import Keeping
from regviz.ui.shell.looks import Looks
from regviz.ui.shell.overlays import Curtain, Glass, Instrument
from regviz.ui.shell.placement import Placement
from regviz.ui.stage.layout import Stage
from regviz.ui.state.context import Context
from regviz.ui.style.sizing import SLIDE_MARGIN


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
        self._stage, self._placement = stage, placement
        self.keeping = Keeping(context.editor, notice)
        self._body = body = window.centralWidget() or window
        self.glass, self._tray, self.curtain = Glass(body, context), QWidget(body), Curtain(window)
        self.glass.stackUnder(notice)
        self.laser = Tool(context, "Laser pointer", "Point (L).", partial(self.take, "laser"), "laser")
        self.pen = Tool(context, "Pen", "Write on this scene (W).", partial(self.take, "pen"), "pen")
        self.eraser = Tool(context, "Erase", "Erase this scene's ink (X).", self.glass.erase, "eraser")
        self.leave = Tool(context, "Leave Present", "Leave Present (Esc).", self.toggle, "close")
        self.buttons = (self.eraser, self.pen, self.laser, self.leave)
        for button in self.buttons:
            button.setObjectName("compact")
            button.setCheckable(button in (self.pen, self.laser))
        row(self._tray, *self.buttons, spacing=12)
        self.glass.changed.connect(context.invalidate)

    def remember_size(self) -> None:
        if not self._looks.is_presenting:
            self._placement.remember()

    def start(self, scene: int | None = None) -> None:
        """From that scene, or else from this one."""
        if scene is not None:
            self._context.editor.navigate(lambda document: document.at(scene))
        if not self._looks.is_presenting:
            self.toggle()

    def toggle(self) -> None:
        window = self._window
        self.remember_size()
        self._looks.is_presenting = is_presenting = not self._looks.is_presenting
        self._context.editor.set_presenting(is_presenting)
        self.glass.put_away()
        self.curtain.hide()
        window.menuBar().setVisible(not is_presenting)
        if window.isFullScreen() != is_presenting:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
        self._stage.setFocus()
        self._looks.follow()
        self._context.invalidate()

    def take(self, instrument: Instrument) -> None:
        if self._looks.is_presenting:
            self.glass.take(instrument)

    def blank(self) -> None:
        if self._looks.is_presenting:
            self._context.editor.end_gesture()
            self.curtain.setGeometry(self._window.rect())
            self.curtain.raise_()
            self.curtain.show()

    def follow(self) -> None:
        tray, glass, state = self._tray, self.glass, self._context.editor.state
        tray.setVisible(self._looks.is_presenting)
        if self._looks.is_presenting:
            slide = self._body.rect()
            glass.setGeometry(slide)
            glass.turn_to((state.origin, state.document.current))
            self.curtain.setGeometry(self._window.rect())
            self.laser.setChecked(glass.in_hand == "laser")
            self.pen.setChecked(glass.in_hand == "pen")
            self.eraser.setVisible(bool(glass.strokes))
            tray.adjustSize()
            top = max(slide.height() - tray.height(), math.ceil((1 - SLIDE_MARGIN) * slide.height()))
            tray.move(round((1 - SLIDE_MARGIN) * slide.width()) - tray.width(), top)
