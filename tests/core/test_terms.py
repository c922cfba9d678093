"""Categories, interactions and splines, against statsmodels' formulas, scipy and scikit-learn."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.formula.api as smf
from scipy.interpolate import CubicSpline
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

import regviz
from regviz.core.descent.run import Descent
from regviz.core.model import SCALINGS
from regviz.document.io.script import python_script
from regviz.explain.equation import equation_latex, equation_text
from tests.core.problems import trees

CASES = {
    "C(kind)": (["kind"], {}),
    "a + C(kind) + a:C(kind)": (["a", "kind"], {"interactions": [("a", "kind")]}),
    "C(kind) * C(wet)": (["kind", "wet"], {"interactions": [(0, 1)], "degree": 0}),
    "(a + I(a**2)) * (t + I(t**2)) + wet": (
        ["a", "year", "wet"],
        {"degree": 2, "interactions": [("year", "a")]},
    ),
    "(t + I(t**2) + I(t**3) + I(t**4) + I(t**5) + I(t**6)) * wet": (
        ["year", "wet"],
        {"degree": 6, "interactions": [(0, 1)]},
    ),
    "cr(a, knots=np.quantile(a, [1/3, 2/3]), constraints='center') * wet": (
        ["a", "wet"],
        {"basis": "spline", "degree": 3, "interactions": [(0, 1)]},
    ),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("formula", CASES)
def test_fits_and_their_inference_are_those_of_statsmodels(formula, seed):
    frame, new, (columns, model) = trees(seed), trees(9, 7), CASES[formula]
    theirs = smf.ols(f"y ~ {formula}", frame).fit(method="qr")
    influence, bands = theirs.get_influence(), theirs.get_prediction(new)
    studentized = influence.resid_studentized_external
    for scaling in SCALINGS:
        ours = regviz.fit(frame[columns], frame.y, scaling=scaling, **model)
        assert ours.predict(new) == pytest.approx(bands.predicted_mean, rel=1e-6)
        assert ours.interval(new, level=0.9) == pytest.approx(bands.conf_int(alpha=0.1), rel=1e-6)
        assert ours.interval(new, "prediction") == pytest.approx(bands.conf_int(obs=True), rel=1e-6)
        assert ours.leverage == pytest.approx(influence.hat_matrix_diag, rel=1e-6)
        assert ours.studentized == pytest.approx(studentized, rel=1e-5)
        assert ours.cooks_distance == pytest.approx(influence.cooks_distance[0], rel=1e-5)
        found = ours.inference
        assert (found.dof, found.f, found.aic) == pytest.approx(
            (theirs.df_resid, theirs.fvalue, theirs.aic + 2)
        )
        assert eval(ours.equation, dict(new)).to_numpy() == pytest.approx(bands.predicted_mean, rel=1e-6)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_coefficients_and_their_errors_are_in_the_users_units(unit):
    frame = trees()
    theirs = smf.ols("y ~ a + year + wet + a:year", frame).fit()
    order = ["Intercept", "a", "year", "wet[T.yes]", "a:year"]
    ours = regviz.fit(frame[["a", "year", "wet"]], frame.y * unit, interactions=[("a", "year")])
    assert ours.terms == ["intercept", "a", "year", "wet = yes", "a × year"]
    assert ours.coefficients / unit == pytest.approx(theirs.params[order].to_numpy(), rel=1e-6)
    assert ours.inference.standard_errors / unit == pytest.approx(theirs.bse[order].to_numpy(), rel=1e-6)
    assert ours.inference.p == pytest.approx(theirs.pvalues[order].to_numpy(), rel=1e-5)
    assert ours.inference.intervals / unit == pytest.approx(theirs.conf_int().loc[order].to_numpy(), rel=1e-5)


def spline_features(x, degree):
    knots = np.unique(np.quantile(x, np.linspace(0, 1, degree + 1)))
    d = [
        (np.maximum(x - k, 0) ** 3 - np.maximum(x - knots[-1], 0) ** 3) / (knots[-1] - k) for k in knots[:-1]
    ]
    return np.column_stack([x, *(each - d[-1] for each in d[:-1])])


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("penalty", "lam"), [("ridge", 1e-9), ("ridge", 2), ("lasso", 2)])
def test_a_penalty_acts_on_the_features_that_are_defined(penalty, lam, scaling):
    frame = trees()
    scale = StandardScaler().fit_transform if scaling == "standard" else np.array
    a, kind = (
        scale(spline_features(frame.a.to_numpy(), 3)),
        scale(pd.get_dummies(frame.kind).iloc[:, 1:] * 1.0),
    )
    design = np.column_stack([a, kind, scale((a[:, :, None] * kind[:, None]).reshape(90, -1))])
    rivals = {"ridge": Ridge(lam, solver="svd"), "lasso": Lasso(lam / 180, tol=1e-13, max_iter=10**6)}
    theirs = rivals[penalty].fit(design, frame.y)
    model = {"basis": "spline", "degree": 3, "interactions": [(0, 1)], "lam": lam, "scaling": scaling}
    ours = regviz.fit(frame[["a", "kind"]], frame.y, penalty=penalty, **model)
    assert ours.theta == pytest.approx([theirs.intercept_, *theirs.coef_], rel=1e-5, abs=0)


@pytest.mark.parametrize("spread", ["years", "skewed", "tiny"])
def test_a_spline_with_a_knot_at_every_point_is_the_natural_interpolant(spread):
    x = {
        "years": 1990.0 + np.arange(17),
        "skewed": np.geomspace(1e-2, 1e5, 17),
        "tiny": np.arange(17) * 1e-40,
    }[spread]
    y, between = np.random.default_rng(0).normal(size=17), (x[1:] + x[:-1]) / 2
    fit, theirs = regviz.fit(x, y, basis="spline", degree=16), CubicSpline(x, y, bc_type="natural")
    assert fit.status == "optimal"
    assert fit.predict(between) == pytest.approx(theirs(between), rel=1e-7)
    beyond = x[-1] + np.ptp(x)
    assert fit.predict([beyond]) == pytest.approx(y[-1] + theirs(x[-1], 1) * np.ptp(x), rel=1e-7)


def test_tied_knots_leave_their_features_at_zero():
    x = np.array([0] * 12 + [1, 2, 3, 4, 5, 6.0])
    fit = regviz.fit(x, np.sin(x), basis="spline", degree=4)
    expected = np.linalg.lstsq(np.column_stack([np.ones(18), spline_features(x, 4)]), np.sin(x))[0]
    assert fit.coefficients == pytest.approx([*expected, 0, 0])
    assert np.isnan(fit.inference.standard_errors[3:]).all()


def test_each_fold_learns_its_own_knots_and_levels():
    frame, errors = trees(), np.empty(90)
    formula = "y ~ cr(a, knots=np.quantile(a, [0.5]), constraints='center') + kind"
    for train, held in KFold(5, shuffle=True, random_state=0).split(frame):
        errors[held] = frame.y.iloc[held] - smf.ols(formula, frame.iloc[train]).fit().predict(
            frame.iloc[held]
        )
    result = regviz.cross_validate(frame[["a", "kind"]], frame.y, [2], folds=5, basis="spline")
    assert result.validation[0, 0] == pytest.approx(np.mean(errors**2))
    frame.loc[0, "kind"] = "yew"
    assert "“kind = yew”" in regviz.cross_validate(frame[["a", "kind"]], frame.y, [1]).note


def test_verdicts_know_a_category_from_a_constant():
    frame = trees(n=200)
    y = 3.0 * (frame.kind == "elm") + np.random.default_rng(1).normal(size=200)
    assert regviz.cross_validate(frame[["kind"]], y, [0, 1]).verdicts.tolist() == [["good"], ["good"]]
    assert regviz.cross_validate(frame[["a", "kind"]], y + frame.a, [0, 1]).verdicts.tolist() == [
        ["underfit"],
        ["good"],
    ]


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("basis", ["polynomial", "spline"])
def test_the_descent_and_the_script_have_the_same_terms(basis, scaling):
    frame = trees()
    model = {"basis": basis, "degree": 2, "interactions": [(0, 1)], "lam": 5, "scaling": scaling}
    fit, run = (
        regviz.fit(frame[["a", "kind"]], frame.y, **model),
        regviz.descend(frame[["a", "kind"]], frame.y, **model),
    )
    names = {}
    exec(python_script(fit.points, fit.model, Descent(), fit.points.names, "y"), names)
    assert names["coefficients"](names["best"]) == pytest.approx(fit.coefficients, rel=1e-6)
    assert names["coefficients"](names["theta"]) == pytest.approx(run.coefficients, rel=1e-6)
    assert scaling == "raw" or run.coefficients == pytest.approx(fit.coefficients, abs=1e-3)


def test_bias_and_variance_take_named_columns():
    frame = trees()
    parts = regviz.bias_variance(
        lambda x: x["a"] * (x["kind"] == "elm"), frame[["a", "kind"]], 0.5, [1], 400, interactions=[(0, 1)]
    )
    assert (parts.bias2[0], parts.variance[0]) == pytest.approx((0, 0.25 * 6 / 90), abs=0.002)


def test_each_level_has_its_own_equation():
    x = {"size": [0, 1, 2, 0, 1, 2], "kind": [*"aaa", *["b'"] * 3]}
    fit = regviz.fit(x, [1, 3, 5, 4, 3, 2], interactions=[("size", "kind")])
    assert equation_text(fit, list(x)) == "ŷ = 1 + 2·size + 3·[kind = b'] − 3·size·[kind = b']"
    assert [equation_text(fit, "xk", {1: code}) for code in (0, 1)] == ["ŷ = 1 + 2x", "ŷ = 4 − x"]
    assert r"[k = \text{b'}]" in equation_latex(fit, "xk")


def test_a_splines_equation_shows_its_knots():
    x = np.linspace(0, 1, 31)
    fit = regviz.fit(x, np.sin(6 * x), basis="spline", degree=3)
    assert "(x − 0.3333)₊³" in equation_text(fit)
    assert eval(fit.equation, {"x": 3 * x - 1}) == pytest.approx(fit.predict(3 * x - 1))


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame, dict])
def test_predict_takes_columns_by_name(kind):
    frame = trees()
    columns = {name: frame[name].tolist() for name in ("a", "year", "kind")}
    fit = regviz.fit(kind(columns), frame.y)
    assert fit.terms == ["intercept", "a", "year", "kind = elm", "kind = oak"]
    assert fit.predict(kind(dict(reversed(columns.items())))) == pytest.approx(frame.y - fit.residuals)
    assert (
        fit.predict(frame.iloc[3])
        == fit.predict(frame.loc[3, list(columns)].tolist())
        == pytest.approx(fit.predict(frame)[3])
    )
    with pytest.raises(regviz.InputError, match="no column “year”"):
        fit.predict({"a": 1, "kind": "elm"})
    with pytest.raises(regviz.InputError, match="not seen “kind = yew”"):
        fit.predict({"a": 1, "year": 2000, "kind": "yew"})


def test_a_categorical_column_of_numbers_is_a_category_in_numerical_order():
    fit = regviz.fit(pd.DataFrame({"gears": pd.Categorical([10, 4, 4, 6, 10])}), [5, 1, 3, 0, 7])
    assert (fit.terms[1:], fit.coefficients.tolist()) == (
        ["gears = 6", "gears = 10"],
        pytest.approx([2, -2, 4]),
    )
    assert eval(fit.equation, {"gears": 10}) == fit.predict([10]) == pytest.approx(6)


@pytest.mark.parametrize(
    ("x", "model", "cause"),
    [
        ({"id": [f"p{i}" for i in range(90)]}, {}, "90 levels"),
        ({"kind": ["a", None] * 45}, {}, "no value at index 1"),
        ({"a": range(90), "b": range(3)}, {}, "same length"),
        (trees()[["a", "year"]], {"interactions": [("a", "b")]}, "names “b”"),
        (trees()[["a", "year"]], {"interactions": [(0, 2)]}, "predictor 2"),
        (trees()[["a", "year"]], {"interactions": [(0, 0)]}, "two different"),
        (trees()[["a", "year"]], {"interactions": ("a", "year")}, "list of pairs"),
        (trees()[["a", "year"]], {"interactions": [(0, 1)], "degree": 20}, "441 coefficients"),
    ],
)
def test_bad_terms_name_their_cause(x, model, cause):
    with pytest.raises(regviz.InputError, match=cause):
        regviz.fit(x, np.arange(90), **model)


@pytest.mark.parametrize(
    ("model", "why"),
    [
        ({"loss": "mae"}, "MSE"),
        ({"lam": 1}, "λ = 0"),
        ({"degree": 4}, "more points"),
        ({"degree": 5}, "fix every"),
    ],
)
def test_inference_is_undefined_with_a_reason(model, why):
    fit = regviz.fit(range(5), [1, 3, 2, 5, 4], **model)
    assert fit.inference is fit.leverage is fit.interval([1]) is None
    assert why in fit.summary()


def test_a_summary_keeps_names_as_text():
    summary = regviz.fit({"<b>": range(5)}, pd.Series([1, 3, 2, 5, 4], name="gain")).summary()
    assert "gain against <b>, 5 points" in repr(summary)
    assert "&lt;b&gt;" in summary._repr_html_()
    assert "<b>" not in summary._repr_html_()
