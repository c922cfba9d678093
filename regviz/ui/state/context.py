"""What the views and panels share. They read it and call the editor, and know nothing of each other."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from regviz.document.document import Document
from regviz.document.scene import Scene
from regviz.support.arrays import Array
from regviz.ui.state.editor import Editor
from regviz.ui.state.playback import Playback
from regviz.ui.state.workers import Queue, Workers
from regviz.ui.style.theme import Theme

# How long a frame waits for quick results, so that a moved point and its fit are painted once, together.
_PATIENCE_MS = 10

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Selection:
    """What the pointer or the keyboard is on. It is never saved."""

    lit: int | None = None  # a row of the data
    chosen: int | None = None
    theta: Array | None = None  # a place on the loss surface

    @property
    def row(self) -> int | None:
        """The point that a key acts on."""
        return self.chosen if self.lit is None else self.lit


class Context(QObject):
    changed = Signal()  # read the scene, and ask for results
    frame = Signal()  # paint
    themed = Signal()
    noticed = Signal(str)

    def __init__(self, parent: QObject | None, document: Document, theme: Theme) -> None:
        super().__init__(parent)
        self.editor = Editor(self, document)
        self.playback = Playback(self, self.editor)
        self.workers = Workers(self)
        self.theme = theme
        self.selection = Selection()
        self.answers: dict[object, Any] | None = None  # during a refresh
        self._has_news = False
        self._point_count = len(document.scene.data)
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
        return self.editor.document.shown

    @property
    def is_settled(self) -> bool:
        """Whether the plots have been given the results of the present scene."""
        return not (self._refresh_timer.isActive() or self._frame_timer.isActive() or self.workers.is_busy())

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
        self._read_scene()
        self._plan_frame()

    def _read_scene(self) -> None:
        self._refresh_timer.stop()
        self._has_news, self.answers = False, {}
        with self.workers.traffic.held(), self.workers.cancel_unrequested():
            self.changed.emit()
        self.answers = None
        self.workers.traffic.is_moving = self.editor.gesture is not None or self.playback.is_playing

    def _result_arrived(self, queue: Queue) -> None:
        """Other jobs wait on the fit, so it is read at once. The rest are read together at the frame."""
        if queue is Queue.FIT:
            self.invalidate()
        else:
            self._has_news = True
            self._plan_frame()

    def _plan_frame(self) -> None:
        if not self.workers.is_prompt_work_pending:
            self._frame_timer.start(0)
        elif not self._frame_timer.isActive():
            self._frame_timer.start(_PATIENCE_MS)

    def _paint(self) -> None:
        if self._has_news:
            self._read_scene()
        self.frame.emit()

    def stop(self) -> None:
        self.blockSignals(True)
        self.playback.stop()
        self.workers.stop()

    def _document_changed(self) -> None:
        if len(self.scene.data) != self._point_count:
            self._point_count = len(self.scene.data)
            self.selection = Selection()
        self.invalidate()


def once_a_refresh(ask: Callable[[Context], T]) -> Callable[[Context], T]:
    """For a question that many views put. Its answer cannot change within one refresh."""

    @wraps(ask)
    def remembering(context: Context) -> T:
        answers = {} if context.answers is None else context.answers
        if ask not in answers:
            answers[ask] = ask(context)
        answer: T = answers[ask]
        return answer

    return remembering
