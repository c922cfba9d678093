"""A run of gradient descent: its steps, its batches and how it ends."""

import numpy as np
import pytest

import regviz
from regviz.core.descent.curvature import rate_limits, scattered_starts
from regviz.core.descent.run import MAX_STEPS, Descent, run_descent
from regviz.core.fit import fit_points
from regviz.explain.descent import diagnose
from regviz.support.errors import InputError
from tests.core.problems import noisy_line, objective_of, run_on
from tests.examples import FIVE, LEE, TWO_LINES


@pytest.mark.parametrize(
    ("alpha", "steps"), [(0.0008, 7351), (0.01, 587), (0.1, 58), (0.14, 46), (0.149, 1974)]
)
def test_five_points_reach_the_target(alpha, steps):
    run = regviz.descend(*FIVE, alpha=alpha, until_loss=1e-4, scaling="raw")
    assert (run.status, run.steps) == ("target_reached", steps)
    assert run.path.shape == (steps + 1, 2)
    assert run.objectives[0] == pytest.approx(11)


def test_the_five_points_end_on_the_worked_line():
    run = regviz.descend(*FIVE, alpha=0.0008, until_loss=1e-4, scaling="raw")
    assert run.coefficients == pytest.approx([0.982733, 1.006057], abs=5e-7)


@pytest.mark.parametrize(
    ("optimizer", "alpha", "end"),
    [
        ("gd", 1e-7, (-123.6922, 2.483402)),
        ("gd", 1e-6, (-149.2291, 2.556790)),
        ("adagrad", 1, (-188.3668, 2.669264)),
    ],
)
def test_lees_runs_end_on_the_worked_figures(optimizer, alpha, end):
    run = regviz.descend(*LEE, optimizer, alpha, (-120, -4), 100_000, scaling="raw", reduction="sum")
    assert (run.status, run.steps) == ("step_limit", 100_000)
    assert run.coefficients[0] == pytest.approx(end[0], abs=5e-5)
    assert run.coefficients[1] == pytest.approx(end[1], abs=5e-7)


def test_a_flat_loss_curve_is_not_convergence(hard_cases):
    case = hard_cases["gradient_descent_not_converged"]
    objective = objective_of(case["input"]["x"], case["input"]["y"], scaling="raw")
    run = run_on(objective, alpha=1e-5, steps=1000)
    assert run.status == "step_limit"
    assert run.coefficients == pytest.approx(case["expected"]["after_1000_steps_at_1e_5"], rel=1e-9)
    assert rate_limits(objective).divergence == pytest.approx(
        case["expected"]["diverges_above_learning_rate"]
    )
    assert run_on(objective, alpha=1e-4).status == "diverged"


@pytest.mark.parametrize("reduction", ["mean", "half-mean", "sum"])
def test_ridge_means_the_same_to_descent_and_to_the_fit(hard_cases, reduction):
    case = hard_cases["ridge_convention"]
    run = regviz.descend(case["input"]["x"], case["input"]["y"], lam=2, scaling="raw", reduction=reduction)
    assert run.status == "converged"
    assert run.coefficients == pytest.approx(case["expected"]["coef"], abs=1e-4)


@pytest.mark.parametrize("scaling", ["raw", "standard"])
def test_scattered_starts_reach_both_tukey_minima(scaling):
    objective = objective_of(*TWO_LINES, loss="tukey", delta=2, scaling=scaling)
    runs = [run_on(objective, start=start) for start in scattered_starts(objective)]
    assert {run.status for run in runs} == {"converged"}
    assert {tuple(run.coefficients.round(2)) for run in runs} >= {(1.01, 1.0), (8.94, -1.18)}
    assert any("local minimum" in diagnose(objective, run).sentence for run in runs)


@pytest.mark.parametrize("settings", [{}, {"alpha": 0.3, "decay": True}, {"batch": 4, "seed": 3}])
def test_each_step_uses_the_rate_and_the_rows_that_the_run_reports(settings):
    objective = objective_of(*noisy_line(), loss="huber", delta=0.1, lam=0.5)
    run = run_on(objective, steps=205, **settings)
    design, y = objective.design, objective.points.y
    assert run.decays == (len({run.rate(step) for step in range(run.steps)}) > 1)
    for step, theta in enumerate(run.path[:-1]):
        rows = slice(None) if run.batch_rows(step) is None else run.batch_rows(step)
        pulls = np.clip(y[rows] - design[rows] @ theta, -0.1, 0.1)
        gradient = -pulls @ design[rows] / len(pulls) + np.array([0, theta[1]]) / len(y)
        np.testing.assert_allclose(run.path[step + 1], theta - run.rate(step) * gradient, atol=1e-12)


@pytest.mark.parametrize(("loss", "alpha"), [("huber", None), ("quantile", 0.1)])
def test_on_many_points_each_step_follows_the_gradient(loss, alpha):
    objective = objective_of(*noisy_line(n=20_000), loss=loss, degree=2, lam=500)
    run = run_on(objective, alpha=alpha, steps=25)
    expected = [theta - run.rate(step) * objective.gradient(theta) for step, theta in enumerate(run.path)]
    np.testing.assert_allclose(run.path[1:], expected[:-1], atol=1e-12)
    np.testing.assert_allclose(run.objectives, objective.values(run.path), rtol=1e-12)


@pytest.mark.parametrize("batch", [1, 4])
def test_mini_batches_settle(batch):
    x, y = noisy_line()
    run = regviz.descend(x, y, batch=batch)
    assert run.status == "converged"
    assert run.objective == pytest.approx(np.var(y - np.polyval(np.polyfit(x, y, 1), x)), rel=1e-4)


def test_an_epoch_deals_each_point_once_and_the_seed_decides_the_order():
    first, again, other = (
        regviz.descend(*noisy_line(), alpha=0.1, batch=5, steps=20, seed=s) for s in (1, 1, 2)
    )
    assert sorted(np.concatenate([first.batch_rows(step) for step in range(6, 12)])) == list(range(30))
    assert np.array_equal(first.path, again.path)
    assert not np.array_equal(first.path, other.path)
    assert regviz.descend(*noisy_line(), batch=30).batch_rows(0) is None


def test_a_target_is_pursued_past_the_tolerance_unless_it_is_out_of_reach():
    assert regviz.descend(*FIVE, until_loss=1e-20).status == "target_reached"
    assert regviz.descend(*noisy_line(), until_loss=1e-20).status == "converged"
    assert regviz.descend(*FIVE, until_loss=100).steps == 0


def test_snapshots_are_the_start_of_the_final_path():
    objective = objective_of(*noisy_line(), loss="mae")
    task = run_descent(objective, fit_points(objective.points, objective.model), Descent())
    snapshots = [progress.snapshot for progress in list(task)]
    early = snapshots[3]()
    assert early.status == "running"
    assert np.array_equal(early.path, run_on(objective).path[: early.steps + 1])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"start": (1, 2, 3)}, "2 numbers"),
        ({"start": (1e200, 0)}, "so far"),
        ({"start": (np.nan, 0)}, "finite"),
        ({"alpha": 0}, "alpha"),
        ({"steps": MAX_STEPS + 1}, "steps"),
        ({"steps": 2.5}, "steps"),
        ({"batch": 0}, "batch"),
        ({"seed": -1}, "seed"),
        ({"until_loss": -1}, "target"),
        ({"optimizer": "newton"}, "optimizer"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        run_on(objective_of(*FIVE), **settings)
