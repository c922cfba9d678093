"""The exact fit, the descent, the studies, the equation and the script all take J from one definition."""

from dataclasses import dataclass

import numpy as np
import pytest

import regviz
from regviz.core.bases import BASES
from regviz.core.bases.basis import Basis, Factor
from regviz.core.losses import LOSSES
from regviz.core.model import SCALINGS
from regviz.core.objective import Objective
from regviz.core.penalties import PENALTIES, Penalty

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(1, 4, (40, 2))
Y = np.sin(2 * X[:, 0]) + X[:, 1] + 0.2 * RANDOM.standard_t(3, 40)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("lam", [0, 0.3])
@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("loss", LOSSES)
def test_the_fit_is_where_the_objective_is_least(loss, penalty, basis, lam, scaling):
    fit = regviz.fit(
        X, Y, loss=loss, penalty=penalty, basis=basis, degree=3, lam=lam, scaling=scaling, tau=0.3
    )
    objective = Objective(fit.points, fit.model)
    assert objective.value(fit.theta) == pytest.approx(fit.objective, rel=1e-10)
    assert objective.design @ fit.theta == pytest.approx(fit.predict(X))
    # Along each axis, at random, and down the gentlest valleys.
    directions = np.vstack(
        [np.eye(7), np.random.default_rng(1).normal(size=(100, 7)), np.linalg.svd(objective.design)[2]]
    )
    steps = np.concatenate([size * directions for size in (1e-3, -1e-3, 1e-6, -1e-6)])
    assert objective.values(fit.theta + steps).min() >= fit.objective * (1 - 1e-11)


class Log(Factor):
    written = {"text": "log {}", "latex": r"\log {}", "code": "np.log({})"}  # noqa: RUF012

    def __call__(self, x):
        return np.log(x)


@dataclass(frozen=True, eq=False, kw_only=True)
class Logarithms(Basis):
    @classmethod
    def of(cls, x, degree):
        return cls(size=degree)

    def features(self, x):
        return np.log(x) ** np.arange(1, self.size + 1)[:, None]

    def names(self, name, count):
        return [f"log {name}"] * count

    def written(self, coefficients):
        return coefficients.tolist(), [(Log(),) * (j + 1) for j in range(self.size)]


@pytest.mark.parametrize("scaling", SCALINGS)
def test_a_new_basis_is_one_class_and_one_entry(monkeypatch, scaling):
    monkeypatch.setitem(BASES, "log", Logarithms)
    x, settings = X[:, 0], {"basis": "log", "scaling": scaling}
    fit = regviz.fit(x, Y, degree=2, **settings)
    assert fit.coefficients == pytest.approx(np.polyfit(np.log(x), Y, 2)[::-1])
    assert eval(fit.equation, {"np": np, "x": x}) == pytest.approx(fit.predict(x))
    assert regviz.descend(x, Y, degree=2, **settings).coefficients == pytest.approx(
        fit.coefficients, rel=1e-2
    )
    ours = regviz.cross_validate(x, Y, range(12), **settings).validation[:4]
    assert ours == pytest.approx(regviz.cross_validate(np.log(x), Y, range(4)).validation)


def test_a_penalty_that_no_solver_knows_is_never_fitted_as_another(monkeypatch):
    class Quartic(Penalty):
        def value(self, weights):
            return self.lam * (weights**4).sum(axis=-1)

        def gradient(self, weights):
            return 4 * self.lam * weights**3

    monkeypatch.setitem(PENALTIES, "quartic", Quartic)
    with pytest.raises(NotImplementedError):
        regviz.fit(X, Y, penalty="quartic", lam=1)
