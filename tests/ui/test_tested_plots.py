"""The plots of training and test error alone, and the fold table where its figures are wide."""

from dataclasses import replace

import numpy as np

from regviz.support.numbers import number_text
from tests.lessons.claims import scene_of
from tests.ui.texts import drawn_texts


def texts(app):
    app.settle()
    return [text for text, _, _ in drawn_texts(app.window.stage.sides[0].plot)]


def test_the_lowest_test_error_is_told_only_while_the_test_set_is_open(launch):
    scene = scene_of("overfitting", "Test error falls, then rises")
    points, test = scene.data.training, scene.data.tests[0]
    least = np.mean((np.polyval(np.polyfit(points.x[:, 0], points.y, 3), test.x[:, 0]) - test.y) ** 2)
    app = launch(scene)
    assert {f"lowest test error: {number_text(least)}", "training", "test"} <= {*texts(app)}
    assert "validation" not in texts(app)
    app.context.editor.look(lambda each: replace(each, layers=each.layers - {"test"}))
    assert [text for text in texts(app) if "test" in text] == ["Open a test set to see its error."]


def test_folds_give_way_to_the_pooled_score(launch):
    app = launch(scene_of("cross-validation", "With few points, leave one out"))
    app.window.looks.is_presenting = True
    app.window.resize(1280, 720)
    app.window.looks.follow()
    app.settle()
    drawn = drawn_texts(app.window.stage.sides[0].plot)
    assert [room.contains(box) for text, box, room in drawn if text in ("pooled", "± SD")] == [True, True]
