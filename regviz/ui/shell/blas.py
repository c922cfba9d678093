"""Limiting the threads of a BLAS that has already loaded."""

from contextlib import AbstractContextManager

from threadpoolctl import OpenBLASController, register, threadpool_limits


class _NumpysBlas(OpenBLASController):  # type: ignore[misc]
    """On Windows, numpy 2.6 gives its BLAS a name that threadpoolctl does not look for."""

    filename_prefixes = ("scipy_openblas",)


register(_NumpysBlas)


def thread_limits(count: int) -> AbstractContextManager[object]:
    """It applies at once. Leaving it as a context puts back the limits that it found."""
    limits: AbstractContextManager[object] = threadpool_limits(count, "blas")
    return limits
