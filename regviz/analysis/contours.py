"""The loss surface with its contour lines."""

from dataclasses import dataclass, replace
from typing import Any

import contourpy
import numpy as np

from regviz.analysis.fits import Fitted
from regviz.analysis.race import Race
from regviz.analysis.settings import Settings
from regviz.core.descent.curvature import scattered_starts
from regviz.core.fit import fit_points
from regviz.core.surface.grid import Surface, penalty_values, surface
from regviz.core.surface.plane import Plane, choose_plane
from regviz.document.edits.view_edits import scaled_axes
from regviz.document.scene import Axes
from regviz.support.arrays import Array, ignore_float_errors

_GRID = 128
_GRID_IN_MOTION = 48


@dataclass(frozen=True, eq=False)
class Contour:
    """One or more lines as a single list of corners. ``goes_on`` is false at the end of each."""

    level: float
    corners: Array
    goes_on: np.ndarray

    @classmethod
    def of(cls, level: float, traced: Any) -> "Contour":
        (corners,), (offsets,) = traced
        if corners is None or offsets is None:
            return cls(level, np.empty((0, 2)), np.empty(0, bool))
        goes_on = np.ones(len(corners), bool)
        goes_on[offsets[1:] - 1] = False
        return cls(level, corners, goes_on)


@dataclass(frozen=True, eq=False)
class Contours:
    fitted: Fitted
    surface: Surface
    lines: tuple[Contour, ...]
    bands: tuple[Contour, ...]  # the outline of all that lies below each level
    penalty_lines: tuple[Contour, ...]
    unpenalised: Array | None

    @property
    def plane(self) -> Plane:
        return self.surface.plane

    @property
    def settings(self) -> Settings:
        return self.fitted.settings

    @property
    def axes(self) -> Axes:
        return (*self.plane.x_range, *self.plane.y_range)

    @property
    def optimum(self) -> tuple[float, float]:
        return _place(self.plane, self.fitted.fit.theta)

    @property
    def size(self) -> int:
        return len(self.plane.origin)


@dataclass(frozen=True)
class Framing:
    starts: tuple[tuple[float, ...] | None, ...]
    has_many_starts: bool
    race: Race | None
    axes: tuple[int, int] | None
    aspect: float | None
    kept: Axes | None


@dataclass(frozen=True)
class HeldPlane:
    """A plane that equals any other with the same axes, wherever its origin has been moved to."""

    plane: Plane

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HeldPlane) and self.plane.across is other.plane.across


def on_plane(fitted: Fitted, held: HeldPlane, penalty: bool) -> Contours:
    plane, best = held.plane, fitted.fit.theta
    if plane.is_slice:
        u, v = _place(plane, best)
        plane = replace(plane, origin=best - u * plane.across - v * plane.up)
    return _contours(fitted, plane, _GRID_IN_MOTION, penalty)


def framed(fitted: Fitted, framing: Framing, penalty: bool) -> Contours:
    size, race = fitted.fit.features.size, framing.race
    starts = framing.starts + (tuple(scattered_starts(fitted.objective)) if framing.has_many_starts else ())
    paths = [np.array([start]) if start else np.zeros((1, size)) for start in starts]
    if race and race.fitted is fitted:
        paths = [run.path for run in race.runs.values()] + paths
    plane = choose_plane(fitted.objective, fitted.fit, paths, framing.axes)
    wide, tall = float(np.ptp(plane.x_range)), float(np.ptp(plane.y_range))
    stretch = (1.0, 1.0)
    if framing.aspect and size == 2 and fitted.model.scaling == "standard":
        stretch = max(1.0, framing.aspect * tall / wide), max(1.0, wide / framing.aspect / tall)
    u, v = _place(plane, fitted.fit.theta)
    axes = scaled_axes((*plane.x_range, *plane.y_range), (u, v), stretch)
    if (kept := framing.kept) and kept[0] < u < kept[1] and (size == 1 or kept[2] < v < kept[3]):
        axes = kept
    return _contours(fitted, replace(plane, x_range=axes[:2], y_range=axes[2:]), _GRID, penalty)


def _place(plane: Plane, theta: Array) -> tuple[float, float]:
    u, v = plane.locate(theta[None])
    return float(u[0]), float(v[0])


@ignore_float_errors
def _contours(fitted: Fitted, plane: Plane, grid: int, penalty: bool) -> Contours:
    heights = surface(fitted.objective, fitted.fit, plane, grid)
    if len(plane.origin) == 1:
        return Contours(fitted, heights, (), (), (), None)
    tracer = _tracer(heights, heights.values)
    lines = tuple(Contour.of(level, tracer.lines(level)) for level in heights.levels)
    bands = tuple(Contour.of(level, tracer.filled(-np.inf, level)) for level in heights.levels)
    if not penalty:
        return Contours(fitted, heights, lines, bands, (), None)
    values = penalty_values(fitted.objective, plane, heights.u, heights.v)
    levels = values.min() + np.ptp(values) * np.linspace(0.12, 0.9, 4) ** 2
    penalty_lines = tuple(Contour.of(level, _tracer(heights, values).lines(level)) for level in levels)
    unpenalised = fit_points(fitted.data.training, replace(fitted.fit.model, lam=0.0)).theta
    return Contours(fitted, heights, lines, bands, penalty_lines, unpenalised)


def _tracer(heights: Surface, values: Array) -> contourpy.ContourGenerator:
    return contourpy.contour_generator(
        heights.u, heights.v, values, line_type="ChunkCombinedOffset", fill_type="ChunkCombinedOffset"
    )
