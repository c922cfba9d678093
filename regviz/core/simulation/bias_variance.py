"""Fits to many samples, and the split of their error: expected squared error = bias² + variance + noise."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from regviz.core.data import Points
from regviz.core.fit import Fit, fit_points
from regviz.core.model import Model
from regviz.core.model_grid import Grid
from regviz.core.numerics.incremental_qr import ChebyshevBasis, Designs, Solver, triangle_of
from regviz.core.simulation.resampling import Population, Sampling, draw_samples
from regviz.core.simulation.synthetic import SyntheticData
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task

MAX_DESIGN_NUMBERS = 5_000_000  # points × parameters
_MAX_PROBE_NUMBERS = 2_000_000  # points × models
_WILD = 1e7  # times the range of y: a series would lose the digits of a curve that swings further


@dataclass(frozen=True, eq=False)
class Curves:
    """Fitted curves as rows of series, so that one product draws them all. The wildest stay as fits."""

    ladder: ChebyshevBasis
    series: Array
    wild: dict[int, Fit]

    @ignore_float_errors
    def heights(self, x: Array, design: Array) -> Array:
        """Above the ladder's level, with shape (curves, m). ``design`` is the ladder's, at x."""
        heights = self.series @ design.T
        for index, fit in self.wild.items():
            heights[index] = fit.predict(x) - self.ladder.level
        return heights


@dataclass(frozen=True, eq=False)
class SampleFits:
    parts: tuple[Curves, ...]
    bootstrap: bool

    @property
    def count(self) -> int:
        return sum(len(part.series) for part in self.parts)

    def predict(self, x: Array) -> Array:
        """Each sample's curve at x, with shape (count, m)."""
        x, ladder = x[:, None] if x.ndim == 1 else x, self.parts[0].ladder
        design = ladder.design(x)
        return ladder.level + np.concatenate([part.heights(x, design) for part in self.parts])


@dataclass(frozen=True, eq=False)
class Decomposition:
    """Arrays are (degrees, lams), averaged over the points' x. Without a truth there is only variance."""

    degrees: tuple[int, ...]
    lams: tuple[float, ...]
    bias2: Array | None
    variance: Array
    noise: Array | None
    error: Array | None
    bootstrap: bool
    note: str


def sample_fits(
    points: Points, model: Model, generator: SyntheticData | None, sampling: Sampling
) -> Task[SampleFits]:
    """The model fitted to fresh samples from the generator or, without one, to bootstrap resamples."""
    fitter = _Fitter(points, Grid.of(model, [model.degree], [model.lam]))
    parts: list[Curves] = []
    progress: Progress[SampleFits] = Progress(0.0)
    for x, y in draw_samples(points, _population(generator), sampling):
        for result in fitter.fit(x, y):
            if result:
                parts.append(result[2])
                so_far = partial(SampleFits, tuple(parts), generator is None)
                progress = Progress(so_far().count / sampling.samples, so_far)
            yield progress
    return SampleFits(tuple(parts), generator is None)


def decompose(
    points: Points,
    model: Model,
    generator: SyntheticData | Population | None,
    sampling: Sampling,
    degrees: Iterable[int],
    lams: Iterable[float],
) -> Task[Decomposition]:
    """Bias², variance and noise of the model at each degree and λ, measured at the x of the points."""
    grid, population = Grid.of(model, degrees, lams), _population(generator)
    fitter = _Fitter(points, grid)
    if sampling.samples < 2:
        raise InputError("Variance needs at least 2 samples.")
    tally = _Tally(points, fitter, population)
    total = sampling.samples * tally.counts.size
    for x, y in draw_samples(points, population, sampling):
        for result in fitter.fit(x, y):
            if result:
                tally.add(*result)
            yield Progress(int(tally.counts.sum()) / total, tally.decomposition)
    return tally.decomposition()


def _population(source: SyntheticData | Population | None) -> Population | None:
    return Population.of(source) if isinstance(source, SyntheticData) else source


