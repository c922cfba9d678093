import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from regviz.analysis.fits import fit_all
from regviz.analysis.settings import Settings
from regviz.core.data import RESPONSE, Data, Role
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.document.edits import data_edits, model_edits
from regviz.document.edits.term_edits import toggle_log, toggle_term, with_and_without
from regviz.document.io import storage
from regviz.document.io.points_csv import points_csv
from regviz.document.io.script import python_script
from regviz.document.labels import model_labels
from regviz.document.names import default_names, named
from regviz.document.scene import Entry, Scene
from regviz.document.tables import read_table, to_data
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.document.documents import contents
from tests.scenes import plain_scene

BILL, SPECIES = 0, 3


def load(name):
    return DATA_SETS[name](plain_scene())


def three_models():
    return with_and_without(with_and_without(load("Penguins"), (SPECIES,)), (BILL, SPECIES))


def fits_of(scene):
    wanted = tuple((e.colour, Settings(scene.data_of(e), e.model)) for e in scene.models)
    return finish(fit_all(scene.data, wanted, scene.entry.colour, scene.against, False))


def labels(scene):
    return list(model_labels(scene.models).values())


def test_the_data_has_the_selected_models_predictors():
    scene = three_models()
    assert labels(scene) == ["bill_length_mm alone", "+ species", "× species"]
    assert scene.data.predictor_names == ("bill_length_mm", "species")
    first = replace(scene, selected=0)
    assert first.data.predictor_names == ("bill_length_mm",)
    assert replace(first, selected=2).data is scene.data
    assert scene.racers == (scene.entry,)


def test_a_tick_changes_the_selected_model_or_its_whole_comparison():
    assert labels(toggle_term(load("Penguins"), (SPECIES,))) == ["MSE + species", "MAE"]
    degrees = toggle_term(model_edits.four_degrees(load("Penguins")), (SPECIES,))
    assert {degrees.data_of(entry).predictors for entry in degrees.models} == {(BILL, SPECIES)}


def test_labels_name_the_basis_and_the_penalty():
    assert labels(model_edits.polynomial_and_spline(load("Noisy sine"))) == ["polynomial", "spline"]
    entries = (Entry(Model(lam=1, penalty=name)) for name in ("ridge", "lasso"))
    assert labels(model_edits.with_models(plain_scene(), entries)) == ["ridge", "lasso"]


def test_with_the_interaction_each_level_has_its_own_least_squares_line():
    scene = three_models()
    fits, data = fits_of(scene), scene.data
    for code, (label, level) in enumerate(fits.projection.levels.items()):
        own = data.x[:, SPECIES] == code
        slope, intercept = np.polyfit(data.x[own, BILL], data.y[own], 1)
        x = np.array([35.0, 55.0])
        assert fits.of(scene.entry).fit.predict(level.inputs(x)) == pytest.approx(intercept + slope * x)
        assert fits.equations[label] == f"ŷ = {intercept:.4g} + {slope:.4g}x"
    assert np.array_equal(fits.projection.y, data.y)


def test_an_interaction_keeps_its_columns_as_others_come_and_go():
    scene = toggle_term(toggle_term(load("Penguins"), (BILL, SPECIES)), (1,))
    assert data_edits.interactions(scene) == ((BILL, SPECIES),)
    assert not toggle_term(scene, (SPECIES,)).model.interactions
    assert not DATA_SETS["Five points"](scene).model.interactions


def test_a_new_point_takes_the_level_of_its_neighbours():
    data = data_edits.add_point(three_models(), 48.0, 14.5).data
    assert data.levels[SPECIES][int(data.x[-1, SPECIES])] == data.group_labels[data.groups[-1]] == "Gentoo"


def test_a_level_seen_only_among_test_points_is_named():
    scene = toggle_term(load("Lee's ten Pokémon"), (1,))
    scene = model_edits.set_descent(scene, start=(1.0,) * scene.parameter_count)
    scene = replace(scene, data=scene.data.with_role(9, Role.TEST))
    fitted = fits_of(scene).of(scene.entry)
    assert "“species = Eevee”" in fitted.note
    assert fitted.tests[0] is None
    assert scene.entry.descent.start is None


