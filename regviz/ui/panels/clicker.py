"""What turning the page does. A lesson has pages. Any other scene takes a step, or reveals something."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from regviz.document.document import Document
from regviz.document.edits.model_edits import set_layer, set_model, toggle_answers
from regviz.document.edits.view_edits import folds_to_come, stepped_fold
from regviz.document.scene import Scene
from regviz.ui.results import sweep_by
from regviz.ui.state.context import Context
from regviz.ui.state.editor import Edit

# In the order that they come out, if the scene's `hides` names them.
_REVEALS = {
    "groups": "Fit each group",
    "names": "Name the points",
    "limits": "Reveal the limits of α",
    "prediction": "Add the prediction band",
    "samples": "Fit many more samples",
    "test": "Open the test set",
    "fresh": "Open the second test set",
    "plots": "Show the side plot",
}
_REVEALING = "the reveal"  # as a step to undo


@dataclass(frozen=True)
class Reveal:
    title: str
    edit: Edit


def next_reveal(context: Context) -> Reveal | None:
    document, scene = context.editor.document, context.scene
    if _has_pages(document) or not len(scene.data.training):
        return None
    if scene.shows("folds"):
        refit = Reveal("Refit on all the training points", _refitted)
        return None if folds_to_come(scene) else _choice(context, on_test=False) or refit
    if "fits" not in scene.layers:
        return Reveal("Reveal the best fit", toggle_answers)
    name = next((name for name in _REVEALS if name in scene.narration.hides - scene.layers), None)
    if name == "fresh" and (choice := _choice(context, on_test=True)):
        return choice
    return Reveal(_REVEALS[name], partial(set_layer, name=name, on=True)) if name else None


def _refitted(scene: Scene) -> Scene:
    return set_layer(set_layer(scene, "folds", False), "fits", True)


def _choice(context: Context, *, on_test: bool) -> Reveal | None:
    """Of the degree that scored best, unless the model has it."""
    sweep = sweep_by(context, "degree").value
    scores = None if sweep is None else (sweep.tests[0] if on_test else sweep.validation).ravel()
    if sweep is None or scores is None or np.isnan(scores).all():
        return None
    best = sweep.degrees[int(np.nanargmin(scores))]
    return (
        None
        if best == context.scene.model.degree
        else Reveal(f"Choose degree {best}", partial(set_model, degree=best))
    )


def reveal(context: Context) -> None:
    if found := next_reveal(context):
        context.editor.reveal(_REVEALING, found.edit)


def forward(context: Context) -> None:
    editor, playback, scene = context.editor, context.playback, context.scene
    is_paused = scene.shows("descent") and scene.paused_at is not None and playback.step < playback.length
    if _has_pages(editor.document):
        editor.navigate(Document.forward)
    elif folds_to_come(scene):
        editor.look(partial(stepped_fold, offset=1))
    elif is_paused and len(scene.racers) > 1:
        playback.toggle()
    elif is_paused:
        playback.step_by(1)
    else:
        reveal(context)


def back(context: Context) -> None:
    editor, scene = context.editor, context.scene
    if _has_pages(editor.document):
        editor.navigate(Document.back)
    elif editor.state.label == _REVEALING and editor.history.past:
        editor.undo()
    elif scene.shows("folds") and scene.study.fold:
        editor.look(partial(stepped_fold, offset=-1))
    elif scene.shows("descent"):
        context.playback.step_by(-context.playback.step if len(scene.racers) > 1 else -1)


def _has_pages(document: Document) -> bool:
    return document.is_lesson or document.scene.narration.is_question
