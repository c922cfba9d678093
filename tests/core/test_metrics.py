import numpy as np
import pytest
from sklearn import metrics

from regviz.core.metrics import score

Y, PREDICTED = np.random.default_rng(0).normal(size=(2, 20))


def test_scores_match_scikit_learn():
    scores, r2 = score(Y, PREDICTED, 3), metrics.r2_score(Y, PREDICTED)
    assert scores.r2 == pytest.approx(r2)
    assert scores.r2 < 0
    assert scores.adjusted_r2 == pytest.approx(1 - (1 - r2) * 19 / 16)
    assert scores.mse == pytest.approx(metrics.mean_squared_error(Y, PREDICTED))
    assert scores.rmse == pytest.approx(metrics.root_mean_squared_error(Y, PREDICTED))
    assert scores.mae == pytest.approx(metrics.mean_absolute_error(Y, PREDICTED))
    assert scores.mbe == pytest.approx(np.mean(Y - PREDICTED))
    assert scores.ssr == pytest.approx(np.sum((PREDICTED - Y.mean()) ** 2))
    assert not scores.sums_add_up


def test_the_sums_add_up_for_least_squares():
    assert score(Y, np.polyval(np.polyfit(PREDICTED, Y, 2), PREDICTED), 2).sums_add_up


def test_what_is_undefined_has_a_reason():
    assert "does not vary" in score(np.full(6, 0.7), np.full(6, 0.7), 1).why_undefined("r2")
    assert "more points" in score(Y, PREDICTED, 19).why_undefined("adjusted_r2")
    assert "no points" in score(Y[:0], Y[:0], 1).why_undefined("mse")
    assert "too large" in score(Y, PREDICTED * 1e200, 1).why_undefined("mse")
    assert score(Y, PREDICTED, 1).why_undefined("r2") == ""


def test_r2_does_not_depend_on_the_units():
    assert score(Y * 1e-200, PREDICTED * 1e-200, 1).r2 == pytest.approx(metrics.r2_score(Y, PREDICTED))
