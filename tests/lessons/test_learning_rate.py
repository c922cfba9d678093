"""What the lesson on the learning rate says, against the file that ships."""

from functools import partial

import numpy as np
import pytest

from tests.lessons.claims import ends_of_many_starts, falls, fit, race, residuals, right_choice, run, scene_of

scene = partial(scene_of, "learning-rate")


def bends(x):
    """The gentlest and the sharpest curvature of a line's MSE."""
    design = np.column_stack([np.ones(len(x)), x])
    return np.linalg.eigvalsh(2 * design.T @ design / len(x))


def test_one_weight_crawls_overshoots_and_diverges():
    titles = "Too small, and it crawls", "Larger, and it overshoots", "Too large, and it diverges"
    crawl, overshoot, diverge = (run(scene(title)).path[:, 1] - 1 for title in titles)
    assert falls(-crawl)
    assert crawl[-1] / crawl[0] > 0.5
    assert all(-1 < ratio < 0 for ratio in overshoot[1:] / overshoot[:-1])
    assert all(ratio < -1 for ratio in diverge[1:] / diverge[:-1])


def test_the_race_is_won_by_the_right_choice():
    shown = scene("Four rates race")
    runs = race(shown)
    assert [each.steps for each in runs[:3]] == [7351, 58, 1974]
    assert runs[3].status == "diverged"
    assert right_choice(shown) == f"α = {runs[1].alpha}"


def test_just_under_the_limit_the_path_zigzags_yet_the_loss_falls():
    shown, asked = scene("Every surface has a speed limit"), scene("Does the loss always fall?")
    limit, found = 2 / bends(shown.data.x)[1], run(shown)
    assert shown.models == asked.models
    assert 0.9 * limit < found.alpha < limit
    moves = np.diff(found.path[:20, 1])
    assert (moves[1:] * moves[:-1] < 0).all()
    assert falls(found.objectives)
    assert right_choice(asked) == "None did"
    assert run(shown, alpha=1.01 * limit).status == "diverged"


def test_no_one_rate_crosses_lees_valley():
    shown = scene("No one rate suits both")
    runs, best = race(shown), fit(shown).coefficients[0]
    assert [each.alpha for each in runs] == pytest.approx([1e-7, 1e-6, 1e-5])
    shares = [(each.path[-1, 0] - each.path[0, 0]) / (best - each.path[0, 0]) for each in runs[:2]]
    assert 0 < shares[0] < 0.1 < shares[1] < 0.5
    assert runs[2].status == "diverged"


def test_adagrad_gives_b_the_larger_rate_and_arrives():
    shown = scene("A rate for each parameter")
    found, x, y = run(shown), shown.data.x[:, 0], shown.data.y
    r = y - found.path[:-1, :1] - found.path[:-1, 1:] * x
    slopes = -2 * np.column_stack([r.sum(axis=1), r @ x])
    rates = found.alpha / np.sqrt(np.cumsum(slopes**2, axis=0))
    assert np.allclose(np.diff(found.path, axis=0), -rates * slopes, atol=1e-7)
    assert (rates[:, 0] > rates[:, 1]).all()
    assert found.coefficients == pytest.approx(fit(shown).coefficients, rel=1e-3)


def test_standardising_rounds_the_bowl_and_keeps_the_line():
    shown = scene("The valley becomes a bowl")
    x, found = shown.data.x[:, 0], run(shown)
    assert bends(x)[1] / bends(x)[0] > 1e5
    assert bends((x - x.mean()) / x.std()) == pytest.approx((2, 2))
    assert (found.status, found.steps < 100) == ("converged", True)
    assert found.coefficients == pytest.approx(fit(shown, scaling="raw").coefficients, rel=1e-3)


def test_some_mini_batch_steps_go_uphill_and_larger_batches_are_calmer():
    shown = scene("Mini-batches jitter")
    small, large = run(shown), run(shown, batch=10)
    assert not falls(small.objectives)
    assert large.objectives[10:].std() < small.objectives[10:].std() / 2


def test_many_starts_agree_under_mse_and_part_under_tukeys_loss():
    convex, tukey = scene("Many starts"), scene("Many starts, with Tukey's loss")
    assert np.ptp(ends_of_many_starts(convex), axis=0).max() < 0.01
    assert np.median(abs(residuals(convex, fit(convex)))) > 1
    assert {tuple(end) for end in ends_of_many_starts(tukey).round()} == {(1, 1), (9, -1)}
    assert (right_choice(convex), right_choice(tukey)) == ("All on one line", "No")
