"""The errors that a generator adds to its true curve. Every kind has mean zero and a known variance."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regviz.support.arrays import Array

Draw = Callable[["np.random.Generator", tuple[int, ...]], Array]


def random_stream(seed: int, *purpose: int) -> "np.random.Generator":
    """Each purpose has its own stream, so that asking more of one leaves the others as they were."""
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=purpose))


def _gaussian(random: "np.random.Generator", shape: tuple[int, ...]) -> Array:
    return random.standard_normal(shape)


def _student(random: "np.random.Generator", shape: tuple[int, ...]) -> Array:
    """Student's t with 3 degrees of freedom, the heaviest with a variance, which is 3."""
    return random.standard_t(3, shape) / 3**0.5


@dataclass(frozen=True)
class NoiseKind:
    title: str
    draw: Draw  # with variance 1
    widening: float = 1.0  # the SD at the right of the domain over that at the left

    def profile(self, position: Array) -> Array:
        """The relative SD at each position from 0 to 1. Its mean square over the domain is 1."""
        rise = self.widening - 1
        profile: Array = (1 + rise * np.clip(position, 0, 1)) / (1 + rise + rise**2 / 3) ** 0.5
        return profile


NOISE_KINDS = {
    "gaussian": NoiseKind("Gaussian", _gaussian),
    "heavy": NoiseKind("Heavy-tailed", _student),
    "fan": NoiseKind("Fan-shaped", _gaussian, widening=15.0),
}


@dataclass(frozen=True)
class Noise:
    """Ordinary noise on every point. A share of them also leap up or down, by 1 to 2 times ``leap``."""

    sd: float
    kind: NoiseKind = NOISE_KINDS["gaussian"]
    outliers: float = 0.0
    leap: float = 0.0

    def draw(
        self, samples: int, position: Array, ordinary: "np.random.Generator", wild: "np.random.Generator"
    ) -> Array:
        """Errors of shape (samples, n), for n positions from 0 to 1 that the samples may share."""
        shape = (samples, position.shape[-1])
        errors = self.kind.draw(ordinary, shape)
        errors *= self.sd * self.kind.profile(position)
        if count := self._outlier_count(position.shape[-1]):
            ticket, size = np.moveaxis(wild.uniform(-1, 1, (*shape, 2)), -1, 0)
            # The lowest tickets lose, so a larger share keeps the outliers of a smaller one.
            chosen = ticket <= np.sort(ticket)[..., count - 1, None]
            errors += chosen * self.leap * (size + np.sign(size))
        return errors

    def variance(self, position: Array, n: int) -> float:
        """The error's variance in a sample of n points, averaged over these positions."""
        mean_square_leap = 7 / 3 * self.leap**2  # of a number uniform from 1 to 2
        ordinary = self.sd**2 * float(np.mean(self.kind.profile(position) ** 2))
        return ordinary + self._outlier_count(n) / n * mean_square_leap

    def _outlier_count(self, n: int) -> int:
        return int(self.outliers * n + 0.5)
