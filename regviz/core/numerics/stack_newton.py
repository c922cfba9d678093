"""Smooth convex losses for a stack of problems: Newton's method, taken by all in step."""

import numpy as np

from regviz.core.losses import Loss
from regviz.core.numerics.lasso_path import lasso_path
from regviz.core.numerics.stack import BALANCE, Solving, Stack, combined, solved
from regviz.support.arrays import Array

_LEAST_CURVATURE = 1e-6  # with less, the floor of J may be level


def solve_smooth_stack(stack: Stack, loss: Loss, v: Array) -> Solving[Array]:
    """After a step that would go uphill, a problem leans towards reweighting, which never does."""
    found, waiting, caution = np.full_like(v, np.nan), np.arange(len(v)), np.zeros((len(v), 1))
    residuals, curvatures = stack.residuals(v), np.zeros(stack.y.shape)
    total, hessian = stack.total(loss, v, residuals), stack.hessian(curvatures)
    downhill = stack.downhill(v, loss.derivative(residuals))
    for _ in range(40):
        yield
        # A point at the very end of the curved part of ρ holds the curve from one side only.
        before, curvatures = curvatures, loss.curvature(residuals * (1 + 1e-6))
        if caution.any():
            curvatures += caution * (loss.weight(residuals) - curvatures)
        hessian += stack.bends(curvatures - before)
        step = _step(hessian, downhill, stack.lasso, v)
        new_residuals = stack.residuals(v + step)
        pulls, new_total = loss.derivative(new_residuals), stack.total(loss, v + step, new_residuals)
        new_downhill = stack.downhill(v + step, pulls)
        # The least of the bowl is the least of J if the loss pulls there just as its bowl did.
        surprise = new_downhill - downhill + combined(step, hessian)
        is_done = np.vecdot(surprise, surprise) < BALANCE**2 * np.vecdot(pulls, pulls)
        if is_done.any():
            change = loss.curvature(new_residuals * (1 + 1e-6)) - curvatures
            firm = (hessian + stack.bends(change * is_done[:, None]))[is_done]
            is_only = np.linalg.eigvalsh(firm)[:, 0] > _LEAST_CURVATURE
            found[waiting[is_done][is_only]] = (v + step)[is_done][is_only]

        is_uphill = ~(new_total <= total * (1 + 1e-13))[:, None]
        caution = np.where(is_uphill, np.clip(4 * caution, 0.1, 1), caution / 8 * (caution > 0.01))
        v, total = np.where(is_uphill, v, v + step), np.where(is_uphill[:, 0], total, new_total)
        new_residuals[is_uphill[:, 0]] = residuals[is_uphill[:, 0]]
        residuals, downhill = new_residuals, np.where(is_uphill, downhill, new_downhill)
        goes_on = ~is_done & np.isfinite(step).all(axis=1)
        if not goes_on.any():
            break
        if not goes_on.all():
            stack = stack.take(goes_on)
            waiting, v, residuals, total, downhill, curvatures, hessian, caution = (
                each[goes_on]
                for each in (waiting, v, residuals, total, downhill, curvatures, hessian, caution)
            )
    return found


def _step(hessian: Array, downhill: Array, lasso: Array, v: Array) -> Array:
    """To the least of Newton's bowl, plus any lasso."""
    if not lasso.size:
        return solved(hessian, downhill)
    # The bowl is |targets − triangle @ v|², whose first row is for the intercept alone.
    triangle, to_v = np.asarray(np.linalg.cholesky(hessian / 2)).mT, np.linalg.inv(lasso[..., 1:])
    targets = np.matvec(triangle, v) + solved(triangle.mT, downhill / 2)
    rest = np.matvec(to_v, lasso_path(triangle[:, 1:, 1:] @ to_v, targets[:, 1:], np.ones(1))[:, 0])
    first = (targets[:, 0] - np.vecdot(triangle[:, 0, 1:], rest)) / triangle[:, 0, 0]
    step: Array = np.column_stack([first, rest]) - v
    return step
