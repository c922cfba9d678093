"""A control as data: what it reads, what it changes, and what kind of widget it is."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from regviz.document.scene import Scene
from regviz.document.typed import parse_number
from regviz.support.numbers import number_text
from regviz.ui.state.context import Context


@dataclass(frozen=True)
class Typed:
    parse: Callable[[str], Any] = parse_number
    text: Callable[[Any], str] = number_text
    blank: str = ""  # what None is called, if it is allowed
    stands_for: Callable[[Context], str] | None = None  # what None comes to, where that varies


@dataclass(frozen=True)
class Slider:
    stops: Callable[[Context], Sequence[float]]
    field: Typed = Typed()
    # For a setting that may be left to the app: the value that it has chosen.
    automatic: Callable[[Context], float | None] | None = None
    marks: Callable[[Context], tuple[tuple[float, str], ...]] | None = None


@dataclass(frozen=True)
class Choice:
    titles: Mapping[Any, str]
    other: Callable[[Scene], str] | None = None  # what to show when the value is none of them
    aside: Callable[[Context], tuple[str, str]] | None = None  # a figure beside it, and its tooltip


@dataclass(frozen=True)
class Check:
    pass


@dataclass(frozen=True)
class Button:
    pass


@dataclass(frozen=True)
class Control:
    label: str
    tip: str
    kind: Typed | Slider | Choice | Check | Button
    get: Callable[[Scene], Any]
    put: Callable[[Scene, Any], Scene]
    applies: Callable[[Scene], bool] = lambda _: True
    relabel: Callable[[Scene], str] | None = None  # a slider's label, where the scene gives it a better one


@lru_cache(maxsize=16)
def log_stops(low: float, high: float, per_decade: int = 12) -> tuple[float, ...]:
    """Numbers of two digits, evenly spread on a log scale."""
    steps = range(round(per_decade * math.log10(low)), round(per_decade * math.log10(high)) + 1)
    return tuple(dict.fromkeys(float(f"{10 ** (step / per_decade):.1e}") for step in steps))


@lru_cache(maxsize=16)
def whole_stops(low: int, high: int) -> tuple[int, ...]:
    """Every small number, and ever fewer large ones."""
    large = (round(stop) for stop in log_stops(10, max(high, 10), 20))
    return tuple(sorted({low, high, *(each for each in (*range(21), *large) if low <= each <= high)}))