def test_too_many_levels_are_refused():
    groups = {"groups": np.arange(60, dtype=np.int32), "group_labels": tuple(map(str, range(60)))}
    with pytest.raises(InputError, match="“town” has 60 levels"):
        toggle_term(Scene(Data.of(range(60), range(60), group_name="town", **groups)), (1,))


def test_logs_give_the_published_line_and_come_off_again():
    animals = load("Animals' brains")
    logged = toggle_log(toggle_log(animals, 0), RESPONSE)
    assert fits_of(logged).of(logged.entry).equation == "ŷ = 2.555 + 0.496·log(body_kg)"
    assert logged.axes[0] < logged.data.x.min() < logged.data.x.max() < logged.axes[1] < 15
    assert Settings.of(logged).inputs != Settings.of(animals).inputs
    back = toggle_log(toggle_log(logged, 0), RESPONSE)
    assert contents(Document((back,))) == contents(Document((animals,)))


def test_names_stay_with_their_points():
    scene = data_edits.add_point(data_edits.remove_point(load("Animals' brains"), 0), 1, 1)
    assert [scene.data.name_of(row) for row in (0, 26, 27)] == ["Cow", "Pig", ""]
    assert plain_scene().data.name_of(0) == ""


def test_names_skip_the_rows_that_are_left_out():
    table = finish(read_table(b'who,x,y\nAda,1,2\nBo,,3\n"Cy\nDee",2,5\n,3,1\nEd,4,4\n'))
    assert named(to_data(table, [1], 2), table, default_names(table)).data.point_names == (
        "Ada",
        "Cy Dee",
        "",
        "Ed",
    )


def test_a_document_keeps_terms_logs_and_names(tmp_path):
    document = Document((replace(three_models(), selected=0), toggle_log(load("Animals' brains"), 0)))
    finish(storage.save(document, tmp_path / "terms.regviz"))
    assert contents(finish(storage.load(tmp_path / "terms.regviz"))) == contents(document)


def test_the_csv_has_labels_and_each_models_own_fitted_values():
    scene = three_models()
    fits = {str(e.colour): fit_points(scene.data_of(e).training, e.model) for e in scene.models}
    rows = list(csv.DictReader(io.StringIO(finish(points_csv(scene.data, fits)).decode("utf-8-sig"))))
    assert rows[0]["species"] == "Adelie"
    for label, fit in fits.items():
        assert [float(row[f"residual ({label})"]) for row in rows] == pytest.approx(fit.residuals)


def test_the_script_prints_a_fit_with_an_interaction(capsys):
    scene = three_models()
    data = scene.data
    script = python_script(data.training, scene.model, scene.entry.descent, data.predictor_names, data.y_name)
    exec(script, {})
    numbers = capsys.readouterr().out.partition("Exact fit: [")[2].partition("]")[0].split(",")
    assert [*map(float, numbers)] == pytest.approx(fit_points(data.training, scene.model).coefficients)


def test_the_canvas_follows_n_only_while_it_shows_such_a_sample():
    example = data_edits.generate(load("Noisy sine"), n=5)
    assert len(data_edits.with_sample_size(example, 12).data) == 12
    assert len(data_edits.with_sample_size(load("Noisy sine"), 12).data) == 10


@pytest.mark.parametrize("is_fitted", [True, False])
@pytest.mark.parametrize("name", ["Penguins", "Animals' brains"])
def test_a_csv_with_text_opens_with_its_labels_names_and_roles(name, is_fitted):
    scene = toggle_term(load(name), (SPECIES,)) if name == "Penguins" else load(name)
    data = data_edits.split_test(scene).data
    fits = {"MSE": fit_points(data.training, Model())} if is_fitted else {}
    table = finish(read_table(finish(points_csv(data, fits))))
    back = named(to_data(table, *table.default_choice()), table, default_names(table)).data
    assert np.array_equal(back.training.x, data.training.x)
    assert np.array_equal(back.roles, data.roles)
    assert (back.training.levels, back.point_names) == (data.training.levels, data.point_names)
