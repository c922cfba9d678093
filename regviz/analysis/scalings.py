"""One model's surface and descent, on raw features and on standardised ones."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from regviz.analysis.contours import Contours, Framing, HeldPlane, framed, on_plane
from regviz.analysis.fits import Fitted
from regviz.analysis.race import run_race
from regviz.core.descent.curvature import condition_number
from regviz.core.descent.run import Descent, Run
from regviz.core.fit import fit_points
from regviz.support.tasks import Task, without_snapshots


@dataclass(frozen=True, eq=False)
class Scaled:
    source: Hashable  # the parameters of the fit that it was made from
    contours: Contours
    run: Run
    condition: float


def both_scalings(
    fitted: Fitted, descent: Descent, aspect: float, held: tuple[HeldPlane, ...]
) -> Task[tuple[Scaled, ...]]:
    """Raw first. Both start from the same curve, at automatic rates: an α that suits one ruins the other."""
    results = []
    for index, scaling in enumerate(("raw", "standard")):
        own, start = _rescaled(fitted, scaling), descent.start
        if start and own is not fitted and len(start) == fitted.fit.features.size:
            curve = fitted.fit.features.coefficients(np.array(start))
            start = tuple(own.fit.features.theta(curve).tolist())
        race = yield from without_snapshots(
            run_race(own, ((0, replace(descent, alpha=None, decay=None, start=start)),), None)
        )
        framing = Framing((start,), False, race, None, aspect, None)
        contours = on_plane(own, held[index], False) if held else framed(own, framing, False)
        results.append(
            Scaled(fitted.settings.parameters, contours, race.runs[0], condition_number(own.objective))
        )
    return tuple(results)


def _rescaled(fitted: Fitted, scaling: str) -> Fitted:
    """Only its settings and its fit are to be read, which is all that a surface and a descent do."""
    if scaling == fitted.model.scaling:
        return fitted
    settings = replace(fitted.settings, model=replace(fitted.settings.model, scaling=scaling))
    return replace(
        fitted, settings=settings, fit=fit_points(fitted.fit.points, replace(fitted.model, scaling=scaling))
    )
