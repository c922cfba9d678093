"""Error against degree, against λ, and against the number of points."""

from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from PySide6.QtCore import Qt

from regviz.core.losses import LOSSES
from regviz.core.simulation.bias_variance import Decomposition
from regviz.core.validation.cross_validation import Sweep
from regviz.document.edits.model_edits import set_model
from regviz.document.edits.view_edits import folds_to_come
from regviz.document.scene import Scene
from regviz.support.arrays import Array
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, EndLabel, Key, Picture, Pointer, Sketch, View, see_through, waiting
from regviz.ui.drawing.roles import role_keys
from regviz.ui.results import learning, scores_by_predictor, sweep_by
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.state.runner import Outcome
from regviz.ui.state.secrecy import UNTOLD, hides_selection, is_asking, told_score
from regviz.ui.style.theme import DASHED, DOTTED
from regviz.ui.views.scales import linear_axis, log_axis, whole_axis

_DECADES = 5
_TALLEST = 3  # times the error of the stiffest model
Series = tuple[tuple[Key, Array], ...]
Result = TypeVar("Result", Sweep, Decomposition)


def error_label(scene: Scene) -> str:
    return f"{LOSSES[scene.model.loss].title} (log)"


def model_colour(context: Context) -> str:
    return context.theme.ink if hides_selection(context) else context.theme.colour(context.scene.entry.colour)


def draw_series(sketch: Sketch, x: Any, y: Array, key: Key) -> None:
    sketch.line(x, y, key.colour, key.width, key.dash or ())
    if key.marker:
        shape, size = key.marker.removeprefix("hollow "), 8 if len(y) < 16 else 6
        sketch.markers(x, y, key.colour, shape, size, hollow=shape != key.marker)


def end_labels(series: Series) -> tuple[EndLabel, ...]:
    """Each beside the last value that it has."""
    known = ((key, values[np.isfinite(values)]) for key, values in series)
    return tuple(EndLabel(key.text, key.colour, float(values[-1])) for key, values in known if len(values))


class BySetting(View, Generic[Result]):
    """A plot along the degree or along λ. A click applies that value to the selected model."""

    by: ClassVar[str] = "degree"
    hint = "Click on the plot to give the selected model that value."

    def ask(self) -> Outcome[Result]:
        raise NotImplementedError

    def plot(self, result: Result, places: tuple[float, ...], progress: float | None, /) -> Picture:
        """All but the x axis and the mark at the model's present value."""
        raise NotImplementedError

    def picture(self) -> Picture:
        outcome = self.ask()
        if (result := outcome.value) is None:
            return waiting(outcome)
        if self.by == "degree":
            places: tuple[float, ...] = result.degrees
            x = whole_axis("degree", 0, result.degrees[-1], 0.55)
        else:
            places, x = result.lams, Axis(result.lams[1], result.lams[-1] * 2, "λ", "log", has_zero=True)
        picture: Picture = self.plot(result, places, outcome.progress)
        if picture.message:
            return picture
        cached = (self.marking(self.present, see_through(model_colour(self.context), 0.14)), *picture.cached)
        return replace(picture, x=x, cached=cached, progress=outcome.progress, subject=places)

    def marking(self, value: float, colour: str) -> tuple[Call, ...]:
        """The model's own value may be the one that a question asks for."""
        return () if is_asking(self.context) else (Call(Sketch.upright, value, colour, 14),)

    @property
    def present(self) -> float:
        return float(getattr(self.context.scene.model, self.by))

    def press(self, pointer: Pointer) -> None:
        if pointer.is_inside and pointer.button == Qt.MouseButton.LeftButton:
            self.editor.begin_gesture("choose from the plot")
            self.drag(pointer)

    def drag(self, pointer: Pointer) -> None:
        if places := self.shown.subject:
            across, _ = pointer.frame.pixels(places, pointer.frame.y.high)
            nearest = places[int(abs(across - pointer.position.x()).argmin())]
            self.editor.preview(self._setting(nearest))

    def _setting(self, value: float) -> Edit:
        return lambda scene: set_model(scene, **{self.by: value})

    def hover(self, pointer: Pointer) -> Qt.CursorShape | None:
        return Qt.CursorShape.PointingHandCursor if pointer.is_inside else None

    def arrow(self, right: int, up: int) -> None:
        if (places := self.shown.subject) and right:
            now = int(np.searchsorted(places, self.present))
            value = places[min(max(now + right, 0), len(places) - 1)]
            self.editor.edit("choose from the plot", self._setting(value), joins=True)


