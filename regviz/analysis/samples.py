"""Fits to many samples: their curves across the canvas, and their predictions at one x."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from regviz.core.fit import Fit, fit_points
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.scene import Scene
from regviz.support.arrays import Array, ignore_float_errors

if TYPE_CHECKING:
    from regviz.core.simulation.bias_variance import SampleFits

BINS = 48
_CORNERS = 90


@dataclass(frozen=True, eq=False)
class Cloud:
    x: Array
    curves: Array
    average: Array
    is_bootstrap: bool


@ignore_float_errors
def sample_cloud(
    fits: "SampleFits", means: tuple[float, ...], along: int, left: float, right: float
) -> Cloud:
    x = np.linspace(left, right, _CORNERS)
    inputs = np.tile(means, (_CORNERS, 1))
    inputs[:, along] = x
    curves = fits.predict(inputs)
    return Cloud(x, curves, curves.mean(axis=0), fits.bootstrap)


def earlier_fits(generator: SyntheticData, model: Model, count: int) -> tuple[Fit, ...]:
    """To the samples drawn before this one, the latest first."""
    seeds = range(generator.seed - 1, max(generator.seed - 1 - count, -1), -1)
    return tuple(fit_points(replace(generator, seed=seed).draw(), model) for seed in seeds)


def probe_place(scene: Scene) -> float:
    left, right, _, _ = scene.axes
    return left + 0.25 * (right - left) if scene.study.probe is None else scene.study.probe


@dataclass(frozen=True, eq=False)
class Predictions:
    values: Array
    mean: float
    sd: float
    median: float


@ignore_float_errors
def predictions_at(fits: "SampleFits", inputs: tuple[float, ...]) -> Predictions:
    values = fits.predict(np.array([inputs]))[:, 0]
    return Predictions(values, float(values.mean()), float(values.std()), float(np.median(values)))


def histogram(values: Array, low: float, high: float) -> Array:
    """A density over all the values, of which only those in range are drawn."""
    bins = np.floor((values - low) / (high - low) * BINS)
    counts = np.bincount(bins[(bins >= 0) & (bins < BINS)].astype(np.intp), minlength=BINS)
    return np.asarray(counts / len(values) * BINS / (high - low), dtype=float)
