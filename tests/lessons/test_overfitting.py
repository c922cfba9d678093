"""What the lesson on overfitting says, against its file."""

from functools import partial

import numpy as np
import pytest

from tests.lessons.claims import UNIT_INTERVAL, falls, fit, fits, lesson, miss, right_choice, scene_of, swept

scene = partial(scene_of, "overfitting")


def error(curve, points):
    return np.mean((points.y - curve.predict(points.x)) ** 2)


def test_nothing_speaks_of_validation_yet():
    for each in lesson("overfitting").scenes:
        assert "validation" not in each.narration.caption + each.narration.answer
        assert not (each.shows("plots") and {"degree-sweep", "lambda-sweep"} & {*each.side_plots})


def test_the_pinned_point_lies_well_under_the_true_curve():
    noisy = scene("Points are a pattern plus noise")
    x, y = noisy.pins[0].at
    assert (x, y) in zip(noisy.data.x[:, 0], noisy.data.y, strict=True)
    assert y < np.sin(2 * np.pi * x) - 0.5


def test_degree_nine_fits_best_and_degree_three_predicts_best():
    vote = scene("Predicting new points")
    curves = fits(vote)
    train, test = ([error(c, each) for c in curves] for each in (vote.data.training, vote.data.tests[0]))
    assert vote.narration.choices == tuple(f"Degree {c.model.degree}" for c in curves)
    assert vote.narration.correct == np.argmin(test)
    assert falls(train)
    assert train[-1] == pytest.approx(0, abs=1e-12)
    assert min(test[1], test[3]) > 3 * test[2]


def test_test_error_makes_a_u_along_the_degree():
    shown = scene("Test error falls, then rises")
    found = swept(shown)
    assert falls(found.train)
    assert falls(found.tests[0][:4])
    assert falls(-found.tests[0][3:])


def test_the_weights_are_huge_and_of_opposite_signs():
    _, tame, wild = (each.coefficients[1:] for each in fits(scene("The weights explode")))
    assert min(wild.max(), -wild.min()) > 1000 * abs(tame).max()


def test_more_points_or_a_small_penalty_calm_the_curve():
    titles = "With no penalty", "A small penalty calms the curve", "Ten times as many points"
    free, penalised, fed = (miss(scene(each), fit(scene(each)).predict(UNIT_INTERVAL)) for each in titles)
    assert max(penalised, fed) < free / 2
    assert (len(scene(titles[2]).data.training), right_choice(scene(titles[2]))) == (100, "Calm down")


def test_a_large_penalty_flattens_it_and_the_best_lies_between():
    large, best = scene("A much larger penalty"), scene("The best λ lies in between")
    assert right_choice(large) == "Flatten"
    assert np.ptp(fit(large).predict(UNIT_INTERVAL)) < 0.25
    lams = [0, 1e-6, 3e-4, best.model.lam, 3e-3, 0.1, large.model.lam]
    found = swept(best, [9], lams)
    assert falls(-found.train)
    assert lams[found.tests[0].argmin()] == best.model.lam
