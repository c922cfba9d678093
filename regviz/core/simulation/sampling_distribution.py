"""The sample mean and s² over many samples of N Gaussian draws with mean 0, beside what theory says."""

import math
from dataclasses import dataclass

import numpy as np

from regviz.core.simulation.noise import random_stream
from regviz.support.arrays import Array, blocks, ignore_float_errors
from regviz.support.checks import number_within, seed_number, whole_number
from regviz.support.errors import InputError

MAX_DRAWS = 20_000_000


@dataclass(frozen=True, eq=False)
class Estimates:
    size: int
    sigma: float
    means: Array
    variances_n: Array  # s² with divisor N
    variances_n1: Array  # s² with divisor N − 1

    @property
    def variance_of_mean(self) -> float:
        return self.sigma**2 / self.size

    @property
    def expected_variance_n(self) -> float:
        return self.sigma**2 * (self.size - 1) / self.size

    @property
    def expected_variance_n1(self) -> float:
        return self.sigma**2

    @ignore_float_errors
    def mean_density(self, value: Array) -> Array:
        return np.exp(-(value**2) / (2 * self.variance_of_mean)) / math.sqrt(
            2 * math.pi * self.variance_of_mean
        )

    def variance_n_density(self, value: Array) -> Array:
        return self._variance_density(value, self.size)

    def variance_n1_density(self, value: Array) -> Array:
        return self._variance_density(value, self.size - 1)

    @ignore_float_errors
    def _variance_density(self, value: Array, divisor: int) -> Array:
        """divisor · s²/σ² is χ² with N − 1 degrees of freedom, which is a gamma distribution."""
        shape, scale = (self.size - 1) / 2, 2 * self.sigma**2 / divisor
        log_density = (shape - 1) * np.log(value / scale) - value / scale - math.lgamma(shape)
        return np.where(value > 0, np.exp(log_density) / scale, 0.0)


def estimators(size: int, repeats: int, seed: int, sigma: float = 1.0) -> Estimates:
    size, repeats = whole_number("N", size, 2), whole_number("The number of repeats", repeats, 1)
    sigma = number_within("σ", sigma, 1e-100, 1e100)
    if size * repeats > MAX_DRAWS:
        raise InputError(f"N × repeats can be at most {MAX_DRAWS:,}.")
    random = random_stream(seed_number(seed))
    means, variances = np.empty(repeats), np.empty(repeats)
    for some in blocks(repeats, 100_000 // size):
        draws = random.normal(0, sigma, (len(means[some]), size))
        means[some], variances[some] = draws.mean(axis=1), draws.var(axis=1)
    return Estimates(size, sigma, means, variances, variances * size / (size - 1))
