"""Certified and published fits."""

import csv
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.model import SCALINGS, Model


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "reference" / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def read(shared):
    def points(file, x, y):
        with (shared / "reference" / file).open(encoding="utf-8") as stream:
            table = np.array([[float(row[name]) for name in (*x, y)] for row in csv.DictReader(stream)])
        return Points(table[:, :-1], table[:, -1])

    return points


@pytest.mark.parametrize("scaling", SCALINGS)
def test_nist(expected, read, scaling):
    for name, case in expected["nist"].items():
        fit = fit_points(
            read(case["file"], case["x"], case["y"]), Model(degree=case["degree"], scaling=scaling)
        )
        digits = 10 if name in ("Filip", "Longley") else 7
        assert fit.status == "optimal"
        assert_allclose(
            fit.coefficients, np.array(case["certified"]["coef"], float), 10.0**-digits, err_msg=name
        )
        assert fit.metrics.r2 == pytest.approx(float(case["certified"]["r2"]), rel=1e-10)


@pytest.mark.parametrize("name", ["engel", "stackloss", "phones"])
def test_published_fits(expected, read, name):
    for case in expected[name]["fits"]:
        settings = {key: case[key] for key in ("loss", "tau", "delta") if key in case}
        fit = fit_points(
            read(expected[name]["file"], case["x"], case["y"]), Model(**settings, reduction="sum")
        )
        answer = case["computed"]
        if answer.get("unique", True):
            assert_allclose(fit.coefficients, answer["coef"], rtol=1e-10)
        if "pinball_sum" in answer:
            assert fit.objective == pytest.approx(answer["pinball_sum"], rel=1e-12)
        if "r2" in answer:
            scores = [fit.metrics.r2, fit.metrics.adjusted_r2, fit.metrics.mse]
            assert_allclose(scores, [answer["r2"], answer["adj_r2"], answer["mse"]], rtol=1e-12)


def test_bishop(expected, read):
    points = read(expected["bishop"]["file"], ["x"], "t")
    for case in expected["bishop"]["table_1_1"]:
        coefficients = fit_points(points, Model(degree=case["degree"])).coefficients
        assert_allclose(coefficients, case["computed"]["coef"], rtol=1e-9)
        assert_allclose(coefficients, np.array(case["published"]["coef"], float), rtol=2e-5, atol=0.005)
    for case in expected["bishop"]["ridge"]:
        model = Model(degree=case["degree"], lam=np.exp(case["ln_lambda"]), scaling="raw")
        assert_allclose(fit_points(points, model).coefficients, case["computed"]["coef"], rtol=1e-8)
