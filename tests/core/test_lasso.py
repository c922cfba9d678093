"""The lasso: its exact fit against others' answers and its optimality condition, its descent and surface."""

import csv
import decimal
import json
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.linear_model import Lasso

import regviz
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import SCALINGS
from regviz.core.objective import Objective
from regviz.core.surface.grid import surface
from regviz.core.surface.plane import choose_plane
from regviz.explain.descent import diagnose
from tests.core.oracle import awkward_problem, exact, features
from tests.core.problems import CONVEX, correlated
from tests.examples import TWO_LINES

YEARS = np.arange(1990.0, 2021)
TREND = np.sin(YEARS / 5) + 0.2 * np.random.default_rng(0).normal(size=len(YEARS))


def lasso(x, y, **model):
    return regviz.fit(x, y, penalty="lasso", **model)


def test_the_credit_data_as_glmnet_fits_it(shared):
    cases = json.loads((shared / "reference/models.json").read_text(encoding="utf-8"))["islr_figure_6_6"]
    assert len(cases) == 4
    for case in cases:
        pairs = list(zip(case["args"][::2], case["args"][1::2], strict=True))
        names, given = [value for flag, value in pairs if flag == "--x"], dict(pairs)
        rows = list(csv.DictReader((shared / "reference" / case["file"]).read_text("utf-8").splitlines()))
        x = [[float({"No": 0, "Yes": 1}.get(row[name], row[name])) for name in names] for row in rows]
        fit = lasso(x, [float(row[given["--y"]]) for row in rows], lam=float(given["--lambda"]))
        assert_allclose(fit.coefficients, case["coefficients"], rtol=1e-6)  # so its zeros are exact


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("seed", range(6))
def test_mse_is_scikit_learns(seed, scaling):
    (x, y), lam = correlated(seed, *[(40, 4), (12, 20)][seed % 2]), [2, 10, 60][seed % 3]
    fit = lasso(x, y, lam=lam, degree=2 - seed % 2, scaling=scaling)
    design = Objective(fit.points, fit.model).design[:, 1:]
    theirs = Lasso(lam / (2 * len(y)), tol=1e-14, max_iter=10**6).fit(design, y)
    assert_allclose(fit.theta, [theirs.intercept_, *theirs.coef_], rtol=1e-6)


