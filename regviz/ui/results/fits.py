"""The exact fits, with all that is needed to draw them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from regviz.core.data import Data, Points, Role
from regviz.core.fit import Fit, fit_points
from regviz.core.groups import GroupFits, fit_groups
from regviz.core.losses import Loss
from regviz.core.metrics import Metrics, score
from regviz.core.model import Model
from regviz.core.numerics.bowl import quickest
from regviz.core.objective import Objective
from regviz.core.projection import Projection, project
from regviz.core.validation.cross_validation import mean_loss
from regviz.document.scene import Entry
from regviz.explain.equation import equation_text
from regviz.explain.fit import fit_note
from regviz.support.arrays import Array, Indices, ignore_float_errors
from regviz.support.errors import InputError
from regviz.support.tasks import Progress, Task
from regviz.ui.state.context import Context, once_a_refresh
from regviz.ui.state.workers import Queue

MOST_DRAWN = 2000  # residuals, of which a plot shows an even sample
NO_POINTS = "There are no points to fit yet. Click on the canvas to add some."


@dataclass(frozen=True, eq=False)
class Fitted:
    data: Data
    asked: Model  # its δ may be automatic, while the fit's is the one that was found
    fit: Fit
    equation: str
    note: str
    rows: Indices  # the training rows that are drawn
    residuals: Array  # at those rows
    below: int  # how many training points lie under the curve
    total_loss: float
    tests: tuple[Metrics | None, ...]

    @property
    def model(self) -> Model:
        return self.fit.model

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
    projection: Projection

    def of(self, entry: Entry) -> Fitted | None:
        return self.by_colour.get(entry.colour)


@once_a_refresh
def latest_fits(context: Context) -> Fits | None:
    scene = context.scene
    wanted = tuple((e.colour, e.model.canonical) for e in scene.models if e.visible or e is scene.entry)
    guide = scene.entry.colour if scene.predicted or len(scene.data.predictors) > 1 else None
    ask = context.workers.ask
    return ask(Queue.FIT, "fits", _fit_all, scene.data, wanted, guide, scene.against, scene.predicted).value


def selected_fit(context: Context) -> Fitted | None:
    fits = latest_fits(context)
    return fits.of(context.scene.entry) if fits else None


@once_a_refresh
def visible_fits(context: Context) -> list[tuple[Entry, Fitted]]:
    fits = latest_fits(context)
    return [(e, fitted) for e in context.scene.models if e.visible and fits and (fitted := fits.of(e))]


def why_no_fit(context: Context) -> str:
    fits = latest_fits(context)
    if not len(context.scene.data.training):
        return NO_POINTS
    return (fits and fits.problems.get(context.scene.entry.colour)) or "Fitting…"


@lru_cache(maxsize=1)
def _known(data: Data) -> dict[Model, Fitted]:
    """Fits to the latest data, so that changing one model leaves the others' results alone."""
    return {}


def _fit_all(
    data: Data, wanted: tuple[tuple[int, Model], ...], guide: int | None, against: int, predicted: bool
) -> Task[Fits]:
    known, by_colour, problems = _known(data), {}, {}
    for model in known.keys() - {model for _, model in wanted}:
        known.pop(model, None)
    for done, (colour, model) in enumerate(wanted if len(data.training) else ()):
        yield Progress(done / len(wanted))
        try:
            by_colour[colour] = known[model] = known.get(model) or _fitted(data, model)
        except InputError as error:
            problems[colour] = str(error)
    fit = by_colour[guide].fit if guide in by_colour else None
    return Fits(by_colour, problems, project(data, fit, against, predicted))


@ignore_float_errors
def _fitted(data: Data, model: Model) -> Fitted:
    points = data.training
    fit = fit_points(points, model)
    residuals = fit.residuals.copy()
    # A point that the curve passes through must not seem to pull, or to lie below it, by rounding alone.
    low, high = points.y.min(), points.y.max()
    residuals[abs(residuals) <= 1e-9 * (high - low) + 4 * np.spacing(max(-low, high))] = 0.0
    drawn = np.arange(0, len(points), -(-len(points) // MOST_DRAWN))
    if len(drawn) < len(points):
        drawn = np.union1d(drawn, [residuals.argmin(), residuals.argmax()])
    weights = len(fit.features.used) - 1
    return Fitted(
        data,
        model,
        fit,
        equation_text(fit, data.equation_names),
        fit_note(fit),
        data.rows(Role.TRAINING)[drawn],
        residuals[drawn],
        int(np.count_nonzero(residuals < 0)),
        fit.model.rho.total(residuals),
        tuple(score(test.y, fit.predict(test.x), weights) if len(test) else None for test in data.tests),
    )


def ghost_fit(context: Context) -> Fit | None:
    scene = context.scene
    if not (scene.shows("ghost") and len(scene.data.training) < len(scene.data)):
        return None
    return context.workers.ask(Queue.PLOT, "ghost", _fit_with_muted, scene.data, scene.model).value


def _fit_with_muted(data: Data, model: Model) -> Fit | None:
    muted = data.rows(Role.MUTED)
    return fit_points(data.with_role(muted, Role.TRAINING).training, model) if len(muted) else None


def group_fits(context: Context) -> GroupFits | None:
    scene = context.scene
    if not scene.shows("groups") or scene.data.groups is None or not len(scene.data.training):
        return None
    return context.workers.ask(Queue.PLOT, "groups", fit_groups, scene.data, scene.model).value


@dataclass(frozen=True, eq=False)
class HandScore:
    line: tuple[float, float]
    metrics: Metrics
    loss: float
    best_loss: float


def has_hand(context: Context) -> bool:
    scene = context.scene
    return scene.shows("hand") and len(scene.data.predictors) == 1 and not scene.predicted


def hand_score(context: Context) -> HandScore | None:
    scene = context.scene
    if not has_hand(context) or not len(scene.data.training):
        return None
    straight = Model(scene.model.loss, 1, scene.model.delta, scene.model.tau)
    return context.workers.ask(
        Queue.FIT, "hand", _score_hand, scene.data.training, straight, scene.hand_line
    ).value


@lru_cache(maxsize=1)
def _best_line(points: Points, model: Model) -> tuple[Loss, float]:
    fit = fit_points(points, model)
    return fit.model.rho, mean_loss(fit, points)


@ignore_float_errors
def _score_hand(points: Points, model: Model, line: tuple[float, float]) -> HandScore:
    predicted = line[0] + line[1] * points.x[:, 0]
    loss, least = _best_line(points, model)
    return HandScore(
        line, score(points.y, predicted, 1), loss.total(points.y - predicted) / len(points), least
    )
