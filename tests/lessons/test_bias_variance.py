"""What the lesson on bias and variance says, against its file."""

from functools import partial

import numpy as np
import pytest

from regviz.core.simulation.sampling_distribution import estimators
from tests.lessons.claims import UNIT_INTERVAL, cloud, falls, fit, fits, miss, parts, right_choice, scene_of

scene = partial(scene_of, "bias-variance")


def test_the_mean_is_unbiased_and_s2_is_too_small():
    asked = scene("Estimating the noise")
    size = asked.study.sample_size
    assert len(asked.data.training) == size
    assert not asked.truth.truth(asked.data.x[:, 0]).any()
    found = estimators(size, 10_000, asked.study.sampling.seed)
    averages = found.means.mean(), found.means.var(), found.variances_n.mean(), found.variances_n1.mean()
    assert averages == pytest.approx((0, 1 / size, (size - 1) / size, 1), abs=0.02)
    assert right_choice(asked) == "Too small"


def test_a_new_sample_moves_degree_nine_far_more_than_the_line():
    before, after = scene("A fitted curve is an estimate too"), scene("Another sample, another fit")
    assert (before.traces, after.traces) == (1, 2)
    assert before.generator.seed - 1 == scene_of("overfitting", "With no penalty").generator.seed
    line, _, wild = (
        np.std(one.predict(UNIT_INTERVAL) - other.predict(UNIT_INTERVAL))
        for one, other in zip(fits(before), fits(after), strict=True)
    )
    assert wild > 4 * line


def test_lines_agree_on_a_miss_and_wild_curves_average_to_the_truth():
    stiff, asked = scene("Bias: the same miss every time"), scene("Degree 9, a hundred times")
    lines, curves = cloud(stiff), cloud(asked)
    assert len(lines) == len(curves) == 100
    assert miss(stiff, lines.mean(axis=0)) > 3 * lines.std(axis=0).mean()
    assert miss(asked, curves.mean(axis=0)) < 0.05 < 0.5 < miss(asked, curves)
    assert right_choice(asked) == "Near the truth"


def test_the_degree_trades_bias_for_variance():
    found = parts(scene("The trade-off makes the U"))
    bias2, variance, error = (each.ravel() for each in (found.bias2, found.variance, found.error))
    assert bias2[1] > error[1] / 2
    assert variance[9] > error[9] / 2
    assert falls(bias2[[0, 1, 3, 9]])
    assert falls(-variance)
    assert error.argmin() == 3


def test_the_penalty_makes_the_same_trade():
    small, large = scene("A penalty on degree 9"), scene("Too much penalty brings bias")
    found = parts(small, [9], (0, small.model.lam, large.model.lam))
    assert right_choice(small) == "Variance"
    assert falls(found.variance)
    assert falls(-found.bias2)
    assert found.error.argmin() == 1
    assert miss(large, fit(large).predict(UNIT_INTERVAL)) > 0.4
