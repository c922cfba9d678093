"""Fitting the edges of the data as well as its middle."""

from collections.abc import Iterator

from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.model_edits import quantile_band, remove_model
from regviz.document.scene import Entry, Pin, Scene
from scripts.lessons.staging import (
    bundled,
    comparing,
    drawn,
    fitting,
    named,
    rounded,
    showing,
    told,
    typed,
    written,
)

TITLE = "Quantiles and prediction intervals"
SUMMARY = "Tilt the loss to predict a range of outcomes, and not only the middle."
COVER = "Two quantiles make a band", "canvas"

_MINUTES = (14, 30, 10, 20, 38, 12, 24, 75, 16, 26, 10)


def scenes() -> Iterator[Scene]:
    trips = named(typed("losses", range(1, 12), _MINUTES, axes=(0.3, 11.7, 0, 80)), "day", "minutes")
    yield written(
        trips,
        TITLE,
        "*How long should you allow for the journey?*",
        "",
        "A typical time is a poor guide if you must not be late. "
        "You want a time that is enough on most days.",
        "",
        "A small change to the loss finds it, and gives a range for tomorrow's trip.",
    )
    yield from _middles(trips)
    yield from _tilted(trips)
    yield from _fan()
    yield from _engel()
    yield written(
        trips,
        "Recap",
        "- As one number for all the points, MSE picks the **mean** and MAE the **median**.",
        r"- The **quantile loss** leaves about a share $\tau$ of the points below its fit.",
        "- Two quantile fits make a **prediction interval**: a range for a new point.",
        "- That range can widen where the points spread out. The least-squares band has one width.",
        "",
        "Next: with so many ways to fit a line, how do we score one?",
    )


def _quantile(scene: Scene, tau: float, degree: int = 1) -> Scene:
    """In a colour that neither MSE nor MAE has had."""
    return fitting(scene, Entry(Model("quantile", degree, tau=tau), colour=2))


def _middles(trips: Scene) -> Iterator[Scene]:
    mean, median = Model("mse", degree=0), Model("mae", degree=0)
    yield told(
        showing(comparing(trips, mean), "fits", "residuals"),
        "MSE finds the mean",
        "Here are {n} journey times. A level line predicts one time for every day. The mean squared error "
        "({model 1}) is least at the **mean**, the total divided by the count: "
        r"$\bar{y} = \frac{1}{n} \sum y$.",
    )
    yield told(
        showing(comparing(trips, mean, median, selected=1), "fits", "residuals"),
        "Where does MAE settle?",
        "The mean absolute error (MAE) charges 1 for each minute missed. Where is its best level line?",
        choices=("Below the mean", "At the mean", "Above the mean"),
        correct=0,
        answer="Each point pulls equally, so {model 2} balances with as many above as below: at "
        "{intercept 2} minutes. That middle value is the **median**. The one very slow day lifts only the "
        "mean.",
        pins=(Pin((8, max(_MINUTES)), "a very slow day", (0.05, -0.05)),),
    )


