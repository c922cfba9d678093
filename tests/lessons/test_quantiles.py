"""What the lesson on quantiles says, against its file."""

from functools import partial

import numpy as np
import pytest

from regviz.analysis.fits import least_squares_band
from regviz.document.between import has_between
from tests.lessons.claims import (
    fit,
    fits,
    lesson,
    outside_least_squares_band,
    residuals,
    right_choice,
    says,
    scene_of,
    slope,
)

scene = partial(scene_of, "quantiles")


def share_below(shown, line):
    return np.mean(residuals(shown, line) < -1e-9)


def test_the_right_choices_are_those_checked_here():
    asked = [each for each in lesson("quantiles").scenes if each.narration.choices]
    assert [*map(right_choice, asked)] == ["Below the mean", "About 1 day in 4", "80%"]


def test_level_lines_find_the_mean_the_median_and_the_cheapest_allowance():
    both = scene("Where does MAE settle?")
    minutes = both.data.y
    mean, median = (line.coefficients[0] for line in fits(both))
    assert (mean, median) == pytest.approx((minutes.mean(), np.median(minutes)))
    assert fit(scene("MSE finds the mean")).coefficients[0] == pytest.approx(mean)
    assert median < mean

    cheapest = min(range(100), key=lambda t: np.where(minutes > t, 3 * (minutes - t), t - minutes).sum())
    assert fit(scene("When late is worse than early")).coefficients[0] == pytest.approx(cheapest)
    assert np.mean(minutes > cheapest) == pytest.approx(1 / 4, abs=1 / len(minutes))


@pytest.mark.parametrize(
    "titles", [("A tilted V", "Tilt it the other way"), ("A line along the bottom", "A line along the top")]
)
def test_tau_glides_and_is_about_the_share_below(titles):
    pair = [scene(title) for title in titles]
    assert has_between(*pair)
    for each in pair:
        resting = (each.model.degree + 1) / len(each.data)
        assert share_below(each, fit(each)) == pytest.approx(each.model.tau, abs=resting)


def test_the_band_widens_with_the_fan_and_holds_four_fifths():
    fan = scene("Two quantiles make a band")
    low, high = fits(fan)
    assert slope(high) > 2 * slope(low) > 0
    assert share_below(fan, high) - share_below(fan, low) == pytest.approx(0.8, abs=0.015)


@pytest.mark.parametrize("title", ["One width does not fit all", "The band should follow the data"])
def test_one_width_is_too_wide_on_the_left_and_too_narrow_on_the_right(title):
    left, *_, right = np.array_split(outside_least_squares_band(scene(title)), 4)
    assert left.mean() < 0.05 < 0.3 < right.mean()


def test_richer_households_differ_more_and_only_the_richest_is_out_of_view():
    engel = scene("Real data: Engel's households")
    frugal, median, lavish = map(slope, fits(engel))
    assert frugal < median < lavish
    assert [(entry.colour, entry.model.tau) for entry in engel.models] == [(1, 0.1), (2, 0.5), (3, 0.9)]
    assert np.sum(engel.data.x[:, 0] > engel.axes[1]) == 1
    assert engel.data.y.max() < engel.axes[3]


def test_the_written_least_squares_band_is_that_drawn():
    shown = scene("One width does not fit all")
    says(shown, "1.28")
    reach = 1.28 * residuals(shown, fit(shown)).std()
    assert least_squares_band(fit(shown), (0.1, 0.9)) == pytest.approx((-reach, reach), rel=0.01)
