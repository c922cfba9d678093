import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz.core.data import Points
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import SCALINGS, Model
from regviz.core.objective import Objective
from regviz.core.surface.grid import line_surface, penalty_values, surface
from regviz.core.surface.plane import choose_plane
from regviz.support.errors import InputError
from tests.core.problems import points_of
from tests.examples import TWO_LINES


def heavy_tailed(n):
    random = np.random.default_rng(n)
    x = random.uniform(0, 10, n)
    return Points(x[:, None], 1 + 2 * x + random.standard_t(2, n))


def drawn(points, model, paths=(), axes=None, size=128):
    fit = fit_points(points, model)
    objective = Objective(points, fit.model)
    return objective, fit, surface(objective, fit, choose_plane(objective, fit, paths, axes), size)


def holds(plane, theta):
    u, v = plane.locate(np.asarray(theta))
    return plane.x_range[0] < u < plane.x_range[1] and plane.y_range[0] < v < plane.y_range[1]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("intercepts", "slopes"),
    [
        (np.linspace(-20, 20, 50), np.linspace(-2, 6, 21)),
        (np.linspace(5000, -5000, 33), np.linspace(2, 2.1, 5)),
        (np.linspace(0.99, 1.01, 20), np.linspace(1.999, 2.001, 9)),
        (np.linspace(100, 101, 3), np.array([2.0])),
        (np.array([0.0, 1, 5]), np.array([3.0, 0, 1])),
    ],
)
def test_line_surface_is_j_on_any_grid(loss, intercepts, slopes):
    points, model = heavy_tailed(500), Model(loss, delta=1.5, tau=0.8, lam=2)
    x, w = points.x[:, 0], slopes[:, None]
    losses = model.rho.value(points.y - intercepts[:, None] - w[..., None] * x).sum(axis=2)
    expected = (losses + 2 * (w * x.std()) ** 2) / 500
    values = line_surface(points, model, intercepts, slopes)
    assert_allclose(values, expected, rtol=1e-12, atol=1e-4 * np.ptp(losses) / 500)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    ("n", "degree", "axes", "tolerance"),
    [
        (20, 0, None, 1e-12),
        (20, 3, None, 1e-12),
        (500, 1, None, 1e-3),
        (500, 3, (2, 0), 1e-3),
        (500, 3, (1, 3), 1e-2),
        (20_000, 1, None, 1e-3),
        (20_000, 3, None, 1e-2),
    ],
)
def test_a_surface_is_j_on_its_plane(loss, n, degree, axes, tolerance):
    objective, fit, result = drawn(heavy_tailed(n), Model(loss, degree, delta=4, tau=0.3, lam=1), axes=axes)
    thetas = np.array([result.plane.theta(u, v) for v in result.v[::18] for u in result.u[::18]])
    expected = objective.values(thetas)
    assert result.values.shape == (128 if degree else 1, 128)
    assert_allclose(result.values[::18, ::18].ravel(), expected, rtol=0, atol=tolerance * np.ptp(expected))
    assert_allclose(
        penalty_values(objective, result.plane, result.u, result.v)[::18, ::18].ravel(),
        (thetas[:, 1:] ** 2).sum(1) / n,
    )
    assert_allclose(result.plane.theta(*result.plane.locate(fit.theta)), fit.theta)
    assert len(result.levels) >= 5
    assert (np.diff([result.minimum, *result.levels, result.values.max()]) > 0).all()


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_frame_holds_the_starts_and_not_a_diverging_end(scaling):
    points, model = heavy_tailed(20), Model(scaling=scaling)
    _, fit, plain = drawn(points, model)
    assert holds(plain.plane, [0, 0])
    assert holds(plain.plane, fit.theta)
    diverging = np.array([fit.theta / 2, [1e9, -1e9], [1e300, 1e300]])
    same = drawn(points, model, [diverging])[2].plane
    assert (same.x_range, same.y_range) == (plain.plane.x_range, plain.plane.y_range)
    assert holds(drawn(points, model, [np.array([[-120.0, -40]])])[2].plane, [-120, -40])
    assert ("standardised" in plain.plane.y_label) == (scaling == "standard")


def test_a_standardised_bowl_is_round_in_a_four_by_three_plot():
    plane = drawn(heavy_tailed(20), Model())[2].plane
    assert np.ptp(plane.x_range) / np.ptp(plane.y_range) == pytest.approx(4 / 3)


def test_the_frame_holds_both_of_tukeys_minima():
    _, fit, result = drawn(points_of(*TWO_LINES), Model("tukey", delta=2))
    assert [holds(result.plane, theta) for theta in fit.minima] == [True, True]


@pytest.mark.parametrize("scaling", SCALINGS)
def test_a_slice_holds_a_flat_path_whole(scaling):
    points, model = heavy_tailed(20), Model(degree=4, scaling=scaling)
    first, second = np.random.default_rng(0).normal(size=(2, 5))
    steps = np.arange(50)[:, None]
    path = fit_points(points, model).theta + first * 0.9**steps + second * 0.5**steps
    plane = drawn(points, model, [path])[2].plane
    assert plane.is_slice
    assert holds(plane, path[0])
    assert_allclose([plane.theta(u, v) for u, v in zip(*plane.locate(path), strict=True)], path, atol=1e-9)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("x", "y"), [([0], [0]), ([2, 2, 2], [1, 5, 6]), ([1, 2, 3], [7, 7, 7])])
def test_degenerate_data_still_has_a_surface(loss, scaling, x, y):
    for degree in (0, 1, 3):
        result = drawn(points_of(x, y), Model(loss, degree, scaling=scaling), size=16)[2]
        assert np.ptp(result.plane.x_range) > 0 < np.ptp(result.plane.y_range)
        assert np.isfinite([*result.values.ravel(), *result.levels]).all()


def test_a_slice_needs_two_coefficients():
    with pytest.raises(InputError, match="two different"):
        drawn(heavy_tailed(20), Model(degree=2), axes=(1, 1))
