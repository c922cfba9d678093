"""Whether a model underfits or overfits, beside its neighbours. No test set is ever consulted."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any

import numpy as np

from regviz.core.data import Points
from regviz.core.features import Term, terms_of
from regviz.core.fit import fit_points
from regviz.core.model import MAX_DEGREE, Model
from regviz.core.validation.cross_validation import Sweep, standard_error, sweep
from regviz.support.arrays import Array
from regviz.support.tasks import Progress, Task, without_snapshots

_SUBSET_SIZES = (1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144)


class Verdict(StrEnum):
    UNDERFIT = "underfit"
    OVERFIT = "overfit"
    GOOD = "good"
    UNCLEAR = "unclear"


class Evidence(Enum):
    RIVAL_LEADS = auto()
    FAR_ABOVE_TRAINING = auto()
    THROUGH_EVERY_POINT = auto()
    NEAR_THE_BEST = auto()
    WITHIN_CHANCE = auto()
    NO_SCORE = auto()


@dataclass(frozen=True, eq=False)
class Candidate:
    degree: int
    lam: float
    terms: frozenset[Term]  # those that give it any features
    is_curved: bool  # whether the degree applies to any of them
    train: float
    validation: float
    losses: Array  # of the held-out points, one by one
    true_error: float  # the mean loss on the population, where that is known

    def is_simpler_than(self, other: "Candidate") -> bool:
        if not (self.terms and other.terms):
            return self.terms < other.terms  # a constant is the same whatever its λ
        mine, theirs = ((each.degree * each.is_curved, each.lam, each.terms) for each in (self, other))
        return mine != theirs and mine[0] <= theirs[0] and self.lam >= other.lam and self.terms <= other.terms


@dataclass(frozen=True, eq=False)
class Judgement:
    verdict: Verdict
    evidence: Evidence
    subject: Candidate
    rival: Candidate  # the one that the evidence compares it with
    by_truth: bool


@dataclass(frozen=True, eq=False)
class Field:
    """The models that are compared, and how large a gap between two of them has to be."""

    candidates: list[Candidate]
    held_out: int
    negligible: float
    by_truth: bool

    def score(self, candidate: Candidate) -> float:
        score = candidate.true_error if self.by_truth else candidate.validation
        return math.inf if math.isnan(score) else score

    def leads(self, rival: Candidate, subject: Candidate, matters: float) -> bool:
        """Validation is compared point by point: the paired difference is far steadier than either score."""
        gap, differences = self.score(subject) - self.score(rival), subject.losses - rival.losses
        if self.by_truth or not gap > matters:
            return gap > matters
        # One huge loss swells the standard error as much as the gap, so a rout is also judged by its signs.
        signs = np.sign(differences[~np.isnan(differences)])
        is_rout = gap > self.score(rival) and signs.sum() > 2 * len(signs) / math.sqrt(self.held_out)
        return bool(is_rout or gap > 2 * standard_error(differences, self.held_out))

    def judge(self, subject: Candidate) -> Judgement:
        best = min(self.candidates, key=self.score)
        simpler = min(
            (c for c in self.candidates if c.is_simpler_than(subject)), key=self.score, default=subject
        )
        freer = min(
            (c for c in self.candidates if subject.is_simpler_than(c)), key=self.score, default=subject
        )
        least, own = self.score(best), self.score(subject)
        gain = min(self.score(each) for each in self.candidates if not each.terms) - least
        matters = min(least, gain) / 10 + self.negligible

        def found(verdict: Verdict, evidence: Evidence, rival: Candidate = best) -> Judgement:
            return Judgement(verdict, evidence, subject, rival, self.by_truth)

        is_noisy = self.negligible < least < math.inf and self.held_out > 3
        if subject.train <= self.negligible and is_noisy and not (self.by_truth and subject is best):
            return found(Verdict.OVERFIT, Evidence.THROUGH_EVERY_POINT)
        if own == math.inf or simpler is freer or (not self.by_truth and self.held_out <= 3):
            return found(Verdict.UNCLEAR, Evidence.NO_SCORE)
        is_swollen = not self.by_truth and subject.validation > 2 * subject.train + self.negligible
        if self.score(freer) < self.score(simpler):
            if self.leads(freer, subject, matters):
                return found(Verdict.UNDERFIT, Evidence.RIVAL_LEADS, freer)
        elif self.leads(simpler, subject, matters):
            return found(Verdict.OVERFIT, Evidence.RIVAL_LEADS, simpler)
        if is_swollen and own > 1.5 * self.score(simpler):
            return found(Verdict.OVERFIT, Evidence.FAR_ABOVE_TRAINING, simpler)
        if own - least > matters:
            return found(Verdict.UNCLEAR, Evidence.WITHIN_CHANCE)
        if is_swollen:
            return found(Verdict.UNCLEAR, Evidence.FAR_ABOVE_TRAINING)
        return found(Verdict.GOOD, Evidence.NEAR_THE_BEST)


def judge_sweep(
    known: Sweep, focus: Model | None = None, truth: Points | None = None
) -> Task[list[Judgement]]:
    """For each model of the sweep, row by row. The neighbours of the focus, by default the best, join in.

    ``truth`` is one of the sweep's test sets, so large that it stands for the population.
    """
    points, base, every = known.points, known.grid.base, tuple(range(known.points.width))
    centre = focus or known.best or known.choice((0, 0))
    highest = min(max(centre.degree + 2, 9 * (len(every) == 1)), MAX_DEGREE)
    lams = [centre.lam * factor for factor in (0, 0.01, 0.1, 10, 100) if centre.lam * factor < math.inf]
    degrees, is_curved = [focus.degree] if focus else list(known.degrees), len(points.levels) < len(every)
    ranked = yield from _most_useful_first(
        points, replace(base, degree=centre.degree or 1, lam=0.0, interactions=())
    )
    wanted = [
        (every, base, sorted(set(range(highest + 1)) - set(known.degrees)) * is_curved, [centre.lam]),
        (every, base, [centre.degree], sorted(set(lams) - set(known.lams))),
        (every, replace(base, interactions=()), degrees * bool(base.interactions), [centre.lam]),
        ((), base, [0] * bool(points.levels), [0.0]),
        *((ranked[:size], base, degrees, [centre.lam]) for size in _SUBSET_SIZES if size < len(every)),
    ]
    own = list(_candidates(known, every, truth))
    candidates = own.copy()
    for columns, model, some_degrees, some_lams in wanted:
        if some_degrees and some_lams:
            part, *tests = (each.using(columns) for each in (points, truth) if each)
            task = sweep(part, model.using(columns), some_degrees, some_lams, known.splits, tuple(tests))
            candidates += _candidates((yield from without_snapshots(task)), columns, next(iter(tests), None))

    field = Field(candidates, int(known.fold_sizes.sum()), known.negligible, by_truth=False)
    if truth:
        # Points that have been moved far enough no longer come from that curve.
        favourite, chosen = (
            min(candidates, key=each.score) for each in (replace(field, by_truth=True), field)
        )
        has_left = chosen.true_error > 3 * chosen.validation and not math.isnan(favourite.validation)
        field = replace(field, by_truth=not (has_left and field.leads(chosen, favourite, chosen.validation)))
    return [field.judge(each) for each in own]


def _candidates(swept: Sweep, columns: tuple[int, ...], truth: Points | None) -> Iterator[Candidate]:
    errors = swept.tests[swept.test_sets.index(truth)] if truth else swept.grid.blank()
    every_term = terms_of(swept.points, swept.grid.base)
    for cell in swept.grid.cells():
        degree, lam, train, validation = vars(swept.choice(cell)).values()
        curved = {term for term in every_term if not all(j in swept.points.levels for j in term)}
        terms = frozenset(
            tuple(columns[j] for j in term) for term in every_term if degree or term not in curved
        )
        yield Candidate(
            degree, lam, terms, bool(curved), train, validation, swept.scores.losses[cell], errors[cell]
        )


def _most_useful_first(points: Points, model: Model) -> Generator[Progress[Any], None, tuple[int, ...]]:
    """The predictors, by how well each one fits alone."""
    errors = []
    for column in range(points.width) if points.width > 1 else ():
        errors.append(fit_points(points.using((column,)), model).objective)
        yield Progress(0.0)
    return tuple(np.argsort(errors).tolist())
