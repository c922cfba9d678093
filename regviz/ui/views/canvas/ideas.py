"""Ideas drawn on the data: the sums of squares as distances, and the bias as a gap."""

from regviz.ui.views.canvas.state import Calls, CanvasState


def sums(canvas: CanvasState) -> Calls:
    yield from ()


def bias(canvas: CanvasState) -> Calls:
    yield from ()
