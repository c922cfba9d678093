"""Worked figures, hard cases, and data from which little can be told."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz import fit
from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import REDUCTIONS, Model
from regviz.core.objective import Objective
from regviz.explain.fit import fit_note
from regviz.support.errors import InputError
from tests.examples import LEE, TWO_LINES


@pytest.fixture
def case(hard_cases):
    return lambda name: (hard_cases[name]["input"], hard_cases[name]["expected"])


@pytest.mark.parametrize(("height", "slope"), [(30, 1.667), (60, 2.576), (1e100, None)])
def test_an_outlier_in_y_moves_mse_and_not_mae(height, slope):
    x = np.arange(10)
    y = np.where(x == 7, height, x + 1)
    assert fit(x, y, loss="mae").coefficients == pytest.approx([1, 1])
    assert slope is None or fit(x, y).coefficients[1] == pytest.approx(slope, abs=5e-4)


def test_a_far_enough_x_moves_mae():
    near, far = (fit([*range(10), x], [*range(1, 11), 0], loss="mae") for x in (20, 30))
    assert (near.coefficients[1], near.metrics.r2) == pytest.approx((1, -3.009), abs=5e-4)
    assert far.coefficients[1] == pytest.approx(-0.192, abs=5e-4)


def test_lees_ten_pokemon():
    x, y = LEE
    assert fit(x, y).coefficients == pytest.approx([-188.4332, 2.669455], rel=1e-6)
    errors = [fit(x, y, degree=degree).metrics.rmse for degree in range(1, 6)]
    assert errors == pytest.approx([100.96, 48.84, 48.39, 47.04, 40.55], abs=0.005)


def test_tukey_finds_both_minima():
    result = fit(*TWO_LINES, loss="tukey", delta=2, scaling="raw")
    assert result.status == "local"
    assert_allclose(result.minima, [(1.01, 1.00), (8.94, -1.18)], atol=0.005)


def test_years_at_a_high_degree(case):
    given, expected = case("years_high_degree")
    for scaling in ("standard", "raw"):
        result = fit(**given, scaling=scaling)
        assert_allclose(result.predict(given["x"]), expected["fitted"], rtol=1e-12)
        assert_allclose(result.coefficients, expected["coef"], rtol=1e-10)
        assert result.metrics.r2 == pytest.approx(expected["r2"], rel=1e-12)


@pytest.mark.parametrize("name", ["timestamp_false_convergence", "equation_differs_from_curve"])
def test_curve_and_equation_give_the_fitted_values(case, name):
    given, expected = case(name)
    result = fit(**given)
    assert result.status == "optimal"
    assert_allclose(result.coefficients, expected["coef"], rtol=1e-10)
    assert_allclose(result.predict(given["x"]), expected["fitted"], rtol=1e-10)
    assert_allclose(eval(result.equation, {"x": np.array(given["x"])}), expected["fitted"], rtol=1e-10)


def test_equal_x_leave_the_slope_undetermined(case):
    given, expected = case("all_x_equal")
    result = fit(**given)
    assert result.status == "underdetermined"
    assert "slope is undetermined" in result.note
    assert_allclose(result.predict(given["x"]), expected["fitted"])


@pytest.mark.parametrize("loss", LOSSES)
def test_constant_y_is_fitted_exactly_and_has_no_r2(case, loss):
    given, expected = case("constant_y")
    result = fit(**given | {"loss": loss})
    assert result.coefficients.tolist() == expected["coef"]
    assert (result.metrics.mse, result.metrics.r2, result.metrics.adjusted_r2) == (0, None, None)
    assert "same y" in result.note


def test_y_with_a_large_offset(case):
    given, expected = case("y_large_offset")
    result = fit(**given)
    assert_allclose(result.coefficients, expected["coef"], rtol=1e-13)
    assert_allclose([result.metrics.r2, result.metrics.sst], [expected["r2"], expected["sst"]], rtol=1e-13)


def test_too_few_points_are_met_exactly_with_a_note(case):
    given, expected = case("too_few_points")
    for inputs, answer in zip(given["cases"], expected["cases"], strict=True):
        result = fit(**inputs)
        assert result.note
        if answer["coef"]:
            assert_allclose(result.coefficients, answer["coef"])
            assert (result.status, result.metrics.r2, result.metrics.adjusted_r2) == ("optimal", 1, None)
        else:
            assert result.status == "underdetermined"
            assert_allclose(result.predict(inputs["x"]), answer["fitted"])


def test_points_exactly_on_the_line(case):
    given, expected = case("zero_robust_scale")
    for loss in LOSSES:
        result = fit(**given["cases"][0], loss=loss)
        assert_allclose(result.coefficients, expected["cases"][0]["coef_every_loss"])
        assert result.objective == pytest.approx(0, abs=1e-25)
    for loss, coefficients in expected["cases"][1].items():
        assert_allclose(fit(**given["cases"][1], loss=loss, delta=1).coefficients, coefficients, rtol=1e-10)


def test_log_cosh_on_prices(case):
    given, expected = case("logcosh_overflow")
    result = fit(given["x"], given["y"], loss="logcosh")
    assert_allclose(result.coefficients, expected["coef"], rtol=1e-10)
    assert result.objective == pytest.approx(expected["mean_loss"], rel=1e-12)


def test_the_units_of_y_do_not_matter(case):
    given, expected = case("y_units")
    for inputs, answer in zip(given["cases"], expected["cases"], strict=True):
        assert_allclose(fit(**inputs, loss="mae").coefficients, answer["coef"], rtol=1e-12)


def test_quantiles_and_ties(case):
    given, expected = case("quantile_sign_ends_ties")
    for inputs, answer in zip(given["cases"], expected["cases"], strict=True):
        result = fit(**inputs, loss="quantile", reduction="sum")
        assert result.objective == pytest.approx(answer["pinball_sum"], rel=1e-12)
        if answer["coef"]:
            assert_allclose(result.coefficients, answer["coef"], rtol=1e-12)


@pytest.mark.parametrize("reduction", REDUCTIONS)
def test_the_ridge_convention(case, reduction):
    given, expected = case("ridge_convention")
    result = fit(given["x"], given["y"], lam=given["lambda"], scaling="raw", reduction=reduction)
    assert_allclose(result.coefficients, expected["coef"], rtol=1e-13)


@pytest.mark.parametrize("loss", LOSSES)
def test_one_point_gives_a_level_line(loss):
    result = fit([3], [5], loss=loss, degree=2)
    assert (result.status, result.coefficients.tolist()) == ("underdetermined", [5, 0, 0])
    assert "One point" in result.note


@pytest.mark.parametrize("scaling", ["standard", "raw"])
@pytest.mark.parametrize(
    ("n", "degree", "cause"), [(4, 3, "4 points"), (30, 1, "collinear"), (30, 2, "collinear")]
)
def test_of_many_minimisers_the_one_with_the_smallest_weights_is_drawn(scaling, n, degree, cause):
    a, b, y = np.random.default_rng(0).normal(size=(3, n))
    points, model = Points(np.column_stack([a, b, 32 + 1.8 * a]), y), Model(degree=degree, scaling=scaling)
    result, design = fit_points(points, model), Objective(points, model).design
    weights = np.linalg.lstsq(design[:, 1:] - design[:, 1:].mean(axis=0), y - y.mean(), rcond=1e-11)[0]
    assert result.status == "underdetermined"
    assert cause in fit_note(result)
    assert_allclose(result.theta[1:], weights, atol=1e-9)
    assert_allclose(result.predict(points.x), design @ result.theta, atol=1e-9)


def test_nearly_collinear_predictors_are_fitted_with_a_note():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 30))
    result = fit(np.column_stack([a, a + 1e-7 * b]), b + noise)
    assert result.status == "optimal"
    assert "nearly collinear" in result.note
    assert result.objective == pytest.approx(fit(np.column_stack([a, b]), b + noise).objective, rel=1e-8)


def test_a_penalty_determines_what_the_points_do_not():
    result = fit([1, 2, 4], [3, 1, 6], degree=4, lam=1)
    assert result.status == "optimal"
    assert "λ" in result.note


@pytest.mark.parametrize(
    ("x", "model", "cause"),
    [
        (np.empty((0, 1)), Model(), "no points"),
        (np.ones((2, 11)), Model(degree=20), "221 coefficients"),
        (np.broadcast_to(1.0, (500_000, 10)), Model(degree=20), "too many"),
        (np.array([[1e100], [2e100]]), Model(degree=4, scaling="raw"), "rescale x"),
        (np.arange(5.0)[:, None] * 1e-100, Model(degree=4), "rescale x"),
    ],
)
def test_what_cannot_be_fitted_is_refused(x, model, cause):
    with pytest.raises(InputError, match=cause):
        fit_points(Points(x, np.cos(np.arange(len(x)))), model)
