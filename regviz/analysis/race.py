"""Descents run side by side, and one step of one of them up close."""

from dataclasses import dataclass, replace
from functools import partial

from regviz.analysis.basins import Basins, find_basins
from regviz.analysis.fits import Fitted
from regviz.analysis.settings import Settings
from regviz.core.data import Role
from regviz.core.descent.curvature import RateLimits, condition_number, rate_limits, scattered_starts
from regviz.core.descent.run import Descent, Run, run_descent
from regviz.explain.descent import Diagnosis, StepArithmetic, arithmetic, diagnose
from regviz.support.arrays import Indices
from regviz.support.tasks import Progress, Task, finish

_CROWD_STEPS = 10_000


@dataclass(frozen=True, eq=False)
class Race:
    fitted: Fitted
    runs: dict[int, Run]  # by colour
    diagnoses: dict[int, Diagnosis]
    crowd: tuple[Run, ...]  # from many starts
    basins: Basins

    @property
    def length(self) -> int:
        return max((run.steps for run in (*self.runs.values(), *self.crowd)), default=0)


def run_race(fitted: Fitted, descents: tuple[tuple[int, Descent], ...], crowd: Descent | None) -> Task[Race]:
    """Each run takes a turn, so that a slow one does not keep the others from showing."""
    objective = fitted.objective
    everyone = dict(descents)
    if crowd:
        short = replace(crowd, steps=min(crowd.steps, _CROWD_STEPS))
        everyone |= {~i: replace(short, start=start) for i, start in enumerate(scattered_starts(objective))}
    tasks = {key: run_descent(objective, fitted.fit, descent) for key, descent in everyone.items()}
    runs: dict[int, Run] = {}
    under_way: dict[int, Progress[Run]] = {}
    while tasks:
        for key in list(tasks):
            try:
                under_way[key] = next(tasks[key])
            except StopIteration as end:
                runs[key] = end.value
                del tasks[key]
                under_way.pop(key, None)
            share = (len(runs) + sum(each.share for each in under_way.values())) / len(everyone)
            yield Progress(share, partial(_gathered, fitted, runs, under_way))
    return _gathered(fitted, runs, under_way)


def _gathered(fitted: Fitted, done: dict[int, Run], under_way: dict[int, Progress[Run]]) -> Race:
    runs = done | {key: progress.snapshot() for key, progress in under_way.items() if progress.snapshot}
    named = {key: run for key, run in runs.items() if key >= 0}
    diagnoses = {key: diagnose(fitted.objective, run) for key, run in named.items()}
    crowd = tuple(runs[key] for key in sorted(runs) if key < 0)
    return Race(fitted, named, diagnoses, crowd, find_basins(fitted, (*crowd, *named.values())))


@dataclass(frozen=True, eq=False)
class Curvature:
    limits: RateLimits
    condition: float
    automatic_rate: float


def curvature_at(fitted: Fitted, optimizer: str, hold_intercept: bool = False) -> Curvature:
    descent = Descent(optimizer, steps=0, hold_intercept=hold_intercept)
    unstarted = finish(run_descent(fitted.objective, fitted.fit, descent))
    objective = descent.problem(fitted.objective)
    return Curvature(rate_limits(objective), condition_number(objective), unstarted.alpha)


@dataclass(frozen=True, eq=False)
class StepDetail:
    settings: Settings
    run: Run
    step: int
    arithmetic: StepArithmetic
    batch: Indices | None  # rows of the data


def detail_of_step(fitted: Fitted, run: Run, step: int) -> StepDetail:
    batch = run.batch_rows(max(min(step, run.steps - 1), 0))
    rows = None if batch is None else fitted.data.rows(Role.TRAINING)[batch]
    return StepDetail(fitted.settings, run, step, arithmetic(fitted.objective, run, step), rows)
