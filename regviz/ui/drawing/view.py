"""A view turns the scene into a picture, and the pointer and keys into edits."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from PySide6.QtCore import QPointF, Qt

from regviz.support.arrays import Array
from regviz.ui.drawing.picture import Axis, Frame, Picture
from regviz.ui.state.commands import Item
from regviz.ui.state.context import Context
from regviz.ui.state.runner import Outcome

REACH = 11  # how near, in pixels, counts as on a point
ZOOM_A_NOTCH = 0.85
ZOOM_KEYS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}


def waiting(outcome: Outcome[Any]) -> Picture:
    return Picture(message=outcome.problem or "Working…", progress=outcome.progress)


@dataclass(frozen=True)
class Pointer:
    frame: Frame
    position: QPointF
    reach: float
    button: Qt.MouseButton = Qt.MouseButton.NoButton
    panel: int = 0  # which of the picture's panels the frame belongs to. A drag stays with its first

    @property
    def place(self) -> tuple[float, float]:
        return self.frame.values(self.position.x(), self.position.y())

    @property
    def is_inside(self) -> bool:
        return self.frame.rect.contains(self.position)

    def nearest(self, x: Array, y: Array) -> int | None:
        """Which of these points the pointer is on."""
        across, down = self.position.x(), self.position.y()
        # The cheap test comes first, as there may be millions.
        left, right = (self.frame.values(across + side * self.reach, down)[0] for side in (-1, 1))
        near = np.flatnonzero((x >= left) & (x <= right))
        if not len(near):
            return None
        their_across, their_down = self.frame.pixels(x[near], y[near])
        distances = np.nan_to_num(np.hypot(their_across - across, their_down - down), nan=np.inf)
        return int(near[distances.argmin()]) if distances.min() <= self.reach else None


class View:
    title: ClassVar[str]
    tip: ClassVar[str]
    hint: ClassVar[str] = ""  # how to use it
    holds_axes: ClassVar[bool] = True  # during a drag
    weight: ClassVar[int] = 10  # its share of the height beside the canvas
    is_previewed: ClassVar[bool] = False  # when points move, it is painted ahead of the rest of the window
    beat: ClassVar[float] = 0.028  # seconds between its pictures, in a drag that outruns the results

    def __init__(self, context: Context) -> None:
        self.context = context
        self.editor = context.editor
        self.width = self.height = 0.0  # of its plot, in pixels at scale 1
        self.shown = Picture()  # its plot sets all three

    def picture(self) -> Picture:
        raise NotImplementedError

    def held(self, x: Axis, y: Axis) -> tuple[Axis, Axis]:
        """In a drag the axes stay, so that what changes is seen to move. They widen to keep it in view."""
        before = self.shown
        if self.editor.gesture and before.x and before.y:
            return before.x.widened(x), before.y.widened(y)
        return x, y

    def ask_ahead(self) -> None:
        """For the result that its preview waits for, once moved points have their fit."""

    @property
    def has_options(self) -> bool:
        return False

    def options(self) -> list[Item]:
        return []

    def hold_still(self) -> None:
        """A drag is about to begin, here or anywhere else."""

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        return None

    def leave(self) -> None:
        self.context.select(lit=None, theta=None)

    def wheel(self, pointer: Pointer, notches: float) -> None:
        """A scroll up or down, or a pinch."""

    def pan(self, share: float) -> None:
        """A scroll sideways: to the right by this share of the view."""

    def tooltip(self, pointer: Pointer) -> str:
        return ""

    def key(self, key: int, shift: bool) -> bool:
        """Whether the key was used."""
        return False

    def arrow(self, right: int, up: int) -> None:
        """An arrow key. With Shift it counts five times."""
