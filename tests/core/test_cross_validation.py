import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.compose import ColumnTransformer
from sklearn.linear_model import LinearRegression, QuantileRegressor, Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import regviz
from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.core.validation.cross_validation import mean_loss, sweep
from regviz.core.validation.splits import Validation, held_out, kept_in
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.core.problems import with_a_switch
from tests.examples import LEE

SINE = SyntheticData("sine", 30, 0.2, spacing="random")


def pipeline(k, degree, scaling, last):
    powers = ColumnTransformer(
        [(f"x{j}", PolynomialFeatures(degree, include_bias=False), [j]) for j in range(k)]
    )
    return make_pipeline(
        *([powers] if scaling == "raw" else [StandardScaler(), powers, StandardScaler()]), last
    )


def swept(points, model=None, degrees=range(10), lams=(0,), validation=None, tests=()):
    return finish(sweep(points, model or Model(), degrees, lams, validation or Validation(folds=5), tests))


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize(("k", "scaling"), [(1, "standard"), (1, "raw"), (2, "standard")])
def test_scores_match_scikit_learn_pipelines(k, scaling):
    random = np.random.default_rng(k)
    x = random.uniform(-1, 3, (43, k))
    y = np.sin(2 * x).sum(axis=1) + random.normal(0, 0.3, 43)
    degrees, lams = [1, 5], [0, 0.7]
    result = regviz.cross_validate(x, y, degrees, lams, folds=4, seed=5, scaling=scaling)
    for row, degree in enumerate(degrees):
        for column, lam in enumerate(lams):
            model = pipeline(k, degree, scaling, Ridge(lam) if lam else LinearRegression())
            held = cross_val_predict(model, x, y, cv=KFold(4, shuffle=True, random_state=5))
            fitted = model.fit(x, y).predict(x)
            assert result.validation[row, column] == pytest.approx(np.mean((y - held) ** 2), rel=1e-8)
            assert result.train[row, column] == pytest.approx(np.mean((y - fitted) ** 2), rel=1e-8)
            assert result.r2[row, column] == pytest.approx(model.score(x, y), rel=1e-8)
            assert result.weights[row][column] == pytest.approx(model[-1].coef_, rel=1e-6)


def test_another_loss_is_scored_by_its_own_mean():
    points = SINE.draw()
    model = pipeline(1, 3, "standard", QuantileRegressor(quantile=0.71, alpha=0))
    r = points.y - cross_val_predict(model, points.x, points.y, cv=KFold(3, shuffle=True, random_state=0))
    result = regviz.cross_validate(points.x, points.y, [3], folds=3, loss="quantile", tau=0.71)
    assert result.validation[0, 0] == pytest.approx(np.maximum(0.71 * r, -0.29 * r).mean(), rel=1e-6)


@pytest.mark.usefixtures("either_way")
def test_lees_table():
    result = regviz.cross_validate(*LEE, degrees=range(1, 6), folds="loo")
    assert np.sqrt(result.train[:, 0]).round(2).tolist() == [100.96, 48.84, 48.39, 47.04, 40.55]
    assert np.sqrt(result.validation[:, 0]).round().tolist() == [173, 63, 700, 6356, 14847]
    assert result.best.degree == 2


def test_held_out_predictions_are_pooled(hard_cases):
    case = hard_cases["cv_r2_per_fold"]
    x, y = case["input"]["x"], case["input"]["y"]
    error = regviz.cross_validate(x, y, degrees=[1], folds="loo").validation[0, 0]
    assert error == pytest.approx(case["expected"]["cv_mse"], rel=1e-12)
    assert 1 - error / np.var(y) == pytest.approx(case["expected"]["pooled_r2"], rel=1e-12)


def test_leave_one_out_matches_the_hat_matrix_formula():
    points = SyntheticData("sine", 300, 0.2, spacing="random").draw()
    q = np.linalg.qr(np.vander(points.x[:, 0], 5))[0]
    press = ((points.y - q @ (q.T @ points.y)) / (1 - (q**2).sum(axis=1))) ** 2
    np.testing.assert_allclose(
        swept(points, degrees=[4], validation=Validation("loo")).fold_scores[0, 0], press
    )


@pytest.mark.usefixtures("either_way")
@given(
    st.integers(4, 40),
    st.integers(0, 12),
    st.sampled_from([0, 1e-6, 2]),
    st.sampled_from(["standard", "raw"]),
    st.sampled_from(["kfold", "holdout", "loo"]),
    st.sampled_from([0, 2000]),
    st.booleans(),
)
def test_all_at_once_agrees_with_one_fit_at_a_time(n, degree, lam, scaling, scheme, offset, is_tied):
    random = np.random.default_rng(n)
    x = offset + (random.integers(0, 6, n) if is_tied else random.lognormal(size=n))
    points, model = (
        Points(x[:, None] * 1.0, random.normal(size=n)),
        Model("mse", degree, lam=lam, scaling=scaling),
    )
    validation = Validation(scheme, 3)
    result = swept(points, model, [0, degree], [lam], validation, (points.take(slice(2)),))
    errors = []
    for rows in held_out(n, validation):
        fit = fit_points(kept_in(points, rows), model)
        errors += [np.nan if fit.status == "underdetermined" else mean_loss(fit, points.take(rows))] * len(
            rows
        )
    whole = fit_points(points, model)
    assert result.validation[1, 0] == pytest.approx(np.mean(errors), rel=1e-5, nan_ok=True)
    assert result.train[1, 0] == pytest.approx(whole.metrics.mse, rel=1e-6, abs=1e-12)
    assert result.tests[0][1, 0] == pytest.approx(
        mean_loss(whole, points.take(slice(2))), rel=1e-5, abs=1e-12
    )


