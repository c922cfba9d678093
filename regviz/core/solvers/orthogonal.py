"""Coordinates in which the penalty Σw² is a plain weighted sum of squares, and the design stays sound.

Raw powers of years differ by dozens of orders of magnitude and are collinear to dozens of digits, yet the
penalty is defined on their weights. Where floats cannot hold that, this small step uses longer decimals.
"""

import decimal
from collections.abc import Callable
from typing import Any

import numpy as np

from regviz.core.bases.basis import Convert, Matrix
from regviz.core.solvers.problem import NotVerifiedError
from regviz.support.arrays import Array

_LARGEST_FLOAT_CONDITION = 1e6
_MOST_DIGITS = 5000


def orthogonal_directions(build: Callable[[Convert], Matrix], rows: slice) -> tuple[Array, Array]:
    """For the matrix C that ``build`` makes, return W and C @ W.

    The columns of W are orthogonal and span the given rows of C, which must be independent. Those rows of
    C @ W are well conditioned. So w = W @ v is the shortest w with its effect, and Σw² = Σ |Wⱼ|² vⱼ².
    """
    matrix = build(lambda values: np.array(values, dtype=float))
    if np.isfinite(matrix).all():
        _, sizes, directions = np.linalg.svd(matrix[rows], full_matrices=False)
        if len(sizes) == 0 or sizes[-1] > sizes[0] / _LARGEST_FLOAT_CONDITION:
            return directions.T / sizes, matrix @ directions.T / sizes
    digits = 57
    while digits <= _MOST_DIGITS:
        with decimal.localcontext(decimal.Context(prec=digits, traps=[])):
            matrix = build(decimals)
            directions, digits_lost = _gram_schmidt(matrix[rows])
            if digits_lost + 20 <= digits:
                return directions.astype(float), (matrix @ directions).astype(float)
        digits = max(digits_lost + 20, 2 * digits)
    raise NotVerifiedError


def decimals(values: Any) -> Matrix:
    return np.asarray(np.frompyfunc(decimal.Decimal, 1, 1)(np.asarray(values, dtype=float)))


def _gram_schmidt(rows: Matrix) -> tuple[Matrix, int]:
    """Orthogonalise, always taking the longest remaining row. Also says how many digits that can lose."""
    directions, exponents = [], []
    while len(rows):
        squares = (rows * rows).sum(axis=1)
        longest = int(squares.argmax())
        if not squares[longest]:
            return rows, decimal.getcontext().prec
        pivot, rows = rows[longest], np.delete(rows, longest, axis=0)
        directions.append(pivot * (1 / squares[longest]))
        exponents.append(squares[longest].adjusted())
        rows = rows - np.outer(rows @ directions[-1], pivot)
    return np.array(directions).T, exponents[0] - exponents[-1]
