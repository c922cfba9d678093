"""Seeded random problems against independent solvers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize
from sklearn.linear_model import Ridge

from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import SCALINGS, Model
from regviz.core.objective import Objective
from regviz.explain.equation import equation_text
from tests.core.oracle import awkward_problem, least_objective
from tests.core.problems import CONVEX


def assert_is_the_minimum(points, model):
    """Both the J that is reported and the J of the curve that is drawn, up to the rounding in y."""
    fit, (least, _) = fit_points(points, model), least_objective(points, model)
    roundoff = model.rho.value(np.array([1e-14, -1e-14]) * np.ptp(points.y)).max()
    assert fit.objective == pytest.approx(least, rel=1e-8, abs=roundoff)
    residuals = points.y - fit.predict(points.x)
    residuals -= residuals.clip(
        *np.array([-1, 1]) * (4e-16 * np.abs(points.y).max() + 1e-13 * np.ptp(points.y))
    )
    penalty = Objective(points, model).total(0.0, fit.theta)
    assert model.rho.value(residuals).mean() + penalty <= least * (1 + 1e-8) + roundoff


def noisy_curve(n, kind):
    random = np.random.default_rng(n)
    x = random.uniform(0, 10, n)
    y = np.sin(x) + x + random.standard_t(1.5, n)
    if kind == "tied":
        x, y = x.round(), y.round()
    if kind == "far-out":
        x[-1] = 1e4
    return Points(x[:, None], y)


@pytest.mark.parametrize("seed", range(80))
def test_awkward_problems_reach_the_oracles_minimum(seed):
    assert_is_the_minimum(*awkward_problem(seed, CONVEX, sizes=(2, 3, 5, 8, 12, 20)))


@pytest.mark.parametrize("loss", ["mse", "quantile"])
@pytest.mark.parametrize(("scaling", "lam"), [("standard", 0), ("standard", 1e-6), ("raw", 1)])
def test_years_at_degree_twenty(loss, scaling, lam):
    y = np.random.default_rng(0).normal(size=25).cumsum()
    assert_is_the_minimum(Points(np.arange(2000.0, 2025)[:, None], y), Model(loss, 20, 1, 0.3, lam, scaling))


def test_a_penalty_sees_faint_differences_between_predictors():
    assert_is_the_minimum(*awkward_problem(106, CONVEX, sizes=(10, 22, 35), degrees=(9, 14, 20)))


def test_every_awkward_problem_gets_a_finite_fit():
    for seed in range(1000, 1400):
        points, model = awkward_problem(
            seed, list(LOSSES), sizes=(1, 3, 10, 35, 100), degrees=(0, 1, 2, 5, 9)
        )
        fit = fit_points(points, model)
        assert np.isfinite([fit.objective, *fit.theta, *fit.predict(points.x)]).all()
        assert equation_text(fit).startswith("ŷ = ")


@pytest.mark.parametrize("scaling", SCALINGS)
def test_ridge_is_scikit_learns(scaling):
    points, model = noisy_curve(50, "plain"), Model(degree=4, lam=2.5, scaling=scaling)
    ridge = Ridge(alpha=2.5, solver="svd").fit(Objective(points, model).design[:, 1:], points.y)
    assert_allclose(fit_points(points, model).theta, [ridge.intercept_, *ridge.coef_], rtol=1e-9)


@pytest.mark.parametrize("kind", ["plain", "tied", "far-out"])
@pytest.mark.parametrize(("degree", "tau"), [(1, 0.5), (2, 0.98)])
def test_quantiles_of_many_points_match_a_linear_programme(kind, degree, tau):
    points, model = noisy_curve(6000, kind), Model("quantile", degree, tau=tau, reduction="sum")
    basis = np.linalg.qr(Objective(points, model).design)[0].T
    dual = optimize.linprog(-points.y, A_eq=basis, b_eq=np.zeros(degree + 1), bounds=(tau - 1, tau))
    assert fit_points(points, model).objective == pytest.approx(-dual.fun, rel=1e-9)


@pytest.mark.parametrize("kind", ["plain", "tied"])
@pytest.mark.parametrize("lam", [0, 500])
@pytest.mark.parametrize("loss", LOSSES)
def test_no_small_step_improves_a_fit_of_many_points(loss, lam, kind):
    objective = Objective(noisy_curve(25_000, kind), Model(loss, 3, delta=2, tau=0.2, lam=lam))
    fit = fit_points(objective.points, objective.model)
    steps = np.random.default_rng(0).normal(size=(60, 4)) * np.geomspace(1e-7, 1e-2, 60)[:, None]
    assert objective.value(fit.theta) == pytest.approx(fit.objective, rel=1e-11)
    assert objective.values(fit.theta + steps).min() >= fit.objective * (1 - 1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_tukey_is_no_worse_than_a_global_search(seed):
    objective = Objective(noisy_curve(20 + seed, "plain"), Model("tukey", delta=3))
    search = optimize.differential_evolution(objective.value, [(-10, 20), (-10, 10)], seed=0)
    assert fit_points(objective.points, objective.model).objective <= search.fun * (1 + 1e-9)


def test_huber_runs_from_mae_to_mse():
    points = noisy_curve(31, "plain")
    for delta, limit in ((1e-12, "mae"), (1e12, "mse")):
        huber = fit_points(points, Model("huber", 2, delta=delta))
        assert_allclose(huber.coefficients, fit_points(points, Model(limit, 2)).coefficients, rtol=1e-8)
