"""Edits to a scene's data, models and view."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given

from regviz.core.data import Data, Role
from regviz.core.descent.run import Descent
from regviz.core.features import coefficient_count
from regviz.core.model import Model
from regviz.document.datasets import DATA_SETS
from regviz.document.edits import data_edits, model_edits, view_edits
from regviz.document.edits.model_edits import set_descent, set_model
from regviz.document.edits.term_edits import toggle_term
from regviz.document.labels import model_labels
from regviz.document.ranges import lambda_grid, y_range
from regviz.support.errors import InputError
from tests.document.documents import SCENES
from tests.scenes import plain_scene


@pytest.fixture
def scene():
    return plain_scene()


def counts(scene):
    return [len(scene.data.rows(role)) for role in (Role.TRAINING, Role.TEST, Role.FRESH)]


@given(SCENES)
@example(set_descent(toggle_term(DATA_SETS["Penguins"](plain_scene()), (3,)), start=(1, 2, 3, 4)))
def test_any_run_of_edits_leaves_a_scene_that_holds_together(scene):
    data = scene.data
    assert {len(array) for array in data.arrays} == {len(data)}
    assert scene.against in data.predictors
    for entry in scene.models:
        start = entry.descent.start
        assert start is None or len(start) == coefficient_count(scene.data_of(entry).training, entry.model)
    assert all(model_labels(scene.models).values())
    assert np.isfinite([*lambda_grid(scene), *y_range(scene)]).all()


@pytest.mark.parametrize("name", DATA_SETS)
def test_each_data_set_loads_in_view_without_the_old_units_settings(scene, name):
    loaded = DATA_SETS[name](replace(set_descent(scene, alpha=3, start=(1, 2), steps=7), hand=(1, 2)))
    (left, right, bottom, top), x, y = loaded.axes, loaded.data.x[:, loaded.against], loaded.data.y
    assert left < x.min() <= x.max() < right
    assert bottom < y.min() <= y.max() < top
    descent = loaded.entry.descent
    assert (descent.alpha, descent.start, loaded.hand, descent.steps) == (None, None, None, 10_000)


def test_editing_points_leaves_the_old_scene_alone(scene):
    before = scene.data.y.tolist()
    edited = data_edits.remove_point(data_edits.move_point(data_edits.add_point(scene, 1, 2), 1, 3, 4), 0)
    assert edited.data.y.tolist() == [4, *before[2:], 2]
    assert scene.data.y.tolist() == before


def test_a_new_point_takes_the_training_means_of_the_other_columns(scene):
    scene = data_edits.split_test(DATA_SETS["Stack loss"](scene))
    means = scene.data.x[scene.data.rows(Role.TRAINING)].mean(axis=0)
    assert data_edits.add_point(scene, 70, 1).data.x[-1].tolist() == [70, *means[1:]]


def test_a_split_is_seeded_sealed_and_the_same_when_repeated(scene):
    split = data_edits.split_test(model_edits.set_layer(scene, "test", True))
    assert (counts(split), split.shows("test")) == ([14, 6, 0], False)
    assert data_edits.split_test(split).data.roles.tolist() == split.data.roles.tolist()
    assert counts(data_edits.second_test(replace(split, generator=None))) == [14, 3, 3]
    assert counts(data_edits.without_tests(split, keep_points=True)) == [20, 0, 0]
    assert counts(data_edits.without_tests(split, keep_points=False)) == [14, 0, 0]


def test_another_sample_redraws_both_test_sets_on_the_same_axes(scene):
    first = data_edits.second_test(data_edits.draw_test(scene))
    second = data_edits.another_sample(first)
    assert counts(first) == counts(second) == [20, 100, 100]
    assert len({*first.data.y, *second.data.y}) == 440
    assert second.axes == first.axes


def test_unticking_the_plotted_predictor_plots_another(scene):
    both = data_edits.toggle_predictor(set_descent(DATA_SETS["Stack loss"](scene), start=(1, 2)), 2)
    assert (both.data.predictors, both.entry.descent.start) == ((0, 2), None)
    other = data_edits.toggle_predictor(both, 0)
    assert other.against == 2
    assert other.axes[0] < other.data.x[:, 2].min() < other.axes[1]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (data_edits.another_sample, "no known truth"),
        (data_edits.split_test, "at least three"),
        (data_edits.draw_test, "need a true curve"),
        (data_edits.second_test, "make that first"),
        (lambda scene: data_edits.toggle_predictor(scene, 0), "At least one predictor"),
        (lambda scene: data_edits.toggle_muted(scene, 1), "nothing to mute"),
        (lambda scene: model_edits.remove_model(model_edits.keep_selected(scene), 0), "last model"),
        (lambda scene: set_descent(scene, start=(1, 2, 3)), "needs 2 numbers"),
        (lambda scene: replace(scene, axes=(1, 1, 0, 1)), "Each axis"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(scene, edit, cause):
    with pytest.raises(InputError, match=cause):
        edit(data_edits.with_data(scene, Data.of([0, 1], [1, 2]).with_role(1, Role.TEST)))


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
    assert list(model_labels(race.models).values()) == ["α = 0.1", "α = 0.9", "α = 0.3"]


def test_removing_a_model_keeps_the_selection_and_frees_its_colour(scene):
    three = model_edits.add_model(scene)
    two = model_edits.remove_model(three, 0)
    assert two.entry is three.entry
    assert model_edits.copy_model(two).entry.colour == 0


def test_zoom_holds_its_centre_and_stops_at_the_limit_of_the_floats(scene):
    scene = replace(scene, axes=(0, 10, 0, 20))
    assert view_edits.zoomed(scene, 0.5, (2, 20)).axes == (1, 6, 10, 20)
    assert view_edits.zoomed(scene, 1e-20, (2, 2)).axes == scene.axes
    assert view_edits.panned(scene, 1e30, 0).axes == scene.axes


def test_plots_swap_close_and_belong_to_their_workspace(scene):
    swapped = view_edits.set_plot(scene, 0, "history")
    assert swapped.side_plots == ("history", "surface")
    assert view_edits.set_plot(swapped, 0, None).side_plots == ("surface",)
    assert replace(swapped, workspace="losses").side_plots == ("loss", "pull")


def test_folds_go_round(scene):
    assert view_edits.stepped_fold(scene, -1).study.fold == 9
    assert view_edits.stepped_fold(view_edits.stepped_fold(scene, -1), 1).study.fold == 0


def test_tuned_settings_do_not_follow_to_other_data():
    scene = model_edits.set_model(plain_scene(), loss="huber", delta=0.5, lam=3, degree=2, reduction="sum")
    scene = model_edits.set_descent(
        scene, optimizer="adam", steps=9, alpha=0.1, decay=False, start=(1, 2, 3), until_loss=1
    )
    moved = DATA_SETS["Engel's food spending"](scene)
    assert (moved.model, moved.entry.descent) == (Model("huber", 2), Descent())
    assert data_edits.another_sample(scene).models == scene.models


def test_with_several_predictors_the_canvas_frames_the_points_where_they_are_drawn():
    x = np.random.default_rng(0).normal(size=(50, 2))
    scene = data_edits.with_data(plain_scene(), Data.of(x, x @ [1, 100]))
    assert -5 < scene.axes[2] - 100 * x[:, 1].mean() < x[:, 0].min()
    assert x[:, 0].max() < scene.axes[3] - 100 * x[:, 1].mean() < 5
    assert data_edits.toggle_predictor(scene, 1).axes[3] > scene.data.y.max()
