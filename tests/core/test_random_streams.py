"""A document keeps seeds and not draws, and numpy may change its streams in any release.

If one of these fails, saved documents and the lessons would show other numbers under that numpy.
"""

import numpy as np
import pytest

from regviz.core.simulation.noise import random_stream


@pytest.mark.parametrize(
    ("method", "arguments", "expected"),
    [
        ("random", (2,), [0.4788951467717453, 0.1411980917522745]),
        ("uniform", (-1, 1, 2), [-0.042209706456509455, -0.717603816495451]),
        ("standard_normal", (2,), [1.756814694001136, -0.25544892159480986]),
        ("normal", (0, 2, 2), [3.513629388002272, -0.5108978431896197]),
        ("standard_t", (3, 2), [2.2531536503743657, 0.35661840536283]),
        ("permutation", (6,), [4, 0, 3, 2, 5, 1]),
        ("integers", ([0, 10, 1000], [10, 1000, 10**6]), [5, 484, 334292]),
        ("choice", (np.arange(100), 3), [59, 47, 33]),
    ],
)
def test_each_kind_of_draw_in_use_gives_its_recorded_numbers(method, arguments, expected):
    assert getattr(random_stream(7, 1, 2), method)(*arguments) == pytest.approx(expected, rel=1e-13)


def test_long_streams_keep_in_step_through_their_rare_rejections():
    assert random_stream(7).standard_normal(100_000)[-1] == pytest.approx(0.8518898525107713, rel=1e-13)
    assert random_stream(7).standard_t(3, 100_000)[-1] == pytest.approx(0.5682366157057449, rel=1e-13)


def test_a_list_as_a_seed_gives_its_recorded_order():
    assert np.random.default_rng([7, 1]).permutation(6).tolist() == [3, 0, 2, 1, 4, 5]


def test_a_plain_seed_gives_its_recorded_order():
    assert np.random.default_rng(7).permutation(6).tolist() == [5, 2, 0, 4, 1, 3]
