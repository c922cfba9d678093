"""The menus that edit the scene. Each is in the menu bar, and behind a button near what it changes."""

from dataclasses import replace
from functools import partial
from typing import Any

from regviz.core.descent.curvature import race_rates
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.objective import Objective
from regviz.core.simulation.synthetic import SyntheticData, adopt
from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.document.edits import data_edits, model_edits
from regviz.document.history import Origin
from regviz.document.layers import LAYERS
from regviz.document.scene import Scene
from regviz.ui.panels.widgets import menu_text
from regviz.ui.state.calls import Call
from regviz.ui.state.commands import Command, Item, Keys
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit
from regviz.ui.state.runner import Outcome
from regviz.ui.state.workers import Queue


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
        edit("Four degrees", model_edits.four_degrees, "Degrees 0, 1, 3 and 9 together."),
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


def _load(context: Context, name: str, load: Edit) -> None:
    """Over a saved document it begins another, so that saving cannot replace that one's points."""
    editor = context.editor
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
    adopt_fit = partial(_after_computing, context, "adopt the fit", _adopted, data_edits.with_truth)
    return [
        editing(
            context,
            "Draw another sample",
            data_edits.another_sample,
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
            f"Set {data_edits.TEST_SHARE:.0%} of the points aside", data_edits.split_test, "A seeded split."
        ),
        edit(f"Draw {data_edits.TEST_DRAWS} from the truth", data_edits.draw_test),
        edit("Clicks add test points", toggle_clicks, is_on=lambda: context.scene.click_adds == "test"),
        edit("Make a second test set", data_edits.second_test, "It shows the cost of choosing on the first."),
        None,
        edit("Return them to training", partial(data_edits.without_tests, keep_points=True)),
        edit("Remove them", partial(data_edits.without_tests, keep_points=False)),
    ]


def predictors(context: Context) -> list[Item]:
    scene = context.scene
    data, edit = scene.data, partial(editing, context)

    def ticked(is_on: bool, text: str, change: Edit) -> Command:
        return edit(text, change, is_on=lambda: is_on)

    return [
        *(
            ticked(c in data.predictors, f"Use {name}", partial(data_edits.toggle_predictor, column=c))
            for c, name in enumerate(data.x_names)
        ),
        edit("Add a noise column", data_edits.add_noise_column, "R² cannot fall; adjusted R² can."),
        None,
        *(
            ticked(
                c == scene.against and not scene.predicted,
                f"Plot against {data.x_names[c]}",
                partial(data_edits.plot_against, column=c),
            )
            for c in data.predictors
        ),
        ticked(scene.predicted, "Plot against the prediction", partial(data_edits.plot_against, column=None)),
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
        "test": len(scene.data.tests[0]) > 0,
        "fresh": len(scene.data.tests[1]) > 0,
        "colours": scene.data.groups is not None,
        "groups": scene.data.groups is not None,
        "confidence": LOSSES[scene.model.loss].quadratic,
        "prediction": LOSSES[scene.model.loss].quadratic,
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
