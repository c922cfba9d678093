"""How far one wild point can move a fit, and why that depends on the loss."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.edits.data_edits import add_point, move_point, toggle_muted
from regviz.document.scene import Scene
from scripts.lessons.staging import bundled, comparing, descending, showing, told, typed

TITLE = "Outliers: MSE, MAE, Huber and log-cosh"
SUMMARY = "One wild point drags a least-squares line. Other losses hold their ground."
COVER = "One wild point", "canvas"

_MSE, _MAE = Model("mse"), Model("mae")


def scenes() -> Iterator[Scene]:
    yield from _far_in_y()
    yield from _far_in_x()
    yield from _descending_mae()


def _far_in_y() -> Iterator[Scene]:
    values = typed("losses", range(1, 8), (3, 1, 4, 2, 27, 7, 5), axes=(0.5, 7.5, -2, 31))
    yield told(
        showing(comparing(values, Model("mse", degree=0), Model("mae", degree=0)), "fits"),
        "One number for all",
        "Describe 3, 1, 4, 2, 27, 7 and 5 with one level line. Where will MSE put it, and where will MAE?",
        answer="MSE picks the mean, 7. MAE picks the median, 4, however high you drag the 27.",
    )
    line = comparing(bundled("losses", "Ten points on a line", axes=(-0.6, 9.6, -3, 34)), _MSE, _MAE)
    lifted = move_point(line, 7, 7, 30)
    yield told(
        showing(lifted, "fits", "scores"),
        "One wild point",
        "Nine points lie on a line of slope 1, and one is far above it. Which fit will it move, MSE or MAE?",
        answer="MSE tilts to a slope of 1.67, and MAE stays at 1. Drag the point yourself.",
        hides=("fits", "scores"),
        controls=("show-residuals",),
    )

    # With some scatter the residuals spread out along the loss curves.
    heights = (1.3, 0.7, 2.1, 1.4, 2.3, 3.0, 2.2, 3.3, 9.0, 3.1)
    rough = comparing(typed("losses", range(10), heights, axes=(-0.6, 10.6, -1, 10)), _MSE, _MAE)
    yield told(
        showing(rough, "fits", "residuals", plots=("loss",)),
        "What a residual costs",
        "Each mark on the right is one point's residual. "
        "Squared, the outlier costs more than the other nine together, so MSE leans to reduce it.",
    )
    with_room_for_shares = replace(comparing(rough, _MSE), axes=(-0.6, 13, -1, 10))
    yield told(
        showing(with_room_for_shares, "fits", "pulls", plots=("pull",)),
        "How hard a point pulls",
        "A point pulls with the slope of its loss. Under MSE that grows with distance; "
        "switch to MAE and the outlier pulls no harder than a near miss.",
        controls=("loss",),
    )
    huber = Model("huber", delta=2.0)
    yield told(
        showing(comparing(rough, _MSE, _MAE, huber, selected=2), "fits", "delta"),
        "Huber lies between",
        "Huber's loss is squared inside the band and straight outside it. "
        "Slide δ down to meet the MAE line, and up to meet the MSE line.",
        controls=("delta",),
    )
    smooth = comparing(rough, Model("logcosh"), Model("huber", delta=1.0))
    yield told(
        showing(smooth, "fits", plots=("pull",)),
        "Log-cosh",
        "Log-cosh rounds off Huber's corners. Its pull never passes 1, "
        "and its line is almost the one that Huber gives at δ = 1.",
        controls=("show-pulls",),
    )


def _far_in_x() -> Iterator[Scene]:
    line = bundled("losses", "Ten points on a line", axes=(-1.5, 32, -3, 14))
    far = comparing(add_point(line, 30, 0), _MSE, _MAE, selected=1)
    yield told(
        showing(far, "fits", "scores"),
        "Far out in x",
        "This time the stray point lies far to the right. Will MAE ignore it again?",
        answer="No: its slope falls from 1 to −0.19. A distant x gives one point a long lever.",
        hides=("fits", "scores"),
    )
    yield told(
        showing(replace(toggle_muted(far, 10), axes=(-1.5, 32, -4, 35)), "fits", "ghost", "scores"),
        "Mute the point",
        "With that point muted, both fits return to slope 1. Point at it and press M to count it again.",
    )


def _descending_mae() -> Iterator[Scene]:
    few = typed("descent", range(5), (1.2, 1.6, 3.6, 3.5, 5.9), axes=(-0.4, 4.4, -1, 7.5))
    fixed = Descent(alpha=2.0, steps=40, start=(1.0, 0.0))
    yield told(
        showing(descending(few, _MAE, fixed), "fits", "descent", plots=("surface",)),
        "A bowl with flat sides",
        "MAE's surface has facets that never level out, so a fixed α keeps hopping across the minimum.",
        controls=("alpha",),
    )
    both = (replace(fixed, steps=1000), replace(fixed, steps=1000, decay=True))
    yield told(
        showing(descending(few, _MAE, *both, selected=1), "fits", "descent", plots=("history",)),
        "Let the rate decay",
        "Both descents begin with the same α. The fixed one chatters to the end, "
        "and the decaying one settles at the least loss.",
    )
