"""What the first screen does without is loaded soon after it, so that no first use has to wait."""

import sys
import threading
from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from regviz.ui.drawing.motion import Motion
from regviz.ui.state.context import Context
from regviz.ui.views import VIEWS, view_type

_FIRST_MS, _BETWEEN_MS = 200, 20
# Each after what it imports, so that none takes as long as a frame.
_MODULES = (
    "regviz.explain.markup",
    "regviz.document.io.on_disk",
    "regviz.document.setups",
    "regviz.core.validation.cross_validation",
    "regviz.analysis.studies",
    "regviz.ui.drawing.prose",
    "regviz.ui.panels.captions.words",
    "regviz.ui.io.pages",
)
_FOR_A_CLASS = "scipy.special"  # large, so only for a lesson or Present


class Preloading(QTimer):
    def __init__(self, parent: QObject, context: Context) -> None:
        super().__init__(parent, interval=_FIRST_MS)
        self._context, self._steps, self._has_class = context, _steps(), _FOR_A_CLASS in sys.modules
        self.timeout.connect(self._step)
        context.changed.connect(self._follow)
        self.start()

    def _step(self) -> None:
        self.setInterval(_BETWEEN_MS)
        if self._context.is_adjusting or Motion.of(self._context).progress < 1 or next(self._steps, None):
            return
        self.stop()
        if self._wants_class:
            self._has_class = True
            _load_on_a_thread(_FOR_A_CLASS)

    @property
    def _wants_class(self) -> bool:
        return not self._has_class and (
            self._context.theme.is_slide or self._context.editor.document.is_lesson
        )

    def _follow(self) -> None:
        if self._wants_class and not self.isActive():
            self.start()


def _steps() -> Iterator[object]:
    yield from map(import_module, _MODULES)
    yield from map(view_type, VIEWS)
    _load_on_a_thread("latex2mathml.converter")


def _load_on_a_thread(name: str) -> None:
    """For a library that takes longer than a frame, and makes nothing of Qt's."""
    threading.Thread(target=import_module, args=(name,)).start()
