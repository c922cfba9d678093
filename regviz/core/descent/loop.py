"""Gradient descent itself."""

from collections.abc import Iterable, Iterator

from regviz.core.descent.optimizers import Optimizer
from regviz.core.objective import Objective
from regviz.support.arrays import Array, Indices


def gradient_descent(
    objective: Objective,
    optimizer: Optimizer,
    theta: Array,
    rates: Iterable[float],
    batches: Iterable[Indices | slice],
) -> Iterator[Array]:
    """θ ← θ − αd, where the optimizer makes the direction d from ∇J. The caller decides when to stop."""
    for alpha, rows in zip(rates, batches, strict=False):
        theta = theta - alpha * optimizer.direction(objective.gradient(theta, rows))
        yield theta
