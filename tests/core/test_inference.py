"""Intervals, tests and influence for every kind of term, against statsmodels' formulas."""

import numpy as np  # noqa: F401 (the formulas name it)
import pytest
import statsmodels.formula.api as smf

import regviz
from regviz.core.model import SCALINGS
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
