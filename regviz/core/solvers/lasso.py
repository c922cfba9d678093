"""The lasso, under every loss. A weight stays at exactly 0 until the points pull on it harder than λ.

The points are only ever met through sound columns, in floats. The weights belong to features that may be
collinear to dozens of digits, so their few sums are done again in long decimals if floats fail the check.
"""

import decimal
import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from regviz.core.bases.basis import Convert, Matrix
from regviz.core.losses import Loss
from regviz.core.objective import Objective
from regviz.core.solvers.curve import Curve, Space
from regviz.core.solvers.multistart import hessians, solve_from_many_starts
from regviz.core.solvers.newton import damped_hessian, level_step, slope_of_kink
from regviz.core.solvers.orthogonal import decimals
from regviz.core.solvers.problem import NotVerifiedError, Problem, rounding
from regviz.core.solvers.quantile import nudged
from regviz.support.arrays import (
    EPSILON,
    Array,
    gram_matrix,
    length,
    mixed,
    qr_triangle,
    rough_median,
    typical_size,
)

_DIGITS = (None, 50, 150, 450, 1350)  # None is floats
_SLACK = 1e-9  # a pull within this share of λ is λ
_COLLINEAR = 1e-12
_CURVE_ERROR = 1e-5  # of y, where the terms of collinear predictors cancel
_NUDGES = (1e-9, 1e-11, 1e-13, 1e-13, 1e-14, 1e-14)


class _TooFewDigitsError(Exception):
    pass


class Place(NamedTuple):
    w: Matrix  # the height of the curve, then the weights
    residuals: Array


def solve_lasso(objective: Objective) -> list[tuple[Array, Curve, Array, int]]:
    """The θ, curve, residuals and rank of each minimum found, best first."""
    (space, rows), level = Space.of(objective.points, objective.features), rough_median(objective.points.y)
    y, n = objective.points.y - level, len(objective.points)
    problem, means = _orthogonal(rows, y), rows.mean(axis=1)
    for digits in _DIGITS:
        convert: Convert = decimals if digits else partial(np.array, dtype=float)
        with decimal.localcontext(decimal.Context(prec=digits, traps=[])), suppress(_TooFewDigitsError):
            to_curve = space.table(convert)
            offsets = convert(means[1:]) @ to_curve[1:] + to_curve[0]  # the mean of each feature
            to_curve[0, 1:] -= offsets[1:]
            to_v = convert(problem.columns @ rows.T / n) @ to_curve
            to_v[0, 1:] = to_v[1:, 0] = 0
            terms = convert([row.std() for row in rows])[:, None] * to_curve
            lasso = _Lasso(problem, objective.penalty.lam, to_v, terms, convert, digits)
            minima = []
            for w, residuals in lasso.minima(objective.loss):
                weights, theta = (to_curve @ w).astype(float), np.zeros(objective.features.size)
                if not np.abs(y - weights @ rows - residuals).max() <= _CURVE_ERROR * np.abs(y).max():
                    raise NotVerifiedError if digits else _TooFewDigitsError
                theta[objective.features.used] = w
                theta[0] = level + float(w[0] - offsets[1:] @ w[1:])
                minima.append((theta + 0.0, Curve(space, level, weights), residuals, len(to_v)))
            return minima
    raise NotVerifiedError


def _orthogonal(rows: Array, y: Array) -> Problem:
    """The same curves from orthogonal columns, without the directions that no point can see."""
    n, columns = len(y), rows - rows.mean(axis=1, keepdims=True)
    _, sizes, directions = np.linalg.svd(qr_triangle(lambda some: columns[:, some].T, n), full_matrices=False)
    is_seen = sizes > _COLLINEAR * math.sqrt(n)
    columns = mixed(columns, np.column_stack([np.zeros(len(rows)), directions[is_seen].T / sizes[is_seen]]))
    columns[0] = 1 / math.sqrt(n)
    # Rounding leaves the faintest directions a little askew.
    columns = mixed(columns, np.linalg.inv(np.linalg.cholesky(gram_matrix(columns))).T * math.sqrt(n))
    columns[0] = 1
    return Problem(columns, y, np.zeros(len(columns)), gram_matrix(columns))


def _require(condition: Any) -> None:
    if not condition:
        raise _TooFewDigitsError


def _hold(edges: Matrix, row: Matrix, place: int) -> None:
    """Edge j changes the jth held quantity by 1, and no other. Hold row · w from now on, in that place."""
    changes = row @ edges
    edge = edges[:, place] / changes[place]
    edges -= np.outer(edge, changes)
    edges[:, place] = edge


