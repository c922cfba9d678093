"""Mini-batches: each epoch shuffles the points and deals them out."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np

from regviz.support.arrays import Indices


@dataclass(frozen=True)
class Batches:
    """Every batch has the same size, so the few points left over sit that epoch out."""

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
