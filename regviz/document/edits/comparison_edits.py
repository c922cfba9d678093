"""Edits that keep a comparison fair: what the models have in common changes in all of them."""

import math
from dataclasses import replace

from regviz.core.data import Points
from regviz.core.descent.curvature import rate_limits
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.document.edits.model_edits import set_model
from regviz.document.scene import Entry, Scene

_SAMPLED = 5000  # points, since an edit runs on the window's thread


def set_degree(scene: Scene, degree: int) -> Scene:
    """Of every model, unless they differ in degree or the selected one is a copy that is about to."""
    chosen = scene.entry
    others = [entry for entry in scene.models if entry is not chosen]
    if any(
        entry.model.degree != chosen.model.degree
        or replace(entry, colour=chosen.colour, visible=chosen.visible, linked=chosen.linked) == chosen
        for entry in others
    ):
        return set_model(scene, degree=degree)
    changed = scene
    for index in range(len(scene.models)):
        changed = set_model(replace(changed, selected=index), degree=degree)
    return replace(changed, selected=scene.selected)


def set_scaling(scene: Scene, scaling: str) -> Scene:
    """In a race each α keeps its share of the rate that diverges, so only the valley's shape is compared."""
    changed, points = set_model(scene, scaling=scaling), scene.data.training
    if len(changed.racers) < 2 or scaling == scene.model.scaling or not len(points):
        return changed
    sample = points.take(slice(None, None, len(points) // _SAMPLED + 1))
    before, after = (_limit(sample, each.model, len(sample) / len(points)) for each in (scene, changed))
    ratio = after / before if before else math.nan
    models = (
        new if new.model == old.model else _retuned(new, ratio)
        for old, new in zip(scene.models, changed.models, strict=True)
    )
    return replace(changed, models=tuple(models))


def _limit(sample: Points, model: Model, share: float) -> float:
    return rate_limits(Objective(sample, replace(model, loss="mse", lam=model.lam * share))).divergence


def _retuned(entry: Entry, ratio: float) -> Entry:
    """A method that divides by the gradient's size has no such limit, and takes the automatic rate."""
    descent = entry.descent
    alpha = float(f"{(descent.alpha or 0.0) * ratio:.4g}")
    has_limit = OPTIMIZERS[descent.optimizer].epsilon is None and 0 < alpha < math.inf
    return replace(entry, descent=replace(descent, alpha=alpha if has_limit else None))
