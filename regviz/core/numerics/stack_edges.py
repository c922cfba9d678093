"""MAE and the quantile loss for a stack of problems: the walk of solvers/edges.py, taken by all in step."""

import numpy as np

from regviz.core.losses import Quantile
from regviz.core.numerics.stack import BALANCE, Solving, Stack, combined, solved
from regviz.support.arrays import Array, Indices

_NUDGE = 1e-11  # parts ties, which would stall the walk
_GAP = 1e-10
_MARGIN = 1e-6  # a pull nearer than this to its limit may leave the floor of J level
_GRIP = 1e4  # the curvature that stands for a pin
_FREE = -1  # in place of a pinned point: a spare one, last of all, that no curve can meet


def solve_quantile_stack(stack: Stack, above: float, below: float, v: Array) -> Solving[Array]:
    """Only the points near the curve walk singly. If the answer fails on the others, more of them do."""
    # λ|w| is the loss of two more points, with residuals w and −w.
    tau, lasso = above / (above + below), stack.lasso.mT / (above + below)
    stack = stack._replace(ridge=stack.ridge / (above + below))
    if lasso.size:
        y = np.pad(stack.y, ((0, 0), (0, 2 * lasso.shape[2])))
        stack = stack._replace(columns=np.concatenate([stack.columns, lasso, -lasso], axis=2), y=y)
    (_, size, n), found, waiting = stack.columns.shape, np.full_like(v, np.nan), np.arange(len(v))
    count = 30 + int((n * size) ** 0.5)
    if n > 2 * count:
        v = _reweighted(stack, tau, v)
    while len(waiting):
        yield
        count = count if n > 2 * count else n
        corner, pulls = yield from _walk_near(stack, tau, v, count)
        # The pulls prove the corner lowest if they balance, and each is at the limit for its point's side.
        residuals, downhill = stack.residuals(corner), stack.downhill(corner, pulls)
        gap = (Quantile(tau).value(residuals) - pulls * residuals).sum(axis=1)
        unit = stack.typical(residuals)
        is_lowest = gap < _GAP * min(tau, 1 - tau) * stack.counts * unit
        is_lowest &= np.vecdot(downhill, downhill) < (10 * BALANCE) ** 2 * np.vecdot(pulls, pulls)
        # It is the only one if the pins and the penalty hold every direction. They also take back the nudge.
        grips = np.where(np.abs(pulls - (tau - 0.5)) < 0.5 - _MARGIN, _GRIP, 0.0)
        hold = stack._replace(ridge=stack.ridge * unit[:, None, None]).hessian(grips)
        hold[~is_lowest] = np.eye(size)
        is_only = is_lowest & (np.linalg.eigvalsh(hold)[:, 0] > 1 / _GRIP)
        back = combined(grips * residuals, stack.columns.mT)
        found[waiting[is_only]] = corner[is_only] + solved(hold[is_only], back[is_only])
        again = ~is_lowest & (count < n)
        stack, v, waiting, count = stack.take(again), v[again], waiting[again], 3 * count
    return found


def _reweighted(stack: Stack, tau: float, v: Array) -> Array:
    """Nearer to the minimum: Newton's steps, with each kink spread over the points nearest to it."""
    residuals = stack.residuals(v)
    width = np.maximum(stack.typical(residuals), 1e-100)[:, None] * min(tau, 1 - tau)
    curvatures = np.maximum(np.abs(residuals) < width, 0.1 * width / (np.abs(residuals) + width))
    hessian = stack._replace(ridge=stack.ridge * 2 * width[..., None]).hessian(curvatures)
    for _ in range(2):
        pulls = np.clip(tau - 0.5 + stack.residuals(v) / (2 * width), tau - 1, tau)
        v = v + 2 * width * solved(hessian, stack.downhill(v, pulls))
    return v


def _walk_near(stack: Stack, tau: float, v: Array, count: int) -> Solving[tuple[Array, Array]]:
    """The corner and every point's pull there, with the far points above merged into one, and those below."""
    residuals, each = stack.residuals(v), np.arange(len(v))[:, None]
    noise = np.random.default_rng(0).uniform(-_NUDGE, _NUDGE, residuals.shape[1])
    residuals += noise * stack.typical(residuals)[:, None]
    leverages = np.einsum("sji,sji->si", stack.columns, stack.columns)
    near = (residuals**2 / leverages).argpartition(count - 1)[:, :count]
    sides = np.stack([residuals >= 0, residuals < 0, np.zeros(residuals.shape)], axis=1)
    sides[each, :, near] = 0
    columns = np.concatenate([stack.columns[each, :, near].mT, stack.columns @ sides.mT], axis=2)
    merged = np.concatenate([residuals[each, near], np.vecdot(sides, residuals[:, None])], axis=1)
    corner, near_pulls = yield from _walk(stack._replace(columns=columns, y=merged), tau, v)
    pulls = tau - sides[:, 1]
    pulls[each, near] = near_pulls[:, :count]
    return corner, pulls


