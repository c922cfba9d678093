"""What the lesson on the lasso says, against its file."""

from functools import partial

import numpy as np
import pytest

from regviz.document.ranges import lambda_grid
from tests.lessons.claims import fit, fits, right_choice, scene_of, swept

scene = partial(scene_of, "lasso")


def kept(fitted):
    return {name for name, w in zip(fitted.points.names, fitted.coefficients[1:], strict=True) if w}


def test_the_marks_are_as_described_and_least_squares_uses_every_column():
    asked = scene("What happens to useless predictors?")
    x, y = asked.data.x, asked.data.y
    assert x.mean(axis=0) == pytest.approx(np.zeros(7), abs=1e-3)
    assert x.std(axis=0) == pytest.approx(np.ones(7), abs=1e-3)
    noise = y - (60 + 8 * x[:, 0] + 4 * x[:, 1])
    assert abs(noise.mean()) < 1 < noise.std() < 6
    weights = np.linalg.lstsq(np.column_stack([np.ones(len(y)), x]), y)[0]
    assert fit(asked).coefficients == pytest.approx(weights)
    assert abs(weights).min() > 0.1
    assert right_choice(asked) == "None"


def test_ridge_keeps_all_seven_and_the_lasso_drops_the_useless_first():
    ridge, asked, larger = map(
        scene, ("Ridge shrinks the weights", "The lasso's paths", "A larger λ drops more")
    )
    assert all(len(kept(fit(ridge, lam=lam))) == 7 for lam in lambda_grid(ridge))
    assert abs(fit(ridge, lam=3000).coefficients[1:]).max() < 0.1
    assert right_choice(asked) == "Make them exactly 0"
    assert kept(fit(larger)) == {"study", "sleep"} < kept(fit(asked)) < kept(fit(ridge))
    assert (fit(larger).coefficients[1:3] < fit(asked).coefficients[1:3]).all()


def test_each_fit_is_the_best_place_within_its_budget():
    pair = scene("The diamond has corners")
    x, y = pair.data.training.x, pair.data.training.y
    turn = np.linspace(0, 2 * np.pi, 3601)
    circle = np.array([np.cos(turn), np.sin(turn)])
    for fitted, norm in zip(fits(pair), (2, 1), strict=True):
        weights = fitted.coefficients[1:]
        edge = circle / np.linalg.norm(circle, norm, axis=0) * np.linalg.norm(weights, norm)
        assert edge[:, (y[:, None] - x @ edge).var(axis=0).argmin()] == pytest.approx(weights, abs=0.02)
    assert [*map(kept, fits(pair))] == [{"study", "shoe size"}, {"study"}]


def test_cross_validation_picks_a_lambda_that_keeps_useless_columns():
    chosen, asked = scene("Cross-validation chooses λ"), scene("Has it found the truth?")
    grid = lambda_grid(chosen)
    study = swept(chosen, [1], grid)
    assert study.best.lam == chosen.model.lam == asked.model.lam
    assert study.train.argmin() == 0
    assert not kept(fit(chosen, lam=grid[-1]))
    assert right_choice(asked) == "No, it keeps more"
    assert kept(fit(asked)) > {"study", "sleep"}


def test_new_noise_changes_which_twin_is_kept():
    first, second = scene("Two predictors that say the same"), scene("Another exam, another choice")
    assert np.array_equal(first.data.x, second.data.x)
    assert np.corrcoef(first.data.x.T)[0, 1] > 0.98
    for exam, twin in ((first, "study"), (second, "library")):
        ridge, lasso = fits(exam)
        assert kept(lasso) == {twin, "sleep"}
        assert ridge.coefficients[1] == pytest.approx(ridge.coefficients[2], rel=0.2)
