"""The context as one panel of the canvas sees it, so that whatever draws a scene can draw a panel."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from regviz.analysis.fits import Fits
from regviz.analysis.settings import Settings
from regviz.document.scene import Scene
from regviz.support.arrays import Indices
from regviz.ui.state.scope import Scope


class PanelContext(Scope):
    """It has its own scene, fits, selection and results. All else is the window's."""

    def __init__(
        self, whole: Scope, name: Hashable, scene: Scene, fits: Fits | None, rows: Indices | None = None
    ) -> None:
        """``rows`` are the places of its points among the window's, unless it has them all."""
        self.whole, self._scene, self.fits, self.rows = whole, scene, fits, rows
        self.editor, self.playback, self.workers = whole.editor, whole.playback, whole.workers
        self.theme, self.answers = whole.theme, {}
        self._subject = name, Settings.of(scene).inputs
        self._asker = name
        selection = whole.selection
        self.selection = replace(selection, lit=self._own(selection.lit), chosen=self._own(selection.chosen))

    @property
    def scene(self) -> Scene:
        return self._scene

    def _own(self, row: int | None) -> int | None:
        if row is None or self.rows is None:
            return row
        return next(iter(np.flatnonzero(self.rows == row).tolist()), None)
