import numpy as np
import pytest
from scipy.optimize import approx_fprime

from regviz.core.data import Points
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.core.objective import Objective
from tests.core.problems import objective_of
from tests.examples import FIVE

RANDOM = np.random.default_rng(0)
POINTS = Points(RANDOM.normal(size=(60, 2)), RANDOM.normal(size=60))
THETAS = RANDOM.normal(size=(3, 5))


def test_the_five_points_at_the_origin():
    objective = objective_of(*FIVE, scaling="raw")
    assert objective.value(np.zeros(2)) == pytest.approx(11)
    assert objective.gradient(np.zeros(2)) == pytest.approx([-6, -16])
    assert 2 / np.linalg.eigvalsh(objective.hessian)[-1] == pytest.approx(0.149219, abs=1e-6)


@pytest.mark.parametrize("loss", LOSSES)
def test_values_and_gradients_follow_the_definition(loss):
    objective = Objective(POINTS, Model(loss, 2, delta=2, tau=0.2, lam=3, reduction="half-mean"))
    totals = [objective.loss.value(POINTS.y - objective.design @ t).sum() + 3 * t[1:] @ t[1:] for t in THETAS]
    assert objective.values(THETAS) == pytest.approx(np.array(totals) / 120)
    gradient = objective.gradient(THETAS[0])
    assert gradient == pytest.approx(approx_fprime(THETAS[0], objective.value), abs=1e-5)
    batches = [objective.gradient(THETAS[0], rows) for rows in np.arange(60).reshape(12, 5)]
    assert np.mean(batches, axis=0) == pytest.approx(gradient)


def test_mse_keeps_its_digits_near_a_close_fit_far_from_zero():
    x = np.arange(10_000.0)
    objective = Objective(Points(x[:, None], 1e9 + 3 * x + (-1) ** x / 128), Model(scaling="raw"))
    assert objective.value(np.array([1e9, 3])) == pytest.approx(128.0**-2, rel=1e-8)


def test_a_wild_theta_gives_no_warning():
    assert Objective(POINTS, Model(degree=2)).value(np.full(5, 1e300)) == np.inf