class _Fitter:
    """Fits every model of a grid to a few samples at a time."""

    def __init__(self, points: Points, grid: Grid) -> None:
        if not len(points):
            raise InputError("There are no points to resample.")
        self.grid, self.ladder = grid, ChebyshevBasis.of(points, max(grid.degrees))
        if len(points) * self.ladder.size > MAX_DESIGN_NUMBERS:
            most = MAX_DESIGN_NUMBERS // self.ladder.size
            raise InputError(f"Up to degree {self.ladder.degree}, resampling takes at most {most:,} points.")
        self.is_nested = len(grid.nested_rows(points.x.shape[1])) == len(grid.degrees)
        self.lowest_underdetermined: int | None = None
        self._shared: tuple[Array, Array, list[Solver]] | None = None

    def fit(self, x: Array, y: Array) -> Iterator[tuple[int, int, Curves] | None]:
        """Yields a grid row and column with its next few curves, or None as a chance to rest."""
        # Least squares takes many samples in one stride. Other losses take few, to fill in evenly.
        size = self.ladder.size
        stride = 5 if not self.is_nested else len(y) if len(x) == 1 else max(1, 200_000 // size**3)
        for first in range(0, len(y), stride):
            some = slice(first, first + stride)
            yield from self._fit_some(x if len(x) == 1 else x[some], y[some], len(x) == 1)

    def _fit_some(self, x: Array, y: Array, is_shared: bool) -> Iterator[tuple[int, int, Curves] | None]:
        for column, (series, trusted) in enumerate(self._least_squares(x, y, is_shared)):
            for row in range(len(self.grid.degrees)):
                curves = Curves(self.ladder, series[row], {})
                for sample in np.flatnonzero(~trusted[row]).tolist():
                    points = Points(x[sample if len(x) > 1 else 0], y[sample])
                    self._add(curves, sample, points, self.grid.model(row, column))
                    yield None
                yield row, column, curves

    def _least_squares(
        self, x: Array, y: Array, is_shared: bool
    ) -> Iterator[tuple[Array, NDArray[np.bool_]]]:
        """For each λ, series of shape (degrees, samples, size), and which of them to trust."""
        ladder, grid = self.ladder, self.grid
        shape, heights = (len(grid.degrees), len(y)), y - ladder.level
        if not self.is_nested:
            for _ in grid.lams:
                yield np.zeros((*shape, ladder.size)), np.zeros(shape, bool)
        elif is_shared:
            q, solvers = self._factorised(x[0])
            targets = np.zeros((1, ladder.size, len(y)))
            targets[0, : q.shape[1]] = (heights @ q).T
            for solver in solvers:
                yield solver.series(targets)[0].mT, np.broadcast_to(solver.trusted.T, shape)
        else:
            triangles = triangle_of(np.concatenate([ladder.design(x), heights[..., None]], axis=2))
            designs = Designs(ladder, triangles[:, :-1, :-1], grid.base.scaling)
            for lam in grid.lams:
                solver = designs.solver(grid.degrees, lam)
                yield solver.series(triangles[:, :-1, -1:])[..., 0].swapaxes(0, 1), solver.trusted.T

    def _factorised(self, x: Array) -> tuple[Array, list[Solver]]:
        """Samples that share their x share one QR."""
        if self._shared is None or not np.array_equal(self._shared[0], x):
            q, r = np.linalg.qr(self.ladder.design(x))
            square = np.zeros((1, self.ladder.size, self.ladder.size))
            square[0, : len(r)] = r
            designs = Designs(self.ladder, square, self.grid.base.scaling)
            self._shared = x, q, [designs.solver(self.grid.degrees, lam) for lam in self.grid.lams]
        return self._shared[1:]

    @ignore_float_errors
    def _add(self, curves: Curves, index: int, points: Points, model: Model) -> None:
        fit = fit_points(points, model)
        if fit.status == "underdetermined":
            self.lowest_underdetermined = min(model.degree, self.lowest_underdetermined or model.degree)
        heights = fit.predict(self.ladder.nodes) - self.ladder.level
        if np.abs(heights).max() <= _WILD * np.abs(points.y - self.ladder.level).max():
            curves.series[index] = self.ladder.from_nodes @ heights
        else:
            curves.wild[index] = fit


class _Tally:
    """The running mean and spread of each model's curves, so that no sample need be kept."""

    def __init__(self, points: Points, fitter: _Fitter, population: Population | None) -> None:
        self.fitter, shape = fitter, fitter.grid.shape
        self.stride = -(-len(points) * shape[0] * shape[1] // _MAX_PROBE_NUMBERS)
        self.x = points.x
        if self.stride > 1:
            self.x = points.x[np.argsort(points.x[:, 0])[self.stride // 2 :: self.stride]]
        self.design = fitter.ladder.design(self.x)
        self.triangle = triangle_of(self.design)
        self.truth = population.truth(self.x) - fitter.ladder.level if population else None
        self.noise = population.noise.variance(population.position(points.x)) if population else np.nan
        self.counts = np.zeros(shape, int)
        self.means = np.zeros((*shape, len(self.x)))
        self.squares = np.zeros(shape)  # about the mean, summed over the samples and the x

    @ignore_float_errors
    def add(self, row: int, column: int, curves: Curves) -> None:
        old, new = int(self.counts[row, column]), len(curves.series)
        if curves.wild:
            heights = curves.heights(self.x, self.design)
            mean = heights.sum(axis=0) / new
            deviations = heights - mean
        else:  # R gives the same sums of squares as the design, in far fewer rows
            centre = curves.series.sum(axis=0) / new
            mean, deviations = self.design @ centre, (curves.series - centre) @ self.triangle.T
        shift = mean - self.means[row, column]
        self.squares[row, column] += np.vdot(deviations, deviations) + shift @ shift * (
            old * new / (old + new)
        )
        self.means[row, column] += shift * (new / (old + new))
        self.counts[row, column] += new

    @ignore_float_errors
    def decomposition(self) -> Decomposition:
        grid = self.fitter.grid
        variance = self.squares / self.counts / len(self.x)
        variance[(self.counts < 2) | np.isinf(variance)] = np.nan
        if self.truth is None:
            return Decomposition(grid.degrees, grid.lams, None, variance, None, None, True, self._note())
        bias2 = np.where(np.isnan(variance), np.nan, np.mean((self.means - self.truth) ** 2, axis=2))
        noise = np.full(grid.shape, self.noise)
        error = bias2 + variance + noise
        return Decomposition(grid.degrees, grid.lams, bias2, variance, noise, error, False, self._note())

    def _note(self) -> str:
        notes = []
        if self.truth is None:
            notes.append("No true curve is known, so this is variance only, by bootstrap.")
        if (degree := self.fitter.lowest_underdetermined) is not None:
            notes.append(f"From degree {degree}, some samples have too few x to fix the curve.")
        if self.stride > 1:
            notes.append(f"Measured at {len(self.x):,} of the x values.")
        return " ".join(notes)
