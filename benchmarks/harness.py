"""What the benchmarks share: seeded data, a side-by-side timer, and the rows of the table."""

import json
import os
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from regviz.support.arrays import Array

KINDS = ("clean", "heavy-tailed", "tied")
_OURS = "regviz"
_ENOUGH_SECONDS = 1.5  # of turns, after which more would add little but waiting
HEADER = """\
| Job | Size | Baseline | regviz | Baseline's | Speed-up | Target | Met |
|---|---|---|--:|--:|--:|--:|---|"""


@dataclass(frozen=True)
class Row:
    """``target`` is the least speed-up, so "within twice the time" is 0.5. A row may have no baseline."""

    job: str
    size: str
    baseline: str
    ours: float
    theirs: float | None = None
    target: float | None = None
    agrees: bool = True
    unit: str = "s"

    @property
    def speedup(self) -> float | None:
        return None if self.theirs is None else self.theirs / self.ours

    @property
    def met(self) -> bool | None:
        if self.target is None or self.speedup is None:
            return None
        return self.agrees and self.speedup >= self.target

    def markdown(self) -> str:
        verdict = {None: "", True: "yes", False: "**no**"}[self.met] if self.agrees else "**answers differ**"
        amounts = [self.amount(self.ours), self.amount(self.theirs)]
        ratios = ["" if ratio is None else f"{figures(ratio)}×" for ratio in (self.speedup, self.target)]
        return "| " + " | ".join([self.job, self.size, self.baseline, *amounts, *ratios, verdict]) + " |"

    def amount(self, value: float | None) -> str:
        if value is None:
            return ""
        if self.unit != "s" or value >= 1:
            return f"{figures(value)} {self.unit}"
        return f"{figures(value * 1e3)} ms" if value >= 1e-4 else f"{figures(value * 1e6)} µs"


def figures(value: float) -> str:
    return f"{float(f'{value:.3g}'):g}"


def sample(kind: str, n: int, seed: int) -> tuple[Array, Array]:
    """A gently curved trend with Gaussian noise, with Student's t₂ noise, or rounded to whole numbers."""
    random = np.random.default_rng([seed, n, KINDS.index(kind)])
    x = random.uniform(0, 10, n)
    noise = random.standard_t(2, n) if kind == "heavy-tailed" else random.normal(size=n)
    y = 1 + 2 * x + np.sin(x) + noise
    return (x.round(), y.round()) if kind == "tied" else (x, y)


def in_own_process(module: str, *arguments: str, **environment: str) -> Any:
    """The JSON that the module prints when it is run."""
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, env=os.environ | environment, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def peak_memory(job: str, size: str, work: Callable[[], Any]) -> Row:
    """What Python and numpy allocate for the work, beyond what was there before."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Row(job, size, "", peak / 1e6, unit="MB")


def cost(
    job: str,
    size: str,
    data: Callable[[int], tuple[Any, ...]],
    ours: Callable[..., Any],
    is_right: Callable[[Any], bool] = lambda _: True,
) -> Row:
    """A job with no baseline."""
    return compare(job, size, data, ours, {}, lambda _, answer, __: is_right(answer))


def compare(
    job: str,
    size: str,
    data: Callable[[int], tuple[Any, ...]],
    ours: Callable[..., Any],
    baselines: Mapping[str, Callable[..., Any]],
    agree: Callable[[tuple[Any, ...], Any, Any], bool],
    target: float | None = None,
    seconds: float = 0.25,
) -> Row:
    """Take turns on fresh ``data(seed)`` for that long, or thrice. Medians, against the fastest baseline.

    A slow side stops early. ``agree(data, our answer, their answer)`` is checked on every turn that both
    take, outside the timing. With no baseline, their answer is None.
    """
    sides = [(_OURS, ours), *baselines.items()]
    times: dict[str, list[float]] = {name: [] for name, _ in sides}
    agrees, seed, end = True, 0, time.perf_counter() + seconds
    while seed < 3 or time.perf_counter() < end:
        if not (turns := [side for side in sides if sum(times[side[0]]) < _ENOUGH_SECONDS]):
            break
        arguments, answers = data(seed), {}
        for name, function in reversed(turns) if seed % 2 else turns:
            start = time.perf_counter()
            answers[name] = function(*arguments)
            times[name].append(time.perf_counter() - start)
        if _OURS in answers:
            mine = answers.pop(_OURS)
            agrees &= all(
                agree(arguments, mine, theirs) for theirs in (answers.values() if baselines else [None])
            )
        seed += 1
    medians = {name: statistics.median(values) for name, values in times.items()}
    fastest = min(baselines, key=medians.__getitem__, default="")
    return Row(job, size, fastest, medians[_OURS], medians[fastest] if baselines else None, target, agrees)
