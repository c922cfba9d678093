"""The learning rate at each step of a run."""

from bisect import bisect_right
from dataclasses import dataclass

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
