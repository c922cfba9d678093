"""The set-ups give the figures of the textbooks, and comparisons stay fair when a setting changes."""

from dataclasses import replace

import numpy as np
import pytest

import regviz
from regviz.core.descent.run import run_descent
from regviz.core.fit import fit_points
from regviz.core.objective import Objective
from regviz.document.edits.comparison_edits import set_degree, set_scaling
from regviz.document.edits.model_edits import copy_model, set_descent
from regviz.document.openings import opening_scene
from regviz.document.setups import SET_UPS
from regviz.support.tasks import finish

BUILDS = {name: each.build for group in SET_UPS.values() for name, each in group.items()}


def runs(scene):
    points = scene.data.training
    objective, fit = Objective(points, scene.model), fit_points(points, scene.model)
    return [finish(run_descent(objective, fit, entry.descent)) for entry in scene.racers]


def degrees(scene):
    return [entry.model.degree for entry in scene.models]


def test_each_opens_in_the_workspace_that_lists_it():
    for workspace, group in SET_UPS.items():
        assert {each.build().workspace for each in group.values()} == {workspace}
        assert opening_scene(workspace).workspace == workspace


def test_the_first_surfaces_star_is_the_equations_numbers():
    scene = opening_scene()
    slope, intercept = np.polyfit(scene.data.x[:, 0], scene.data.y, 1)
    assert fit_points(scene.data.training, scene.model).theta == pytest.approx([intercept, slope])


def test_the_five_points_race():
    *arrivals, last = runs(BUILDS["The five points' race"]())
    assert [run.steps for run in arrivals] == [7351, 58, 1974]
    assert last.status == "diverged"


def test_standardising_helps_a_race_and_keeps_its_story():
    raw = BUILDS["The five points' race"]()
    standard = set_scaling(raw, "standard")
    slow, good, edge, over = runs(standard)
    assert (slow.steps < 7351 / 5, good.steps < 58 / 5) == (True, True)
    assert (edge.status, over.status) == ("target_reached", "diverged")
    back = set_scaling(standard, "raw")
    assert [e.descent.alpha for e in back.models] == pytest.approx([0.0008, 0.1, 0.149, 0.15], rel=1e-3)


def test_standardising_lets_lees_stalled_racers_arrive():
    standard = set_scaling(BUILDS["Lee's ten points"](), "standard")
    assert [run.status for run in runs(standard)] == ["converged", "converged", "diverged", "converged"]


def test_a_lone_models_rate_is_used_as_it_was_typed():
    assert set_scaling(set_descent(opening_scene(), alpha=0.1), "raw").entry.descent.alpha == 0.1


def test_degree_moves_every_model_unless_they_differ_in_it():
    assert degrees(set_degree(opening_scene(), 0)) == [0, 0]
    assert degrees(set_degree(BUILDS["Degrees 0, 1, 3 and 9"](), 2)) == [2, 1, 3, 9]
    assert degrees(set_degree(copy_model(opening_scene()), 5)) == [1, 1, 5]
    assert set_degree(replace(opening_scene(), selected=1), 2).selected == 1


def test_the_vote_names_no_winner():
    scene = BUILDS["Degrees 0, 1, 3 and 9"]()
    assert scene.model.degree != 3
    assert not {"plots", "test", "truth", "scores"} & scene.layers
    assert len(scene.data.tests[0]) > 0


def test_three_folds_choose_the_cubic():
    scene = BUILDS["3-fold validation"]()
    points = scene.data.training
    assert scene.study.validation.count(len(points)) == 3
    assert regviz.cross_validate(points.x, points.y, range(7), folds=3).best.degree == 3


def test_the_score_of_the_set_that_chose_is_too_hopeful():
    data = BUILDS["Choosing on the test set"]().data
    curves = [np.polynomial.Polynomial.fit(data.training.x[:, 0], data.training.y, d) for d in range(10)]
    chosen, fresh = min([np.mean((each.y - c(each.x[:, 0])) ** 2) for each in data.tests] for c in curves)
    assert fresh > 2 * chosen


def test_the_lasso_drops_every_noise_column_and_ridge_none():
    scene = BUILDS["Ridge beside lasso"]()
    ridge, lasso = (fit_points(scene.data.training, entry.model).theta for entry in scene.models)
    assert (np.count_nonzero(ridge), np.flatnonzero(lasso).tolist()) == (8, [0, 1])
