"""The loss surface with its contour lines."""

from dataclasses import dataclass, replace
from typing import Any

import contourpy
import numpy as np

from regviz.analysis.basins import find_basins
from regviz.analysis.fits import Fitted
from regviz.analysis.race import Race
from regviz.analysis.settings import Settings
from regviz.core.descent.curvature import scattered_starts
from regviz.core.fit import fit_points
from regviz.core.surface.grid import Surface, surface
from regviz.core.surface.level_sets import level_set, penalty_plane, telling_pair, with_drift
from regviz.core.surface.plane import USUAL_ASPECT, Plane, choose_plane
from regviz.document.edits.view_edits import scaled_axes
from regviz.document.scene import Axes
from regviz.support.arrays import Array, ignore_float_errors

_GRID = 128
_GRID_IN_MOTION = 48
# Raw axes get one scale too, so that a valley looks as narrow as it is. Past this it would be a mere line.
_MOST_RAW_STRETCH = 4.0
_SHAPE_TOLERANCE = 1.1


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
class Constraint:
    """A penalised fit as the place where a contour of the loss first touches a level set of the penalty."""

    fitted: Fitted
    outline: Array  # of the level set: ridge's circle, or lasso's diamond
    touching: Contour


@dataclass(frozen=True, eq=False)
class Contours:
    """Of J. With constraints, they are of the loss alone."""

    fitted: Fitted
    surface: Surface
    minima: tuple[tuple[Array, float], ...]  # θ and J, the lowest first
    lines: tuple[Contour, ...] = ()
    bands: tuple[Contour, ...] = ()  # the outline of all that lies below each level
    constraints: tuple[Constraint, ...] = ()
    unpenalised: Array | None = None  # θ at λ = 0, if the plane can show it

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
        return self.plane.place(self.fitted.fit.theta)

    @property
    def is_in_motion(self) -> bool:
        return len(self.surface.u) == _GRID_IN_MOTION

    @property
    def size(self) -> int:
        return len(self.plane.origin)


@dataclass(frozen=True)
class Framing:
    starts: tuple[tuple[float, ...] | None, ...]
    has_many_starts: bool
    race: Race | None
    axes: tuple[int, int] | None
    aspect: float | None  # of the plot. With it both axes get one scale, so that a round bowl looks round
    kept: Axes | None
    is_zoomed: bool = True  # the kept axes are the user's own, and stay whatever the plot's shape


@dataclass(frozen=True)
class HeldPlane:
    """A plane that equals any other with the same axes, wherever its origin has been moved to."""

    plane: Plane

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HeldPlane) and self.plane.across is other.plane.across


def on_plane(fitted: Fitted, held: HeldPlane, penalty: bool, rivals: tuple[Fitted, ...] = ()) -> Contours:
    plane = held.plane.through(fitted.fit.theta) if held.plane.is_slice else held.plane
    penalised = _penalised(fitted, rivals) if penalty else ()
    return _contours(fitted, plane, _GRID_IN_MOTION, penalised, _unpenalised(fitted) if penalised else None)


