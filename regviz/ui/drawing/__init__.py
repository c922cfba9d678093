"""Painting: a picture is a value, and a plot shows one. These are the names that most views need."""

from regviz.ui.drawing.picture import Axis, EndLabel, Key, Picture
from regviz.ui.drawing.sketch import Sketch, see_through
from regviz.ui.drawing.view import Pointer, View, waiting
from regviz.ui.state.calls import Call

__all__ = [
    "Axis",
    "Call",
    "EndLabel",
    "Key",
    "Picture",
    "Pointer",
    "Sketch",
    "View",
    "see_through",
    "waiting",
]
