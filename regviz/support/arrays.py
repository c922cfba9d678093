"""Small numerical tools that every layer shares."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import ParamSpec, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

P = ParamSpec("P")
T = TypeVar("T")

EPSILON = float(np.finfo(float).eps)
# Arrays of this many numbers stay in the processor's cache, where numpy is several times quicker.
CACHE_SIZE = 16_384


def ignore_float_errors(function: Callable[P, T]) -> Callable[P, T]:
    """Let overflow give inf or NaN without a warning: a wild curve is a result, not a fault."""

    @functools.wraps(function)
    def quiet(*args: P.args, **kwargs: P.kwargs) -> T:
        with np.errstate(all="ignore"):
            return function(*args, **kwargs)

    return quiet


def blocks(count: int, size: int = CACHE_SIZE) -> Iterator[slice]:
    size = max(size, 1)
    return (slice(start, start + size) for start in range(0, count, size))


def spaced_sample(values: Array, count: int = 256) -> Array:
    """About so many. The stride is odd, so that values which alternate are both among them."""
    return values[:: len(values) // count | 1]


def finite_or_nan(values: Array) -> Array:
    return np.where(np.isfinite(values), values, np.nan)


def length(vector: Array) -> float:
    """The Euclidean norm, even where the squares would overflow or vanish."""
    square = float(vector @ vector)
    if 1e-280 < square < math.inf:
        return math.sqrt(square)
    largest = float(np.abs(vector).max(initial=0.0))
    return largest * float(np.linalg.norm(vector / largest)) if 0 < largest < math.inf else largest


def gram_matrix(rows: Array, weights: Array | None = None) -> Array:
    """(rows * weights) @ rows.T. Matrix products are tuned for squarer shapes than a few long rows."""
    gram, is_thin = np.zeros((len(rows), len(rows))), len(rows) <= 8 and rows.shape[1] >= 1000
    for some in blocks(rows.shape[1], 8192):
        part = rows[:, some]
        weighted = part if weights is None else part * weights[some]
        if is_thin:
            for j, row in enumerate(weighted):
                gram[j, j:] += part[j:] @ row
        else:
            gram += weighted @ part.T
    return gram + np.triu(gram, 1).T if is_thin else gram


def qr_triangle(rows_of: Callable[[slice], Array], count: int) -> Array:
    """The R of the QR factors of so many rows, taken a block at a time. It has the same Gram matrix."""
    kept: list[Array] = []
    for some in blocks(count, 4096):
        kept = [np.asarray(np.linalg.qr(np.vstack([*kept, rows_of(some)]), mode="r"))]
    return kept[0]


def mixed(columns: Array, mixing: Array) -> Array:
    """mixing.T @ columns, written over the columns to save memory."""
    for rows in blocks(columns.shape[1], 4096):
        columns[: mixing.shape[1], rows] = mixing.T @ columns[:, rows]
    return columns[: mixing.shape[1]]


def mean_and_sd(features: Callable[[Array], Array], x: Array) -> tuple[Array, Array]:
    """Of each row of features(x), a block at a time. A constant row has an SD of 1, as in scikit-learn."""
    sample = features(spaced_sample(x))
    # Measured from near their mean, the squares keep their digits and their range.
    first, unit = sample.mean(axis=1), np.abs(sample).max(axis=1) + ~sample.any(axis=1)
    sums, squares = np.zeros((2, len(sample)))
    for rows in blocks(len(x), 8192):
        values = features(x[rows])
        values -= first[:, None]
        values /= unit[:, None]
        sums, squares = sums + values.sum(axis=1), squares + np.vecdot(values, values)
    offsets = sums / len(x)
    variances = squares / len(x) - offsets**2
    varies = variances > (64 * len(sums) * EPSILON) ** 2
    return first + unit * offsets, np.where(varies, unit * np.sqrt(np.abs(variances)), 1.0)


def rough_median(values: Array) -> float:
    """One of the values, near their median, at a cost that does not grow with their number."""
    sample = spaced_sample(values).copy()
    sample.sort()
    return float(sample[len(sample) // 2])


def typical_size(values: Array, noise: float = 0.0) -> float:
    """About the median size of the values. If that is within the noise, of those that are not; else 0."""
    if (typical := rough_median(np.abs(spaced_sample(values)))) > noise:
        return typical
    sizes = np.abs(values)
    sizes = sizes[sizes > noise]
    return rough_median(sizes) if len(sizes) else 0.0
