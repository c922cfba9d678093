import mpmath
import numpy as np
import pytest
from scipy import special
from sklearn.metrics import mean_absolute_error, mean_pinball_loss, mean_squared_error
from statsmodels.robust.norms import TukeyBiweight

from regviz.core.losses import LOSSES, Huber, LogCosh, Quantile, Tukey
from regviz.core.model import Model

RESIDUALS = np.random.default_rng(0).normal(0, 2, 200)


@pytest.fixture(params=LOSSES)
def loss(request):
    return Model(request.param, delta=1.7, tau=0.3).rho


def slope(function, at, step=1e-6):
    return (function(at + step) - function(at - step)) / (2 * step)


def test_derivative_is_the_slope_of_the_value(loss):
    assert loss.derivative(RESIDUALS) == pytest.approx(slope(loss.value, RESIDUALS), abs=1e-7)


def test_curvature_is_the_slope_of_the_derivative(loss):
    expected = slope(loss.derivative, RESIDUALS)
    if loss.smooth:
        assert loss.curvature(RESIDUALS) == pytest.approx(expected, abs=1e-7)
        assert loss.weight(RESIDUALS) * RESIDUALS == pytest.approx(loss.derivative(RESIDUALS))
    assert loss.convex == (expected.min() > -1e-7)
    assert loss.smooth == (np.ptp(loss.derivative(np.array([-1e-9, 1e-9]))) < 1e-6)


def test_a_perfect_prediction_costs_and_pulls_nothing(loss):
    assert loss.value(np.zeros(1)) == loss.derivative(np.zeros(1)) == 0


def test_a_loss_is_straight_beyond_its_reach(loss):
    if loss.quadratic:
        assert loss.reach == np.inf
    else:
        assert np.ptp(loss.derivative(loss.reach + np.array([1e-9, 1, 1e9]))) < 1e-15


def test_values_match_other_libraries():
    assert LOSSES["mse"]().value(RESIDUALS).mean() == pytest.approx(
        mean_squared_error(RESIDUALS, 0 * RESIDUALS)
    )
    assert LOSSES["mae"]().value(RESIDUALS).mean() == pytest.approx(
        mean_absolute_error(RESIDUALS, 0 * RESIDUALS)
    )
    assert Huber(1.7).value(RESIDUALS) == pytest.approx(special.huber(1.7, RESIDUALS))
    assert Tukey(1.7).value(RESIDUALS) == pytest.approx(TukeyBiweight(1.7).rho(RESIDUALS))
    assert Quantile(0.3).value(RESIDUALS).mean() == pytest.approx(
        mean_pinball_loss(RESIDUALS, 0 * RESIDUALS, alpha=0.3)
    )


def test_log_cosh_keeps_its_digits_at_every_size():
    sizes = np.concatenate([np.geomspace(1e-10, 1e300, 100), np.linspace(0.1, 40, 100)])
    with mpmath.workdps(60):
        expected = [float(mpmath.log(mpmath.cosh(size))) for size in sizes]
    np.testing.assert_allclose(LogCosh().value(-sizes), expected, rtol=1e-14)


@pytest.mark.parametrize("name", ["logcosh_overflow", "logcosh_tiny"])
def test_log_cosh_hard_cases(hard_cases, name):
    values = LogCosh().value(np.array(hard_cases[name]["input"]["residuals"]))
    np.testing.assert_allclose(values, hard_cases[name]["expected"]["loss_values"], rtol=1e-12)


def test_tukey_keeps_its_digits_under_a_huge_delta():
    np.testing.assert_allclose(Tukey(1e200).value(RESIDUALS), RESIDUALS**2 / 2, rtol=1e-15)
