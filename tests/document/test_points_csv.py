import csv
import io
import json
from dataclasses import replace

import numpy as np
import pytest

from regviz.cli import main
from regviz.core.data import NO_GROUP, Data, Role
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.document.edits import test_set_edits
from regviz.document.edits.term_edits import toggle_term
from regviz.document.io.points_csv import points_csv
from regviz.document.names import default_names, named
from regviz.document.tables import read_table, to_data
from regviz.support.tasks import finish
from tests.document.examples import SPECIES, scene_on, three_models


def exported(data, fits=None):
    return finish(points_csv(data, fits or {}))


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


def test_every_point_is_written_with_its_role():
    data = replace(Data.of(range(4), range(4)), roles=np.array(list(Role), np.uint8))
    assert [row[2] for row in cells(exported(data))] == ["role", "training", "test", "muted", "fresh test"]


@pytest.mark.parametrize("predictors", [(0,), (2, 1), (0, 1, 2)])
@pytest.mark.parametrize("is_fitted", [True, False])
def test_an_export_opens_with_its_roles_predictors_and_groups(predictors, is_fitted):
    random = np.random.default_rng(1)
    groups = {"groups": np.arange(12, dtype=np.int32) % 2, "group_labels": ("a", "b"), "group_name": "kind"}
    data = Data.of(random.normal(size=(12, 3)), random.normal(size=12), predictors=predictors, **groups)
    data = replace(data, roles=np.array([0, 0, 1, 2, 0, 3] * 2, np.uint8))
    table = finish(
        read_table(exported(data, {"MSE": fit_points(data.training, Model())} if is_fitted else {}))
    )
    back = to_data(table, *table.default_choice(), table.default_group).data
    assert np.array_equal(back.training.x, data.training.x)
    assert np.array_equal(back.training.y, data.training.y)
    assert (back.roles.tolist(), back.groups.tolist()) == (data.roles.tolist(), data.groups.tolist())


def test_the_command_line_fits_only_the_training_points_of_an_older_export(tmp_path, capsys):
    (path := tmp_path / "points.csv").write_bytes(
        b"\xef\xbb\xbfx,y,role,fitted (MSE),residual (MSE)\r\n0.0,1.0,training,1.0,0.0\r\n"
        b"1.0,90.0,muted,3.0,87.0\r\n2.0,5.0,training,5.0,0.0\r\n3.0,0.0,test,7.0,-7.0\r\n"
    )
    assert main(["fit", str(path), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["coefficients"] == pytest.approx([1, 2])
    assert "2 training, 1 test, 1 muted" in err


@pytest.mark.parametrize(
    "text",
    [
        "age,pay,role\n30,5,test\n40,7,design\n50,8,training\n",
        "name,role,age,pay\nAl,test,30,5\nBo,training,40,7\nCy,test,50,8\n",
        "age,pay,role,floor,desk\n30,5,test,1,4\n40,7,training,2,9\n50,8,test,2,7\n",
    ],
)
def test_someone_elses_column_called_role_is_only_text(text):
    table = finish(read_table(text.encode()))
    imported = to_data(table, *table.default_choice())
    assert (imported.data.training.y.tolist(), imported.notes) == ([5, 7, 8], ())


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


def test_levels_that_look_like_numbers_come_back_as_levels():
    data = Data.of([[0.5, 0], [1.5, 1], [2, 2], [4, 0]], [1, 2, 4, 3], levels={1: ("4", "6", "12")})
    table = finish(read_table(exported(data)))
    back = to_data(table, *table.default_choice()).data
    assert (back.levels, back.x.tolist()) == (data.levels, data.x.tolist())


def test_the_csv_has_labels_and_each_models_own_fitted_values():
    scene = three_models()
    fits = {str(e.colour): fit_points(scene.data_of(e).training, e.model) for e in scene.models}
    rows = list(csv.DictReader(io.StringIO(exported(scene.data, fits).decode("utf-8-sig"))))
    assert rows[0]["species"] == "Adelie"
    for label, fit in fits.items():
        assert [float(row[f"residual ({label})"]) for row in rows] == pytest.approx(fit.residuals)


@pytest.mark.parametrize("is_fitted", [True, False])
@pytest.mark.parametrize("name", ["Penguins", "Animals' brains"])
def test_a_csv_with_text_opens_with_its_labels_names_and_roles(name, is_fitted):
    scene = toggle_term(scene_on(name), (SPECIES,)) if name == "Penguins" else scene_on(name)
    data = test_set_edits.split_test(scene).data
    fits = {"MSE": fit_points(data.training, Model())} if is_fitted else {}
    table = finish(read_table(exported(data, fits)))
    back = named(to_data(table, *table.default_choice()), table, default_names(table)).data
    assert np.array_equal(back.training.x, data.training.x)
    assert np.array_equal(back.roles, data.roles)
    assert (back.training.levels, back.point_names) == (data.training.levels, data.point_names)
