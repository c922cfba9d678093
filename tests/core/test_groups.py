import numpy as np
import pytest

from regviz.core.data import Data
from regviz.core.groups import fit_groups
from regviz.core.model import Model


def test_a_group_of_one_point_is_left_out_of_both_errors():
    x, y = np.array([0, 1, 2, 5, 6, 7, 9.0]), np.array([8, 9.5, 10, 1, 2.5, 3, 4])
    codes = np.array([0, 0, 0, 1, 1, 1, 2], np.int32)
    result = fit_groups(Data.of(x, y, groups=codes, group_labels=("a", "b", "lone")), Model())
    assert result.fits["lone"] is None
    assert "“lone” has only one point" in result.note
    assert result.fits["b"].coefficients == pytest.approx(np.polyfit(x[3:6], y[3:6], 1)[::-1])
    assert result.rmse_after == pytest.approx((1 / 18) ** 0.5)
    overall = y - np.polyval(np.polyfit(x, y, 1), x)
    assert result.rmse_before == pytest.approx(np.sqrt(np.mean(overall[:6] ** 2)))
