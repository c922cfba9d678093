"""What the lesson on cross-validation says, against its file."""

import re
from functools import partial

import numpy as np
import pytest

from regviz.core.validation.splits import held_out
from tests.lessons.claims import falls, lesson, right_choice, scene_of, swept

scene = partial(scene_of, "cross-validation")


def test_training_error_favours_the_highest_degree():
    assert falls(swept(scene("Training error cannot choose")).train)


def test_two_splits_of_the_same_points_name_different_winners():
    first, second = scene("Score every degree"), scene("Another split")
    assert np.array_equal(first.data.y, second.data.y)
    assert first.model.degree != second.model.degree
    for each in (first, second):
        assert swept(each).best.degree == each.model.degree
        assert not re.search(r"degree \d", each.narration.caption + each.narration.answer), "a click moves it"
    assert right_choice(second) == "The winner too"


def test_the_folds_follow_one_another_and_pool_to_the_choice():
    scenes, pooled = lesson("cross-validation").scenes, scene("Pool the folds, choose, and refit")
    end = scenes.index(pooled)
    assert [(each.study.fold, each.shows("folds")) for each in scenes[end - 3 : end]] == [
        (fold, True) for fold in range(3)
    ]
    x, y = pooled.data.training.x[:, 0], pooled.data.training.y
    misses = [
        y[rows] - np.polyval(np.polyfit(np.delete(x, rows), np.delete(y, rows), 3), x[rows])
        for rows in held_out(len(y), pooled.study.validation)
    ]
    best = swept(pooled).best
    assert best.degree == pooled.model.degree == scene("How good is our choice?").model.degree == 3
    assert best.validation == pytest.approx(np.mean(np.square(misses)))
    assert not any(each.shows("test") for each in scenes[: end + 1])


def test_the_test_sets_favourite_was_lucky():
    cheat, again = scene("Choosing on the test set"), scene("A second test set")
    first, second = (each.ravel() for each in swept(again).tests)
    assert [len(each) for each in again.data.tests] == [12, 100]
    assert (len(first), first.argmin(), cheat.model.degree) == (10, 9, 9)
    assert second[9] > max(2 * first[9], second[3])
    assert right_choice(again) == "Worse than before"


def test_leaving_one_out_gives_the_worked_figures():
    found = swept(scene("With few points, leave one out"))
    assert found.best.degree == 2
    assert np.sqrt(found.validation[[2, 5], 0]) == pytest.approx([63, 14847], abs=0.5)


def test_the_readers_turn_starts_sealed_and_unsolved():
    own = scene("Your turn")
    assert not own.shows("test")
    assert swept(own).best.degree != own.model.degree
