"""Edits to a scene's models. Each takes a scene and gives a new one."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from regviz.core.bases import BASES
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.losses import LOSSES
from regviz.core.model import MAX_DEGREE
from regviz.document.layers import ANSWER_LAYERS
from regviz.document.scene import MAX_MODELS, Entry, Scene
from regviz.support.errors import InputError

_SHARED_BY_RACERS = {"start", "steps", "until_loss", "seed", "hold_intercept"}
_OF_THE_SPACE = {"degree", "scaling", "basis", "interactions"}
_OF_THE_LOSS = {"loss", "delta", "tau"}
COMPARED_DEGREES = (0, 1, 3, 9)
BAND_QUANTILES = (0.1, 0.5, 0.9)


def set_model(scene: Scene, **changes: Any) -> Scene:
    def change(entry: Entry) -> Entry:
        model = replace(entry.model, **changes)
        # A start is a point in the weights' space, and means nothing in another.
        same_space = all(getattr(model, name) == getattr(entry.model, name) for name in _OF_THE_SPACE)
        descent = entry.descent if same_space else replace(entry.descent, start=None)
        return replace(entry, model=model, descent=descent)

    keeps_space = changes.keys().isdisjoint(_OF_THE_SPACE)
    names = changes.keys() | (_OF_THE_LOSS if changes.keys() & _OF_THE_LOSS else set())
    linked = [entry.model for entry in scene.models if entry.linked]
    is_shared = all(getattr(model, name) == getattr(scene.model, name) for model in linked for name in names)
    return _change_selected(
        scene if keeps_space else replace(scene, surface_axes=None), change, scene.models if is_shared else ()
    )


def set_descent(scene: Scene, **changes: Any) -> Scene:
    start = changes.get("start")
    if start is not None and len(start) != scene.parameter_count:
        raise InputError(f"The start needs {scene.parameter_count} numbers: b, then each weight.")
    return _change_selected(
        scene,
        lambda entry: replace(entry, descent=replace(entry.descent, **changes)),
        (e for e in scene.models if (e.model, e.predictors) == (scene.model, scene.entry.predictors))
        if changes.keys() <= _SHARED_BY_RACERS
        else (),
    )


def _change_selected(scene: Scene, change: Callable[[Entry], Entry], others: Iterable[Entry]) -> Scene:
    """And those of the others that were set up with it as one comparison."""
    changed = {scene.entry.colour, *(entry.colour for entry in others if entry.linked and scene.entry.linked)}
    return replace(scene, models=tuple(change(e) if e.colour in changed else e for e in scene.models))


def add_model(scene: Scene) -> Scene:
    """Like the selected one, with a loss that is not yet on show, or else a higher degree."""
    used = {entry.model.loss for entry in scene.models}
    added = _appending(scene, Entry(scene.model))
    if loss := next((name for name in LOSSES if name not in used), None):
        return set_model(added, loss=loss)
    return set_model(added, degree=min(scene.model.degree + 1, MAX_DEGREE))


def copy_model(scene: Scene) -> Scene:
    return _appending(scene, replace(scene.entry, linked=False))


def _appending(scene: Scene, entry: Entry) -> Scene:
    free = set(range(MAX_MODELS)) - {other.colour for other in scene.models}
    if not free:
        raise InputError(f"There is room for {MAX_MODELS} models. Remove one first.")
    models = (*scene.models, replace(entry, colour=min(free), visible=True))
    return replace(scene, models=models, selected=len(scene.models))


def remove_model(scene: Scene, index: int) -> Scene:
    if len(scene.models) == 1:
        raise InputError("The last model has to stay. You can hide it instead.")
    selected = scene.selected - (index < scene.selected)
    models = scene.models[:index] + scene.models[index + 1 :]
    return replace(scene, models=models, selected=min(selected, len(models) - 1))


def keep_selected(scene: Scene) -> Scene:
    return with_models(scene, [replace(scene.entry, linked=False, visible=True)])


def toggle_visible(scene: Scene, index: int) -> Scene:
    target = scene.models[index]
    return replace(
        scene, models=tuple(replace(e, visible=not e.visible) if e is target else e for e in scene.models)
    )


def set_layer(scene: Scene, name: str, on: bool) -> Scene:
    return replace(scene, layers=scene.layers | {name} if on else scene.layers - {name})


def toggle_answers(scene: Scene) -> Scene:
    if "fits" in scene.layers:
        return replace(scene, layers=scene.layers - ANSWER_LAYERS)
    # Beside a line fitted by hand, a descent on its way would look like one more guess.
    return replace(scene, layers=scene.layers | ({"fits"} if "hand" in scene.layers else ANSWER_LAYERS))


def with_models(scene: Scene, entries: Iterable[Entry], selected: int = 0) -> Scene:
    models = tuple(replace(entry, colour=colour) for colour, entry in enumerate(entries))
    return replace(scene, models=models, selected=selected)


def convex_losses(scene: Scene) -> Scene:
    # At τ = 0.5 the quantile fit would hide under the MAE fit.
    model = replace(scene.model, tau=0.75) if scene.model.tau == 0.5 else scene.model
    return with_models(
        set_layer(scene, "scores", True),
        (Entry(replace(model, loss=name), linked=True) for name, loss in LOSSES.items() if loss.convex),
    )


def four_degrees(scene: Scene) -> Scene:
    return with_models(
        scene, (Entry(replace(scene.model, degree=each), linked=True) for each in COMPARED_DEGREES)
    )


def vote_on_degrees(scene: Scene) -> Scene:
    """Side by side. Overfitting's side plots would name the winner, so they wait."""
    hidden = {"plots"} if scene.workspace == "overfitting" else set()
    return replace(four_degrees(scene), layers=scene.layers - hidden - {"groups"} | {"panels"})


def polynomial_and_spline(scene: Scene) -> Scene:
    """With as many coefficients as each other, and enough for the polynomial to swing."""
    model = replace(
        scene.model, degree=scene.model.degree if scene.model.degree > 3 else COMPARED_DEGREES[-1]
    )
    return with_models(scene, (Entry(replace(model, basis=name), linked=True) for name in BASES), 1)


def quantile_band(scene: Scene) -> Scene:
    quantiles = [Entry(replace(scene.model, loss="quantile", tau=tau), linked=True) for tau in BAND_QUANTILES]
    banded = with_models(
        scene, [Entry(replace(scene.model, loss="mse"), linked=True), *quantiles], selected=2
    )
    return replace(banded, layers=scene.layers | {"band", "constant-band"})


def race_of_rates(scene: Scene, rates: Iterable[float]) -> Scene:
    plain = {"optimizer": "gd", "decay": None, "batch": None}
    return _race(scene, [{**plain, "alpha": rate} for rate in rates], selected=1)


def race_of_optimizers(scene: Scene) -> Scene:
    return _race(scene, [{"optimizer": name, "alpha": None} for name in OPTIMIZERS], selected=0)


def _race(scene: Scene, variations: list[dict[str, Any]], selected: int) -> Scene:
    racers = (Entry(scene.model, replace(scene.entry.descent, **each), linked=True) for each in variations)
    return on_descent(with_models(set_layer(scene, "scores", True), racers, selected))


def many_starts(scene: Scene) -> Scene:
    return on_descent(set_layer(scene, "starts", True))


def on_descent(scene: Scene) -> Scene:
    return replace(set_layer(scene, "descent", True), workspace="descent", paused_at=None)
