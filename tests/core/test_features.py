import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from regviz.core.data import Points
from regviz.core.features import Features
from regviz.core.model import Model

X = np.random.default_rng(0).lognormal(size=(40, 2))


def learnt(x, degree, scaling):
    return Features.of(Points(x, np.zeros(len(x))), Model(degree=degree, scaling=scaling))


def test_standard_features_are_scikit_learns_learnt_from_the_training_points():
    design = learnt(X[:30], 5, "standard").design(X[30:])
    for column in (0, 1):
        pipeline = make_pipeline(
            StandardScaler(), PolynomialFeatures(5, include_bias=False), StandardScaler()
        )
        expected = pipeline.fit(X[:30, [column]]).transform(X[30:, [column]])
        assert design[:, 1 + 5 * column : 6 + 5 * column] == pytest.approx(expected)


def test_coefficients_draw_the_same_curve_in_raw_powers():
    features, theta = learnt(X, 3, "standard"), np.arange(7.0)
    raw = np.column_stack([np.ones(40), *(x**power for x in X.T for power in (1, 2, 3))])
    assert learnt(X, 3, "raw").design(X) == pytest.approx(raw)
    assert raw @ features.coefficients(theta) == pytest.approx(features.design(X) @ theta)
    assert features.theta(features.coefficients(theta)) == pytest.approx(theta)


def test_equal_x_has_features_of_zero():
    x = np.full((3, 1), 0.1)
    assert not learnt(x, 3, "standard").design(x)[:, 1:].any()


def test_a_constant_square_is_not_blown_up_by_rounding():
    x = 1e9 + np.array([[0.1], [0.3]] * 3)
    assert learnt(x, 2, "standard").design(x)[:, 2] == pytest.approx(np.zeros(6), abs=1e-14)


def test_weights_are_numbered_only_when_there_are_several():
    names = [learnt(X[:, :1], degree, "raw").symbols for degree in (0, 1, 2)]
    assert names == [("b",), ("b", "w"), ("b", "w₁", "w₂")]
