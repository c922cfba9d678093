"""Fitting the edges of the data as well as its middle."""

from collections.abc import Iterator

from regviz.core.generators import Generator
from regviz.core.model import Model
from regviz.document.model_edits import BAND_QUANTILES, quantile_band
from regviz.document.scene import Scene
from scripts.lessons.staging import bundled, comparing, drawn, rounded, showing, told, typed

TITLE = "Quantiles and prediction intervals"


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
        "A point above the line costs three times as much as one equally far below. Where does the line go?",
        answer="Up to 9, with eight points below and two above. This is the quantile loss at τ = 0.75.",
        hides=("fits", "residuals"),
    )
    yield told(
        showing(level, "fits", "band", plots=("loss",)),
        "Tilt the loss",
        "τ tilts the V of the loss, and about that share of the points ends up below the line. "
        "At τ = 0.5 you have the median again.",
        controls=("tau",),
    )


def _fan() -> Iterator[Scene]:
    fan = rounded(drawn("losses", Generator("line", n=200, noise=1.5, noise_kind="fan", seed=1)))
    yield told(
        showing(comparing(fan, Model("quantile", tau=0.9)), "fits", "band"),
        "Noise that fans out",
        "The scatter grows with x, so high quantiles climb faster than low ones. "
        "Slide τ, and compare it with the count below the line.",
        controls=("tau",),
    )
    yield told(
        showing(_three_quantiles(fan), "fits", "band"),
        "A prediction interval",
        "Fit τ = 0.1, 0.5 and 0.9. What share of the points will lie between the outer two lines?",
        answer="About 80%, in a band that is narrow on the left and wide on the right.",
    )
    yield told(
        showing(_against_least_squares(fan), "fits", "constant-band"),
        "One width does not fit all",
        "Least squares assumes the same noise everywhere. "
        "Its 80% band holds every point of the left quarter, and misses over a third of the right quarter.",
    )


def _engel() -> Iterator[Scene]:
    engel = rounded(bundled("losses", "Engel's food spending", axes=(200, 3000, 0, 2300)))
    yield told(
        showing(_three_quantiles(engel), "fits", "band"),
        "Engel's households",
        "Of each extra franc of income, how much goes on food? Is it the same for frugal and lavish homes?",
        answer="No: 0.40 at τ = 0.1, 0.56 at the median and 0.69 at τ = 0.9. Richer homes differ more.",
    )
    yield told(
        showing(quantile_band(engel), "fits", "band", "constant-band"),
        "Which band would you quote?",
        "The dotted least-squares band is too wide for the poorest households and too narrow for the richest. "
        "The quantile band follows the spread.",
        controls=("show-band", "show-constant-band"),
    )


def _three_quantiles(scene: Scene) -> Scene:
    return comparing(scene, *(Model("quantile", tau=tau) for tau in BAND_QUANTILES), selected=1)


def _against_least_squares(scene: Scene) -> Scene:
    return comparing(scene, Model("mse"))
