"""A function with its arguments. An equal call is not made again, whether it computes or paints."""

from collections.abc import Callable
from typing import Any

import numpy as np


class Call:
    __slots__ = ("arguments", "function")

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.function = function
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Call)
            and self.function == other.function
            and _same(self.arguments, other.arguments)
        )


def _same(one: Any, other: Any) -> bool:
    if one is other:
        return True
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return False
    if type(one) is tuple and type(other) is tuple:
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other)
