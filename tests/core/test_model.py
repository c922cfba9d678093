import numpy as np
import pytest

from regviz.core.model import Model
from regviz.support.errors import InputError


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"loss": "l2"}, "loss"),
        ({"loss": ["mse"]}, "loss"),
        ({"scaling": "minmax"}, "scaling"),
        ({"reduction": "max"}, "reduction"),
        ({"degree": 21}, "degree"),
        ({"degree": -1}, "degree"),
        ({"degree": 1.5}, "degree"),
        ({"degree": "2"}, "degree"),
        ({"degree": True}, "degree"),
        ({"delta": 0}, "delta"),
        ({"delta": np.inf}, "delta"),
        ({"tau": 0}, "tau"),
        ({"tau": 1}, "tau"),
        ({"lam": -1}, "lambda"),
        ({"lam": np.nan}, "lambda"),
        ({"lam": 10**400}, "lambda"),
    ],
)
def test_a_bad_setting_is_named(settings, cause):
    with pytest.raises(InputError, match=cause):
        Model(**settings)


def test_numpy_numbers_become_plain_ones():
    model = Model(degree=np.int64(3), lam=np.float32(0.5))
    assert (type(model.degree), type(model.lam)) == (int, float)


def test_each_reduction_has_its_factor():
    assert [Model(reduction=name).factor(4) for name in ("mean", "half-mean", "sum")] == [1 / 4, 1 / 8, 1]


def test_canonical_models_differ_only_in_settings_that_matter():
    assert Model("huber", delta=2, tau=0.1).canonical == Model("huber", delta=2)
    assert Model("quantile", delta=2, tau=0.1).canonical == Model("quantile", tau=0.1)
