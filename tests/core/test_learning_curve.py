import numpy as np
import pytest
from sklearn.model_selection import KFold

from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.core.validation.learning_curve import learning_curve
from regviz.core.validation.splits import Validation
from regviz.support.tasks import finish

SINE = SyntheticData("sine", 30, 0.2, spacing="random")


def test_the_learning_curve_ends_at_the_cross_validation_score():
    points, model = SINE.draw(), Model(degree=3)
    x, y = points.x[:, 0], points.y
    curve = finish(learning_curve(points, model, Validation(folds=5)))
    assert curve.sizes[[0, -1]].tolist() == [4, 24]
    assert curve.train[0] == pytest.approx(0, abs=1e-12)
    train, held = [], []
    for kept, left in KFold(5, shuffle=True, random_state=0).split(x):
        squares = (y - np.polyval(np.polyfit(x[kept], y[kept], 3), x)) ** 2
        train.append(squares[kept])
        held.append(squares[left])
    assert (curve.train[-1], curve.validation[-1]) == pytest.approx((np.mean(train), np.mean(held)))


def test_with_too_few_points_for_the_model_there_is_a_note_and_no_curve():
    short = finish(learning_curve(SINE.draw().take(slice(6)), Model(degree=5), Validation()))
    assert (len(short.sizes), "needs 6 points" in short.note) == (0, True)
