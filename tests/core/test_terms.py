"""Categories, interactions and splines, against statsmodels' formulas, scipy and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.interpolate import CubicSpline
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

import regviz
from regviz.core.model import SCALINGS
from tests.core.problems import trees, with_a_switch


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


def test_a_capped_power_keeps_its_place_and_does_not_count():
    x, y = with_a_switch()
    fit = regviz.fit(x, y, degree=2)
    design = np.column_stack([np.ones(60), x[:, 0], x[:, 0] ** 2, x[:, 1]])
    assert fit.status == "optimal"
    assert fit.coefficients == pytest.approx([*np.linalg.lstsq(design, y)[0], 0])
    assert fit.metrics.adjusted_r2 == pytest.approx(1 - (1 - fit.metrics.r2) * 59 / 56)
    assert regviz.descend(x, y, degree=2).coefficients == pytest.approx(fit.coefficients, abs=1e-3)
    assert regviz.fit(x[:, 1], y, degree=2).status == "underdetermined"
