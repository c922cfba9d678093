"""The circle and the diamond, and where the loss's contours touch them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.model import SCALINGS, Model
from regviz.core.objective import Objective
from regviz.core.surface.grid import surface
from regviz.core.surface.level_sets import level_set, penalty_plane, telling_pair


def table(seed):
    """A strong predictor, one of pure noise, and a category."""
    random = np.random.default_rng(seed)
    x = np.column_stack([random.normal(3, 1, 40), random.normal(-2, 2, 40), np.arange(40) % 3])
    return Points(x, 3 * x[:, 0] + (x[:, 2] == 1) + random.normal(0, 1, 40), levels={2: ("a", "b", "c")})


TERMS = [{}, {"basis": "spline", "degree": 3}, {"interactions": ((0, 2),)}]


@pytest.mark.parametrize(("seed", "terms"), list(enumerate(TERMS)))
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("penalty", "norm"), [("ridge", 2), ("lasso", 1)])
def test_the_fit_is_the_lowest_place_on_its_level_set(penalty, norm, scaling, seed, terms):
    points = table(seed)
    fit = fit_points(points, Model(lam=30, penalty=penalty, scaling=scaling, **terms))
    pair = telling_pair([fit])
    plane, design = penalty_plane(fit, [fit], pair, None), fit.features.design(points.x)
    outline = level_set(fit, plane)

    def loss(u, v):
        return np.mean((points.y - design @ plane.theta(u, v)) ** 2)

    assert_allclose(np.linalg.norm(outline, norm, axis=1), np.linalg.norm(fit.theta[list(pair)], norm))
    assert_allclose(plane.theta(*fit.theta[list(pair)]), fit.theta, atol=1e-12)
    assert min(loss(*corner) for corner in outline) >= fit.metrics.mse * (1 - 1e-9)
    drawn = surface(Objective(points, fit.model), fit, plane, 9, penalised=False)
    assert_allclose(drawn.values, [[loss(u, v) for u in drawn.u] for v in drawn.v], rtol=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_the_chosen_plane_has_the_lasso_at_a_corner(seed):
    ridge, lasso = (fit_points(table(seed), Model(lam=60, penalty=name)) for name in ("ridge", "lasso"))
    pair = telling_pair([ridge, lasso])
    assert pair[0] == 1
    assert lasso.theta[pair[0]] > 0 == lasso.theta[pair[1]]
    plane = penalty_plane(ridge, [ridge, lasso], pair, None)
    assert abs(level_set(lasso, plane) - lasso.theta[list(pair)]).sum(axis=1).min() < 1e-12
