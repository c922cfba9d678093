from dataclasses import replace

import pytest
from numpy.testing import assert_allclose

from regviz.core.data import Data, Points
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import SCALINGS, Model
from regviz.document.ranges import lambda_grid, lambda_range
from regviz.document.scene import Entry, Scene
from tests.core.problems import correlated


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("unit", [1e-8, 1e6])
def test_the_lassos_lambda_runs_from_no_effect_to_a_level_fit(loss, scaling, unit):
    x, y = correlated(6, width=2)
    points = Points(x * [1, 1e4], unit * y)
    model = Model(loss, 2, tau=0.9, scaling=scaling, penalty="lasso")
    scene = Scene(Data.of(points.x, points.y), (Entry(model),))
    low, high = lambda_range(scene)
    assert not fit_points(points, replace(model, lam=lambda_grid(scene)[-1])).theta[1:].any()
    assert fit_points(points, replace(model, lam=high / 1e4)).theta[1:].any()
    assert_allclose(fit_points(points, replace(model, lam=low)).theta, fit_points(points, model).theta, 0.02)
