"""What each step of a run gets: its learning rate, and its mini-batch."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from regviz.support.arrays import Indices

HALF_LIFE = 100  # steps, for a rate that decays


@dataclass(frozen=True)
class Schedule:
    """``rates[i]`` holds from step ``starts[i]`` on, less any decay."""

    starts: tuple[int, ...]
    rates: tuple[float, ...]
    decay: bool = False

    def rate(self, step: int) -> float:
        rate = self.rates[max(bisect_right(self.starts, step) - 1, 0)]
        return decayed(rate, step) if self.decay else rate


def decayed(rate: float, step: int) -> float:
    return rate * 2 ** (-step / HALF_LIFE)


@dataclass(frozen=True)
class Batches:
    """Each epoch shuffles the points and deals them into equal batches. Any left over sit that epoch out."""

    n: int
    size: int
    seed: int

    def starting_at(self, step: int) -> Iterator[Indices]:
        """The rows for that step and for each one after it. The earlier steps need not be dealt."""
        per_epoch = self.n // self.size
        first_epoch, dealt = divmod(step, per_epoch)
        for epoch in count(first_epoch):
            order = np.random.default_rng([self.seed, epoch]).permutation(self.n)
            yield from order[: per_epoch * self.size].reshape(per_epoch, self.size)[dealt:]
            dealt = 0
