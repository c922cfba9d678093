"""Histograms over many samples: of the prediction at one x, of the mean, and of s²."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regviz.analysis.samples import BINS, histogram, predictions_at, probe_place
from regviz.core.simulation.sampling_distribution import Estimates, estimators
from regviz.document.scene import usable_range
from regviz.support.arrays import Array
from regviz.support.numbers import number_text
from regviz.ui.drawing import Axis, Call, Key, Picture, Sketch, View, see_through, waiting
from regviz.ui.results import latest_fits, other_samples
from regviz.ui.state.context import Context
from regviz.ui.state.workers import Queue
from regviz.ui.style.theme import DASHED
from regviz.ui.views.canvas.samples import stand_in_look

REPEATS = 10_000


def _draw_histogram(sketch: Sketch, values: Array, colour: str) -> None:
    x = sketch.frame.x
    edges = np.linspace(x.low, x.high, BINS + 1)
    tops = sketch.pixels(edges[:-1], histogram(values, x.low, x.high))
    sketch.boxes_px(*tops, *sketch.pixels(edges[1:], 0.0), see_through(colour, 0.3))


def _draw_density(
    sketch: Sketch, density: Callable[[Array], Array], colour: str, dash: tuple[float, ...]
) -> None:
    x = np.linspace(sketch.frame.x.low, sketch.frame.x.high, 200)[1:]
    sketch.line(x, density(x), colour, 2.2, dash)


class Probe(View):
    title = "Predictions at the probe"
    tip = "What each sample's fit predicts at one x. Their spread is the variance; their miss is the bias."
    hint = "Drag the dashed probe on the canvas."

    def picture(self) -> Picture:
        context, scene, theme = self.context, self.context.scene, self.context.theme
        outcome, fits, place = other_samples(context), latest_fits(context), probe_place(scene)
        if scene.predicted:
            return Picture(message="The probe needs a predictor along the canvas.")
        if not (outcome.value and outcome.value.count and fits):
            return waiting(outcome)
        inputs = fits.projection.inputs(np.array([place]))[0]
        found = context.ask(Queue.PLOT, "probe", predictions_at, outcome.value, tuple(inputs)).value
        if found is None:
            return waiting(outcome)
        truth = float(scene.truth.truth(inputs[:1])[0]) if scene.truth else None
        # As wide as the canvas is tall, so that the spread can be compared between models.
        reach = (scene.axes[3] - scene.axes[2]) / 2
        middle = found.median if truth is None else truth
        if not usable_range(middle - reach, middle + reach):
            return Picture(
                message="The predictions here are far off the scale. Move the probe nearer the points."
            )
        x = Axis(middle - reach, middle + reach, f"ŷ at x = {number_text(place, 3)}")
        calls = [Call(_draw_histogram, found.values, theme.colour(scene.entry.colour))]
        ink, dash = stand_in_look(context, theme.ink)
        calls.append(Call(Sketch.vertical, found.mean, ink, 3.0, dash))
        legend = [Key(f"average {number_text(found.mean, 3)}, SD {number_text(found.sd, 3)}", ink, dash)]
        if truth is not None:
            calls.append(Call(Sketch.vertical, truth, theme.faint, 2.5))
            legend.append(Key(f"truth {number_text(truth, 3)}", theme.faint, ()))
        y = Axis(0.0, 1.1 * float(histogram(found.values, x.low, x.high).max()) or 1.0, "density")
        return Picture(x, y, (tuple(calls),), legend=tuple(legend), progress=outcome.progress)


def _estimates(context: Context) -> Estimates | None:
    size, seed = context.scene.study.sample_size, context.scene.study.sampling.seed
    return context.ask(Queue.STUDY, "estimators", estimators, size, REPEATS, seed).value


def _marking_the_sample(context: Context, statistic: Callable[[Array], Any], colour: str) -> list[Call]:
    """Where the canvas's points fall, if they are one such sample."""
    scene, points = context.scene, context.scene.data.training
    truth = scene.truth
    if not (truth and len(points) == scene.study.sample_size and truth.noise == 1):
        return []
    return (
        [] if truth.truth(points.x[:, 0]).any() else [Call(_draw_sample, float(statistic(points.y)), colour)]
    )


def _draw_sample(sketch: Sketch, value: float, colour: str) -> None:
    x, y = min(max(value, sketch.frame.x.at(0.02)), sketch.frame.x.at(0.98)), sketch.frame.y.at(0.05)
    sketch.markers(x, y, colour, "t", 13)
    sketch.label(x, y, f"this sample, {number_text(value, 2)}", colour, side=(0, -1.5), size=0.92)


class MeanEstimator(View):
    title = "The mean of a sample"
    tip = f"Means of {REPEATS:,} samples of N Gaussian draws with μ = 0 and σ² = 1. The curve is the theory."

    def picture(self) -> Picture:
        found, theme = _estimates(self.context), self.context.theme
        if found is None:
            return Picture(message="Working…")
        colour = theme.faint
        calls = (
            Call(_draw_histogram, found.means, colour),
            Call(_draw_density, found.mean_density, theme.ink, ()),
            *_marking_the_sample(self.context, np.mean, theme.colour(self.context.scene.entry.colour)),
        )
        note = (
            f"Average {number_text(found.means.mean(), 3)} (μ = 0). "
            f"Variance {number_text(found.means.var(), 3)} (σ²/N = {number_text(found.variance_of_mean, 3)})."
        )
        y = Axis(0.0, 1.15 * float(found.mean_density(np.zeros(1))[0]), "density")
        return Picture(Axis(-2.0, 2.0, f"mean of N = {found.size} draws"), y, (calls,), note=note)


def _name_the_truth(sketch: Sketch, top: float) -> None:
    sketch.label(1.0, top, "the true σ²", sketch.theme.ink, side=(1, 1), size=0.92)


class VarianceEstimator(View):
    title = "The variance of a sample, s²"
    tip = "Dividing by N gives too small a variance on average; N − 1 does not. The curves are the theory."

    def picture(self) -> Picture:
        found, theme = _estimates(self.context), self.context.theme
        if found is None:
            return Picture(message="Working…")
        biased = "N", found.variances_n, found.variance_n_density, found.expected_variance_n
        unbiased = "(N − 1)", found.variances_n1, found.variance_n1_density, found.expected_variance_n1
        looks = ("Biased", theme.warning, DASHED), ("Unbiased", theme.ink, ())
        calls, legend = [], []
        for (divisor, values, density, expected), (word, colour, dash) in zip(
            (biased, unbiased), looks, strict=True
        ):
            average = float(values.mean())
            calls.append(Call(_draw_histogram, values, colour if dash else theme.faint))
            calls.append(Call(_draw_density, density, colour, dash))
            calls.append(Call(Sketch.vertical, average, colour, 2.5, dash))
            figures = f"average {number_text(average, 3)}, in theory {number_text(expected, 3)}"
            legend.append(Key(f"{word}, Σ(y − ȳ)²/{divisor}: {figures}", colour, dash))
        calls += _marking_the_sample(self.context, np.var, theme.warning)
        y = Axis(0.0, 1.15 * float(histogram(found.variances_n, 0.0, 3.0).max()), "density")
        calls.append(Call(_name_the_truth, y.high))
        return Picture(
            Axis(0.0, 3.0, f"s² of N = {found.size} draws (σ² = 1)"), y, (tuple(calls),), legend=tuple(legend)
        )
