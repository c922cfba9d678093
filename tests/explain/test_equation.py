import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz import fit
from regviz.core.data import Data
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.explain.equation import equation_latex, equation_text

TEN = np.arange(10.0)
SPREADS = {
    "unit": np.linspace(0, 1, 25),
    "years": np.arange(1995, 2020),
    "timestamps": 1_650_000_000_000 + 60_000 * np.arange(25),
    "nanoseconds": 1.65e18 + 1e15 * np.arange(25),
    "tiny": np.linspace(-3e-9, 1e-9, 25),
    "far-out": np.append(np.linspace(0, 1, 24), 1000),
}


def as_python(text):
    plain = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−·", "0123456789--*")
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"**\g<0>", text.removeprefix("ŷ = ").replace("×10⁻", "e-"))
    text = re.sub(r"e-\*\*|×10\*\*", lambda match: "e-" if "e" in match[0] else "e", text).translate(plain)
    return re.sub(r"([\d)])([x(])", r"\1*\2", text)


def test_plain_equations():
    outlier = fit(TEN, np.where(TEN == 7, 30, TEN + 1))
    assert equation_text(outlier) == "ŷ = 0.2 + 1.667x"
    assert equation_text(fit(TEN, 2 - TEN + 1.5e-7 * TEN**2, degree=2)) == "ŷ = 2 − x + 1.5×10⁻⁷·x²"
    assert equation_text(outlier, ["income"]) == "ŷ = 0.2 + 1.667·income"
    assert equation_latex(outlier, ["a_%"]) == r"\hat{y} = 0.2 + 1.667\,\text{a\_\%}"


@pytest.mark.parametrize("loss", LOSSES)
def test_there_is_no_roundoff(loss):
    x = 0.1 + 1.3 * TEN
    assert fit(x, 6000 * x, loss=loss, degree=3).equation == "6000*x"
    assert fit(x, 0 * x, loss=loss).equation == "0"


@pytest.mark.parametrize("loss", ["mse", "huber", "logcosh"])
def test_a_level_fit_has_no_slope(loss):
    assert "x" not in fit([0.1, 0.2, 0.3, 0.4, 0.5], [0.7, 0.1, 0.4, 0.1, 0.7], loss=loss).equation


def test_years_are_centred_only_when_they_must_be():
    y = np.random.default_rng(0).normal(size=25).cumsum()
    assert "(" not in equation_text(fit(SPREADS["years"], y))
    assert re.search(r"\(x − 20\d\d\)⁶", equation_text(fit(SPREADS["years"], y, degree=6)))


@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("degree", [1, 2, 6, 20])
@pytest.mark.parametrize("offset", [0, 1e6])
def test_an_equation_evaluated_as_written_gives_the_curve(spread, degree, offset):
    x = SPREADS[spread]
    result = fit(x, offset + np.random.default_rng(degree).normal(size=25), degree=degree)
    curve = result.predict(x)
    assert_allclose(eval(result.equation, {"x": x}), curve, rtol=1e-14, atol=1e-9 * np.ptp(curve))
    shown = eval(as_python(equation_text(result)), {"x": x.astype(float)})
    assert_allclose(shown, curve, rtol=0, atol=2e-3 * np.ptp(curve))


def test_several_predictors():
    x = np.random.default_rng(0).normal(size=(12, 2))
    result = fit(x, 1 + 2 * x[:, 0] - 3 * x[:, 1] ** 2, degree=2)
    assert equation_text(result) == "ŷ = 1 + 2x₁ − 3x₂²"
    assert equation_latex(result) == r"\hat{y} = 1 + 2\,x_{1} - 3\,x_{2}^{2}"
    assert_allclose(eval(result.equation, {"x1": x[:, 0], "x2": x[:, 1]}), result.predict(x))


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("model", [{"degree": 0}, {"degree": 3, "lam": 1e12}])
def test_a_level_curve_has_few_digits(loss, model):
    y = np.random.default_rng(0).lognormal(size=25)
    assert re.match(r"ŷ = \d\.\d{1,4}( |$)", equation_text(fit(SPREADS["unit"], y, loss=loss, **model)))


def test_an_equation_that_overflows_says_so():
    x = np.arange(6.0)
    result = fit_points(Data.of(x * 1e-170, x * x * 1e-170).training, Model(degree=3, basis="spline"))
    assert "Too large to write" in equation_text(result)
    assert "Too large to write" in equation_latex(result)


def test_each_level_has_its_own_equation():
    x = {"size": [0, 1, 2, 0, 1, 2], "kind": [*"aaa", *["b'"] * 3]}
    result = fit(x, [1, 3, 5, 4, 3, 2], interactions=[("size", "kind")])
    assert equation_text(result, list(x)) == "ŷ = 1 + 2·size + 3·[kind = b'] − 3·size·[kind = b']"
    assert [equation_text(result, "xk", {1: code}) for code in (0, 1)] == ["ŷ = 1 + 2x", "ŷ = 4 − x"]
    assert r"[k = \text{b'}]" in equation_latex(result, "xk")


def test_a_splines_equation_shows_its_knots():
    x = np.linspace(0, 1, 31)
    result = fit(x, np.sin(6 * x), basis="spline", degree=3)
    assert "(x − 0.3333)₊³" in equation_text(result)
    assert eval(result.equation, {"x": 3 * x - 1}) == pytest.approx(result.predict(3 * x - 1))
