"""The scenes that lie between two neighbours. Each is a real scene, so its curves are true fits."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from regviz.core.data import Data
from regviz.document.scene import Entry, Scene

T = TypeVar("T")

_DIGITS = 3  # of a setting on the way, so that it can be read as it passes
_MOST_DECADES = 8  # of λ on the way from 0


def same_points(one: Data, other: Data) -> bool:
    pairs = (one.y, other.y), (one.x, other.x), (one.roles, other.roles)
    return one.predictors == other.predictors and all(a is b or np.array_equal(a, b) for a, b in pairs)


def has_between(start: Scene, end: Scene) -> bool:
    """Whether they have the same points and models, and differ in a setting that has values in between."""
    if start.narration.words_only or end.narration.words_only or not same_points(start.data, end.data):
        return False
    if list(map(_kind, start.models)) != list(map(_kind, end.models)):
        return False
    return between(start, end, 0.0) != end


def between(start: Scene, end: Scene, share: float) -> Scene:
    """``end``, with its settings that share of the way from those of ``start``, which has the same models."""
    if share >= 1:
        return end

    def mixed(way: Callable[[T, T, float], T], first: T | None, last: T | None) -> T | None:
        """An automatic setting has no number to set out from."""
        return last if first is None or last is None or first == last else way(first, last, share)

    def both_show(layer: str) -> bool:
        return start.shows(layer) and end.shows(layer)

    models = tuple(_entry(*pair, share) for pair in zip(start.models, end.models, strict=True))
    moves_hand = both_show("hand") and start.hand != end.hand
    probe = mixed(_linear, start.study.probe if start.has_probe and end.has_probe else None, end.study.probe)
    turns = "surface-3d" in start.side_plots and "surface-3d" in end.side_plots
    return replace(
        end,
        models=models,
        paused_at=mixed(_step, start.paused_at if both_show("descent") else None, end.paused_at),
        hand=_line(start.hand_line, end.hand_line, share) if moves_hand else end.hand,
        camera=(turns and mixed(_camera, start.camera, end.camera)) or end.camera,
        study=replace(end.study, probe=probe),
    )


def _kind(entry: Entry) -> Entry:
    """All that has no values in between."""
    model = replace(entry.model, delta=None, tau=0.5, lam=0.0)
    return replace(entry, model=model, descent=replace(entry.descent, alpha=None), linked=False)


def _entry(start: Entry, end: Entry, share: float) -> Entry:
    first, last, model, descent = start.model.canonical, end.model.canonical, end.model, end.descent
    if first.delta and last.delta:
        model = replace(model, delta=_setting(_logarithmic, first.delta, last.delta, share))
    if first.tau != last.tau:
        model = replace(model, tau=_setting(_linear, first.tau, last.tau, share))
    # The higher the degree, the smaller the λ that already changes the curve.
    way = _logarithmic if first.lam and last.lam else _from_zero(min(1 + last.degree, _MOST_DECADES))
    model = replace(model, lam=_setting(way, first.lam, last.lam, share))
    if start.descent.alpha and descent.alpha:
        descent = replace(descent, alpha=_setting(_logarithmic, start.descent.alpha, descent.alpha, share))
    return replace(end, model=model, descent=descent)


def _setting(way: Callable[[float, float, float], float], first: float, last: float, share: float) -> float:
    if share <= 0 or first == last:
        return first
    rounded = float(f"{way(first, last, share):.{_DIGITS}g}")
    return min(max(rounded, min(first, last)), max(first, last))


def _linear(first: float, last: float, share: float) -> float:
    return (1 - share) * first + share * last


def _logarithmic(first: float, last: float, share: float) -> float:
    return math.pow(first, 1 - share) * math.pow(last, share)


def _from_zero(decades: int) -> Callable[[float, float, float], float]:
    """Logarithmic for so many decades below the end that is not 0, and then straight to 0."""

    def way(first: float, last: float, share: float) -> float:
        rise = math.pow(10, decades * (share if last else 1 - share)) - 1
        return (first or last) * (rise / (math.pow(10, decades) - 1))

    return way


def _step(first: int, last: int, share: float) -> int:
    """The early steps, which go furthest, pass slowest. Neighbouring steps have none between them."""
    return last if abs(last - first) < 2 else round(_logarithmic(first + 1, last + 1, share)) - 1


def _line(first: tuple[float, float], last: tuple[float, float], share: float) -> tuple[float, float]:
    return _linear(first[0], last[0], share), _linear(first[1], last[1], share)


def _camera(first: tuple[float, float], last: tuple[float, float], share: float) -> tuple[float, float]:
    """The shorter way round."""
    turn = (last[0] % 360 - first[0] % 360 + 180) % 360 - 180
    return first[0] + share * turn, _linear(first[1], last[1], share)