class Swept(BySetting[Sweep]):
    def ask(self) -> Outcome[Sweep]:
        return sweep_by(self.context, self.by)


class DegreeSweep(Swept):
    title = "Error against degree"
    tip = "Training error only falls. Error on points that the fit has not seen falls and then rises."

    def plot(self, sweep: Sweep, places: tuple[float, ...], progress: float | None) -> Picture:
        scene, theme = self.context.scene, self.context.theme
        keys = role_keys(theme)
        series: Series = ((keys.training, sweep.train), (keys.validation, sweep.validation))
        series += _open_tests(self.context, sweep)
        y = log_axis(
            error_label(scene), *(each.ravel() for _, each in series), decades=_DECADES, floor=_floor(sweep)
        )
        if folds_to_come(scene) and sweep.fold_scores.size:
            count = scene.study.fold + 1
            key = replace(keys.validation, text=f"folds 1 to {count}" if count > 1 else "fold 1")
            series = (series[0], (key, sweep.fold_scores[..., :count].mean(axis=-1)), *series[2:])
            return Picture(y=y, cached=((Call(_draw_sweep, places, series),),), ends=end_labels(series))
        colour, is_open = model_colour(self.context), is_asking(self.context)
        marks = () if is_open else (Call(_draw_best, sweep, self.by, colour),)
        calls = (*marks, Call(_draw_sweep, places, series))
        lacks_only_zero = self.by == "lam" and np.flatnonzero(np.isnan(sweep.validation)).tolist() == [0]
        gap = "At λ = 0 a fold cannot fix the curve." if lacks_only_zero else sweep.note
        note = " ".join(filter(None, [_cost_of_peeking(self.context, self.by, sweep, places), gap]))
        legend: tuple[Key, ...] = ()
        if sweep.best and sweep.simplest:
            best, simplest = (
                told_score(self.context, getattr(each, self.by), 3) for each in (sweep.best, sweep.simplest)
            )
            legend = (
                Key(f"best: {best}", colour, marker="hollow o"),
                Key(f"simplest within one standard error: {simplest}", colour, DOTTED, "hollow s", 1.5),
            )
        return Picture(y=y, cached=(calls,), legend=legend, note=note, ends=end_labels(series))


def _cost_of_peeking(context: Context, by: str, sweep: Sweep, places: tuple[float, ...]) -> str:
    first, second = (scores.ravel() for scores in sweep.tests[:2])
    scene = context.scene
    if not (scene.shows("test") and scene.shows("fresh") and np.isfinite(first + second).any()):
        return ""
    best = int(np.nanargmin(first))
    choice = f"{'degree' if by == 'degree' else 'λ ='} {number_text(places[best])}"
    hoped, found = number_text(first[best]), number_text(second[best])
    if is_asking(context):
        choice = hoped = found = UNTOLD
    return f"The test set picks {choice} at {hoped}; fresh points give it {found}."


def _open_tests(context: Context, sweep: Sweep) -> Series:
    keys = role_keys(context.theme)
    return tuple(
        (key, scores)
        for layer, key, scores in zip(("test", "fresh"), (keys.test, keys.fresh), sweep.tests, strict=False)
        if context.scene.shows(layer) and np.isfinite(scores).any()
    )


def _floor(sweep: Sweep) -> float:
    """Training errors far below the best validation error would squash the part that matters."""
    return max(sweep.negligible, sweep.best.validation / 300 if sweep.best else 0.0)


def _draw_sweep(sketch: Sketch, places: Any, series: Series) -> None:
    for key, scores in series:
        draw_series(sketch, places, scores.ravel(), key)


def _draw_best(sketch: Sketch, sweep: Sweep, by: str, colour: str) -> None:
    if (best := sweep.best) and (simplest := sweep.simplest):
        sketch.level(best.validation + sweep.one_standard_error, colour, 1.5, DOTTED)
        sketch.markers(getattr(simplest, by), simplest.validation, colour, "s", 15, hollow=True)
        sketch.rings(
            getattr(best, by),
            best.validation,
            colour,
            23 if simplest.validation == best.validation else 19,
            2,
        )


class LambdaSweep(DegreeSweep):
    title = "Error against λ"
    tip = "Too little λ overfits and too much underfits."
    by = "lam"


