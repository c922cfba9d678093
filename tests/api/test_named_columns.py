"""Data frames and dictionaries as x."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import regviz
from tests.core.problems import trees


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


def test_bias_and_variance_take_named_columns():
    frame = trees()
    parts = regviz.bias_variance(
        lambda x: x["a"] * (x["kind"] == "elm"), frame[["a", "kind"]], 0.5, [1], 400, interactions=[(0, 1)]
    )
    assert (parts.bias2[0], parts.variance[0]) == pytest.approx((0, 0.25 * 6 / 90), abs=0.002)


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


def test_a_summary_keeps_names_as_text():
    summary = regviz.fit({"<b>": range(5)}, pd.Series([1, 3, 2, 5, 4], name="gain")).summary()
    assert "gain against <b>, 5 points" in repr(summary)
    assert "&lt;b&gt;" in summary._repr_html_()
    assert "<b>" not in summary._repr_html_()
