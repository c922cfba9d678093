"""From a line drawn by eye to a line found by following the gradient."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.scene import Scene
from scripts.lessons.staging import bundled, descending, showing, told, typed

TITLE = "Fitting a line and gradient descent"
SUMMARY = "What makes a line the best one, and how to find it by walking downhill."
COVER = "Fit it by hand", "canvas"

_X = (1, 2, 3, 4, 5, 6, 7, 8, 9)
_Y = (2.6, 1.8, 4.3, 3.4, 5.9, 4.7, 7.2, 6.1, 8.4)
_RAW = Model(scaling="raw")
FIVE_POINT_AXES = (-0.4, 4.4, -1.0, 6.5)


def scenes() -> Iterator[Scene]:
    cloud = typed("descent", _X, _Y, axes=(0, 10, 0, 10))
    yield told(
        showing(typed("descent", _X[::3], _Y[::3], axes=cloud.axes), "fits", "scores"),
        "Points and a line",
        "Click to add points, and watch the line and its equation answer each one. Undo takes one back.",
        controls=("show-residuals",),
    )
    yield told(
        showing(replace(cloud, hand=(4.0, 0.1)), "fits", "hand", "squares"),
        "Fit it by hand",
        "Drag the two handles to shrink the squares. How low can their mean area, the MSE, go?",
        answer="Down to 0.713, and no further. The line that gets there is the least-squares line.",
        controls=("show-squares",),
    )

    # Centred on x = 0, the bowl is round enough to read in the user's own b and w.
    centred = typed("descent", [(x - 5) / 2 for x in _X], _Y, axes=(-2.5, 2.5, -1, 10))
    bowl = descending(centred, _RAW, Descent(alpha=0.1, start=(2.0, -1.0)))
    yield told(
        showing(replace(bowl, paused_at=0), "fits", "descent", plots=("surface",)),
        "A map of all lines",
        "Each place on the map is a line with intercept b and slope w. Drag the dot into the smallest ring.",
    )
    from_above = replace(bowl, camera=(bowl.camera[0], 45.0))  # or the near wall hides the star
    yield told(
        showing(from_above, "fits", plots=("surface-3d",)),
        "The data shape the bowl",
        "The height of the bowl is the loss. Drag the bowl to turn it, "
        "then drag a data point and watch the star move.",
    )

    five = bundled("descent", "Five points", axes=FIVE_POINT_AXES, paused_at=0)
    slowly = descending(five, _RAW, Descent(alpha=0.05, until_loss=1e-4))
    held = descending(five, _RAW, Descent(alpha=0.05, start=(0.0, 0.0), hold_intercept=True))
    yield told(
        showing(held, "descent", plots=("tangent",)),
        "Which way is down?",
        "Hold b at 0, and the loss is a curve in w alone. At w = 0 its slope is −16: should w rise or fall?",
        answer="Rise. A step goes against the slope, here by α × 16 = 0.8.",
        hides=("plots",),
        controls=("alpha",),
    )
    yield told(
        showing(slowly, "descent", plots=("arithmetic",)),
        "One step, in numbers",
        "Both b and w move at once: the first step goes from (0, 0) to (0.3, 0.8). "
        "The full stop key takes a step, and the comma takes it back.",
        controls=("alpha",),
    )
    yield told(
        showing(replace(slowly, paused_at=None), "fits", "descent", plots=("surface",)),
        "All the way down",
        "The line closes in on y = 1 + x. Though α is fixed, the steps shrink as the ground flattens.",
        controls=("alpha",),
    )
