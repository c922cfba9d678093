import pytest

from regviz.core.model import Model
from regviz.document.edits import model_edits
from regviz.document.edits.model_edits import set_descent, set_model
from regviz.document.scene import Entry
from tests.document.examples import labels, scene_on
from tests.scenes import plain_scene


def test_a_start_is_dropped_only_when_its_space_changes(scene):
    started = set_descent(scene, start=(1, 2))
    changes = ({"loss": "huber"}, {"lam": 1}, {"degree": 2}, {"scaling": "raw"})
    starts = [set_model(started, **each).entry.descent.start for each in changes]
    assert starts == [(1, 2), (1, 2), None, None]


def test_racers_share_their_model_and_start_but_not_their_rate(scene):
    race = model_edits.race_of_rates(scene, [0.1, 0.2, 0.3])
    race = set_descent(set_descent(set_model(race, degree=0), start=(5,)), alpha=0.9)
    assert race.racers == race.models
    assert {(entry.model.degree, entry.descent.start) for entry in race.models} == {(0, (5,))}
    assert labels(race) == ["α = 0.1", "α = 0.9", "α = 0.3"]


def test_removing_a_model_keeps_the_selection_and_frees_its_colour(scene):
    three = model_edits.add_model(scene)
    two = model_edits.remove_model(three, 0)
    assert two.entry is three.entry
    assert model_edits.copy_model(two).entry.colour == 0


def test_labels_name_the_basis_and_the_penalty():
    assert labels(model_edits.polynomial_and_spline(scene_on("Noisy sine"))) == ["polynomial", "spline"]
    entries = (Entry(Model(lam=1, penalty=name)) for name in ("ridge", "lasso"))
    assert labels(model_edits.with_models(plain_scene(), entries)) == ["ridge", "lasso"]


@pytest.mark.parametrize(
    ("comparison", "expected", "split"),
    [
        (model_edits.convex_losses, ["MSE", "MAE", "Huber", "Log-cosh", "τ = 0.75"], "models"),
        (model_edits.race_of_optimizers, ["Plain", "Momentum", "Adagrad", "RMSProp", "Adam"], "models"),
        (model_edits.keep_selected, ["MSE"], None),
    ],
)
def test_a_comparison_has_one_of_each_and_a_panel_for_each(scene, comparison, expected, split):
    compared = comparison(scene)
    assert (labels(compared), compared.possible_split) == (expected, split)
