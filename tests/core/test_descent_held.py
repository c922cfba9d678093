"""With b held, the rate, its limit, the verdict and the goal are those of the one curve J(w)."""

import numpy as np
import pytest

from regviz.core.descent.curvature import rate_limits
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.descent.run import Descent, run_descent
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.explain.descent import diagnose
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.core.problems import points_of
from tests.examples import FIVE


def held(x, y, model, **settings):
    fit = fit_points(points_of(x, y), model)
    objective = Objective(fit.points, fit.model)
    return objective, finish(run_descent(objective, fit, Descent(hold_intercept=True, **settings)))


def noisy(seed, n=30):
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 5, n)
    return x, 2 + 1.5 * x + random.standard_t(3, n)


def test_the_five_points_by_hand():
    objective, run = held(*FIVE, Model(scaling="raw"), alpha=0.05, start=(0, 0))
    # J(w) = 6w² − 16w + 11, so each step shrinks the distance to 4/3 by 1 − 12α.
    assert run.path[:, 1] == pytest.approx(4 / 3 * (1 - 0.4 ** np.arange(run.steps + 1)))
    assert not run.path[:, 0].any()
    assert (run.status, run.optimum, run.best[1]) == ("converged", pytest.approx(1 / 3), pytest.approx(4 / 3))
    assert rate_limits(run.descent.problem(objective)).divergence == pytest.approx(1 / 6)


def test_the_limit_is_not_that_of_both_parameters():
    assert held(*FIVE, Model(scaling="raw"), alpha=0.16)[1].status == "converged"
    objective, run = held(*FIVE, Model(scaling="raw"), alpha=0.17)
    assert "below 0.166667" in diagnose(objective, run).sentence


def test_by_default_it_arrives_at_the_exact_fit():
    x, y = noisy(0)
    assert held(x, y, Model())[1].coefficients == pytest.approx(np.polyfit(x, y, 1)[::-1], rel=1e-4)


@pytest.mark.parametrize("unit", [1e-4, 1.0, 1e4])
@pytest.mark.parametrize("n", [30, 3000])
def test_the_automatic_rate_suits_any_unit_of_x(unit, n):
    x, y = noisy(1, n)
    _, run = held(x * unit, y, Model(scaling="raw"), start=(-3, 0))
    assert run.status == "converged"
    assert 10 < run.steps < 100
    assert run.path[-1] == pytest.approx([-3, x @ (y + 3) / (x @ x) / unit], rel=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(("penalty", "lam"), [("ridge", 0), ("ridge", 5), ("lasso", 5), ("lasso", 5000)])
def test_no_weight_beats_the_goal(loss, penalty, lam):
    model = Model(loss, tau=0.2, lam=lam, penalty=penalty, scaling="raw")
    objective, run = held(*noisy(2), model, start=(0.5, 1.0))
    values = objective.values(np.column_stack([np.full(20_001, 0.5), np.linspace(-5, 5, 20_001)]))
    assert values.min() * (1 - 1e-3) <= run.optimum <= values.min() * (1 + 1e-12)
    assert run.status == "converged"


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("settings", [{}, {"batch": 5}, {"alpha": 1e-4}])
def test_no_optimizer_moves_b(optimizer, settings):
    _, run = held(*noisy(3), Model(scaling="raw"), optimizer=optimizer, start=(7, -1), steps=700, **settings)
    assert (run.path[:, 0] == 7).all()
    assert run.objective < run.objectives[0]


@pytest.mark.parametrize("degree", [0, 2])
def test_it_needs_one_weight(degree):
    with pytest.raises(InputError, match="one weight"):
        held(*FIVE, Model(degree=degree))
