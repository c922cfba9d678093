"""The lists in the caption editor's menus: what to insert, a question's settings, and a scene's controls."""

from collections.abc import Callable, Iterable
from functools import partial

from regviz.document.labels import model_labels
from regviz.document.layers import LAYERS
from regviz.document.scene import Scene
from regviz.ui.panels.captions.live_values import LIVE_VALUES, MODEL_NAME
from regviz.ui.panels.controls.catalogue import CONTROLS, MORE, SECTIONS
from regviz.ui.panels.controls.offering import MOST_CONTROLS, offered
from regviz.ui.panels.widgets import menu_text, ticked
from regviz.ui.state.commands import Command, Item, Submenu
from regviz.ui.state.context import Context

Narrate = Callable[..., None]  # it sets the fields of the scene's narration that are named


def insertions(scene: Scene, insert: Callable[[str], None]) -> list[Item]:
    """The models' names, and the selected model's live values."""
    whose = f" {scene.entry.colour + 1}" if len(scene.models) > 1 else ""

    def entry(title: str, name: str) -> Command:
        text = "{" + name + "}"
        return Command(menu_text(title), partial(insert, text), detail=f"  {text}")

    def values(group: str) -> list[Item]:
        return [entry(value.title, name + whose) for name, value in LIVE_VALUES[group].items()]

    names = [
        entry(label, f"{MODEL_NAME} {colour + 1}") for colour, label in model_labels(scene.models).items()
    ]
    return [*names, None, *(Submenu(group, partial(values, group)) for group in LIVE_VALUES)]


def right_choices(scene: Scene, narrate: Narrate) -> list[Item]:
    def entry(index: int, text: str) -> Command:
        is_on = index == scene.narration.correct
        return ticked(f"Right: {text[:40]}", is_on, partial(narrate, correct=None if is_on else index))

    return [entry(index, text) for index, text in enumerate(scene.narration.choices)]


def hidden_layers(scene: Scene, narrate: Narrate) -> list[Item]:
    hides = scene.narration.hides
    return [
        ticked(layer.title, name in hides, partial(narrate, hides=hides ^ {name}), layer.tip)
        for name, layer in LAYERS.items()
        if scene.shows(name)
    ]


def scene_controls(context: Context, narrate: Narrate) -> list[Item]:
    """First those on offer and those that the side panel shows unfolded, and then the rest."""
    scene, chosen = context.editor.document.scene, offered(context.editor.document)
    is_automatic = scene.narration.controls is None

    def toggle(name: str) -> None:
        if name in chosen:
            narrate(controls=tuple(each for each in chosen if each != name))
        elif len(chosen) < MOST_CONTROLS:
            narrate(controls=(*chosen, name))
        else:
            context.noticed.emit(f"A scene has room for {MOST_CONTROLS} controls. Untick one first.")

    def entries(names: Iterable[str]) -> list[Item]:
        return [
            ticked(CONTROLS[name].label, name in chosen, partial(toggle, name), CONTROLS[name].tip)
            for name in names
            if name in chosen or CONTROLS[name].applies(scene)
        ]

    unfolded = [name for title, names in SECTIONS[scene.workspace].items() if title != MORE for name in names]
    usual = dict.fromkeys([*chosen, *unfolded])
    others = [name for name in CONTROLS if name not in usual and "seed" not in name]
    toggle_automatic = partial(narrate, controls=chosen if is_automatic else None)
    return [
        ticked("Whatever the scene varies", is_automatic, toggle_automatic),
        None,
        *entries(usual),
        Submenu(MORE, lambda: entries(name for name in others if not name.startswith("show-"))),
        Submenu("Switches", lambda: entries(name for name in others if name.startswith("show-"))),
    ]