class _Lasso:
    """Minimise Σ ρ(y − v · columns) + λ Σ |wⱼ| with v = to_v @ w, in one kind of number."""

    def __init__(
        self, problem: Problem, lam: float, to_v: Matrix, terms: Matrix, convert: Convert, digits: int | None
    ) -> None:
        self.problem, self.to_v, self.convert = problem, to_v, convert
        self.terms = terms  # of the curve, before those of different predictors cancel
        self.size, self.sizes = to_v.shape[1], np.abs(to_v).sum(axis=0)
        self.units = convert(np.eye(self.size))
        self.costs = convert([0] + [lam] * (self.size - 1))
        self.lam, self.slack = self.number(lam), self.number(lam) * self.number(_SLACK)
        self.epsilon = self.number(10) ** -digits if digits else EPSILON
        self.level = Place(convert(np.zeros(self.size)), problem.y)

    def number(self, value: float) -> Any:
        return self.convert(value)[()]

    def minima(self, loss: Loss) -> list[Place]:
        if self.problem.is_level:
            return [self.level]
        if not loss.convex:
            return self._from_many_starts(loss)
        if not loss.smooth:
            return [self._lowest_corner(*loss.either_side(1))]
        slope = slope_of_kink(loss, typical_size(self.problem.y), self.size, len(self.problem.y))
        return [self._newton(loss, self.level if slope is None else self._lowest_corner(slope, slope))]

    def _rises(self, step: Matrix) -> Array:
        rises: Array = (self.to_v @ step).astype(float) @ self.problem.columns
        return rises

    def _total(self, loss: Loss, at: Place) -> float:
        return loss.total(at.residuals) + float(self.costs @ np.abs(at.w))

    # The optimality condition: the points pull on each free weight with λ, and on no other with more.

    def _is_balanced(self, slopes: Matrix, signs: Matrix, scale: Any) -> bool:
        """For the free weights. ``scale`` bounds the sums in the slopes, whose rounding must not count."""
        _require(self.epsilon * scale * self.sizes.max() <= self.slack)
        return bool((np.abs(slopes - self.costs * signs)[signs != 0] <= self.slack).all())

    def _best_edge(self, edges: Matrix, excess: Matrix, pull: Matrix, noise: float = 0.0) -> int | None:
        """The one along which J falls fastest, by more than rounding in the pulls could explain."""
        best, most, unit = None, 0, np.abs(pull).max() * self.number(16 * EPSILON)
        for edge in np.argsort(-excess).tolist():
            if not excess[edge] > most:
                break
            doubt = unit * np.abs(self.terms @ edges[:, edge]).sum()
            if noise:
                doubt += self.number(noise) * np.abs(self.to_v @ edges[:, edge]).sum()
            if excess[edge] - doubt > most:
                best, most = edge, excess[edge] - doubt
        return best

    # Smooth losses: put a bowl in place of the loss, find its lasso exactly, and repeat.

    def _bowl_step(self, hessian: Array, downhill: Array, w: Matrix, guess: Matrix) -> Matrix:
        """From w to the least of the bowl plus the penalty, by freeing one weight at a time.

        A weight that reaches zero on the way is held there. The guess must have no redundant weight.
        """
        bends, first_pull = self.convert(hessian) @ self.to_v, self.convert(downhill)
        strongest, steepest = np.abs(first_pull).max(), self.number(np.abs(hessian).max())
        gram = self.to_v.T @ bends
        step, signs, edges = guess - w, np.sign(guess).astype(int), self.units.copy()
        signs[0] = 1  # the height is always free, and costs nothing
        for j in np.flatnonzero(signs).tolist():
            _hold(edges, gram[j], j)  # a free weight holds its slope, and any other its value
        for _ in range(100 + 20 * self.size + 2 * self.size**2):
            pull = first_pull - bends @ step
            slopes, freed = pull @ self.to_v, None
            scale = strongest + steepest * (self.sizes @ np.abs(step))
            # λ may dwarf every pull on the height, and is no yardstick for that.
            is_centred = abs(pull[0]) <= strongest / 10**12 + 100 * self.epsilon * scale
            if self._is_balanced(slopes, signs, scale) and is_centred:
                freed = self._best_edge(edges, (np.abs(slopes) - self.lam - self.slack) * (signs == 0), pull)
                if freed is None:
                    return step
                signs[freed] = 1 if slopes[freed] > 0 else -1
                direction = edges[:, freed] * (slopes[freed] - self.lam * int(signs[freed]))
                curvature = gram[freed] @ edges[:, freed]
                distance = 1 / curvature if curvature > 0 else self.number(math.inf)
            else:
                direction, distance = edges @ ((slopes - self.costs * signs) * (signs != 0)), 1
            shrinking = 1 + np.flatnonzero((signs * direction < 0)[1:])
            to_zero = -(w + step)[shrinking] / direction[shrinking]
            if len(shrinking) and to_zero.min() <= distance:
                distance, held = to_zero.min(), int(shrinking[to_zero.argmin()])
                signs[held] = 0
                _hold(edges, self.units[held], held)
            step = np.where(signs, step + distance * direction, -w)
            if freed is not None:
                _hold(edges, gram[freed], freed)
        raise _TooFewDigitsError

    def _newton(self, loss: Loss, here: Place) -> Place:
        """Stops where the loss pulls just as its bowl did, so that the optimality condition holds for it."""
        problem, guess, imbalance = self.problem, here.w, 0.0 if loss.quadratic else 1.0
        for iteration in range(300 + 20 * self.size if loss.convex else 80):
            downhill, total = problem.columns @ loss.derivative(here.residuals), self._total(loss, here)
            for hessian in self._hessians(loss, here.residuals, imbalance):
                step = self._bowl_step(hessian, downhill, here.w, guess)
                guess, rises = here.w + step, self._rises(step)
                there = Place(guess, here.residuals - rises)
                if self._total(loss, there) <= total * (1 + 1e-14):
                    break
            pulls = loss.derivative(there.residuals)
            surprise = problem.columns @ pulls - downhill + hessian @ (self.to_v @ step).astype(float)
            noise = min(rounding((self.to_v @ guess).astype(float)), loss.reach)
            imbalance = length(surprise / problem.lengths) / (length(pulls) + noise or 1.0)
            if imbalance <= (1e-11 if iteration < 25 else 1e-10 if loss.convex else 1e-6):
                return there
            share = self._share(loss, here, step, rises) if loss.convex else 1.0
            here = Place(here.w + self.number(share) * step, here.residuals - share * rises)
        raise NotVerifiedError

    def _hessians(self, loss: Loss, residuals: Array, imbalance: float) -> Iterator[Array]:
        if loss.convex:
            yield damped_hessian(self.problem, loss, residuals, min(imbalance, 0.1) * (not loss.quadratic))
        else:
            yield from hessians(self.problem, loss, residuals)

    def _share(self, loss: Loss, here: Place, step: Matrix, rises: Array) -> float:
        """How much of the step to take: all of it, unless J turns upwards on the way."""
        after = here.w + step
        cost = float(
            self.costs @ np.where(here.w * after > 0, step * np.sign(after), abs(after) - abs(here.w))
        )

        def descent(share: float) -> float:
            return float(loss.derivative(here.residuals - share * rises) @ rises) - cost

        first = descent(0)
        return level_step(descent, first, first / 100) if descent(1) < 0 < first else 1.0

    def _from_many_starts(self, loss: Loss) -> list[Place]:
        """From a level line, the MAE lasso, and the lasso of the points near each unpenalised minimum."""
        problem, width = self.problem, min(loss.reach, typical_size(self.problem.y))
        starts, fits, found = [self.level], [0 * problem.y], []
        with suppress(NotVerifiedError):
            starts += [self._lowest_corner(pull, pull) for pull in (width / 4, 4 * width)]
        with suppress(NotVerifiedError):
            fits += [each.residuals for each in solve_from_many_starts(problem, loss)]
        for residuals in fits:
            *_, hessian = hessians(problem, loss, residuals)
            downhill = problem.columns @ (loss.weight(residuals) * problem.y)
            w = self._bowl_step(hessian, downhill, self.level.w, self.level.w)
            starts.append(Place(w, problem.y - self._rises(w)))
        for start in starts:
            with suppress(NotVerifiedError):
                found.append(self._newton(loss, start))
        if not found:
            raise NotVerifiedError
        found.sort(key=partial(self._total, loss))
        ceiling = float(loss.value(np.array(loss.reach))) * len(problem.y)
        minima = found[:1]
        for each in found[1:]:
            is_new = all(np.abs(each.residuals - other.residuals).mean() > 1e-3 * width for other in minima)
            if is_new and 2 * self._total(loss, each) <= ceiling + self._total(loss, found[0]):
                minima.append(each)
        return minima

    # MAE and the quantile loss: the walk of edges.py, in which a weight at zero is one more crease.

    def _lowest_corner(self, above: float, below: float) -> Place:
        """Ties would stall the walk, so it runs on a nudged y, and the duality gap is that of the true y."""
        y, unit = self.problem.y, typical_size(self.problem.y)
        for attempt, nudge in enumerate(_NUDGES):
            edges, pins, signs, is_below = self._walk(nudged(y, unit, nudge, attempt), above, below)
            w = self._through(edges, pins)
            noise = 4 * rounding((self.to_v @ w).astype(float))
            for _ in range(self.size):
                # A weight that rounding in the pinned points could make zero is zero. Holding one
                # rounds the others afresh, so all are looked at again.
                reach = np.abs(edges) * (pins >= 0)
                is_dust = (signs != 0) & (w != 0) & (np.abs(w) <= self.number(noise) * reach.max(axis=1))
                if not is_dust[1:].any():
                    break
                j = 1 + is_dust[1:].argmax()
                _hold(edges, self.units[j], int(reach[j].argmax()))
                pins[reach[j].argmax()] = -1
                w = self._through(edges, pins)
            residuals = y - self._rises(w)
            _require(np.abs(residuals[pins[pins >= 0]]).max(initial=0) <= 1e3 * noise)
            residuals[pins[pins >= 0]] = residuals[np.abs(residuals) <= noise] = 0
            strays = np.abs(residuals[(residuals < 0) != is_below])
            gap = (above + below) * np.maximum(strays - 16 * noise, 0).sum()
            gap += float(self.costs @ (np.abs(w) - signs * w))
            clipped = residuals.clip(-unit, unit)
            total = np.maximum(above * clipped, -below * clipped).sum() + float(self.costs @ np.abs(w))
            if gap <= 1e-10 * total:
                return Place(w, residuals)
        raise NotVerifiedError

    def _through(self, edges: Matrix, pins: Matrix) -> Matrix:
        """The w whose curve meets the pinned points. A second pass undoes the rounding that edges gather."""
        y = self.problem.y
        w: Matrix = edges @ self.convert(np.where(pins < 0, 0, y[pins]))
        w += edges @ self.convert(np.where(pins < 0, 0, (y - self._rises(w))[pins]))
        return w

    def _walk(self, residuals: Array, above: float, below: float) -> tuple[Matrix, Matrix, Matrix, Matrix]:
        """The last corner's edges, the point that each lets go of (−1 for a weight), and the sides taken."""
        columns, w, edges = self.problem.columns, self.level.w, self.units.copy()
        pins, signs = np.full(self.size, -1), np.zeros(self.size, int)
        rise_cost, fall_cost = self.number(below), self.number(above)
        costs = self.costs + self.slack * np.sign(self.costs)  # of moving along the edge of a held weight
        for _ in range(1000 + 200 * self.size):
            is_pin = pins >= 0
            pulls = np.where(residuals < 0, -below, above)
            pulls[pins[is_pin]] = 0
            pull = self.convert(columns @ pulls)
            strains = (pull @ self.to_v - self.costs * signs) @ edges
            excess = np.where(
                is_pin, np.maximum(strains - rise_cost, -strains - fall_cost), np.abs(strains) - costs
            )
            scale = np.abs(pull).max() + np.abs(strains[is_pin]).sum()
            pull = pull - self.convert(columns[:, pins[is_pin]]) @ strains[is_pin]
            edge = self._best_edge(edges, excess, pull, 1e-13 * float(np.abs(pulls).sum()))
            is_balanced = self._is_balanced(pull @ self.to_v, signs, scale)
            if edge is None:
                _require(is_balanced)
                return edges, pins, signs, residuals < 0
            # Along this direction J falls at the rate 1, and each crease that it crosses takes from that.
            direction = edges[:, edge] / (excess[edge] if strains[edge] > 0 else -excess[edge])
            released, pins[edge] = pins[edge], -1
            rises = self._rises(direction)
            rises[pins[pins >= 0]] = 0
            points = np.flatnonzero(np.sign(rises) * residuals > 0)
            weights = 1 + np.flatnonzero((signs * direction < 0)[1:])
            weights = weights[np.argsort(-w[weights] / direction[weights])]
            to_zero = -w[weights] / direction[weights]
            distances = np.append(to_zero.astype(float), residuals[points] / rises[points])
            lost = (2 * self.lam * direction[weights]).astype(float)
            lost = np.abs(np.append(lost, (above + below) * rises[points]))
            order = distances.argsort(kind="stable")
            stop = int(lost[order].cumsum().searchsorted(1 - 1e-10))
            _require(stop < len(order))
            met = int(order[stop])
            w = w + direction * (to_zero[met] if met < len(weights) else self.number(distances[met]))
            residuals = residuals - distances[met] * rises
            signs[weights[order[:stop][order[:stop] < len(weights)]]] *= -1
            if released < 0:  # the weight that this edge held is now free
                signs = np.where(signs, signs, np.sign(direction).astype(int))
            if met < len(weights):
                w[weights[met]], signs[weights[met]], costs[edge] = 0 * w[0], 0, self.lam + self.slack
                _hold(edges, self.units[weights[met]], edge)
            else:
                pins[edge] = points[met - len(weights)]
                residuals[pins[edge]] = 0
                _hold(edges, self.convert(columns[:, pins[edge]]) @ self.to_v, edge)
        raise _TooFewDigitsError