def _tilted(trips: Scene) -> Iterator[Scene]:
    yield told(
        showing(_quantile(trips, 0.75, degree=0), "fits", "residuals"),
        "When late is worse than early",
        "Now a minute late (above the line) costs 3, and a minute early costs 1. How often is it best to be "
        "late?",
        choices=("Never", "About 1 day in 4", "About 1 day in 2"),
        correct=1,
        answer="A point above pulls three times as hard, so it balances three below. The {model 3: best "
        r"line} aims for a share $\tau = 0.75$ (“tau”) below it. Here {below 3} of the {n} days are below, "
        "and it rests on one.",
    )
    yield written(
        trips,
        "The quantile loss",
        r"A **quantile** is a value that has a given share of the data below it. That share is $\tau$. "
        r"The median has $\tau = 0.5$.",
        "",
        r"The **quantile loss** finds it. For a residual $r$, it charges $\tau$ a unit if the point is "
        r"above the line, and $1 - \tau$ if it is below.",
        r"$$\rho(r) = \tau\,|r| \quad \text{above}, \qquad \rho(r) = (1 - \tau)\,|r| \quad \text{below}$$",
        r"For short, that is $\max(\tau r, (\tau - 1)r)$, where max picks the larger number.",
        "",
        r"Our costs of 3 and 1 are in the same ratio as 0.75 and 0.25, so they gave $\tau = 0.75$.",
    )
    yield told(
        showing(_quantile(trips, 0.75, degree=0), "fits", "band", plots=("loss",)),
        "A tilted V",
        r"On the right is the loss $\rho(r)$, with a mark for each day. With $\tau$ over 0.5, the V is "
        "steeper for points above the line, so the line rises until few are left there.",
    )
    yield told(
        showing(_quantile(trips, 0.25, degree=0), "fits", "band", plots=("loss",)),
        "Tilt it the other way",
        r"With $\tau$ under 0.5, points below cost more, and the line sinks. At $\tau$ = {tau 3} it has "
        r"{below 3} of the {n} under it. With so few points, the share can only be near $\tau$.",
    )


def _fan() -> Iterator[Scene]:
    fanning = SyntheticData("line", n=200, noise=1.5, noise_kind="fan", seed=2)
    fan = rounded(drawn("losses", fanning, axes=(-0.3, 10.3, -1, 15)))
    yield told(
        showing(_quantile(fan, 0.1), "fits", "band"),
        "A line along the bottom",
        r"Now let the line slope. These {n} points fan out as $x$ grows. A small $\tau$ puts the "
        r"{model 3: quantile line} along their lower edge: at $\tau$ = {tau 3}, it has {below 3} points "
        "below it.",
    )
    yield told(
        showing(_quantile(fan, 0.9), "fits", "band"),
        "A line along the top",
        r"At $\tau$ = {tau 3}, the {model 3: line} has {below 3} points below it. A large $\tau$ makes it "
        "steeper as well as higher, because the top of this fan climbs faster than the bottom.",
    )
    yield told(
        showing(_without_median(remove_model(quantile_band(fan), 0)), "fits", "band"),
        "Two quantiles make a band",
        r"Fit both $\tau = 0.1$ and $\tau = 0.9$. About what share of the points will lie between the lines?",
        choices=("50%", "80%", "90%"),
        correct=1,
        answer="A tenth lie below the band, and a tenth above. At each $x$ it gives a **prediction "
        "interval**: a range that should catch about 80% of new points too.",
    )
    yield told(
        showing(fan, "fits", "constant-band"),
        "One width does not fit all",
        "**Least squares**, the {model 1} fit, assumes the same scatter everywhere. Its 80% band is "
        r"$\hat{y} \pm 1.28\,\mathrm{SD}$, with the residuals' standard deviation. Here that one width is "
        "too wide on the left and too narrow on the right.",
        pins=(Pin((0.8, 3.0), "too wide", (0.02, 0.2)), Pin((8.7, 10.0), "too narrow", (-0.06, 0.2))),
    )


def _engel() -> Iterator[Scene]:
    engel = rounded(bundled("losses", "Engel's food spending", axes=(200, 3000, 0, 2200)))
    engel = quantile_band(named(engel, "income", "food spending"))
    yield told(
        showing(remove_model(engel, 0), "fits", "band"),
        "Real data: Engel's households",
        "Each point is a Belgian household of the 1850s; the richest lies beyond the plot. The lines for "
        "{model 2: low}, {model 3: median} and {model 4: high} spending on food part as income grows: "
        "richer households differ more.",
    )
    yield told(
        showing(_without_median(engel), "fits", "band", "constant-band"),
        "The band should follow the data",
        "Poor households spend much alike, and the shaded band is narrow there. The {model 1: dotted band} "
        "has one width for all: too wide for the poor, and too narrow for the rich.",
    )


def _without_median(scene: Scene) -> Scene:
    """It stands last but one."""
    return remove_model(scene, len(scene.models) - 2)
