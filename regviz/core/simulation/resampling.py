"""Other samples that might have been drawn: from a known truth, or else from the points themselves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from regviz.core.data import Points
from regviz.core.simulation.noise import Noise, random_stream
from regviz.core.simulation.synthetic import SyntheticData
from regviz.support.arrays import Array
from regviz.support.checks import seed_number, whole_number

MAX_SAMPLES = 1000
_PLACES = 201
_POINTS_AT_ONCE = 16_384
_STREAM = 2  # a generator's own draws use 0 and 1


@dataclass(frozen=True)
class Sampling:
    samples: int = 100
    seed: int = 0
    redraw_x: bool = False

    def __post_init__(self) -> None:
        vars(self).update(
            samples=whole_number("The number of samples", self.samples, 1, MAX_SAMPLES),
            seed=seed_number(self.seed),
            redraw_x=bool(self.redraw_x),
        )


@dataclass(frozen=True, eq=False)
class Population:
    """y = truth(x) + noise. The first predictors range from ``low`` to ``high``. Others are as given."""

    truth: Callable[[Array], Array]  # of x with shape (m, k)
    noise: Noise
    low: Array
    high: Array

    @classmethod
    @lru_cache(maxsize=2)
    def of(cls, generator: SyntheticData) -> "Population":
        low, high = generator.domain
        return cls(lambda x: generator.truth(x[:, 0]), generator.errors, np.array([low]), np.array([high]))

    def position(self, x: Array) -> Array:
        """How far along its range the first predictor is, from 0 to 1."""
        position: Array = (x[..., 0] - self.low[0]) / (self.high[0] - self.low[0] or 1.0)
        return position

    def census(self, points: Points) -> Points:
        """So many points across the range of these that a mean loss on them is the true error.

        Each error also appears with the other sign, so the mean of r² is exactly that of (ŷ − truth)² + ε².
        """
        others, ordinary, wild = (random_stream(0, _STREAM, part) for part in range(3, 6))
        x = np.column_stack([across_the_range(points), *others.choice(points.x[:, 1:], _PLACES).T])
        errors = self.noise.draw(5, self.position(x), ordinary, wild)
        return replace(
            points, x=np.tile(x, (10, 1)), y=(self.truth(x) + np.vstack([errors, -errors])).ravel()
        )


def across_the_range(points: Points) -> Array:
    """Evenly spaced values of the first predictor, as a column."""
    return np.linspace(points.x[:, :1].min(axis=0), points.x[:, :1].max(axis=0), _PLACES)


def each_sample(points: Points, population: Population | None, sampling: Sampling) -> Iterator[Points]:
    for x, y in draw_samples(points, population, sampling):
        yield from (replace(points, x=x[index % len(x)], y=values) for index, values in enumerate(y))


def draw_samples(
    points: Points, population: Population | None, sampling: Sampling
) -> Iterator[tuple[Array, Array]]:
    """A few samples at a time: x of shape (samples, n, k), or (1, n, k) if they share it, and y (samples, n).

    The streams run on from sample to sample, so sample i is the same however many are asked for.
    """
    places, ordinary, wild = (random_stream(sampling.seed, _STREAM, part) for part in range(3))
    n, k = points.x.shape
    shares_x = population is not None and not sampling.redraw_x  # which makes each sample far cheaper to fit
    at_once = min(max(_POINTS_AT_ONCE * (12 if shares_x else 1) // n, 1), 100)
    truth = population.truth(points.x) if population else points.y
    for done in range(0, sampling.samples, at_once):
        count = min(at_once, sampling.samples - done)
        if population is None:
            rows = (n * places.random((count, n))).astype(np.intp)
            yield points.x[rows], points.y[rows]
            continue
        x = points.x[None]
        if sampling.redraw_x:
            x, drawn = np.repeat(x, count, axis=0), len(population.low)
            x[..., :drawn] = places.uniform(population.low, population.high, (count, n, drawn))
            truth = population.truth(x.reshape(-1, k)).reshape(count, n)
        y = population.noise.draw(count, population.position(x), ordinary, wild)
        y += truth
        yield x, y
