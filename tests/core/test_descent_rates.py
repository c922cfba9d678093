"""The learning rate: its limits, the automatic one, and decay."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import regviz
from regviz.core.descent.curvature import condition_number, race_rates, rate_limits
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.descent.run import Descent
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.explain.descent import diagnose
from regviz.resources import RESOURCES
from tests.core.problems import CONVEX, noisy_line, objective_of, run_on
from tests.examples import FIVE, LEE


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


@pytest.mark.parametrize("name", ["y_large_offset", "constant_y", "all_x_equal", "logcosh_overflow"])
@pytest.mark.parametrize("loss", CONVEX)
def test_hard_cases_settle(hard_cases, name, loss):
    x, y = hard_cases[name]["input"]["x"], hard_cases[name]["input"]["y"]
    run = regviz.descend(x, y, loss=loss)
    assert run.status == "converged"
    assert run.objective == pytest.approx(regviz.fit(x, y, loss=loss).objective, rel=1e-4, abs=1e-5)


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


def test_an_automatic_rate_decays_only_where_it_may():
    objective = objective_of(*noisy_line(), loss="mae")
    free, held = run_on(objective), run_on(objective, decay=False, steps=500)
    assert (free.decays, free.status, Descent().decays(objective.model)) == (True, "converged", True)
    assert {held.rate(step) for step in range(500)} == {free.alpha}
    assert diagnose(objective, held).word == "oscillating"
    assert not Descent().decays(Model())


def test_on_mae_a_fixed_step_chatters_and_a_decaying_one_settles():
    objective = objective_of(*noisy_line(), loss="mae")
    assert diagnose(objective, run_on(objective, alpha=0.5)).word == "oscillating"
    assert run_on(objective, alpha=0.5, decay=True).status == "converged"


@pytest.mark.parametrize("model", [{}, {"scaling": "raw"}, {"degree": 0}, {"degree": 2, "lam": 1}])
def test_a_races_rates_crawl_arrive_swing_and_diverge(model):
    objective = objective_of(*FIVE, **model)
    rates = race_rates(objective)
    slow, good, swinging, wild = (run_on(objective, alpha=alpha) for alpha in rates)
    assert good.status == "converged"
    assert slow.steps > 10 * good.steps
    assert diagnose(objective, swinging).word == "oscillating"
    assert wild.status == "diverged"
