"""The menus that edit the scene. Each is in the menu bar, and behind a button near what it changes."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from regviz.core.data import RESPONSE
from regviz.core.descent.curvature import race_rates
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.objective import Objective
from regviz.core.simulation.synthetic import SyntheticData, adopt
from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.document.edits import (
    data_edits,
    model_edits,
    sample_edits,
    term_edits,
    test_set_edits,
    view_edits,
)
from regviz.document.history import Origin
from regviz.document.layers import LAYERS
from regviz.document.scene import Narration, Scene
from regviz.ui.panels.widgets import menu_text
from regviz.ui.results import NO_POINTS
from regviz.ui.state.calls import Call
from regviz.ui.state.commands import Command, Item, Keys, Submenu
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue

_MOST_UNFOLDED = 4
_MOST_CROSSED = 8


def editing(context: Context, text: str, change: Edit, tip: str = "", *keys: Keys, **details: Any) -> Command:
    return Command(
        menu_text(text),
        partial(context.editor.edit, text[0].lower() + text[1:], change),
        keys,
        tip,
        **details,
    )


def _after_computing(context: Context, label: str, compute: Any, change: Any) -> None:
    """An edit that needs a number from the worker first. It is dropped if the scene has moved on."""
    scene = context.scene
    if not len(scene.data.training):
        context.noticed.emit(NO_POINTS)
        return

    def hear(outcome: Outcome[Any]) -> None:
        if outcome.problem:
            context.noticed.emit(outcome.problem)
        elif (context.scene.data, context.scene.model) == (scene.data, scene.model):
            context.editor.edit(label, lambda now: change(now, outcome.value))

    context.workers.one_off(Queue.FIT, label, Call(compute, scene), hear)


def _rates(scene: Scene) -> tuple[float, ...]:
    points, model = scene.data.training, replace(scene.model, loss="mse")
    return race_rates(scene.entry.descent.problem(Objective(points, model)))


def _race_of_rates(scene: Scene, rates: tuple[float, ...]) -> Scene:
    return model_edits.race_of_rates(model_edits.set_model(scene, loss="mse"), rates)


def _adopted(scene: Scene) -> SyntheticData:
    return adopt(fit_points(scene.data.training, scene.model), scene.data.training)


def comparisons(context: Context) -> list[Item]:
    edit = partial(editing, context)
    race = partial(_after_computing, context, "race four rates", _rates, _race_of_rates)
    return [
        edit("Add a model", model_edits.add_model, "Like the selected one, with another loss.", "A"),
        edit("Copy the selected model", model_edits.copy_model, "Then change its degree, λ or α to compare."),
        edit("Keep only the selected model", model_edits.keep_selected),
        None,
        edit("Five losses", model_edits.convex_losses, "MSE, MAE, Huber, log-cosh and quantile together."),
        edit(
            "Quantile band",
            model_edits.quantile_band,
            "τ = 0.1, 0.5 and 0.9, against the band of least squares.",
        ),
        edit("Four degrees", model_edits.vote_on_degrees, "Degrees 0, 1, 3 and 9, side by side."),
        edit(
            "Polynomial and spline",
            model_edits.polynomial_and_spline,
            "With as many coefficients each. Watch the ends.",
        ),
        *_with_and_without(context),
        None,
        Command(
            "Race four rates",
            race,
            (),
            "On MSE: too small, good, oscillating and diverging, for these points.",
        ),
        edit(
            "Race the methods",
            model_edits.race_of_optimizers,
            "Plain descent, momentum, Adagrad, RMSProp and Adam.",
        ),
        edit("Start from many places", model_edits.many_starts, "Do all the starts reach the same minimum?"),
    ]


def _without_staging(load: Edit, scene: Scene) -> Scene:
    """A set-up's controls and reveals were for its own points."""
    return replace(load(scene), narration=Narration())


def _load(context: Context, name: str, load: Edit) -> None:
    """Over a saved document it begins another, so that saving cannot replace that one's points."""
    editor = context.editor
    if not (editor.document.is_lesson or editor.document.scene.narration.caption):
        load = partial(_without_staging, load)
    if editor.state.origin.path and not editor.document.is_lesson:
        editor.open(Document((load(editor.document.scene),)), Origin(name))
    else:
        editor.edit(f"load {name}", load)


def data_sets(context: Context) -> list[Item]:
    loads = [
        Command(menu_text(name), partial(_load, context, name, load)) for name, load in DATA_SETS.items()
    ]
    return [editing(context, "Clear the points", data_edits.clear), None, *loads]


def sampling(context: Context) -> list[Item]:
    adopt_fit = partial(_after_computing, context, "adopt the fit", _adopted, sample_edits.with_truth)
    return [
        editing(
            context,
            "Draw another sample",
            sample_edits.another_sample,
            "New noise on the same true curve.",
            "D",
        ),
        Command(
            "Adopt the fit as the truth",
            adopt_fit,
            (),
            "Further samples are then drawn around the selected fit.",
        ),
    ]


