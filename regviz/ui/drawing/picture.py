"""What a view wants on screen, as a value, and how its numbers map to pixels."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np
from PySide6.QtCore import QRectF

from regviz.support.arrays import Array, ignore_float_errors
from regviz.ui.state.calls import Call

# Calls that each take a Sketch first. A layer is painted again only when one of them changes.
Drawing: TypeAlias = tuple[Call, ...]

_FAR_PIXELS = 1e15
_NEAR_THE_GUTTER = 0.04  # of the plot's width
_LESS_MARGINS = (0.03, 0.97)
_ZERO_STRETCH = (0.04, 0.15)  # the shares of an axis at which 0 and its first logarithm lie


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    kind: Literal["linear", "log", "whole", "date"] = "linear"
    has_zero: bool = False  # a log axis that begins with a short straight stretch, from 0 to ``low``

    def share(self, value: Any) -> Any:
        """How far along the axis a value lies: 0 at one end and 1 at the other."""
        if self.kind != "log":
            return (value - self.low) / (self.high - self.low)
        low = math.log(self.low)
        share = (np.log(np.maximum(value, 1e-320)) - low) / (math.log(self.high) - low)
        if not self.has_zero:
            return share
        straight = np.interp(value / self.low, (0, 1), _ZERO_STRETCH)
        return straight + np.maximum(share, 0) * (1 - _ZERO_STRETCH[1])

    def at(self, share: Any) -> Any:
        if self.kind != "log":
            return self.low + share * (self.high - self.low)
        if self.has_zero:
            straight = np.interp(share, _ZERO_STRETCH, (0, 1))
            return straight * replace(self, has_zero=False).at(
                np.maximum(share - _ZERO_STRETCH[1], 0) / (1 - _ZERO_STRETCH[1])
            )
        return np.exp(math.log(self.low) * (1 - share) + math.log(self.high) * share)

    def widened(self, wanted: "Axis") -> "Axis":
        """As far as it takes to show what the wanted axis does, with less of a margin."""
        if wanted.kind != self.kind:
            return self
        low, high = sorted(replace(wanted, has_zero=False).at(np.array(_LESS_MARGINS)).tolist())
        return replace(self, low=min(self.low, low), high=max(self.high, high))


UNIT = Axis(0.0, 1.0)


@dataclass(frozen=True)
class Frame:
    rect: QRectF
    x: Axis = UNIT
    y: Axis = UNIT

    def pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        rect = self.rect
        with np.errstate(all="ignore"):
            across = rect.left() + self.x.share(np.asarray(x, dtype=float)) * rect.width()
            down = rect.bottom() - self.y.share(np.asarray(y, dtype=float)) * rect.height()
        return _bounded(across), _bounded(down)

    def values(self, across: float, down: float) -> tuple[float, float]:
        """Places beyond the edge count as on it."""
        rect = self.rect
        x = min(max((across - rect.left()) / rect.width(), 0.0), 1.0)
        y = min(max((rect.bottom() - down) / rect.height(), 0.0), 1.0)
        return float(self.x.at(x)), float(self.y.at(y))


def _bounded(pixels: Any) -> Any:
    return np.minimum(np.maximum(pixels, -_FAR_PIXELS), _FAR_PIXELS)


@dataclass(frozen=True)
class Key:
    """One entry of a legend: a line, a marker, or with neither a patch of colour."""

    text: str
    colour: str
    dash: tuple[float, ...] | None = None
    marker: str | None = None
    width: float = 2.5  # of the line

    @property
    def shape(self) -> str:
        return (self.marker or "").removeprefix("hollow ")

    @property
    def is_hollow(self) -> bool:
        return (self.marker or "").startswith("hollow ")


@dataclass(frozen=True)
class EndLabel:
    """A curve's name, which stands in the gutter to the right of the plot, near the height where it ends."""

    text: str
    colour: str
    y: float
    leaves_at: float | None = (
        None  # the x at which it goes out through the top or bottom, and is named instead
    )

    @classmethod
    @ignore_float_errors
    def of(cls, text: str, colour: str, x: Array, y: Array, bottom: float, top: float) -> "EndLabel":
        """For the curve through these places, which run from one side of the plot to the other."""
        nearly_right, is_known = x[-1] - _NEAR_THE_GUTTER * (x[-1] - x[0]), ~np.isnan(y)
        x, y = x[is_known], y[is_known]
        if not len(y):
            return cls(text, colour, math.nan)
        end = float(y[-1])
        edge, is_gone = (top, y > top) if end > top else (bottom, y < bottom)
        if not is_gone[-1] or is_gone.all():
            return cls(text, colour, end)
        last = np.flatnonzero(~is_gone)[-1]
        crossing = x[last] + (x[last + 1] - x[last]) * (edge - y[last]) / (y[last + 1] - y[last])
        return cls(text, colour, end, float(crossing) if crossing < nearly_right else None)


@dataclass(frozen=True)
class Picture:
    x: Axis | None = None
    y: Axis | None = None
    cached: tuple[Drawing, ...] = ()  # back to front
    live: Drawing = ()  # in front, and changing too often to be worth keeping
    legend: tuple[Key, ...] = ()
    note: str = ""  # above the plot
    message: str = ""  # in place of it: why there is nothing to show, and what to do
    description: str = ""  # for a screen reader
    progress: float | None = None
    subject: Any = None  # what it is a picture of, for the view to act on when it is clicked
    ends: tuple[EndLabel, ...] = ()
    # Small multiples on this picture's axes. Each has its own layers, ends and message, and its note below,
    # in which a tab sets the rest of a line to the right.
    panels: tuple["Picture", ...] = ()
    title: Key | None = None  # of a panel
    bar: tuple[tuple[float, str], ...] = ()  # above a panel's note: each part's share and colour
    is_selected: bool = False  # a panel that is, is outlined
