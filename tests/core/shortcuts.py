"""Choosing how a study runs, whatever its size."""

from math import inf
from unittest import mock


def shortcuts(are_taken):
    """A context in which studies take every shortcut that they have, or else fit one model at a time."""
    return mock.patch("regviz.core.numerics.incremental_qr.A_FRAME", 0 if are_taken else inf)


def both_ways(study):
    """Its result by the shortcuts, and then without."""
    for are_taken in (True, False):
        with shortcuts(are_taken):
            yield study()
