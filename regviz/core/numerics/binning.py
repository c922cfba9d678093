"""Σ ρ(rᵢ − u·aᵢ − v·bᵢ) on a whole grid of (u, v), without visiting every point for every cell.

Along a row of the grid only u changes. So the points are binned once a row, and ρ is replaced by its tangent
at each bin's centre, which needs only each bin's count and sum. A row is then a product of matrices.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from regviz.core.losses import Loss
from regviz.support.arrays import CACHE_SIZE, Array, Indices, blocks, rough_median

_TOLERANCE = 1e-4  # of the range of the grid's values
_BINS, _MOST_BINS = 2048, 16_384
_RATE_BINS, _HEIGHT_BINS = 20, 64
# What a picture may spend: points that it keeps apart, and evaluations of ρ on cells that binning got wrong.
_PICTURE_POINTS, _PICTURE_REPAIRS = 8192, 1_000_000


@dataclass(frozen=True, eq=False)
class Residuals:
    """Point i has the residual rᵢ − u·aᵢ − v·bᵢ, and counts weightᵢ times (once, without weights)."""

    r: Array
    a: Array
    b: Array
    weights: Array | None = None

    @property
    def counts(self) -> Array:
        return np.ones(len(self.r)) if self.weights is None else self.weights


def loss_grid(loss: Loss, points: Residuals, us: Array, vs: Array, is_picture: bool = False) -> Array:
    """Of shape (len vs, len us), within 1e-4 of its range. A picture trades a little of that for time."""
    if loss.quadratic:
        return _squares(points, us, vs)
    if _is_constant(points.b) and points.b[0] and not _is_constant(points.a):
        return loss_grid(loss, Residuals(points.r, points.b, points.a), vs, us, is_picture).T
    is_intercept = _is_constant(points.a)
    if is_picture and len(points.r) > _PICTURE_POINTS:
        points = _merged(points, (128, 1, 64) if is_intercept else (32, 20, 20))
    if (
        len(points.r) > 40
        and _is_even(us)
        and all(np.isfinite(z).all() for z in (points.r, points.a, points.b))
    ):
        if is_intercept and points.a[0]:
            repairs = _PICTURE_REPAIRS // len(points.r) if is_picture else us.size * vs.size
            return _along_intercept(loss, points, us, vs, repairs)
        if is_picture and len(points.r) > 200:
            return _along_any_direction(loss, points, us, vs)
    return _whole_grid(loss, points, us, vs)


def _is_constant(values: Array) -> bool:
    return bool(values[0] == values[-1] and (values == values[0]).all())


def _is_even(grid: Array) -> bool:
    step = (grid[-1] - grid[0]) / max(len(grid) - 1, 1)
    return bool(step and np.abs(grid - np.linspace(grid[0], grid[-1], len(grid))).max() <= 1e-6 * abs(step))


def _ratio(top: Array | float, bottom: Array | float) -> float:
    return float(top / bottom) if bottom else 0.0


def _squares(points: Residuals, us: Array, vs: Array) -> Array:
    """Completing the square twice: no term can cancel another, even in a narrow valley."""
    r, a, b = points.r, points.a, points.b
    aa = a @ a
    lean, best_u = _ratio(a @ b, aa), _ratio(a @ r, aa)
    b, r = b - lean * a, r - best_u * a
    bb = b @ b
    best_v = _ratio(b @ r, bb)
    r -= best_v * b
    v = vs[:, None]
    total: Array = r @ r + bb * (v - best_v) ** 2 + aa * (us + lean * v - best_u) ** 2
    return total


def _cells(loss: Loss, points: Residuals, us: Array, vs: Array) -> Array:
    """The plain sum, for each pair (us[k], vs[k])."""
    totals = np.zeros(len(us))
    places, table = np.column_stack([np.ones(len(us)), -us, -vs]), np.array([points.r, points.a, points.b])
    weights = points.counts
    for rows in blocks(len(weights)):
        for some in blocks(len(us), CACHE_SIZE // len(weights[rows])):
            totals[some] += loss.value(places[some] @ table[:, rows]) @ weights[rows]
    return totals


def _whole_grid(loss: Loss, points: Residuals, us: Array, vs: Array) -> Array:
    return _cells(loss, points, np.tile(us, len(vs)), np.repeat(vs, len(us))).reshape(len(vs), len(us))


def _along_intercept(loss: Loss, points: Residuals, us: Array, vs: Array, repairs: int) -> Array:
    """Where u moves every residual alike. Bins end at the grid's values, so a kink never falls inside one."""
    shifts = us * points.a[0]
    step = (shifts[-1] - shifts[0]) / (len(us) - 1)
    if step < 0:
        return _along_intercept(loss, points, us[::-1], vs, repairs)[:, ::-1]
    ends = points.r - np.array([[vs.min()], [vs.max()]]) * points.b
    overhang = max(shifts[0] - ends.min(), ends.max() - shifts[-1], 0.0)
    # Beyond its reach ρ is its own tangent, so one last bin on each side holds all the rest.
    margin = min(loss.reach, overhang) / step
    if not len(us) + 2 * margin <= _MOST_BINS:
        return _whole_grid(loss, points, us, vs)
    split = min(max(int(_BINS / (len(us) + 2 * margin)), 1), 8) if loss.smooth else 1
    width, pad = step / split, math.ceil(margin * split) + 1
    inner = split * (len(us) - 1)
    counts, offsets = _bin_rows(
        (points.r - shifts[0]) / width + pad, points.b / width, points, vs, inner + 2 * pad
    )

    def by_cell(values: Array) -> Array:
        """From a value for each distance between a bin and a u, the matrix of bins by u."""
        return np.ascontiguousarray(sliding_window_view(values, inner + 2 * pad)[::-split]).T

    centres = (np.arange(-inner - pad, inner + pad) + 0.5) * width
    heights, rises = loss.value(centres), loss.derivative(centres) * width
    totals: Array = counts @ by_cell(heights) + offsets @ by_cell(rises)
    if loss.smooth:
        misses = [np.abs(loss.value(centres + side * width) - heights - side * rises) for side in (-0.5, 0.5)]
        bounds = counts @ by_cell(np.maximum(*misses))
        doubtful = np.flatnonzero(bounds > _TOLERANCE * (np.ptp(totals) - 2 * bounds.max()))
        rows, columns = np.divmod(doubtful[np.argsort(-bounds.ravel()[doubtful])[:repairs]], len(us))
        totals[rows, columns] = _cells(loss, points, us[columns], vs[rows])
    # A tangent can rise above a loss that levels off.
    np.fmin(totals, counts[0].sum() * loss.value(np.array(math.inf)), out=totals)
    return totals


