"""Edits to a scene's points, and what becomes of its settings and axes."""

from dataclasses import replace

import numpy as np
import pytest

from regviz.core.data import Data, Role
from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.datasets import DATA_SETS
from regviz.document.edits import data_edits, model_edits, sample_edits, term_edits, test_set_edits
from regviz.document.edits.model_edits import set_descent
from tests.document.examples import scene_on
from tests.scenes import plain_scene


def counts(scene):
    return [len(scene.data.rows(role)) for role in (Role.TRAINING, Role.TEST, Role.FRESH)]


@pytest.mark.parametrize("name", DATA_SETS)
def test_each_data_set_loads_in_view_without_the_old_units_settings(scene, name):
    loaded = DATA_SETS[name](replace(set_descent(scene, alpha=3, start=(1, 2), steps=7), hand=(1, 2)))
    (left, right, bottom, top), x, y = loaded.axes, loaded.data.x[:, loaded.against], loaded.data.y
    assert left < x.min() <= x.max() < right
    assert bottom < y.min() <= y.max() < top
    descent = loaded.entry.descent
    assert (descent.alpha, descent.start, loaded.hand, descent.steps) == (None, None, None, 10_000)


def test_tuned_settings_do_not_follow_to_other_data():
    scene = model_edits.set_model(plain_scene(), loss="huber", delta=0.5, lam=3, degree=2, reduction="sum")
    scene = model_edits.set_descent(
        scene, optimizer="adam", steps=9, alpha=0.1, decay=False, start=(1, 2, 3), until_loss=1
    )
    moved = DATA_SETS["Engel's food spending"](scene)
    assert (moved.model, moved.entry.descent) == (Model("huber", 2), Descent())
    assert sample_edits.another_sample(scene).models == scene.models


def test_editing_points_leaves_the_old_scene_alone(scene):
    before = scene.data.y.tolist()
    edited = data_edits.remove_point(data_edits.move_point(data_edits.add_point(scene, 1, 2), 1, 3, 4), 0)
    assert edited.data.y.tolist() == [4, *before[2:], 2]
    assert scene.data.y.tolist() == before


def test_a_new_point_takes_the_training_means_of_the_other_columns(scene):
    scene = test_set_edits.split_test(DATA_SETS["Stack loss"](scene))
    means = scene.data.x[scene.data.rows(Role.TRAINING)].mean(axis=0)
    assert data_edits.add_point(scene, 70, 1).data.x[-1].tolist() == [70, *means[1:]]


def test_a_split_is_seeded_sealed_and_the_same_when_repeated(scene):
    split = test_set_edits.split_test(model_edits.set_layer(scene, "test", True))
    assert (counts(split), split.shows("test")) == ([14, 6, 0], False)
    assert test_set_edits.split_test(split).data.roles.tolist() == split.data.roles.tolist()
    assert counts(test_set_edits.second_test(replace(split, generator=None))) == [14, 3, 3]
    assert counts(test_set_edits.without_tests(split, keep_points=True)) == [20, 0, 0]
    assert counts(test_set_edits.without_tests(split, keep_points=False)) == [14, 0, 0]


def test_another_sample_redraws_both_test_sets_on_the_same_axes(scene):
    first = test_set_edits.second_test(test_set_edits.draw_test(scene))
    second = sample_edits.another_sample(first)
    assert counts(first) == counts(second) == [20, 100, 100]
    assert len({*first.data.y, *second.data.y}) == 440
    assert second.axes == first.axes


def test_unticking_the_plotted_predictor_plots_another(scene):
    both = term_edits.toggle_predictor(set_descent(DATA_SETS["Stack loss"](scene), start=(1, 2)), 2)
    assert (both.data.predictors, both.entry.descent.start) == ((0, 2), None)
    other = term_edits.toggle_predictor(both, 0)
    assert other.against == 2
    assert other.axes[0] < other.data.x[:, 2].min() < other.axes[1]


def test_with_several_predictors_the_canvas_frames_the_points_where_they_are_drawn():
    x = np.random.default_rng(0).normal(size=(50, 2))
    scene = data_edits.with_data(plain_scene(), Data.of(x, x @ [1, 100]))
    assert -5 < scene.axes[2] - 100 * x[:, 1].mean() < x[:, 0].min()
    assert x[:, 0].max() < scene.axes[3] - 100 * x[:, 1].mean() < 5
    assert term_edits.toggle_predictor(scene, 1).axes[3] > scene.data.y.max()


def test_the_canvas_follows_n_only_while_it_shows_such_a_sample():
    example = sample_edits.generate(scene_on("Noisy sine"), n=5)
    assert len(sample_edits.with_sample_size(example, 12).data) == 12
    assert len(sample_edits.with_sample_size(scene_on("Noisy sine"), 12).data) == 10