def _walk(stack: Stack, tau: float, v: Array) -> Solving[tuple[Array, Array]]:
    """From v, with its residuals in place of y. Edge j moves the curve at pinned point j and at no other."""
    (count, size, n), residuals = stack.columns.shape, stack.y
    corners, last_pulls = np.full_like(v, np.nan), np.zeros((count, n))
    edges, pins, waiting = np.tile(np.eye(size), (count, 1, 1)), np.full(v.shape, _FREE), np.arange(count)
    is_curved = stack.ridge.any()
    for _ in range(50 + 30 * size):
        yield
        pulls = tau - (residuals < 0).astype(float)
        strains = combined(stack.downhill(v, pulls), edges.mT)
        # A pinned point can take a strain from 0 to 1, and a free edge none.
        excess = strains - np.clip(strains, 0, pins != _FREE)
        lengths = np.sqrt(np.vecdot(edges, edges))
        gains = np.abs(excess) / lengths - BALANCE * min(tau, 1 - tau) * np.sqrt(stack.counts)[:, None]
        if (is_done := ~(gains.max(axis=1) > 0)).any():
            done = waiting[is_done]
            corners[done], last_pulls[done] = v[is_done], pulls[is_done]
            last_pulls[done[:, None], pins[is_done]] -= (strains - excess)[is_done]
            if is_done.all():
                break
            stack = stack.take(~is_done)
            waiting, v, residuals, edges, pins, excess, lengths, gains = (
                each[~is_done] for each in (waiting, v, residuals, edges, pins, excess, lengths, gains)
            )
        each = np.arange(len(v))
        # Let go of a point only when no free edge leads downhill.
        worst = np.where((pins == _FREE) & (gains > 0), gains + n, gains).argmax(axis=1)
        pins[each, worst] = _FREE
        if is_curved:
            amounts = _newton_amounts(stack.ridge, edges, lengths, excess, pins == _FREE)
            direction, descent = combined(amounts, edges), np.vecdot(amounts, excess)
            curvature = 2 * np.vecdot(direction, combined(direction, stack.ridge))
        else:
            direction, descent = edges[each, worst] * excess[each, worst, None], excess[each, worst] ** 2
            curvature = np.zeros(len(v))
        rises = combined(direction, stack.columns)
        rises[each[:, None], pins] = 0
        step, met = _lowest_along(residuals, rises, descent, curvature)
        v, residuals = v + step[:, None] * direction, residuals - step[:, None] * rises
        residuals[each, met] = 0
        _pin(edges, pins, lengths, met, stack.columns[each, :, met])
    return corners, last_pulls


def _newton_amounts(ridge: Array, edges: Array, lengths: Array, slopes: Array, is_free: Array) -> Array:
    """How far along each free edge the bowl of the penalty is lowest."""
    units = edges * (is_free / lengths)[..., None]
    bends, places = units @ ridge @ units.mT, np.arange(edges.shape[1])
    bends[:, places, places] += 1e-12 * bends.max(axis=(1, 2))[:, None] + 1e-12 * ridge.max() + 1e-200
    return solved(bends, slopes * is_free / lengths) / lengths


def _lowest_along(residuals: Array, rises: Array, descent: Array, curvature: Array) -> tuple[Array, Indices]:
    """The best step, and the point that the curve then meets, if any."""
    each, distances = np.arange(len(rises)), residuals / rises
    distances[~(distances > 0)] = np.inf
    order = distances.argsort() + rises.shape[1] * each[:, None]
    distances, losses = distances.take(order), np.abs(rises.take(order))
    crossed = losses.cumsum(axis=1)
    stop = (crossed + curvature[:, None] * distances < descent[:, None] * (1 - 1e-10)).argmin(axis=1)
    to_point = distances[each, stop]
    to_level = (descent - crossed[each, stop] + losses[each, stop]) / curvature
    is_met = (to_point <= to_level) & (to_point < np.inf)
    return np.where(is_met, to_point, to_level), np.where(is_met, order[each, stop] % rises.shape[1], _FREE)


def _pin(edges: Array, pins: Indices, lengths: Array, met: Indices, columns: Array) -> None:
    """Give each point that was met the free edge that moves the curve most there."""
    each, changes = np.arange(len(pins)), combined(columns, edges.mT)
    place = np.where(pins == _FREE, np.abs(changes) / lengths, -1).argmax(axis=1)
    edge = edges[each, place] / np.where(met == _FREE, 1, changes[each, place])[:, None]
    edges -= changes[..., None] * edge[:, None]
    edges[each, place], pins[each, place] = edge, met
