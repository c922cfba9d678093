"""The set-ups give the figures of the textbooks."""

import numpy as np
import pytest

import regviz
from regviz.core.fit import fit_points
from regviz.document.openings import opening_scene
from regviz.document.setups import SET_UPS
from tests.document.examples import BUILDS, race


def test_each_opens_in_the_workspace_that_lists_it():
    for workspace, group in SET_UPS.items():
        assert {each.build().workspace for each in group.values()} == {workspace}
        assert opening_scene(workspace).workspace == workspace


def test_the_first_surfaces_star_is_the_equations_numbers():
    scene = opening_scene()
    slope, intercept = np.polyfit(scene.data.x[:, 0], scene.data.y, 1)
    assert fit_points(scene.data.training, scene.model).theta == pytest.approx([intercept, slope])


def test_the_five_points_race():
    *arrivals, last = race(BUILDS["The five points' race"]())
    assert [run.steps for run in arrivals] == [7351, 58, 1974]
    assert last.status == "diverged"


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
    scene = BUILDS["Ridge beside lasso: the weights' paths"]()
    ridge, lasso = (fit_points(scene.data.training, entry.model).theta for entry in scene.models)
    assert (np.count_nonzero(ridge), np.flatnonzero(lasso).tolist()) == (8, [0, 1])
