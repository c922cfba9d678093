"""The exact fits, with all that is needed to draw and to compare them."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import TypeAlias

import numpy as np

from regviz.analysis.settings import Settings
from regviz.core.data import NO_GROUP, Data, Points, Role
from regviz.core.fit import Fit, fit_points
from regviz.core.losses import Loss
from regviz.core.metrics import Metrics, score
from regviz.core.model import Model
from regviz.core.numerics.bowl import quickest
from regviz.core.objective import Objective
from regviz.core.projection import Projection, project, unadjusted
from regviz.core.validation.cross_validation import mean_loss
from regviz.document.scene import Entry, Split
from regviz.explain.equation import equation_text
from regviz.explain.fit import fit_note, unseen_level_note
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task, without_snapshots

MOST_DRAWN = 2000  # residuals, of which a plot shows an even sample
MOST_LEVELS_NAMED = 8

Wanted: TypeAlias = tuple[tuple[int, Settings], ...]  # each with its colour


@dataclass(frozen=True, eq=False)
class Fitted:
    settings: Settings
    fit: Fit
    equation: str
    note: str
    rows: Indices  # the training rows that are drawn
    residuals: Array  # at those rows
    below: int  # how many training points lie under the curve
    total_loss: float
    tests: tuple[Metrics | None, ...]

    @property
    def data(self) -> Data:
        return self.settings.data

    @property
    def model(self) -> Model:
        return self.fit.model

    @property
    def shares(self) -> Array:
        """Each drawn point's share of the loss."""
        return self.model.rho.value(self.residuals) / (self.total_loss or 1.0)

    @cached_property
    def objective(self) -> Objective:
        return quickest(Objective(self.data.training, self.model))

    def position(self, row: int | None) -> Indices:
        """Where among the drawn residuals a row of the data is: one index, or none."""
        return np.flatnonzero(self.rows == (-1 if row is None else row))


@dataclass(frozen=True, eq=False)
class Fits:
    by_colour: dict[int, Fitted]
    problems: dict[int, str]
    projection: Projection  # of the selected model
    axes: dict[int, Projection]  # by colour: what each fit is drawn along, in its own predictors
    equations: dict[str, str]  # the selected model's, for each level
    # Side by side: as each colour's panel has them, or each group's rows and the fits to those alone.
    for_models: dict[int, "Fits"] = field(default_factory=dict)
    for_groups: dict[int, tuple[Indices, "Fits"]] = field(default_factory=dict)

    def of(self, entry: Entry) -> Fitted | None:
        """Not if its colour has since passed to a model with other predictors."""
        fitted, columns = (
            self.by_colour.get(entry.colour),
            entry.predictors or self.projection.data.predictors,
        )
        return fitted if fitted and fitted.data.predictors == columns else None


@lru_cache(maxsize=1)
def _known() -> dict[Settings, Fitted]:
    """The latest fits, so that changing one model leaves the others' results alone."""
    return {}


def fit_all(
    data: Data, wanted: Wanted, guide: int | None, against: int, predicted: bool, split: Split | None = None
) -> Task[Fits]:
    known = _known()
    for settings in known.keys() - {settings for _, settings in wanted}:
        known.pop(settings, None)
    found = yield from without_snapshots(_fit_each(wanted if len(data.training) else (), known))
    fits = _laid_out(data, *found, guide, against, predicted)
    if split == "models":
        return replace(
            fits, for_models={c: _laid_out(each.data, *found, c, against, predicted) for c, each in wanted}
        )
    groups = {}
    for group, rows in _rows_by_group(data).items() if split == "groups" else ():
        part = data.keeping(rows)
        own = tuple((c, Settings(part.using(each.data.predictors), each.model)) for c, each in wanted)
        found = yield from without_snapshots(_fit_each(own if len(part.training) else (), {}))
        groups[group] = rows, _laid_out(part, *found, guide, against, predicted)
    return replace(fits, for_groups=groups)


def _rows_by_group(data: Data) -> dict[int, Indices]:
    """An empty group is kept, so that points can be put in it. Those with no group come last."""
    rows = {code: np.flatnonzero(data.groups == code) for code in (*range(len(data.group_labels)), NO_GROUP)}
    return {code: each for code, each in rows.items() if len(each) or code != NO_GROUP}