@ignore_float_errors
def framed(fitted: Fitted, framing: Framing, penalty: bool, rivals: tuple[Fitted, ...] = ()) -> Contours:
    """With ``penalty``, the loss alone, and the constraint of this fit and of each rival that has a λ."""
    fit, size, race = fitted.fit, fitted.fit.features.size, framing.race
    penalised = _penalised(fitted, rivals) if penalty else ()
    unpenalised = _unpenalised(fitted) if penalised else None
    fits = [each.fit for each in penalised]
    pair = framing.axes or (telling_pair(fits) if fits and size > 2 else None)
    if fits and pair and 0 not in pair:
        plane = penalty_plane(fit, fits, pair, unpenalised)
    else:
        starts = (*framing.starts, *(scattered_starts(fitted.objective) if framing.has_many_starts else ()))
        paths = [np.array([start]) if start else np.zeros((1, size)) for start in starts]
        if race and race.fitted is fitted:
            paths = [run.path for run in race.runs.values()] + paths
        paths += [theta[None] for theta in (unpenalised, *(each.theta for each in fits)) if theta is not None]
        plane = choose_plane(fitted.objective, fit, paths, pair, framing.aspect or USUAL_ASPECT)
    axes: Axes = (*plane.x_range, *plane.y_range)
    is_raw, (u, v) = fitted.model.scaling == "raw", plane.place(fit.theta)
    if (kept := framing.kept) and kept[0] < u < kept[1] and (size == 1 or kept[2] < v < kept[3]):
        is_misshapen = max(_stretch(kept, framing.aspect)) > _SHAPE_TOLERANCE
        may_stretch, axes = is_misshapen and not (framing.is_zoomed or is_raw), kept
    else:
        may_stretch = True
    if may_stretch and size > 1:
        across, up = np.fmin(_stretch(axes, framing.aspect), _MOST_RAW_STRETCH if is_raw else np.inf).tolist()
        axes = scaled_axes(axes, ((axes[0] + axes[1]) / 2, (axes[2] + axes[3]) / 2), (across, up))
    return _contours(
        fitted, replace(plane, x_range=axes[:2], y_range=axes[2:]), _GRID, penalised, unpenalised
    )


def _stretch(axes: Axes, aspect: float | None) -> tuple[float, float]:
    """By how much to lengthen each axis, for a unit to be as long on one as on the other."""
    excess = aspect * (axes[3] - axes[2]) / (axes[1] - axes[0]) if aspect else 1.0
    return max(1.0, excess), max(1.0, 1 / (excess or 1.0))


def _penalised(fitted: Fitted, rivals: tuple[Fitted, ...]) -> tuple[Fitted, ...]:
    return tuple(each for each in (fitted, *rivals) if each.model.lam and each.fit.features.size > 1)


def _unpenalised(fitted: Fitted) -> Array | None:
    """With more than two weights it lies off the plane, and is not the centre of the contours."""
    fit = fitted.fit
    return fit_points(fit.points, replace(fit.model, lam=0.0)).theta if len(fit.features.used) <= 3 else None


@ignore_float_errors
def _contours(
    fitted: Fitted, plane: Plane, grid: int, penalised: tuple[Fitted, ...], unpenalised: Array | None
) -> Contours:
    if penalised:
        plane = with_drift(plane, fitted.fit)
    heights = surface(fitted.objective, fitted.fit, plane, grid, penalised=not penalised)
    minima = find_basins(fitted, ()).minima
    if len(plane.origin) == 1:
        return Contours(fitted, heights, minima)
    traced = tracer(heights.u, heights.v, heights.values)
    lines = tuple(Contour.of(level, traced.lines(level)) for level in heights.levels)
    bands = tuple(Contour.of(level, traced.filled(-np.inf, level)) for level in heights.levels)
    constraints = tuple(_constraint(each, heights, each is fitted) for each in penalised)
    return Contours(fitted, heights, minima, lines, bands, constraints, unpenalised)


def _constraint(fitted: Fitted, heights: Surface, is_through_it: bool) -> Constraint:
    """A fit touches the contour of its own slice, where all that is off the plane has that fit's values."""
    fit, objective = fitted.fit, fitted.objective
    if not is_through_it:
        heights = surface(objective, fit, heights.plane.through(fit.theta), len(heights.u), penalised=False)
    level = objective.factor * fitted.total_loss
    touching = Contour.of(level, tracer(heights.u, heights.v, heights.values).lines(level))
    return Constraint(fitted, level_set(fit, heights.plane), touching)


def tracer(u: Array, v: Array, values: Array) -> contourpy.ContourGenerator:
    return contourpy.contour_generator(
        u, v, values, line_type="ChunkCombinedOffset", fill_type="ChunkCombinedOffset"
    )
