"""What the views and panels share. They read it and call the editor, and know nothing of each other."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QCoreApplication, QDeadlineTimer, QEvent, QObject, Qt, QTimer, Signal

from regviz.analysis.settings import Settings
from regviz.document.document import Document
from regviz.document.edits.view_edits import fit_axes
from regviz.document.history import State
from regviz.document.questions import without_spoilers
from regviz.document.scene import Axes, Scene, usable_axes
from regviz.ui.state.editor import Editor
from regviz.ui.state.playback import Playback
from regviz.ui.state.scope import Scope, Selection
from regviz.ui.state.workers import Queue, Workers
from regviz.ui.style.theme import Theme

# How long a frame waits for quick results, so that a moved point and its fit are painted once, together.
_PATIENCE_MS = 10
_FIT_MS = 32  # while fits come this often, a frame without one would only hold up the next


class Context(QObject, Scope):
    changed = Signal()  # read the scene, and ask for results
    dragged = Signal()  # ask for the fit alone. The rest is read when that comes, or at the frame
    refitted = Signal()  # to moved points: ask for what is painted together with the fit
    previewed = Signal()  # that has come: paint both, ahead of the frame
    frame = Signal()  # paint
    themed = Signal()
    noticed = Signal(str)

    def __init__(self, parent: QObject | None, document: Document, theme: Theme) -> None:
        super().__init__(parent)
        self.editor = Editor(self, document)
        self._passing: Scene | None = None
        self._shown: tuple[Document, Scene] | None = None
        self.playback = Playback(self, self.editor, lambda: self._passing)
        self.workers = Workers(self)
        self.theme = theme
        self.selection = Selection()
        self.answers = None
        self._has_news = self._has_new_fit = self._points_moved = self._awaits_preview = False
        self._fit_due = QDeadlineTimer()
        # The surface's when a drag began, so that the bowl is seen to move.
        self.held_axes: Axes | None = None
        self._asker = None
        self._subject = Settings.of(self.scene).inputs
        self._before = self.editor.state
        self._refresh_timer = QTimer(self, singleShot=True, interval=0)
        self._frame_timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._refresh_timer.timeout.connect(self.refresh)
        self._frame_timer.timeout.connect(self._paint)
        self.editor.changed.connect(self._document_changed)
        self.editor.refused.connect(self.noticed)
        self.playback.ticked.connect(self.invalidate)
        self.workers.arrived.connect(self._result_arrived)
        self.invalidate()

    @property
    def scene(self) -> Scene:
        """The one on screen. For a moment after a page is turned, it may be on its way to the document's."""
        document = self.editor.document
        if self._shown is None or self._shown[0] is not document:
            self._shown = document, without_spoilers(document.shown) if document.asking else document.shown
        return self._passing or self._shown[1]

    @property
    def is_passing(self) -> bool:
        return self._passing is not None

    @property
    def is_adjusting(self) -> bool:
        """Whether a setting is on the move, by hand or between scenes. The layout then holds still."""
        return self.is_passing or self.editor.gesture is not None

    def pass_through(self, scene: Scene | None) -> None:
        """Show this in place of the document's scene, until the document changes. None ends that."""
        if scene != self._passing:
            self._passing = scene
            self.invalidate()

    @property
    def is_settled(self) -> bool:
        """Whether the plots have been given the results of the present scene."""
        return not (self._refresh_timer.isActive() or self._frame_timer.isActive() or self.workers.is_busy())

    @property
    def surface_axes(self) -> Axes | None:
        return self.held_axes if self.held_axes and usable_axes(self.held_axes) else self.scene.surface_axes

    def fit_view(self) -> None:
        self.held_axes = None
        self.editor.look(fit_axes)

    def select(self, **changes: Any) -> None:
        if any(getattr(self.selection, name) is not value for name, value in changes.items()):
            self.selection = replace(self.selection, **changes)
            self.invalidate()

    def set_theme(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self.themed.emit()
            self.invalidate()

    def invalidate(self) -> None:
        if not self._refresh_timer.isActive():
            self._refresh_timer.start()

    def refresh(self) -> None:
        has_new_fit = self._has_new_fit
        self._read_scene()
        if has_new_fit and self.workers.is_rushed:  # it is shown without waiting for what depends on it
            self._fit_due.setRemainingTime(_FIT_MS)
            self._frame_timer.stop()
            self.frame.emit()
        self._plan_frame()

    def _read_scene(self) -> None:
        self._refresh_timer.stop()
        self._has_news = self._has_new_fit = self._points_moved = self._awaits_preview = False
        with self._reading(), self.workers.cancel_unrequested():
            self.changed.emit()
        self.workers.traffic.is_adjusting = self.is_adjusting
        self.workers.traffic.is_moving = self.is_adjusting or self.playback.is_playing

    @contextmanager
    def _reading(self) -> Iterator[None]:
        self.answers = {}
        with self.workers.traffic.held():
            yield
        self.answers = None

    def _result_arrived(self, queue: Queue) -> None:
        """Other jobs wait on the fit, so it is read at once. The rest are read together at the frame."""
        if queue is Queue.FIT and not self._ask_ahead():
            self._has_new_fit = True
            self.invalidate()
            return
        if self._awaits_preview and not self.workers.is_busy(Queue.FIT, Queue.PLOT):
            self._preview()
        self._has_news = True
        self._plan_frame()

    def _preview(self) -> None:
        self._awaits_preview = False
        with self._reading():
            self.previewed.emit()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)  # before any worker goes on
        self._frame_timer.stop()  # the rest gets the frame's patience afresh

    def _ask_ahead(self) -> bool:
        """While the workers keep up with moved points. Whether a plot wants something with the fit."""
        if not self._points_moved or self.workers.is_rushed or self.workers.is_busy(Queue.FIT, Queue.PLOT):
            return False
        with self._reading():
            self.refitted.emit()
        self._points_moved, self._awaits_preview = False, self.workers.is_busy(Queue.PLOT)
        return self._awaits_preview

    def _plan_frame(self) -> None:
        if not self.workers.is_busy(Queue.FIT, Queue.PLOT):
            self._frame_timer.start(0)
        elif not self._frame_timer.isActive():
            self._frame_timer.start(max(_PATIENCE_MS, self._fit_due.remainingTime()))

    def _paint(self) -> None:
        if self._has_news:
            self._read_scene()
        self.frame.emit()

    def stop(self) -> None:
        self.blockSignals(True)
        self.playback.stop()
        self.workers.stop()

    def _document_changed(self) -> None:
        before, self._before = self._before, self.editor.state
        old, new = before.document.scene, self._before.document.scene
        self._passing = None
        self._subject = Settings.of(new).inputs
        if len(old.data) != len(new.data):
            self.selection = Selection()
        if _surface_frame(before) != _surface_frame(self._before) or (
            old.data is not new.data and old.axes != new.axes
        ):
            self.held_axes = None
        is_same_page = before.document.current == self._before.document.current
        self._points_moved = self.editor.gesture is not None and is_same_page and old.data is not new.data
        self._awaits_preview = False
        if self.editor.gesture:
            self.dragged.emit()
        if self.editor.gesture and self.workers.is_busy(Queue.FIT):
            self._has_news = True
            self._plan_frame()
        else:
            self.invalidate()


def _surface_frame(state: State) -> Hashable:
    """Held axes last until this changes, or until new points are brought into view."""
    scene = state.document.scene
    return state.origin, state.document.current, Settings.of(scene).parameters, scene.surface_axes
