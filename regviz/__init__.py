"""regviz makes regression visible.

>>> import regviz
>>> regviz.fit([0, 1, 2, 3], [1, 3, 5, 7], loss="mae").coefficients
array([1., 2.])
"""

from typing import TYPE_CHECKING

from regviz.version import VERSION

__version__ = VERSION
__all__ = ["InputError", "bias_variance", "cross_validate", "descend", "fit", "loss_surface", "show"]

if TYPE_CHECKING:
    from regviz.api import InputError, bias_variance, cross_validate, descend, fit, loss_surface, show
else:
    # Loaded on first use, so that each command starts with only the modules that it needs.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'regviz' has no attribute {name!r}")
        from regviz import api

        return getattr(api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
