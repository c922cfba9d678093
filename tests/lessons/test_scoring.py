"""What the lesson on scoring says, against its file."""

from functools import partial

import numpy as np
import pytest

from tests.lessons.claims import fit, fits, lesson, residuals, right_choice, scene_of, slope

scene = partial(scene_of, "scoring")


def left_over(x, y):
    design = np.column_stack([np.ones(len(y)), x])
    return y - design @ np.linalg.lstsq(design, y)[0]


def r_squared(x, y):
    return 1 - left_over(x, y).var() / y.var()


def groups(data):
    return [(data.x[data.groups == each, 0], data.y[data.groups == each]) for each in np.unique(data.groups)]


def test_the_right_choices_are_those_checked_here():
    asked = [each for each in lesson("scoring").scenes if each.narration.choices]
    right = ["Each wins once", "Below 0", "All about equal", "It rises", "Deeper"]
    assert [*map(right_choice, asked)] == right


def test_each_fit_wins_on_its_own_loss():
    rivals = scene("Which fit is best?")
    misses = np.array([residuals(rivals, line) for line in fits(rivals)])
    losses = misses**2, abs(misses), np.maximum(0.9 * misses, -0.1 * misses)
    assert [each.mean(axis=1).argmin() for each in losses] == [0, 1, 2]


def test_the_sums_add_up_and_give_r_squared():
    split = scene("The total splits in two")
    metrics, data = fit(split).metrics, split.data
    assert metrics.sst == pytest.approx(metrics.ssr + metrics.sse)
    assert metrics.ssr / metrics.sst == pytest.approx(r_squared(data.x, data.y))
    assert metrics.sse < metrics.sst / 4


def test_a_line_through_ten_of_eleven_does_worse_than_the_mean():
    row = scene("Ten out of eleven")
    misses = residuals(row, fit(row))
    assert (np.sum(abs(misses) < 1e-9), len(misses)) == (10, 11)
    assert np.mean(misses**2) > row.data.y.var()


def test_anscombes_sets_share_a_line_and_a_score_but_not_their_residuals():
    sets = groups(scene("Anscombe's quartet").data)
    assert [r_squared(*each) for each in sets] == pytest.approx([0.666] * 4, abs=0.001)
    assert np.array([np.polyfit(*each, 1) for each in sets]) == pytest.approx(
        np.array([[0.5, 3]] * 4), abs=0.01
    )
    x, y = sets[1]
    assert scene("Plot what is left over").data.y.tolist() == y.tolist()
    assert np.polyfit(x, left_over(x, y), 2)[0] < -0.1
    assert abs(left_over(*sets[2])).max() > 3
    assert sorted(np.unique(sets[3][0], return_counts=True)[1]) == [1, 10]


def test_noise_raises_r_squared_but_not_its_adjusted_form():
    assert len(scene("Several predictors").data.predictors) == 3
    data = scene("Predictors made of random numbers").data
    n, counts = len(data), np.arange(1, len(data.predictors) + 1)
    assert len(counts) == 1 + 8
    plain = np.array([r_squared(data.x[:, :p], data.y) for p in counts])
    adjusted = 1 - (1 - plain) * (n - 1) / (n - counts - 1)
    assert (np.diff(plain) > 0).all()
    assert adjusted[-1] < adjusted[0]
    # The rise is an ordinary one: on average each column takes an equal share of what is left.
    assert plain[-1] - plain[0] == pytest.approx((1 - plain[0]) * 8 / (n - 2), abs=0.03)


def test_the_slope_turns_round_within_each_species():
    penguins = scene("Within a species")
    species = dict(zip(penguins.data.group_labels, groups(penguins.data), strict=True))
    assert slope(fit(penguins)) < 0 < min(np.polyfit(*each, 1)[0] for each in species.values())
    length, depth = species.pop("Gentoo")
    other_length, other_depth = np.hstack(list(species.values()))
    assert length.mean() > other_length.mean()
    assert depth.mean() < other_depth.mean()
    assert np.polyfit(other_length, other_depth, 1)[0] > 0