def _bin_rows(start: Array, drift: Array, points: Residuals, vs: Array, bins: int) -> tuple[Array, Array]:
    """For each v, bin start − v · drift by whole numbers. Gives counts, and summed offsets from centres."""
    # As complex numbers, one pass adds up both the weights and the weighted places.
    totals = np.zeros((len(vs), bins), complex)
    height = max(CACHE_SIZE // len(start), 1)
    entries = np.full((min(height, len(vs)), len(start)), points.counts, complex)
    for some in blocks(len(vs), height):
        places = start - vs[some, None] * drift
        index, block = _flat(places.clip(0, bins - 1).astype(np.intp), bins), entries[: len(places)]
        block.imag = places if points.weights is None else places * points.weights
        np.add.at(totals[some].reshape(-1), index, block.ravel())
    return totals.real.copy(), totals.imag - totals.real * (np.arange(bins) + 0.5)


def _flat(index: Indices, bins: int) -> Indices:
    """Number each row's bins after those of the row before."""
    flat: Indices = (index + bins * np.arange(len(index))[:, None]).ravel() if len(index) > 1 else index[0]
    return flat


def _along_any_direction(loss: Loss, points: Residuals, us: Array, vs: Array) -> Array:
    """Where u moves each residual at its own rate a, the points are binned by a as well."""
    r, a, b, weights = points.r, points.a, points.b, points.counts
    step, size = (us[-1] - us[0]) / (len(us) - 1), len(us)
    # The tangents err least where a row is measured from, so that is the column on the valley's floor.
    floors = -vs * _ratio((weights * a) @ b, (weights * a) @ a)
    anchors = np.rint((floors - us[0]) / step).clip(0, size - 1).astype(np.intp)
    anchored = r - vs[:, None] * b - us[anchors, None] * a
    scale = rough_median(np.abs(r)) + abs(step) * rough_median(np.abs(a))
    index = _flat(
        _stretched_bins(a - rough_median(a), _RATE_BINS) * _HEIGHT_BINS
        + _stretched_bins(anchored, _HEIGHT_BINS, scale),
        _RATE_BINS * _HEIGHT_BINS,
    )
    counts, heights, rates = (
        np.bincount(
            index, np.broadcast_to(values, anchored.shape).ravel(), len(vs) * _RATE_BINS * _HEIGHT_BINS
        ).reshape(len(vs), -1)
        for values in (weights, weights * anchored, weights * a)
    )
    is_used = counts.any(axis=0)
    counts, heights, rates = counts[:, is_used], heights[:, is_used], rates[:, is_used]
    height, rate = heights.sum(axis=0) / counts.sum(axis=0), rates.sum(axis=0) / counts.sum(axis=0)

    moves = step * np.arange(-anchors.max(), size - anchors.min())
    centres = height[:, None] - moves * rate[:, None]
    slopes = loss.derivative(centres)
    totals = counts @ loss.value(centres) + (heights - counts * height) @ slopes
    totals -= ((rates - counts * rate) @ slopes) * moves
    return np.take_along_axis(totals, np.arange(size) + (anchors.max() - anchors)[:, None], axis=1)


def _stretched_bins(values: Array, count: int, scale: float | None = None) -> Indices:
    """Bins that widen beyond the scale, so that far values do not coarsen those near zero."""
    if count == 1:
        return np.zeros(values.shape, np.intp)
    scale = scale or 2 * rough_median(np.abs(values)) or float(np.abs(values).mean()) or 1.0
    stretched = np.arcsinh((values / scale).clip(-1e30, 1e30).astype(np.float32))
    stretched -= stretched.min()
    stretched *= _ratio(count - 0.01, float(stretched.max()))
    return np.nan_to_num(stretched, copy=False).astype(np.intp)


def _merged(points: Residuals, shape: tuple[int, int, int]) -> Residuals:
    """Replace points that lie close together by their mean."""
    parts = points.r, points.a, points.b
    index = np.zeros(len(points.r), np.intp)
    for values, count in zip(parts, shape, strict=True):
        index = index * count + _stretched_bins(values - rough_median(values), count)
    counts = np.bincount(index)
    is_used = counts > 0
    r, a, b = (np.bincount(index, values)[is_used] / counts[is_used] for values in parts)
    return Residuals(
        r, np.full(len(r), points.a[0]) if shape[1] == 1 else a, b, counts[is_used].astype(float)
    )
