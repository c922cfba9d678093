"""Edits that draw points from a known truth."""

from dataclasses import replace
from typing import Any

import numpy as np

from regviz.core.data import RESPONSE, Data, Role
from regviz.core.simulation.synthetic import SyntheticData, default_noise
from regviz.document.edits.data_edits import with_data
from regviz.document.edits.term_edits import with_terms_for
from regviz.document.edits.test_set_edits import with_draws
from regviz.document.edits.view_edits import plot_against
from regviz.document.scene import MAX_TRACES, Scene
from regviz.support.errors import InputError


def generate(scene: Scene, **changes: Any) -> Scene:
    """A sample from the scene's generator with these changes. Test sets are drawn again at their sizes."""
    old = scene.generator
    if "shape" in changes:
        changes = {"adopted": None, "noise": default_noise(changes["shape"])} | changes
    generator = replace(old or SyntheticData(), **changes)
    points = generator.draw()
    data = Data.of(points.x, points.y)
    if old is None or "shape" in changes:
        return with_data(scene, data, generator)
    column = scene.truth_column
    dates = (0,) if column in scene.data.date_columns else ()
    data = replace(data, x_names=(scene.data.x_names[column],), y_name=scene.data.y_name, date_columns=dates)
    for role, test in zip((Role.TEST, Role.FRESH), scene.data.tests, strict=True):
        data = with_draws(data, generator, role, len(test))
    logs = {column: 0, RESPONSE: RESPONSE}
    data = replace(data, log_columns=tuple(logs[j] for j in scene.data.log_columns if j in logs))
    alone = with_terms_for(scene, scene.models, (column,))
    drawn = replace(alone, data=data, generator=generator, truth_column=0, against=0, traces=0)
    return drawn if scene.against == column else plot_against(drawn, 0)


def another_sample(scene: Scene) -> Scene:
    if scene.generator is None:
        raise InputError(
            "These points have no known truth. Choose a true curve, or adopt the fit as the truth."
        )
    # Points that were adopted or moved cannot be drawn again to be traced.
    y, drawn = scene.data.training.y, scene.generator.draw().y
    is_drawn = len(y) == len(drawn) > 0 and bool(abs(y - drawn).max() <= 1e-3 * np.ptp(drawn))
    traces = min(scene.traces + 1, MAX_TRACES) * is_drawn
    return replace(generate(scene, seed=scene.generator.seed + 1), traces=traces)


def with_sample_size(scene: Scene, size: int) -> Scene:
    """N, for the estimators' plots. Where the canvas shows one such sample, it follows."""
    sized = replace(scene, study=replace(scene.study, sample_size=size))
    is_example = scene.generator and scene.generator.n == len(scene.data.training) == scene.study.sample_size
    return generate(sized, n=size) if is_example else sized


def with_truth(scene: Scene, generator: SyntheticData) -> Scene:
    column = scene.data.predictors[0]
    return replace(scene, generator=generator, truth_column=column, traces=0, layers=scene.layers | {"truth"})
