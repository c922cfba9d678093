"""R² and adjusted R², as terms are added."""

from dataclasses import replace

import numpy as np

from regviz.core.validation.cross_validation import Sweep
from regviz.support.arrays import Array
from regviz.ui.drawing import Call, Key, Picture, View, waiting
from regviz.ui.results import scores_by_predictor
from regviz.ui.state.context import Context
from regviz.ui.style.theme import DASHED
from regviz.ui.views.by_setting import Swept
from regviz.ui.views.scales import linear_axis, whole_axis
from regviz.ui.views.series import draw_all_series, end_labels


class RSquared(Swept):
    title = "R² and adjusted R² by degree"
    tip = "R² never falls as terms are added. Adjusted R² charges for each one."

    def plot(self, sweep: Sweep, places: tuple[float, ...], progress: float | None) -> Picture:
        return _r_squared(self.context, places, sweep.r2, sweep.adjusted_r2, progress)


class RSquaredByPredictor(View):
    title = "R² by number of predictors"
    tip = "The predictors are taken in one by one. Even a column of pure noise raises R²."

    def picture(self) -> Picture:
        outcome = scores_by_predictor(self.context)
        if (scores := outcome.value) is None:
            return waiting(outcome)
        counts = tuple(range(1, len(scores) + 1))
        x = whole_axis("predictors", 1, max(len(counts), 3))
        picture = _r_squared(self.context, counts, scores[:, 0], scores[:, 1], outcome.progress)
        note = "Add columns under Predictors, above the canvas." * (len(counts) == 1)
        return replace(picture, x=x if picture.y else None, note=note)


def _r_squared(
    context: Context, places: tuple[float, ...], r2: Array, adjusted: Array, progress: float | None
) -> Picture:
    if progress is None and not np.isfinite(r2).any():
        return Picture(message="R² is undefined while every y is the same.")
    plain, charged = (
        Key("R²", context.theme.faint, (), "o", 1.5),
        Key("adjusted R²", context.theme.ink, DASHED, "d"),
    )
    series = ((plain, r2), (charged, adjusted))
    y = linear_axis("R²", np.maximum(adjusted.ravel(), -1), r2.ravel())
    return Picture(
        y=y, cached=((Call(draw_all_series, places, series),),), progress=progress, ends=end_labels(series)
    )