@pytest.mark.parametrize(("loss", "above", "below"), [("mae", 1, 1), ("quantile", 0.2, 0.8)])
@pytest.mark.parametrize("seed", range(8))
def test_mae_and_quantile_are_linear_programmes(seed, loss, above, below):
    (x, y), lam = correlated(seed, *[(40, 4), (12, 9)][seed % 2]), [0.1, 1, 5][seed % 3]
    if seed >= 4:  # ties, and a copy of a predictor
        x, y = np.column_stack([x, x[:, 0]]).round(), y.round()
    fit = lasso(x, y, loss=loss, tau=0.2, lam=lam, degree=2, scaling=SCALINGS[seed // 2 % 2], reduction="sum")
    design, n = Objective(fit.points, fit.model).design, len(y)
    costs = [0] + [lam] * (design.shape[1] - 1)
    equations = np.hstack([design, -design, np.eye(n), -np.eye(n)])
    theirs = linprog(costs * 2 + [above] * n + [below] * n, A_eq=equations, b_eq=y)
    assert fit.objective == pytest.approx(theirs.fun, rel=1e-9)
    assert np.all((fit.theta[1:] == 0) | (np.abs(fit.theta[1:]) > 1e-9))


def orthogonalised(columns):
    """Q, and the W for which Q = columns @ W."""
    q, w = columns.copy(), exact(np.eye(columns.shape[1]))
    for j in range(q.shape[1]):
        shares = q[:, j] @ q[:, :j]
        q[:, j], w[:, j] = q[:, j] - q[:, :j] @ shares, w[:, j] - w[:, :j] @ shares
        size = (q[:, j] @ q[:, j]).sqrt()
        q[:, j], w[:, j] = q[:, j] / size, w[:, j] / size
    return q, w


def assert_optimal(fit):
    """Pulls within rounding of ρ′(r) act with λ on each free weight, and with no more on the others."""
    model, free = fit.model, np.append(True, fit.theta[1:] != 0)
    pulls = model.rho.derivative(fit.residuals)
    with decimal.localcontext(decimal.Context(prec=300)):
        design, lam = features(fit.points.x, model), Decimal(model.lam)
        # A point on a kink may pull as it must. Otherwise, the least change that balances the free weights.
        loose = np.full(fit.n, True) if model.rho.smooth else fit.residuals == 0
        q, w = orthogonalised(design[loose][:, free])
        wanted = lam * exact(np.append(0, np.sign(fit.theta[free][1:])))
        balanced = exact(pulls)
        balanced[loose] += q @ ((wanted - balanced @ design[:, free]) @ w)
        assert max(abs(balanced @ design)) <= lam * Decimal("1.000001")
    balanced = balanced.astype(float)
    if model.rho.smooth:
        assert_allclose(balanced, pulls, atol=1e-8 * np.abs(pulls).max())
    else:
        lowest, highest = model.rho.derivative(np.array([-1.0, 1.0]))
        assert lowest - 1e-8 <= balanced.min() <= balanced.max() <= highest + 1e-8
    assert_allclose(fit.points.y - fit.predict(fit.points.x), fit.residuals, atol=1e-9 * np.ptp(fit.points.y))


@pytest.mark.parametrize("loss", CONVEX)
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(
    ("x", "degree"),
    [(YEARS, 3), (YEARS, 20), (YEARS[:8], 12), (np.column_stack([YEARS, YEARS, -2 * YEARS]), 6)],
    ids=["years", "degree 20", "few points", "copies"],
)
def test_the_optimality_condition_on_years(x, degree, scaling, loss):
    y = TREND[: len(x)]
    assert_optimal(lasso(x, y, loss=loss, degree=degree, scaling=scaling, lam=0.05, tau=0.3, delta=0.1))


@pytest.mark.parametrize("loss", ["mse", "mae", "huber", "tukey"])
def test_units_and_offsets_change_nothing(loss):
    x, y = correlated(1)
    plain = lasso(x, y, loss=loss, degree=2, lam=4)
    moved = lasso(1e-9 * (x + 2000), 1e12 * (y + 1e4), loss=loss, degree=2, lam=4 if loss == "mae" else 4e12)
    assert 0 < np.count_nonzero(plain.theta[1:]) < 8
    assert_allclose(moved.theta[1:], 1e12 * plain.theta[1:], rtol=1e-6)


def test_awkward_problems_do_no_worse_than_ridges_answer_or_a_level_line():
    for seed in range(60):
        points, model = awkward_problem(seed, CONVEX)
        model = replace(model, lam=model.lam or 0.1, penalty="lasso")
        least, objective = fit_points(points, model).objective, Objective(points, model)
        ridge = fit_points(points, replace(model, penalty="ridge"))
        rival = objective.total(model.rho.total(ridge.residuals), ridge.theta)
        level = fit_points(points, replace(model, degree=0)).objective
        assert least <= min(rival, level) * (1 + 1e-8) + model.rho.value(1e-14 * np.ptp(points.y))


def test_zeros_are_exact_in_the_users_units_too():
    x = np.arange(-5.0, 6)
    assert_array_equal(lasso(x, x**2 + np.sin(x) / 9, degree=4, lam=20).coefficients[[1, 3, 4]], 0)
    assert_array_equal(lasso(x + 0.1, 2 * x + 1, loss="mae", degree=4, lam=0.1).coefficients[2:], 0)


@pytest.mark.parametrize("loss", ["mae", "quantile"])
@pytest.mark.parametrize("degree", [3, 4, 6, 10])
def test_points_on_a_line_leave_no_dust_on_higher_powers_however_they_round(loss, degree):
    x = np.arange(-5.0, 6)
    for shift in np.arange(15) / 10:
        assert_array_equal(lasso(x + shift, 2 * x + 1, loss=loss, degree=degree, lam=0.1).coefficients[2:], 0)


@pytest.mark.parametrize("loss", LOSSES)
def test_without_lambda_the_kind_of_penalty_is_nothing(loss):
    x, y = correlated(2, n=6)
    ours, ridge = lasso(x, y, loss=loss, degree=2), regviz.fit(x, y, loss=loss, degree=2)
    assert_array_equal(ours.theta, ridge.theta)
    assert (ours.status, ours.note) == ("underdetermined", ridge.note)
    paths = (regviz.descend(x, y, steps=60, loss=loss, penalty=kind).path for kind in ("lasso", "ridge"))
    assert_array_equal(*paths)


def test_tukey_finds_the_line_that_most_points_follow():
    x, y = TWO_LINES
    settings = {"loss": "tukey", "delta": 2, "lam": 0.5, "scaling": "raw"}
    fit = lasso(x, y, **settings)
    grid = regviz.loss_surface(
        x, y, np.linspace(-2, 10, 200), np.linspace(-2, 2, 201), penalty="lasso", **settings
    )
    assert (fit.status, len(fit.minima) > 1) == ("local", True)
    assert grid.min() - 1e-3 < fit.objective <= grid.min()


def test_notes_say_when_every_weight_or_a_copy_is_dropped():
    x, y = correlated(3)
    assert "every weight at 0" in lasso(x, y, lam=1e6).note
    twice = lasso(np.column_stack([x, x]), y, lam=1)
    assert twice.status == "optimal"
    assert twice.note.startswith("The predictors are collinear: the lasso keeps only some")


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("lam", [2, 30, 600])
def test_descent_settles_at_the_automatic_rate(loss, lam):
    x, y = correlated(4, width=2)
    x[:, 1] = np.sin(np.arange(len(y)))
    fit, run = lasso(x, y, loss=loss, lam=lam), regviz.descend(x, y, loss=loss, lam=lam, penalty="lasso")
    assert run.status == "converged"
    assert run.objective == pytest.approx(fit.objective, rel=1e-4)
    assert run.objectives.max() < 3 * run.objectives[0]


def test_a_fixed_rate_chatters_on_the_kink_and_is_told_so():
    x, y = correlated(4, width=1)
    fit, run = lasso(x, y, lam=600), regviz.descend(x, y, alpha=0.01, steps=2000, lam=600, penalty="lasso")
    assert (fit.theta[1], run.status) == (0, "step_limit")
    assert diagnose(Objective(fit.points, fit.model), run).sentence.endswith("Lower α or let it decay.")


@pytest.mark.parametrize("loss", ["mse", "mae"])
@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_surface_is_the_objective(loss, scaling):
    x, y = correlated(5, n=30, width=1)
    settings = {"loss": loss, "scaling": scaling, "lam": 7}
    fit, b, w = lasso(x, y, **settings), np.linspace(0, 5, 4), np.linspace(-2, 2, 5)
    losses = fit.model.rho.value(y - b[:, None] - w[:, None, None] * x[:, 0]).sum(axis=2)
    expected = (losses + 7 * np.abs(w)[:, None] * (x.std() if scaling == "standard" else 1)) / 30
    assert_allclose(regviz.loss_surface(x, y, b, w, penalty="lasso", **settings), expected)
    objective = Objective(fit.points, fit.model)
    drawn = surface(objective, fit, choose_plane(objective, fit, [], None), size=9)
    assert_allclose(drawn.values, [[objective.value([u, v]) for u in drawn.u] for v in drawn.v])
