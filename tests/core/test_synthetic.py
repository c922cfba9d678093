"""Points from a known truth."""

from dataclasses import replace

import numpy as np
import pytest

from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.model import Model
from regviz.core.simulation.noise import NOISE_KINDS
from regviz.core.simulation.synthetic import SHAPES, SyntheticData, adopt, default_noise
from regviz.support.errors import InputError


def errors(generator):
    points = generator.draw()
    return points.y - generator.truth(points.x[:, 0])


@pytest.mark.parametrize("shape", SHAPES)
def test_noise_has_the_stated_size(shape):
    generator = SyntheticData(shape, 20_000, default_noise(shape))
    assert errors(generator).std() == pytest.approx(generator.noise, rel=0.03)
    assert not errors(replace(generator, noise=0)).any()


@pytest.mark.parametrize("kind", NOISE_KINDS)
def test_every_kind_of_noise_has_mean_zero_and_the_variance_that_it_claims(kind):
    generator = SyntheticData(n=200_000, noise=2, noise_kind=kind, outliers=0.02)
    drawn = errors(generator)
    assert drawn.mean() == pytest.approx(0, abs=0.03)
    assert drawn.var() == pytest.approx(
        generator.errors.variance(np.linspace(0, 1, generator.n), generator.n), rel=0.05
    )
    assert errors(replace(generator, outliers=0)).std() == pytest.approx(2, rel=0.05)


def test_sliders_change_the_same_sample():
    base = SyntheticData(n=40, spacing="random", seed=4)
    np.testing.assert_allclose(errors(replace(base, noise=3)), 3 * errors(base))
    few, more = (set(np.flatnonzero(errors(replace(base, outliers=s)) != errors(base))) for s in (0.1, 0.25))
    assert (len(few), len(more), few < more) == (4, 10, True)
    assert np.array_equal(replace(base, n=60).draw().y[:40], base.draw().y)


def test_streams_are_independent():
    generator = SyntheticData(n=50, spacing="random")
    draws = [generator.draw(), generator.draw_test(50, 0), generator.draw_test(50, 1)]
    assert len(np.unique([points.x for points in draws])) == 150
    assert np.array_equal(draws[2].y, generator.draw_test(50, 1).y)


@pytest.mark.parametrize("degree", [0, 1, 6])
def test_an_adopted_fit_is_the_truth_even_in_years(hard_cases, degree):
    given = hard_cases["years_high_degree"]["input"]
    points = Points(np.array(given["x"], float)[:, None], np.array(given["y"]))
    fit = fit_points(points, Model(degree=degree))
    generator = adopt(fit, points)
    np.testing.assert_allclose(generator.truth(points.x[:, 0]), fit.predict(points.x), rtol=1e-9)
    assert generator.noise**2 == pytest.approx(fit.metrics.sse / (11 - degree))
    assert generator.domain == (2008, 2019)


@pytest.mark.parametrize(
    ("x", "cause"), [(np.ones((3, 1)), "range of x"), (np.eye(3), "one numeric predictor")]
)
def test_a_fit_that_cannot_be_a_truth_is_refused_with_the_cause(x, cause):
    points = Points(x, np.arange(3.0))
    with pytest.raises(InputError, match=cause):
        adopt(fit_points(points, Model()), points)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"n": 0}, "number of points"),
        ({"noise": -1}, "noise"),
        ({"outliers": 2}, "outliers"),
        ({"shape": "cube"}, "shape"),
        ({"seed": 0.5}, "seed"),
    ],
)
def test_a_bad_setting_is_named(change, cause):
    with pytest.raises(InputError, match=cause):
        SyntheticData(**change)
