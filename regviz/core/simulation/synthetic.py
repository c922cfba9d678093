"""Made-up data with a known truth: y = f(x) + noise."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regviz.core.data import LARGEST_VALUE, Points
from regviz.core.fit import Fit
from regviz.core.model import MAX_DEGREE
from regviz.core.simulation.noise import NOISE_KINDS, Noise, random_stream
from regviz.support.arrays import Array, ignore_float_errors
from regviz.support.checks import finite_number, number_within, one_of, seed_number, whole_number
from regviz.support.errors import InputError

MAX_POINTS = 1_000_000
MAX_OUTLIERS = 0.5
SPACINGS = ("even", "random")
# Leaves room for outliers and heavy tails below the largest value that a fit takes.
_LARGEST_SCALE = LARGEST_VALUE / 1e6


@dataclass(frozen=True)
class Shape:
    title: str
    curve: Callable[[Array], Array]
    domain: tuple[float, float]
    noise: float  # an SD that suits it


SHAPES = {
    "line": Shape("Line", lambda x: 1 + 0.8 * x, (0.0, 10.0), 1.0),
    "polynomial": Shape("Polynomial", lambda x: x**3 - 3 * x, (-2.0, 2.0), 0.5),
    "sine": Shape("Sine", lambda x: np.sin(2 * np.pi * x), (0.0, 1.0), 0.3),
    "step": Shape("Step", lambda x: np.where(x < 0, 0.0, 1.0), (-1.0, 1.0), 0.1),
    "runge": Shape("Runge", lambda x: 1 / (1 + 25 * x**2), (-1.0, 1.0), 0.05),
}


def default_noise(shape: str) -> float:
    return SHAPES[one_of("The shape", shape, SHAPES)].noise


@dataclass(frozen=True)
class AdoptedCurve:
    """A polynomial as a Chebyshev series from ``low`` to ``high``, which keeps its digits for any x."""

    series: tuple[float, ...]
    low: float
    high: float

    def __post_init__(self) -> None:
        if not 1 <= len(self.series) <= MAX_DEGREE + 1:
            raise InputError(f"An adopted curve must have from 1 to {MAX_DEGREE + 1} terms.")
        if any(abs(finite_number("A term of the curve", term)) > _LARGEST_SCALE for term in self.series):
            raise InputError("This curve is too wild to serve as the truth. Lower the degree or raise λ.")
        if not -LARGEST_VALUE <= self.low < self.high <= LARGEST_VALUE:
            raise InputError("A true curve needs a range of x: give it at least two different x.")

    def curve(self, x: Array) -> Array:
        unit = 2 * (x - self.low) / (self.high - self.low) - 1
        return np.asarray(np.polynomial.chebyshev.chebval(unit, self.series), dtype=float)


@dataclass(frozen=True)
class SyntheticData:
    shape: str = "line"
    n: int = 20
    noise: float = SHAPES["line"].noise  # the SD, in units of y
    noise_kind: str = "gaussian"
    outliers: float = 0.0  # the share of points
    seed: int = 0
    spacing: str = "even"
    adopted: AdoptedCurve | None = None  # overrides the shape

    def __post_init__(self) -> None:
        one_of("The shape", self.shape, SHAPES)
        one_of("The kind of noise", self.noise_kind, NOISE_KINDS)
        one_of("The spacing", self.spacing, SPACINGS)
        vars(self).update(
            n=whole_number("The number of points", self.n, 1, MAX_POINTS),
            noise=number_within("The noise", self.noise, 0, _LARGEST_SCALE),
            outliers=number_within("The share of outliers", self.outliers, 0, MAX_OUTLIERS),
            seed=seed_number(self.seed),
        )

    @property
    def domain(self) -> tuple[float, float]:
        return (self.adopted.low, self.adopted.high) if self.adopted else SHAPES[self.shape].domain

    @ignore_float_errors
    def truth(self, x: Array) -> Array:
        return (self.adopted or SHAPES[self.shape]).curve(np.asarray(x, dtype=float))

    @property
    def errors(self) -> Noise:
        """Outliers leap by the curve's whole height, or by enough to stand clear of the noise."""
        height = float(np.ptp(self.truth(np.linspace(*self.domain, 101))))
        return Noise(self.noise, NOISE_KINDS[self.noise_kind], self.outliers, max(height, 5 * self.noise))

    def draw(self) -> Points:
        return self._sample(self.n, self.spacing, 0)

    def draw_test(self, count: int, stream: int) -> Points:
        """Points at random x, independent of ``draw`` and of every other stream."""
        return self._sample(whole_number("The number of points", count, 0, MAX_POINTS), "random", 1, stream)

    def _sample(self, n: int, spacing: str, *purpose: int) -> Points:
        places, ordinary, wild = (random_stream(self.seed, *purpose, part) for part in range(3))
        position = np.linspace(0, 1, n) if spacing == "even" else places.random(n)
        low, high = self.domain
        x = low + (high - low) * position
        return Points(x[:, None], self.truth(x) + self.errors.draw(1, position, ordinary, wild)[0])


@ignore_float_errors
def adopt(fit: Fit, points: Points) -> SyntheticData:
    """A generator whose truth is this fit, and whose noise is as large as its residuals suggest."""
    if points.width != 1 or points.levels:
        raise InputError("Only a fit to one numeric predictor can be adopted as the truth.")
    low, high = float(points.x.min()), float(points.x.max())
    degree = MAX_DEGREE if fit.features.bases[0].knots else fit.model.degree
    nodes = np.polynomial.chebyshev.chebpts1(degree + 1)
    heights = fit.predict(low + (high - low) * (nodes + 1) / 2)
    series = np.linalg.solve(np.polynomial.chebyshev.chebvander(nodes, degree), heights)
    adopted, fitted = AdoptedCurve(tuple(series.tolist()), low, high), points.y - fit.residuals
    if (
        degree > fit.model.degree
        and np.abs(adopted.curve(points.x[:, 0]) - fitted).max() > np.ptp(points.y) / 100
    ):
        raise InputError(
            "A true curve is held as a polynomial, and none is close to this spline. Lower the degree."
        )
    freedom = max(len(points) - len(fit.features.used), 1)
    return SyntheticData(
        n=min(len(points), MAX_POINTS),
        noise=math.sqrt((fit.metrics.sse or 0.0) / freedom),
        adopted=adopted,
    )
