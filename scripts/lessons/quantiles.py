"""Fitting the edges of the data as well as its middle."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.model_edits import quantile_band, remove_model
from regviz.document.scene import Scene
from scripts.lessons.staging import bundled, comparing, drawn, rounded, showing, told, typed

TITLE = "Quantiles and prediction intervals"
SUMMARY = "Tilt the loss to predict a range of outcomes, and not only the middle."
COVER = "A prediction interval", "canvas"


def scenes() -> Iterator[Scene]:
    yield from _one_number()
    yield from _fan()
    yield from _engel()


def _one_number() -> Iterator[Scene]:
    values = typed("losses", range(1, 12), (4, 9, 2, 6, 11, 1, 7, 10, 3, 8, 5), axes=(0.3, 11.7, 0, 13))
    level = comparing(values, Model("quantile", degree=0, tau=0.75))
    yield told(
        showing(level, "fits", "residuals"),
        "An uneven charge",
        "Points above a level line cost three times as much as points below. Where is the line cheapest?",
        answer="At 9, with eight points below and two above. This is the quantile loss at τ = 0.75.",
        hides=("fits", "residuals"),
    )
    yield told(
        showing(level, "fits", "band", plots=("loss",)),
        "Tilt the loss",
        "Slide τ to tilt the loss: about that share of the points lies below the line. 0.5 gives the median.",
        controls=("tau",),
    )


def _fan() -> Iterator[Scene]:
    fanning = SyntheticData("line", n=200, noise=1.5, noise_kind="fan", seed=2)
    fan = rounded(drawn("losses", fanning, axes=(-0.3, 11.3, -1, 15)))
    yield told(
        showing(comparing(fan, Model("quantile", tau=0.9)), "fits", "band"),
        "Noise that fans out",
        "The scatter grows with x, so high quantiles climb faster than low ones. "
        "Slide τ, and check it against the share of points that lie below the line.",
        controls=("tau",),
    )
    yield told(
        showing(_three_quantiles(fan), "fits", "band"),
        "A prediction interval",
        "Fit τ = 0.1, 0.5 and 0.9. What share of the points will lie between the outer two lines?",
        answer="About 80%, in a band that is narrow on the left and wide on the right.",
    )
    yield told(
        showing(fan, "fits", "constant-band"),
        "One width does not fit all",
        "Least squares assumes the same noise everywhere. "
        "Its 80% band holds every point of the left quarter, and misses over a third of the right quarter.",
    )


def _engel() -> Iterator[Scene]:
    engel = rounded(bundled("losses", "Engel's food spending", axes=(100, 5100, 0, 3700)))
    engel = replace(engel, data=replace(engel.data, y_name="food spending"))
    yield told(
        showing(_three_quantiles(engel), "fits", "scores"),
        "Engel's households",
        "Do frugal and lavish households spend the same share of each extra franc on food?",
        answer="No: 0.40 at τ = 0.1, 0.56 at the median and 0.69 at τ = 0.9. Richer households differ more.",
        hides=("fits", "scores"),
    )
    yield told(
        showing(remove_model(quantile_band(engel), 2), "fits", "band", "constant-band"),
        "Which band would you quote?",
        "The dotted least-squares band is too wide for poor households and too narrow for rich ones. "
        "The shaded quantile band widens with income, as the spending does.",
        controls=("show-band", "show-constant-band"),
    )


def _three_quantiles(scene: Scene) -> Scene:
    """In the colours that they keep when least squares joins them."""
    return remove_model(quantile_band(scene), 0)
