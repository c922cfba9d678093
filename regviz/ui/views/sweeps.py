"""Error against degree, against λ, and against the number of points."""

from dataclasses import replace

import numpy as np

from regviz.core.losses import LOSSES
from regviz.core.validation.cross_validation import Sweep
from regviz.document.edits.view_edits import folds_to_come
from regviz.document.scene import Scene
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, Key, Picture, Sketch, View, waiting
from regviz.ui.drawing.roles import role_keys
from regviz.ui.results import learning
from regviz.ui.state.context import Context
from regviz.ui.state.secrecy import UNTOLD, is_asking, told_score
from regviz.ui.style.theme import DOTTED
from regviz.ui.views.by_setting import Swept, model_colour
from regviz.ui.views.scales import log_axis
from regviz.ui.views.series import Series, draw_all_series, end_labels

_DECADES = 5
_TALLEST = 3  # times the error of the stiffest model


def error_label(scene: Scene) -> str:
    return f"{LOSSES[scene.model.loss].title} (log)"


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
            return Picture(y=y, cached=((Call(draw_all_series, places, series),),), ends=end_labels(series))
        colour, is_open = model_colour(self.context), is_asking(self.context)
        marks = () if is_open else (Call(_draw_best, sweep, self.by, colour),)
        calls = (*marks, Call(draw_all_series, places, series))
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


def _draw_best(sketch: Sketch, sweep: Sweep, by: str, colour: str) -> None:
    if (best := sweep.best) and (simplest := sweep.simplest):
        sketch.horizontal(best.validation + sweep.one_standard_error, colour, 1.5, DOTTED)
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
        picture = Picture(y=y, cached=((Call(draw_all_series, places, series),),), ends=end_labels(series))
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
        calls = (Call(draw_all_series, curve.sizes, series),)
        return Picture(x, y, (calls,), note=curve.note, progress=outcome.progress, ends=end_labels(series))
