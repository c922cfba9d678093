"""Edits to a scene's points. Like every edit, each takes a scene and gives a new one."""

from dataclasses import replace

import numpy as np

from regviz.core.data import NO_GROUP, Data, Role
from regviz.core.descent.run import Descent
from regviz.core.projection import project, splitting, typical_row
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.view_edits import fit_axes, rough_fit
from regviz.document.layers import TEST_LAYERS
from regviz.document.scene import Scene
from regviz.support.arrays import Indices, ignore_float_errors
from regviz.support.errors import InputError


def with_data(scene: Scene, data: Data, generator: SyntheticData | None = None) -> Scene:
    """Other data. The losses and curves stay, and the settings that were tuned to the old data go."""
    models = tuple(
        replace(
            entry,
            predictors=(),
            predictor_names=(),
            model=replace(
                entry.model, delta=None, lam=0.0, interactions=(), scaling="standard", reduction="mean"
            ),
            descent=Descent(),
        )
        for entry in scene.models
    )
    # Models that differed only in those are now one and the same.
    kept = {(entry.model, entry.descent): entry for entry in (*models, models[scene.selected])}
    dropped = TEST_LAYERS | ({"panels", "groups"} if scene.split == "groups" else set())
    fresh = replace(
        scene,
        data=data,
        models=tuple(kept.values()),
        selected=list(kept.values()).index(models[scene.selected]),
        generator=generator,
        truth_column=0,
        traces=0,
        against=data.first_numeric,
        predicted=False,
        hand=None,
        paused_at=None,
        pins=(),
        layers=scene.layers - dropped | (set() if data.groups is None else {"colours"}),
        study=replace(scene.study, probe=None, predict_at=None, fold=0),
    )
    return fit_axes(fresh)


def add_point(scene: Scene, x: float, y: float, group: int = NO_GROUP) -> Scene:
    """At x along the canvas, at the levels of the nearest point, and with other predictors at their means."""
    data = scene.data
    rows = data.rows(Role.TRAINING)
    row = typical_row(data.x[rows if data.x.shape[1] > 1 else rows[:0]], data, tuple(range(data.x.shape[1])))
    if data.levels and len(rows):
        row[_shown_categories(scene)] = data.x[_nearest(scene, rows, x, y), _shown_categories(scene)]
    row[scene.against] = _along(scene, x)
    if group != NO_GROUP and data.group_column is not None:
        row[data.group_column] = group
    role = Role.TEST if scene.click_adds == "test" else Role.TRAINING
    return replace(scene, data=data.adding(row[None], np.array([y]), role, group))


def _shown_categories(scene: Scene) -> list[int]:
    """All but those that the canvas holds at their commonest level."""
    data = scene.data
    return [j for j in data.levels if j not in data.predictors or j == splitting(data, scene.against)]


@ignore_float_errors
def _nearest(scene: Scene, rows: Indices, x: float, y: float) -> int:
    shown = project(scene.data, rough_fit(scene), scene.against, False)
    left, right, bottom, top = scene.axes
    distances = np.hypot((shown.x[rows] - x) / (right - left), (shown.y[rows] - y) / (top - bottom))
    return int(rows[np.nan_to_num(distances, nan=np.inf).argmin()])


def _along(scene: Scene, x: float) -> float:
    """Along a category, a point stands on one of its levels."""
    levels = scene.data.levels.get(scene.against)
    return round(min(max(x, 0), len(levels) - 1)) if levels else x


def move_point(scene: Scene, row: int, x: float, y: float) -> Scene:
    return replace(scene, data=scene.data.with_x(row, scene.against, _along(scene, x)).with_y(row, y))


def remove_point(scene: Scene, row: int) -> Scene:
    return replace(scene, data=scene.data.without(row))


def toggle_muted(scene: Scene, row: int) -> Scene:
    role = Role(scene.data.roles[row])
    if role in (Role.TEST, Role.FRESH):
        raise InputError("A test point takes no part in the fit, so there is nothing to mute.")
    return replace(
        scene, data=scene.data.with_role(row, Role.MUTED if role == Role.TRAINING else Role.TRAINING)
    )


def clear(scene: Scene) -> Scene:
    """No points, on the same axes, ready to click in new ones."""
    blank = with_data(scene, Data.of([], []))
    return replace(blank, axes=(0.0, 10.0, 0.0, 10.0)) if scene.data.date_columns else blank
