"""Seeded problems that several test files share, and short ways to pose one."""

import numpy as np
import pandas as pd

from regviz.core.data import Points
from regviz.core.descent.run import Descent, run_descent
from regviz.core.fit import fit_points
from regviz.core.losses import LOSSES
from regviz.core.model import Model
from regviz.core.objective import Objective
from regviz.support.tasks import finish

CONVEX = [name for name, loss in LOSSES.items() if loss.convex]


def points_of(x, y):
    return Points(np.array(x, float).reshape(len(y), -1), np.array(y, float))


def objective_of(x, y, **model):
    return Objective(points_of(x, y), Model(**{"delta": 1} | model))


def run_on(objective, **descent):
    return finish(run_descent(objective, fit_points(objective.points, objective.model), Descent(**descent)))


def noisy_line(seed=0, n=30):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 10, n)
    return x, 2 + 0.7 * x + random.normal(size=n)


def correlated(seed, n=40, width=4):
    """Predictors with a common part, of which only the first and the last matter."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(n, width)) + random.normal(size=(n, 1))
    return x, 3 + 2 * x[:, 0] - x[:, -1] + random.standard_t(4, n)


def trees(seed=0, n=90):
    """A skewed column, years, and two categories. t is the year, centred for statsmodels."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "a": random.lognormal(size=n),
            "year": random.integers(1990, 2025, n).astype(float),
            "kind": random.choice(["elm", "Ash", "oak"], n),
            "wet": random.choice(["no", "yes"], n),
        }
    )
    frame["t"] = frame.year - 2000
    frame["y"] = np.sin(frame.a) * (frame.kind == "elm") + frame.t**2 / 200 + random.normal(0, 0.3, n)
    return frame


def with_a_switch(n=60):
    random = np.random.default_rng(0)
    x = np.column_stack([random.uniform(-2, 2, n), random.integers(0, 2, n)])
    return x, x[:, 0] ** 3 - 2 * x[:, 0] + 3 * x[:, 1] + random.normal(0, 0.3, n)
