import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from regviz.core.data import NO_GROUP, Data, Role
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.document.io.points_csv import points_csv
from regviz.document.tables import read_table, to_data
from regviz.support.tasks import finish


def exported(data, fits=None, include_tests=True):
    return finish(points_csv(data, fits or {}, include_tests))


def cells(content, delimiter=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_points_fitted_values_and_residuals_read_back_exactly():
    random = np.random.default_rng(0)
    data = Data.of(random.normal(size=(1500, 2)), random.normal(size=1500) * 1e-7, y_name="Größe")
    data = replace(data, predictors=(1,))
    fit = fit_points(data.training, Model())
    table = finish(read_table(exported(data, {"MSE": fit})))
    back = to_data(
        table, [0, 1, table.find("fitted (MSE)"), table.find("residual (MSE)")], table.find("Größe")
    ).data
    assert np.array_equal(back.x[:, :2], data.x)
    assert np.array_equal(back.y, data.y)
    assert back.x[:, 2] == pytest.approx(fit.predict(data.x[:, 1]), rel=1e-12, abs=1e-20)
    assert np.array_equal(back.x[:, 3], back.y - back.x[:, 2])


def test_test_points_stay_hidden_unless_asked_for():
    data = replace(Data.of(range(4), range(4)), roles=np.array(list(Role), np.uint8))
    assert [row[2] for row in cells(exported(data))] == ["role", "training", "test", "muted", "fresh test"]
    assert [row[2] for row in cells(exported(data, include_tests=False))] == ["role", "training", "muted"]


def test_text_cannot_run_as_a_formula():
    labels = ("@SUM(A1)", "a;=1+1", " -2+3", "-1", "<b>x</b>")
    groups = np.array([0, 1, 2, 3, 4, NO_GROUP], np.int32)
    names = {"x_names": ("=1+1",), "y_name": "+y", "group_name": "g"}
    rows = cells(exported(Data.of(range(6), [-1] * 6, groups=groups, group_labels=labels, **names)))
    assert rows[0] == ["'=1+1", "'+y", "role", "g"]
    assert [row[3] for row in rows[1:]] == ["'@SUM(A1)", "a;'=1+1", "' -2+3", "-1", "<b>x</b>", ""]
    assert rows[1][1] == "-1.0"


@pytest.mark.parametrize(
    ("days", "written"),
    [
        ([-1, 31], "1969-12-31"),
        ([0.25, 2], "1970-01-01 06:00:00"),
        ([19000 + 2**-38, 1], "19000.000000000004"),
    ],
)
def test_dates_are_written_as_dates_where_that_is_exact(days, written):
    content = exported(Data.of(days, [1, 2], date_columns=(0,), x_names=("2020",), y_name="2021"))
    assert cells(content)[1][0] == written
    assert to_data(finish(read_table(content)), [0], 1).data.x[:, 0].tolist() == days
