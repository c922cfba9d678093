"""What holds for every edit: the scene stays sound, and a refusal says why."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given

from regviz.core.data import Data, Role
from regviz.core.features import coefficient_count
from regviz.document.datasets import DATA_SETS
from regviz.document.edits import data_edits, model_edits, sample_edits, term_edits, test_set_edits
from regviz.document.edits.model_edits import set_descent
from regviz.document.edits.term_edits import toggle_term
from regviz.document.labels import model_labels
from regviz.document.ranges import lambda_grid, y_range
from regviz.support.errors import InputError
from tests.document.documents import SCENES
from tests.scenes import plain_scene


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


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (sample_edits.another_sample, "no known truth"),
        (test_set_edits.split_test, "at least three"),
        (test_set_edits.draw_test, "need a true curve"),
        (test_set_edits.second_test, "make that first"),
        (lambda scene: term_edits.toggle_predictor(scene, 0), "At least one predictor"),
        (lambda scene: data_edits.toggle_muted(scene, 1), "nothing to mute"),
        (lambda scene: model_edits.remove_model(model_edits.keep_selected(scene), 0), "last model"),
        (lambda scene: set_descent(scene, start=(1, 2, 3)), "needs 2 numbers"),
        (lambda scene: replace(scene, axes=(1, 1, 0, 1)), "Each axis"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(scene, edit, cause):
    with pytest.raises(InputError, match=cause):
        edit(data_edits.with_data(scene, Data.of([0, 1], [1, 2]).with_role(1, Role.TEST)))
