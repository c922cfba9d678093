from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import regviz
from regviz.core.descent.curvature import condition_number, race_rates, rate_limits, scattered_starts
from regviz.core.descent.loop import gradient_descent
from regviz.core.descent.optimizers import OPTIMIZERS, GradientDescent
from regviz.core.descent.run import MAX_STEPS, Descent, run_descent
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.core.objective import EVERY_ROW
from regviz.explain.descent import arithmetic, diagnose
from regviz.resources import RESOURCES
from regviz.support.errors import InputError
from tests.core.problems import CONVEX, noisy_line, objective_of, run_on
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


@pytest.mark.parametrize(("alpha", "steps"), [(0.15, 10_000), (0.15, 100), (1e5, 10_000), (1e300, 10_000)])
def test_divergence_keeps_the_finite_path_and_names_a_rate_that_works(alpha, steps):
    objective = objective_of(*FIVE, scaling="raw")
    run = run_on(objective, alpha=alpha, steps=steps)
    assert run.status == "diverged"
    assert np.isfinite(run.path).all()
    assert np.isfinite(run.objectives).all()
    assert "below 0.149219; try 0.07" in diagnose(objective, run).sentence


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


def test_lees_valley_is_narrow_until_x_is_standardised():
    raw = objective_of(*LEE, scaling="raw", reduction="sum")
    assert rate_limits(raw).divergence == pytest.approx(1.1449e-6, rel=1e-4)
    assert condition_number(raw) == pytest.approx(313_418, abs=0.5)
    assert condition_number(objective_of(*LEE)) == pytest.approx(1)
    assert condition_number(objective_of([2, 2, 2], [1, 2, 3], scaling="raw")) == np.inf
    assert run_on(raw, alpha=1e-5, start=(-120, -4)).status == "diverged"
    crawl = diagnose(raw, run_on(raw, alpha=1e-7, start=(-120, -4)))
    assert crawl.word == "crawling"
    assert "standardise" in crawl.sentence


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


