import math

import numpy as np
import pytest
from sklearn.neural_network._stochastic_optimizers import AdamOptimizer

import regviz
from regviz.core.descent.optimizers import OPTIMIZERS
from tests.examples import FIVE


def slopes(b, w):
    """∇J of the five points, worked out by hand: the mean of x is 2, of x² 6, of y 3 and of xy 8."""
    return 2 * (b + 2 * w - 3), 2 * (2 * b + 6 * w - 8)


def by_hand(name, alpha, steps):
    """Each rule for one number at a time, from the whole history of gradients and with no running state."""
    path, history = [(0.0, 0.0)], []
    for t in range(1, steps + 1):
        history.append(slopes(*path[-1]))
        moves = []
        for past in zip(*history, strict=True):

            def faded(beta, power, past=past):
                return sum(beta**age * g**power for age, g in enumerate(reversed(past)))

            moves.append(
                {
                    "gd": past[-1],
                    "momentum": faded(0.9, 1),
                    "adagrad": past[-1] / (math.sqrt(faded(1, 2)) + 1e-10),
                    "rmsprop": past[-1] / (math.sqrt(0.01 * faded(0.99, 2)) + 1e-8),
                    "adam": (0.1 * faded(0.9, 1) / (1 - 0.9**t))
                    / (math.sqrt(0.001 * faded(0.999, 2) / (1 - 0.999**t)) + 1e-8),
                }[name]
            )
        path.append(tuple(value - alpha * move for value, move in zip(path[-1], moves, strict=True)))
    return path


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_path_matches_the_rule_worked_by_hand(name):
    run = regviz.descend(*FIVE, optimizer=name, alpha=0.01, steps=90, scaling="raw")
    np.testing.assert_allclose(run.path, by_hand(name, 0.01, 90), rtol=1e-10)


def test_adam_matches_scikit_learn():
    theta = np.zeros(2)
    adam = AdamOptimizer([theta], learning_rate_init=0.05)
    for _ in range(30):
        adam.update_params([theta], [np.array(slopes(*theta))])
    run = regviz.descend(*FIVE, optimizer="adam", alpha=0.05, steps=30, scaling="raw")
    np.testing.assert_allclose(run.path[-1], theta, rtol=1e-6)
