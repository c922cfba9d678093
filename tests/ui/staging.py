"""Scenes for the window to open on, and pictures for it to draw."""

from dataclasses import replace

from regviz.core.data import Data
from regviz.document.datasets import DATA_SETS
from regviz.document.edits.data_edits import with_data
from regviz.document.edits.model_edits import set_descent, with_models
from regviz.document.scene import Entry, Narration, Scene, Study
from regviz.document.setups import SET_UPS
from regviz.ui.drawing.picture import Axis
from regviz.ui.drawing.view import View
from regviz.ui.views import BY_WORKSPACE, EVERYWHERE
from tests.scenes import plain_scene

BUILDS = {name: each.build for group in SET_UPS.values() for name, each in group.items()}
FOUR_POINTS = Scene(Data.of([1, 3, 5, 7], [2, 3, 5, 6]), layers=frozenset({"fits"}))
TWO_PANELS = replace(FOUR_POINTS, models=(Entry(), Entry(colour=1)), layers=frozenset({"fits", "panels"}))
UNIT = Axis(0, 1, "across"), Axis(0, 1, "up")
RED = "#ff0000"


def scene_on(data, *models, **changes):
    """On points or a data set's name, with these models or entries, or else with MSE and MAE."""
    scene = with_data(plain_scene(), data) if isinstance(data, Data) else DATA_SETS[data](plain_scene())
    if models:
        scene = with_models(scene, (each if isinstance(each, Entry) else Entry(each) for each in models))
    return replace(scene, **changes)


def small(data="Noisy sine", *models, **changes):
    """With studies that are soon done, whatever the loss."""
    scene = set_descent(scene_on(data, *models), steps=100)
    study = Study(max_degree=3, sampling=replace(scene.study.sampling, samples=4))
    return replace(scene, **{"study": study} | changes)


def narrated(scene, *words, **more):
    return replace(scene, narration=Narration(*words, **more))


def view_pairs():
    """Every side plot, two at a time, each pair with a workspace that offers it."""
    for workspace, views in BY_WORKSPACE.items():
        names = list(EVERYWHERE | views if workspace == "losses" else views)
        for index in range(0, len(names), 2):
            yield workspace, (*names, names[0])[index : index + 2]


def show_picture(app, picture):
    """On the canvas's plot. It is a picture, or a function of the scene."""

    class Fixed(View):
        title = tip = "Fixed"

        def picture(self):
            return picture(self.context.scene) if callable(picture) else picture

    return app.put_on_canvas(Fixed)