@pytest.mark.parametrize("name", ["y_large_offset", "constant_y", "all_x_equal", "logcosh_overflow"])
@pytest.mark.parametrize("loss", CONVEX)
def test_hard_cases_settle(hard_cases, name, loss):
    x, y = hard_cases[name]["input"]["x"], hard_cases[name]["input"]["y"]
    run = regviz.descend(x, y, loss=loss)
    assert run.status == "converged"
    assert run.objective == pytest.approx(regviz.fit(x, y, loss=loss).objective, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("scaling", ["raw", "standard"])
def test_scattered_starts_reach_both_tukey_minima(scaling):
    objective = objective_of(*TWO_LINES, loss="tukey", delta=2, scaling=scaling)
    runs = [run_on(objective, start=start) for start in scattered_starts(objective)]
    assert {run.status for run in runs} == {"converged"}
    assert {tuple(run.coefficients.round(2)) for run in runs} >= {(1.01, 1.0), (8.94, -1.18)}
    assert any("local minimum" in diagnose(objective, run).sentence for run in runs)


def test_tukey_on_the_flat_says_so():
    objective = objective_of(*LEE, loss="tukey")
    assert diagnose(objective, run_on(objective, start=(0, 0))).word == "stuck"


@pytest.mark.parametrize("units", [1e-12, 1, 1e12])
@pytest.mark.parametrize("loss", CONVEX)
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_automatic_rate_settles_in_any_units(optimizer, loss, units):
    x, y = noisy_line()
    run = regviz.descend(x, units * y, optimizer, loss=loss, tau=0.8)
    exact = regviz.fit(x, units * y, loss=loss, tau=0.8)
    assert run.status == "converged"
    assert run.objective == pytest.approx(exact.objective, rel=1e-5, abs=0)


@pytest.mark.parametrize("loss", LOSSES)
def test_engel_settles_in_a_watchable_number_of_steps(loss):
    income, food = np.loadtxt(RESOURCES / "datasets/engel.csv", delimiter=",", skiprows=1).T
    run = regviz.descend(income, food, loss=loss)
    assert run.status == "converged"
    assert run.steps < 1000


@given(
    st.sampled_from(list(LOSSES)),
    st.sampled_from(list(OPTIMIZERS)),
    st.integers(0, 12),
    st.sampled_from(["standard", "raw"]),
    st.sampled_from([0, 1e-3, 1, 1e6]),
    st.sampled_from([None, 1, 4]),
    st.sampled_from([1e-9, 1, 1e9]),
    st.sampled_from([0, 2000]),
)
def test_the_automatic_rate_never_diverges(loss, optimizer, degree, scaling, lam, batch, units, offset):
    x, y = noisy_line(degree, 15)
    model = {"loss": loss, "degree": degree, "scaling": scaling, "lam": lam}
    run = regviz.descend(x + offset, units * y, optimizer, steps=150, batch=batch, **model)
    assert run.status != "diverged"
    assert run.objectives.max() <= 2.001 * run.objectives[0]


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


def test_on_mae_a_fixed_step_chatters_and_a_decaying_one_settles():
    objective = objective_of(*noisy_line(), loss="mae")
    assert diagnose(objective, run_on(objective, alpha=0.5)).word == "oscillating"
    assert run_on(objective, alpha=0.5, decay=True).status == "converged"


def test_a_target_is_pursued_past_the_tolerance_unless_it_is_out_of_reach():
    assert regviz.descend(*FIVE, until_loss=1e-20).status == "target_reached"
    assert regviz.descend(*noisy_line(), until_loss=1e-20).status == "converged"
    assert regviz.descend(*FIVE, until_loss=100).steps == 0


@pytest.mark.parametrize("model", [{}, {"scaling": "raw"}, {"degree": 0}, {"degree": 2, "lam": 1}])
def test_a_races_rates_crawl_arrive_swing_and_diverge(model):
    objective = objective_of(*FIVE, **model)
    rates = race_rates(objective)
    slow, good, swinging, wild = (run_on(objective, alpha=alpha) for alpha in rates)
    assert good.status == "converged"
    assert slow.steps > 10 * good.steps
    assert diagnose(objective, swinging).word == "oscillating"
    assert wild.status == "diverged"


def test_the_arithmetic_of_the_first_step():
    objective = objective_of(*FIVE, scaling="raw")
    working = arithmetic(objective, run_on(objective, alpha=0.1), 0)
    assert working.gradient == pytest.approx([-6, -16])
    assert working.next_theta == pytest.approx([0.6, 1.6])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_arithmetic_leads_to_the_next_step(optimizer):
    objective = objective_of(*LEE, scaling="raw", degree=3)
    run = run_on(objective, optimizer=optimizer, steps=40, batch=3)
    for step in (0, 17, 40):
        working = arithmetic(objective, run, step)
        if step < 40:
            assert working.theta - working.rate * working.direction == pytest.approx(run.path[step + 1])
        assert (working.next_theta is None) == (step == 40)
    assert len(diagnose(objective, run).sentence) <= 115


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


def test_an_automatic_rate_decays_only_where_it_may():
    objective = objective_of(*noisy_line(), loss="mae")
    free, held = run_on(objective), run_on(objective, decay=False, steps=500)
    assert (free.decays, free.status, Descent().decays(objective.model)) == (True, "converged", True)
    assert {held.rate(step) for step in range(500)} == {free.alpha}
    assert diagnose(objective, held).word == "oscillating"
    assert not Descent().decays(Model())


@pytest.mark.parametrize("n", [20, 3000])
def test_the_shortcuts_for_a_bowl_take_the_steps_of_the_plain_loop(n):
    objective = objective_of(*noisy_line(n=n), degree=5, lam=0.01)
    run = run_on(objective, alpha=0.05, steps=2000)
    plain = list(
        gradient_descent(objective, GradientDescent(), run.path[0], [0.05] * 2000, repeat(EVERY_ROW))
    )
    np.testing.assert_allclose(run.path[1:], plain, atol=1e-10)
    np.testing.assert_allclose(run.objectives, objective.values(run.path), rtol=1e-10)