def _fit_each(
    wanted: Wanted, known: dict[Settings, Fitted]
) -> Task[tuple[dict[int, Fitted], dict[int, str]]]:
    by_colour, problems = {}, {}
    for done, (colour, settings) in enumerate(wanted):
        yield Progress(done / len(wanted))
        try:
            by_colour[colour] = known[settings] = known.get(settings) or _fitted(
                settings.data, settings.model
            )
        except InputError as error:
            problems[colour] = str(error)
    return by_colour, problems


def _laid_out(
    data: Data,
    by_colour: dict[int, Fitted],
    problems: dict[int, str],
    guide: int | None,
    against: int,
    predicted: bool,
) -> Fits:
    fit = by_colour[guide].fit if guide in by_colour else None
    shown = project(data, fit, against, predicted)
    axes = {
        c: shown if each.data is data else unadjusted(each.data, against) for c, each in by_colour.items()
    }
    return Fits(by_colour, problems, shown, axes, _level_equations(fit, shown) if fit else {})


def _level_equations(fit: Fit, shown: Projection) -> dict[str, str]:
    if shown.by is None or len(shown.levels) > MOST_LEVELS_NAMED:
        return {}
    # As with any lone predictor, what is left is called x unless it is a log.
    is_lone = fit.points.width == 2 and not {*shown.data.predictors} & {*shown.data.log_columns}
    names = ("x", "x") if is_lone and len(fit.points.levels) == 1 else fit.points.names
    return {
        label: equation_text(fit, names, {shown.by: float(level.means[shown.by])})
        for label, level in shown.levels.items()
    }


def evenly_drawn(count: int) -> Indices:
    return np.arange(0, count, -(-count // MOST_DRAWN))


@ignore_float_errors
def _fitted(data: Data, model: Model) -> Fitted:
    points = data.training
    fit = fit_points(points, model)
    residuals = fit.residuals.copy()
    # A point that the curve passes through must not seem to pull, or to lie below it, by rounding alone.
    low, high = points.y.min(), points.y.max()
    residuals[abs(residuals) <= 1e-9 * (high - low) + 4 * np.spacing(max(-low, high))] = 0.0
    drawn = evenly_drawn(len(points))
    if len(drawn) < len(points):
        drawn = np.union1d(drawn, [residuals.argmin(), residuals.argmax()])
    weights = len(fit.features.used) - 1
    return Fitted(
        Settings(data, model),
        fit,
        equation_text(fit, data.equation_names),
        " ".join(filter(None, [fit_note(fit), unseen_level_note(fit, data)])),
        data.rows(Role.TRAINING)[drawn],
        residuals[drawn],
        int(np.count_nonzero(residuals < 0)),
        fit.model.rho.total(residuals),
        tuple(
            score(test.y, fit.predict(test.x), weights)
            if len(test) and not fit.unseen_level(test.x)
            else None
            for test in data.tests
        ),
    )


def fit_with_muted(data: Data, model: Model) -> Fit | None:
    muted = data.rows(Role.MUTED)
    return fit_points(data.with_role(muted, Role.TRAINING).training, model) if len(muted) else None


@dataclass(frozen=True, eq=False)
class HandScore:
    line: tuple[float, float]
    metrics: Metrics
    loss: float
    best_loss: float


@lru_cache(maxsize=1)
def _best_line(points: Points, model: Model) -> tuple[Loss, float]:
    fit = fit_points(points, model)
    return fit.model.rho, mean_loss(fit, points)


@ignore_float_errors
def score_hand(points: Points, model: Model, line: tuple[float, float]) -> HandScore:
    predicted = line[0] + line[1] * points.x[:, 0]
    loss, least = _best_line(points, model)
    return HandScore(
        line, score(points.y, predicted, 1), loss.total(points.y - predicted) / len(points), least
    )


@ignore_float_errors
def cross_scores(fits: tuple[tuple[int, Fitted], ...]) -> tuple[list[Loss], dict[int, Array]]:
    """The fits' losses, and by colour each fit's mean under every one."""
    losses = list(dict.fromkeys(fitted.model.rho for _, fitted in fits))
    return losses, {
        c: np.array([loss.total(each.fit.residuals) / each.fit.n for loss in losses]) for c, each in fits
    }


def least_squares_band(fit: Fit, taus: tuple[float, ...]) -> tuple[float, ...] | None:
    """How far above the curve each quantile lies, if the noise is Gaussian and the same everywhere."""
    freedom = fit.n - fit.rank
    if freedom <= 0 or fit.metrics.sse is None:
        return None
    return tuple(math.sqrt(fit.metrics.sse / freedom) * NormalDist().inv_cdf(tau) for tau in taus)
