"""The lasso under MSE at every λ at once, for a stack of small problems.

As λ falls, the weights move in straight lines, which bend only where one leaves zero or returns to it.
"""

import numpy as np

from regviz.support.arrays import EPSILON, Array, ignore_float_errors

_SLACK = 1e-8  # a pull within this share of λ is λ


@ignore_float_errors
def lasso_path(rows: Array, targets: Array, lams: Array) -> Array:
    """The w that minimise |targets − rows @ w|² + λ Σ |w|, with shape (stack, lams, weights).

    They are NaN unless they meet the optimality condition by more than rounding could explain.
    """
    gram, pulls = 2 * rows.mT @ rows, 2 * targets[:, None] @ rows
    lines, ends = _stretches(gram, pulls[:, 0], lams.min())
    stretch = (ends[:-1, :, None] > lams).sum(axis=0)
    chosen = lines[stretch, np.arange(len(rows))[:, None]]
    lams = lams[:, None]
    w: Array = chosen[:, :, 0] - lams * chosen[:, :, 1]
    slopes = pulls - w @ gram
    errors = np.where(w == 0, np.abs(slopes) - lams, np.abs(slopes - lams * np.sign(w)))
    errors += EPSILON * (np.abs(pulls) + np.abs(w) @ np.abs(gram))
    w[~(errors <= _SLACK * lams).all(axis=2)] = np.nan
    return w


def _stretches(gram: Array, pulls: Array, least: float) -> tuple[Array, Array]:
    """For each stretch of each path, the a and b of w = a − λb, and the λ at which it ends."""
    size, each = pulls.shape[1], np.arange(len(pulls))
    signs, lines, ends = np.zeros_like(pulls), [], []
    for _ in range(10 + size * (size + 4)):
        is_free = signs != 0
        # The small addition keeps a hopeless problem from stopping the rest of its stack.
        matrices = np.where(is_free[:, None] & is_free[..., None], gram, 0.0)
        matrices[:, range(size), range(size)] *= 1 + 2 * EPSILON
        matrices[:, range(size), range(size)] += ~is_free
        line = np.asarray(np.linalg.solve(matrices, np.stack([pulls * is_free, signs], axis=2))).mT
        (a, b), (explained, growth) = line.swapaxes(0, 1), (line @ gram).swapaxes(0, 1)
        left = pulls - explained  # the pull on a weight at zero is left + λ · growth
        room = 1 - np.sign(left) * growth
        bends = np.where(is_free, np.where(signs * b < 0, a / b, 0), np.where(room > 0, abs(left) / room, 0))
        first = bends.argmax(axis=1)
        lines.append(line)
        ends.append(bends[each, first])
        goes_on = ends[-1] > least
        if not goes_on.any():
            break
        turning = each[goes_on], first[goes_on]
        signs[turning] = np.where(is_free, 0, np.sign(left))[turning]
    return np.array(lines), np.array(ends)
