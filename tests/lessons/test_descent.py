"""What the first lesson says, against the file that ships."""

from functools import partial

import numpy as np
import pytest

from tests.lessons.claims import falls, fit, right_choice, run, scene_of

scene = partial(scene_of, "descent")


def points(shown):
    return shown.data.x[:, 0], shown.data.y


def mse(shown, b, w):
    x, y = points(shown)
    return np.mean((y - b - w * x) ** 2)


def test_the_pins_point_at_what_they_name():
    model = scene("A line is a model")
    b, w = model.hand
    assert model.pins[0].at == (0, b)
    assert model.pins[1].at[1] == pytest.approx(b + w * model.pins[1].at[0])
    misses = scene("A residual is a miss")
    b, w = misses.hand
    assert len(misses.pins) == 2
    for pin in misses.pins:
        assert pin.at in zip(*points(misses), strict=True)
        assert (pin.at[1] > b + w * pin.at[0]) == ("positive" in pin.text)


def test_the_guess_leaves_room_to_improve_and_stays_on_the_surface():
    for title in ("Fit it by hand", "Every line has a place on a surface", "The surface as a map"):
        shown = scene(title)
        w, b = np.polyfit(*points(shown), 1)
        assert fit(shown).coefficients == pytest.approx((b, w))
        assert mse(shown, *shown.hand) > 2 * mse(shown, b, w)
        if shown.surface_axes:
            left, right, bottom, top = shown.surface_axes
            assert left < shown.hand[0] < right
            assert bottom < shown.hand[1] < top


def test_one_mark_moves_the_minimum_across_the_same_map():
    before, after = scene("The surface as a map"), scene("The points shape the surface")
    (moved,) = np.flatnonzero(before.data.y != after.data.y)
    assert after.data.y[moved] < before.data.y[moved]
    assert after.pins[0].at == (after.data.x[moved, 0], after.data.y[moved])
    assert before.surface_axes == after.surface_axes
    assert (abs(fit(before).coefficients - fit(after).coefficients) > 0.9).all()


def test_a_step_goes_against_the_slope_and_the_steps_shrink():
    first = scene("Take a step downhill")
    (b, w), after = run(first).path
    slope = (mse(first, b, w + 1e-4) - mse(first, b, w - 1e-4)) / 2e-4
    assert slope < 0
    assert after == pytest.approx((b, w - first.entry.descent.alpha * slope))
    assert mse(first, *after) < mse(first, b, w)

    again = scene("Step again, and again")
    assert again.entry.descent.alpha == first.entry.descent.alpha
    assert (np.diff(abs(np.diff(run(again).path[:, 1]))) < 0).all()
    assert right_choice(again) == "They shrink"


def test_the_written_update_rule_is_the_descent_that_converges():
    shown = scene("All the way down")
    (x, y), found, alpha = points(shown), run(shown), shown.entry.descent.alpha
    b = w = 0.0
    for place in found.path:
        assert place == pytest.approx((b, w))
        r = y - b - w * x
        b, w = b + alpha * 2 * r.mean(), w + alpha * 2 * (r * x).mean()
    assert found.status == "converged"
    assert falls(found.objectives)
    assert found.coefficients == pytest.approx((1, 1), abs=1e-3)
    for title, step in (("One step, in numbers", 0), ("The same step, on the map", 1)):
        assert (scene(title).models, scene(title).paused_at) == (shown.models, step)
