"""Scenes that several test files start from, and short ways to read one."""

from regviz.core.descent.run import run_descent
from regviz.core.fit import fit_points
from regviz.core.objective import Objective
from regviz.document.datasets import DATA_SETS
from regviz.document.edits.model_edits import set_model
from regviz.document.edits.term_edits import with_and_without
from regviz.document.labels import model_labels
from regviz.document.setups import SET_UPS
from regviz.support.tasks import finish
from tests.scenes import plain_scene

BUILDS = {name: each.build for group in SET_UPS.values() for name, each in group.items()}
BILL, SPECIES = 0, 3  # among the penguins' columns


def scene_on(name):
    return DATA_SETS[name](plain_scene())


def three_models():
    """The penguins' bills alone, with their species, and with the interaction."""
    return with_and_without(with_and_without(scene_on("Penguins"), (SPECIES,)), (BILL, SPECIES))


def with_degree(document, degree):
    return document.with_scene(set_model(document.scene, degree=degree))


def labels(scene):
    return list(model_labels(scene.models).values())


def race(scene):
    points = scene.data.training
    objective, fit = Objective(points, scene.model), fit_points(points, scene.model)
    return [finish(run_descent(objective, fit, entry.descent)) for entry in scene.racers]
