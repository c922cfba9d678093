"""The ways to turn one predictor into features. A new one is a ``Basis`` and one entry here."""

from regviz.core.bases.basis import Basis
from regviz.core.bases.polynomial import Polynomial
from regviz.core.bases.spline import Spline

BASES: dict[str, type[Basis]] = {"polynomial": Polynomial, "spline": Spline}
