import numpy as np
import pytest
from scipy import stats

from regviz.core.simulation.sampling_distribution import estimators


@pytest.mark.parametrize("size", [2, 5, 40])
def test_estimators_against_theory(size):
    result = estimators(size, 20_000, 0, sigma=2)
    assert result.variance_of_mean == 4 / size
    assert result.means.var() == pytest.approx(result.variance_of_mean, rel=0.04)
    assert result.variances_n.mean() == pytest.approx(result.expected_variance_n, rel=0.03)
    assert result.variances_n1.mean() == pytest.approx(4, rel=0.03)
    at = np.linspace(0.1, 9, 20)
    np.testing.assert_allclose(result.mean_density(at), stats.norm(0, 2 / size**0.5).pdf(at))
    np.testing.assert_allclose(result.variance_n_density(at), stats.chi2(size - 1, scale=4 / size).pdf(at))
    np.testing.assert_allclose(
        result.variance_n1_density(at), stats.chi2(size - 1, scale=4 / (size - 1)).pdf(at)
    )
