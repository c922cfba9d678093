import numpy as np
import pytest
import statsmodels.api as sm

import regviz
from regviz.core.fit import residual_scale
from regviz.core.model import Model
from regviz.resources import RESOURCES
from tests.core.problems import points_of

INCOME, FOOD = np.loadtxt(RESOURCES / "datasets" / "engel.csv", delimiter=",", skiprows=1).T
NORMS = {"huber": sm.robust.norms.HuberT(), "tukey": sm.robust.norms.TukeyBiweight()}


@pytest.mark.parametrize(
    ("loss", "multiple", "line"), [("huber", 1.345, [99.49, 0.5368]), ("tukey", 4.685, [86.28, 0.5529])]
)
def test_on_engels_data_the_fit_is_close_to_statsmodels(loss, multiple, line):
    fit = regviz.fit(INCOME, FOOD, loss=loss)
    assert fit.delta == pytest.approx(multiple * 81.82, rel=1e-4)
    assert fit.coefficients == pytest.approx(line, rel=1e-4)
    theirs = sm.RLM(FOOD, sm.add_constant(INCOME), NORMS[loss]).fit().params
    assert fit.coefficients == pytest.approx(theirs, rel=0.01)


@pytest.mark.parametrize("loss", NORMS)
@pytest.mark.parametrize("unit", [1e-9, 1e3, 1e12])
def test_the_units_of_y_change_nothing(loss, unit):
    x, y = INCOME[:60], FOOD[:60]
    fit, scaled = (regviz.fit(x, y * each, loss=loss) for each in (1, unit))
    assert scaled.coefficients == pytest.approx(fit.coefficients * unit, rel=1e-6)
    run = regviz.descend(x, y * unit, loss=loss, start=scaled.theta * 0.9)
    assert run.coefficients == pytest.approx(scaled.coefficients, rel=1e-3)
    scores, more = (
        regviz.cross_validate(x, y * each, [1, 2], folds=3, loss=loss).validation for each in (1, unit)
    )
    assert more == pytest.approx(scores * unit**2, rel=1e-5)


@pytest.mark.parametrize("loss", NORMS)
def test_a_descent_from_zeros_arrives_on_house_prices(loss):
    random = np.random.default_rng(0)
    area = random.uniform(50, 250, 80)
    price = 300_000 + 2000 * area + random.normal(0, 15_000, 80)
    fit, run = regviz.fit(area, price, loss=loss), regviz.descend(area, price, loss=loss)
    assert fit.coefficients[1] == pytest.approx(2000, rel=0.05)
    assert run.coefficients == pytest.approx(fit.coefficients, rel=1e-3)


@pytest.mark.parametrize(("y", "scale"), [([3, 3, 3, 3], 1), ([0, 1, 2, 3], 1e-3), ([0, 5], 2.5e-3)])
def test_the_scale_has_a_floor(y, scale):
    assert residual_scale(points_of(range(len(y)), y), Model()) == pytest.approx(scale)


def test_a_set_delta_is_used_and_other_losses_have_none():
    assert regviz.fit(INCOME, FOOD, loss="huber", delta=1).delta == 1
    assert regviz.fit(INCOME, FOOD, delta=1).delta is None


def test_a_study_uses_the_delta_of_its_most_flexible_model_with_half_as_many_coefficients_as_points():
    x, y = INCOME[:12], FOOD[:12]
    delta = regviz.fit(x, y, loss="huber", degree=5).delta
    automatic, stated = (
        regviz.cross_validate(x, y, range(8), folds=12, loss="huber", delta=each) for each in (None, delta)
    )
    np.testing.assert_array_equal(automatic.validation, stated.validation)