class TestedByDegree(Swept):
    title = "Training and test error by degree"
    tip = "Error against degree without validation, for a class that has not met it yet."

    def plot(self, sweep: Sweep, places: tuple[float, ...], progress: float | None) -> Picture:
        context, tests = self.context, _open_tests(self.context, sweep)
        if not np.isfinite(sweep.train).any():
            return Picture(message=sweep.note or "Working…", progress=progress)
        series: Series = ((role_keys(context.theme).training, sweep.train), *tests)
        scores, pooled = series[bool(tests)][1].ravel(), np.concatenate([each.ravel() for _, each in series])
        best = int(np.nanargmin(scores))
        # Linear, which shows the U as it is. A wild model runs off the top.
        top = float(pooled[pooled <= _TALLEST * max(np.nanmax(sweep.train), scores[best])].max()) or 1.0
        y = Axis(-0.04 * top, 1.1 * top, LOSSES[context.scene.model.loss].title)
        picture = Picture(y=y, cached=((Call(_draw_sweep, places, series),),), ends=end_labels(series))
        if not tests:
            return replace(picture, note="Open a test set to see its error.")
        colour = model_colour(context)
        ring = () if is_asking(context) else (Call(Sketch.rings, places[best], scores[best], colour, 19, 2),)
        lowest = f"lowest {tests[0][0].text} error: {told_score(context, scores[best])}"
        return replace(
            picture,
            cached=(ring, *picture.cached),
            legend=(Key(lowest, colour, marker="hollow o"),),
            note=_cost_of_peeking(context, self.by, sweep, places),
        )


class TestedByLambda(TestedByDegree):
    title = "Training and test error by λ"
    tip = "Error against λ without validation, for a class that has not met it yet."
    by = "lam"


class RSquared(Swept):
    title = "R² and adjusted R² by degree"
    tip = "R² never falls as terms are added. Adjusted R² charges for each one."

    def plot(self, sweep: Sweep, places: tuple[float, ...], progress: float | None) -> Picture:
        return _r_squared(self.context, places, sweep.r2, sweep.adjusted_r2, progress)


class RSquaredByPredictor(View):
    title = "R² by number of predictors"
    tip = "The predictors are taken in one by one. Even a column of pure noise raises R²."

    def picture(self) -> Picture:
        outcome = scores_by_predictor(self.context)
        if (scores := outcome.value) is None:
            return waiting(outcome)
        counts = tuple(range(1, len(scores) + 1))
        x = whole_axis("predictors", 1, max(len(counts), 3))
        picture = _r_squared(self.context, counts, scores[:, 0], scores[:, 1], outcome.progress)
        note = "Add columns under Predictors, above the canvas." * (len(counts) == 1)
        return replace(picture, x=x if picture.y else None, note=note)


def _r_squared(
    context: Context, places: tuple[float, ...], r2: Array, adjusted: Array, progress: float | None
) -> Picture:
    if progress is None and not np.isfinite(r2).any():
        return Picture(message="R² is undefined while every y is the same.")
    plain, charged = (
        Key("R²", context.theme.faint, (), "o", 1.5),
        Key("adjusted R²", context.theme.ink, DASHED, "d"),
    )
    series = ((plain, r2), (charged, adjusted))
    y = linear_axis("R²", np.maximum(adjusted.ravel(), -1), r2.ravel())
    return Picture(
        y=y, cached=((Call(_draw_sweep, places, series),),), progress=progress, ends=end_labels(series)
    )


class Learning(View):
    title = "Learning curve"
    tip = "With more points the training and validation errors draw together."

    def picture(self) -> Picture:
        theme, outcome = self.context.theme, learning(self.context)
        if (curve := outcome.value) is None:
            return waiting(outcome)
        if not np.isfinite(curve.validation).any():
            return Picture(message=curve.note or "Working…", progress=outcome.progress)
        keys = role_keys(theme)
        series = ((keys.training, curve.train), (keys.validation, curve.validation))
        floor = float(np.nanmin(curve.validation)) / 300
        y = log_axis(
            error_label(self.context.scene), curve.train, curve.validation, decades=_DECADES, floor=floor
        )
        x = Axis(0, 1.04 * float(curve.sizes[-1]), "training points", "whole")
        calls = (Call(_draw_sweep, curve.sizes, series),)
        return Picture(x, y, (calls,), note=curve.note, progress=outcome.progress, ends=end_labels(series))
