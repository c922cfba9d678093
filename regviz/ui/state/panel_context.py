"""The context as one panel of the canvas sees it, so that whatever draws a scene can draw a panel."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from regviz.analysis.fits import Fits
from regviz.analysis.settings import Settings
from regviz.document.scene import Scene
from regviz.support.arrays import Indices
from regviz.ui.state.calls import Call
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue


class PanelContext:
    """It has its own scene, fits, selection and results. All else is the window's."""

    def __init__(
        self, whole: Context, name: Hashable, scene: Scene, fits: Fits | None, rows: Indices | None = None
    ) -> None:
        """``rows`` are the places of its points among the window's, unless it has them all."""
        self.whole, self.scene, self.fits, self.rows = whole, scene, fits, rows
        self.answers: dict[object, Any] = {}
        self._scope = name, Settings.of(scene).inputs
        self._asker: object = name
        selection = whole.selection
        self.selection = replace(selection, lit=self._own(selection.lit), chosen=self._own(selection.chosen))

    def _own(self, row: int | None) -> int | None:
        if row is None or self.rows is None:
            return row
        return next(iter(np.flatnonzero(self.rows == row).tolist()), None)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.whole, name)

    def ask(self, queue: Queue, name: str, job: Callable[..., Any], *arguments: Any) -> Outcome[Any]:
        return self.whole.workers.ask(queue, name, (self._asker, self._scope), Call(job, *arguments))

    def latest(self, name: str) -> Outcome[Any]:
        return self.whole.workers.latest(name, (self._asker, self._scope))

    asking_for = Context.asking_for
