"""Fits to many samples, and the split of their error: expected squared error = bias² + variance + noise."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regviz.core.data import Points
from regviz.core.features import coefficient_count
from regviz.core.fit import fit_points, with_delta
from regviz.core.model import Model
from regviz.core.model_grid import Cell, Grid
from regviz.core.numerics.incremental_qr import ChebyshevBasis
from regviz.core.numerics.robust_studies import fit_in_stacks
from regviz.core.numerics.sample_qr import fit_at_once
from regviz.core.simulation.resampling import (
    Population,
    Sampling,
    across_the_range,
    draw_samples,
    each_sample,
)
from regviz.core.solvers.curve import Curve
from regviz.support.arrays import Array, blocks, finite_or_nan, ignore_float_errors
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task

MAX_DESIGN_NUMBERS = 5_000_000  # points × parameters
_MOST_PLACES = 5_000  # of the points' own x, where there are several predictors


def bias2_and_variance(predictions: Array, truth: Array) -> Array:
    """At each x, from a row of predictions for each sample."""
    if np.isnan(predictions).any():  # a resample can lack one of a category's levels
        predictions = np.ma.masked_invalid(predictions)
    average = predictions.mean(axis=0)
    return np.array([(average - truth) ** 2, ((predictions - average) ** 2).mean(axis=0)])


@dataclass(frozen=True, eq=False)
class SampleFits:
    """A curve for each sample. Any that are not among ``curves`` were found together, as rows of series."""

    count: int
    curves: dict[int, Curve]
    together: tuple[ChebyshevBasis, Array] | None
    bootstrap: bool
    is_underdetermined: bool  # for some sample

    @ignore_float_errors
    def predict(self, x: Array) -> Array:
        """With shape (count, m)."""
        heights = np.empty((self.count, len(x)))
        if self.together:
            basis, series = self.together
            heights = basis.level + series[: self.count] @ basis.design(x).T
        for index, curve in self.curves.items():
            heights[index] = curve(x)
        return heights


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Arrays are (degrees, lams), averaged over x. Without a truth there is only variance."""

    degrees: tuple[int, ...]
    lams: tuple[float, ...]
    bias2: Array | None
    variance: Array
    noise: Array | None
    note: str

    @property
    def error(self) -> Array | None:
        return None if self.bias2 is None or self.noise is None else self.bias2 + self.variance + self.noise


def sample_fits(
    points: Points, model: Model, population: Population | None, sampling: Sampling
) -> Task[SampleFits]:
    """The model fitted to fresh samples from the population or, without one, to bootstrap resamples."""
    grid = Grid.of(points, with_delta(points, model), [model.degree], [model.lam])
    for _, fits in _fit_samples(points, grid, population, sampling):
        yield Progress(fits.count / sampling.samples, partial(replace, fits) if fits.count else None)
    return fits


def decompose(
    points: Points,
    model: Model,
    population: Population | None,
    sampling: Sampling,
    degrees: Iterable[int],
    lams: Iterable[float],
    at: Array | None = None,
) -> Task[Decomposition]:
    """Bias², variance and noise of the model at each degree and λ, averaged over the x in ``at``.

    By default those span the range of a lone predictor, which is what the class sees. At the points' own x,
    least squares' variance could never exceed σ², however wild the curves between them.
    """
    if sampling.samples < 2:
        raise InputError("Variance needs at least 2 samples.")
    grid, notes = Grid.of(points, model, degrees, lams), {}
    if population is None:
        notes["truth"] = "No true curve is known, so this is variance only, by bootstrap."
    if at is None:
        is_lone = points.width == 1 and not points.levels
        at = across_the_range(points) if is_lone else points.x[:: len(points) // _MOST_PLACES + 1]
        if not is_lone and len(at) < len(points):
            notes["at"] = f"Measured at {len(at):,} of the points."
    truth, parts = population.truth(at) if population else np.zeros(len(at)), grid.blank(2)
    noise = (
        np.full(grid.shape, population.noise.variance(population.position(at), len(points)))
        if population
        else None
    )

    def so_far() -> Decomposition:
        bias2, variance = np.moveaxis(finite_or_nan(parts), -1, 0)
        note = " ".join(notes.values())
        return Decomposition(grid.degrees, grid.lams, bias2 if population else None, variance, noise, note)

    for cell, fits in _fit_samples(points, grid, population, sampling):
        if fits.count == sampling.samples:
            with np.errstate(all="ignore"):
                each = [
                    bias2_and_variance(fits.predict(at[some]), truth[some]) for some in blocks(len(at), 1000)
                ]
                parts[cell] = np.hstack(each).mean(axis=1)
        if fits.is_underdetermined:
            notes.setdefault(
                "few", f"From degree {grid.degrees[cell[0]]}, some samples have too few x to fix the curve."
            )
        yield Progress(float(np.mean(~np.isnan(parts))), so_far)
    return so_far()


def _fit_samples(
    points: Points, grid: Grid, population: Population | None, sampling: Sampling
) -> Iterator[tuple[Cell, SampleFits]]:
    """Each model in turn, with its fits so far after every one."""
    size = coefficient_count(points, replace(grid.base, degree=max(grid.degrees)))
    if len(points) * size > MAX_DESIGN_NUMBERS:
        most = MAX_DESIGN_NUMBERS // size
        raise InputError(f"Up to degree {max(grid.degrees)}, resampling takes at most {most:,} points.")
    none = SampleFits(0, {}, None, population is None, False)
    series = grid.blank(sampling.samples, 1)
    if basis := ChebyshevBasis.for_study(points, grid, fits_a_model=sampling.samples):
        parts, shortcut = [], fit_at_once if grid.base.rho.quadratic else fit_in_stacks
        for part in shortcut(basis, grid, draw_samples(points, population, sampling)):
            parts.append(part)
            yield (0, 0), none
        series = np.concatenate(parts, axis=2)
    for cell in grid.cells():
        fits = replace(none, together=(basis, series[cell]) if basis else None)
        missing, model = np.isnan(series[cell]).any(axis=1), grid.model(cell)
        for index, sample in enumerate(each_sample(points, population, sampling) if missing.any() else ()):
            if missing[index]:
                yield cell, replace(fits, count=index)
                fit = fit_points(sample, model)
                is_short = fits.is_underdetermined or fit.status == "underdetermined"
                fits = replace(fits, curves=fits.curves | {index: fit.curve}, is_underdetermined=is_short)
        yield cell, replace(fits, count=sampling.samples)