def test_points(context: Context) -> list[Item]:
    def toggle_clicks(scene: Scene) -> Scene:
        return replace(scene, click_adds="training" if scene.click_adds == "test" else "test")

    edit = partial(editing, context)
    return [
        edit(
            f"Set {test_set_edits.TEST_SHARE:.0%} of the points aside",
            test_set_edits.split_test,
            "A seeded split.",
        ),
        edit(f"Draw {test_set_edits.TEST_DRAWS} from the truth", test_set_edits.draw_test),
        edit("Clicks add test points", toggle_clicks, is_on=lambda: context.scene.click_adds == "test"),
        edit(
            "Make a second test set",
            test_set_edits.second_test,
            "It shows the cost of choosing on the first.",
        ),
        None,
        edit("Return them to training", partial(test_set_edits.without_tests, keep_points=True)),
        edit("Remove them", partial(test_set_edits.without_tests, keep_points=False)),
    ]


def _ticked(context: Context, is_on: bool, text: str, change: Edit, tip: str = "") -> Command:
    return editing(context, text, change, tip, is_on=lambda: is_on)


def _folded(title: str, items: Sequence[Item]) -> Sequence[Item]:
    return [Submenu(title, lambda: items)] if len(items) > _MOST_UNFOLDED else items


def _pairs(scene: Scene) -> dict[tuple[int, ...], str]:
    """The interactions on offer: among the predictors, and of the canvas's one with any category."""
    data, names = scene.data, term_edits.column_names(scene.data)
    pairs = {*itertools.combinations(data.predictors[:_MOST_CROSSED], 2), *term_edits.interactions(scene)}
    pairs |= {
        (scene.against, j)
        for j in range(len(names))
        if j != scene.against and (j in data.predictors or term_edits.is_category(data, j))
    }
    return {(a, b): f"{names[a]} × {names[b]}" for a, b in sorted({(min(p), max(p)) for p in pairs})}


def _with_and_without(context: Context) -> Sequence[Item]:
    scene = context.scene
    terms: dict[tuple[int, ...], str] = {
        (j,): name for j, name in enumerate(term_edits.column_names(scene.data)) if j != scene.against
    }
    terms |= {pair: name for pair, name in _pairs(scene).items() if {*pair} <= {*scene.data.predictors}}
    tip = "The selected model both ways, each with its validation score."
    entries = [
        editing(context, f"With and without {name}", partial(term_edits.with_and_without, term=term), tip)
        for term, name in terms.items()
    ]
    return _folded("With and without", entries)


def predictors(context: Context) -> list[Item]:
    scene, data, tick = context.scene, context.scene.data, partial(_ticked, context)

    def term(columns: tuple[int, ...], name: str, tip: str) -> Command:
        change = partial(term_edits.toggle_term, term=columns)
        return tick(term_edits.has_term(scene, columns), f"Use {name}", change, tip)

    def log(column: int, name: str) -> Command:
        is_on = column in data.log_columns
        plain = name.removeprefix("log(").removesuffix(")") if is_on else name
        change = partial(term_edits.toggle_log, column=column)
        return tick(is_on, f"Take the log of {plain}", change, "The natural log, for every model.")

    def against(column: int | None, name: str) -> Command:
        is_on = column == (None if scene.predicted else scene.against)
        return tick(is_on, f"Plot against {name}", partial(view_edits.plot_against, column=column))

    numeric = [j for j in data.predictors if j not in data.levels]
    crossed = "In the selected model, each one's effect then depends on the other."
    return [
        *(term((j,), name, "In the selected model.") for j, name in enumerate(term_edits.column_names(data))),
        *_folded("Interactions", [term(pair, name, crossed) for pair, name in _pairs(scene).items()]),
        editing(
            context, "Add a noise column", term_edits.add_noise_column, "R² cannot fall; adjusted R² can."
        ),
        None,
        *_folded(
            "Logs",
            [
                *(log(j, data.x_names[j]) for j in numeric if j not in data.date_columns),
                log(RESPONSE, data.y_name),
            ],
        ),
        None,
        *(against(j, data.x_names[j]) for j in data.predictors),
        against(None, "the prediction"),
    ]


def layer_switch(context: Context, name: str, *keys: Keys) -> Command:
    def toggle() -> None:
        on = name not in context.scene.layers
        context.editor.edit(
            f"{'show' if on else 'hide'} {LAYERS[name].title.lower()}",
            partial(model_edits.set_layer, name=name, on=on),
        )

    return Command(LAYERS[name].title, toggle, keys, LAYERS[name].tip, lambda: name in context.scene.layers)


def layers(context: Context) -> list[Item]:
    scene = context.scene
    needs = {
        "panels": scene.possible_split is not None,
        "test": len(scene.data.tests[0]) > 0,
        "fresh": len(scene.data.tests[1]) > 0,
        "colours": scene.data.groups is not None,
        "groups": scene.data.groups is not None,
        "confidence": LOSSES[scene.model.loss].quadratic,
        "prediction": LOSSES[scene.model.loss].quadratic,
        "names": bool(scene.data.point_names),
        "knots": any(entry.model.basis == "spline" for entry in scene.models),
        "bias": scene.generator is not None,
        "truth": scene.generator is not None,
    }
    here = [
        layer_switch(context, name) for name, layer in LAYERS.items() if layer.workspace == scene.workspace
    ]
    everywhere = [
        layer_switch(context, name)
        for name, layer in LAYERS.items()
        if not layer.workspace and needs.get(name, True)
    ]
    return [*here, None, *everywhere]
