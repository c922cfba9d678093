from dataclasses import replace

import numpy as np
import pytest

from regviz.analysis.fits import fit_all
from regviz.analysis.settings import Settings
from regviz.core.data import RESPONSE, Data, Role
from regviz.document.datasets import DATA_SETS
from regviz.document.document import Document
from regviz.document.edits import data_edits, model_edits, term_edits
from regviz.document.edits.term_edits import toggle_log, toggle_term
from regviz.document.scene import Scene
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.document.documents import contents
from tests.document.examples import BILL, SPECIES, labels, scene_on, three_models


def fits_of(scene):
    wanted = tuple((e.colour, Settings(scene.data_of(e), e.model)) for e in scene.models)
    return finish(fit_all(scene.data, wanted, scene.entry.colour, scene.against, False))


def test_the_data_has_the_selected_models_predictors():
    scene = three_models()
    assert labels(scene) == ["bill_length_mm alone", "+ species", "× species"]
    assert scene.data.predictor_names == ("bill_length_mm", "species")
    first = replace(scene, selected=0)
    assert first.data.predictor_names == ("bill_length_mm",)
    assert replace(first, selected=2).data is scene.data
    assert scene.racers == (scene.entry,)


def test_a_tick_changes_the_selected_model_or_its_whole_comparison():
    assert labels(toggle_term(scene_on("Penguins"), (SPECIES,))) == ["MSE + species", "MAE"]
    degrees = toggle_term(model_edits.four_degrees(scene_on("Penguins")), (SPECIES,))
    assert {degrees.data_of(entry).predictors for entry in degrees.models} == {(BILL, SPECIES)}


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
    scene = toggle_term(toggle_term(scene_on("Penguins"), (BILL, SPECIES)), (1,))
    assert term_edits.interactions(scene) == ((BILL, SPECIES),)
    assert not toggle_term(scene, (SPECIES,)).model.interactions
    assert not DATA_SETS["Five points"](scene).model.interactions


def test_a_new_point_takes_the_level_of_its_neighbours():
    data = data_edits.add_point(three_models(), 48.0, 14.5).data
    assert data.levels[SPECIES][int(data.x[-1, SPECIES])] == data.group_labels[data.groups[-1]] == "Gentoo"


def test_a_level_seen_only_among_test_points_is_named():
    scene = toggle_term(scene_on("Lee's ten Pokémon"), (1,))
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
    animals = scene_on("Animals' brains")
    logged = toggle_log(toggle_log(animals, 0), RESPONSE)
    assert fits_of(logged).of(logged.entry).equation == "ŷ = 2.555 + 0.496·log(body_kg)"
    assert logged.axes[0] < logged.data.x.min() < logged.data.x.max() < logged.axes[1] < 15
    assert Settings.of(logged).inputs != Settings.of(animals).inputs
    back = toggle_log(toggle_log(logged, 0), RESPONSE)
    assert contents(Document((back,))) == contents(Document((animals,)))