@pytest.mark.usefixtures("either_way")
def test_folds_larger_than_one_block():
    points = SyntheticData("sine", 10_001, 0.2, spacing="random").draw()
    x, y = points.x[:, 0], points.y
    (rows,) = held_out(len(y), Validation("holdout", 2))
    curve = np.polynomial.Polynomial.fit(np.delete(x, rows), np.delete(y, rows), 6)
    result = swept(points, degrees=[6], validation=Validation("holdout", 2))
    assert result.validation[0, 0] == pytest.approx(np.mean((y[rows] - curve(x[rows])) ** 2), rel=1e-10)


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("loss", ["mse", "huber"])
def test_test_points_change_no_fit_and_no_choice(loss):
    tame, empty = SINE.draw_test(20, 1), SINE.draw_test(0, 1)
    wild = Points(tame.x * 100, -1e6 * tame.y)
    first, second = (
        swept(SINE.draw(), Model(loss), range(5), (0, 1), tests=(t, empty)) for t in (tame, wild)
    )
    assert vars(first.best) == vars(second.best)
    assert np.array_equal(first.validation, second.validation)
    assert np.array_equal(first.weights[4][1], second.weights[4][1])
    assert (second.tests[0] > first.tests[0]).all()
    assert np.isnan(first.tests[1]).all()


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("loss", ["mse", "mae"])
def test_folds_too_small_for_the_degree_give_a_note_and_no_number(loss):
    result = swept(SyntheticData("sine", 10, 0.2).draw(), Model(loss), lams=(0, 0.1))
    assert np.isnan(result.validation[:, 0]).tolist() == [False] * 8 + [True] * 2
    assert np.isfinite(result.validation[:, 1]).all()
    assert np.isfinite(result.train).all()
    assert np.isnan(result.adjusted_r2[9]).all()
    assert result.note.startswith("Degree 8 has no validation score: a fold trains on 8 points")


@pytest.mark.usefixtures("either_way")
def test_distinct_x_are_counted_in_each_fold():
    result = regviz.cross_validate([1, 1, 1, 3, 3, 3, 5], [1, 2, 3, 6, 7, 8, 9], [1, 2], folds="loo")
    assert np.isnan(result.validation[:, 0]).tolist() == [False, True]
    assert "repeat" in result.note


def test_more_folds_than_points_are_refused_or_leave_only_training_scores():
    points = SyntheticData(n=4).draw()
    with pytest.raises(InputError, match="10 folds need at least 10 points"):
        regviz.cross_validate(points.x, points.y, folds=10)
    result = swept(points, degrees=[0, 1])
    assert (result.best, "5 folds need" in result.note) == (None, True)
    assert np.isnan(result.validation).all()
    assert np.isfinite(result.train).all()


def test_leave_one_out_has_limits():
    x = np.arange(10_001.0)
    with pytest.raises(InputError, match="at most 10,000 points"):
        regviz.cross_validate(x, x, folds="loo")
    with pytest.raises(InputError, match="at most 1,000 points"):
        regviz.cross_validate(x[:1001], x[:1001], folds="loo", loss="mae")


@pytest.mark.usefixtures("either_way")
def test_rounding_does_not_choose_a_higher_degree():
    assert swept(SyntheticData(noise=0).draw()).best.degree == 1


def test_a_slow_sweep_fills_in():
    steps = sweep(SINE.draw(), Model("tukey"), [1, 2], [0], Validation(folds=5))
    known = [int(np.isfinite(progress.snapshot().validation).sum()) for progress in steps]
    assert known == sorted(known)
    assert set(known) == {0, 1, 2}


@pytest.mark.usefixtures("either_way")
@pytest.mark.parametrize("lam", [0, 0.5])
def test_a_0_1_column_is_capped_and_leaves_every_degree_scored(lam):
    x, y = with_a_switch()
    result = regviz.cross_validate(x, y, degrees=range(1, 5), lam=lam)
    powers = ColumnTransformer(
        [("x", PolynomialFeatures(3, include_bias=False), [0])], remainder="passthrough"
    )
    model = make_pipeline(StandardScaler(), powers, StandardScaler(), Ridge(lam, solver="svd"))
    held = cross_val_predict(model, x, y, cv=KFold(10, shuffle=True, random_state=0))
    assert result.validation[2, 0] == pytest.approx(np.mean((y - held) ** 2), rel=1e-8)
    assert result.weights[2][0] == pytest.approx([*model.fit(x, y)[-1].coef_, 0, 0])
    assert result.adjusted_r2[2, 0] == pytest.approx(1 - (1 - model.score(x, y)) * 59 / 55)
    assert (result.simplest.degree, result.note) == (3, "")


@pytest.mark.usefixtures("either_way")
def test_the_simplest_model_is_within_one_standard_error_of_the_best():
    points = SyntheticData("sine", 43, 0.4, seed=2).draw()
    result = regviz.cross_validate(points.x, points.y, degrees=range(8), lams=[0, 0.1, 1])
    best = result.best
    model = pipeline(1, best.degree, "standard", Ridge(best.lam, solver="svd"))
    held = cross_val_predict(model, points.x, points.y, cv=KFold(10, shuffle=True, random_state=0))
    error = np.std((points.y - held) ** 2, ddof=1) / 43**0.5
    assert result.one_standard_error == pytest.approx(error)
    near = [
        (d, -lam)
        for d in range(8)
        for c, lam in enumerate(result.lams)
        if result.validation[d, c] <= best.validation + error
    ]
    assert (result.simplest.degree, -result.simplest.lam) == min(near)
