"""Logs, robust fits, diagnostics, standard errors, categories and splines."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.data import RESPONSE
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.data_edits import add_point, toggle_muted
from regviz.document.edits.term_edits import toggle_log, with_and_without
from regviz.document.scene import Entry, Pin, Scene, Study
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

TITLE = "Real data"
SUMMARY = "Logs, odd points, how sure a slope is, categories and splines, with dinosaurs and penguins."
COVER = "The prediction band", "canvas"

_DINOSAURS = ("Diplodocus", "Triceratops", "Brachiosaurus")
_MIDDLE, _FAR_OUT = (3.25, 0.85), (12.0, 7.35)  # each 3.5 below the other points' line
_SPECIES = 3  # the column after the penguins' three measures


def scenes() -> Iterator[Scene]:
    animals = named(bundled("losses", "Animals' brains"), "body in kg", "brain in g")
    logged = replace(toggle_log(toggle_log(animals, 0), RESPONSE), axes=(-5.0, 12.5, -3.0, 12.0))
    yield written(
        animals,
        TITLE,
        "*How do you fit untidy data, and how far can you trust the fit?*",
        "",
        "Real measurements are seldom tidy. Some are a million times the size of others, some points do not "
        "belong, and some columns hold names.",
    )
    yield from _brains(animals, logged)
    yield from _noise(logged)
    yield from _influence()
    yield from _uncertainty(logged)
    yield from _species()
    yield from _spline()
    yield written(
        animals,
        "Recap",
        "- **Logs** turn equal ratios into equal steps, and can straighten a curve.",
        "- A **Q–Q plot** finds odd residuals. **Cook's distance** finds what tilts a fit.",
        "- A **standard error** says how sure a weight is. The **confidence band** is for the true line, "
        "and the wider **prediction band** for one new point. All three assume a straight true line, and "
        "independent Gaussian noise of one size.",
        "- A **category** shifts the line for each group. An **interaction** tilts it too.",
        "- A **spline** joins short pieces, and swings less at the ends than a polynomial.",
        "",
        "Next: with many predictors to choose from, the lasso decides which to keep.",
    )


def _brains(animals: Scene, logged: Scene) -> Iterator[Scene]:
    yield told(
        showing(animals, "fits", "names"),
        "A few giants hide the rest",
        "Brain weight against body weight for {n} animals (Rousseeuw and Leroy, 1987, "
        "after Jerison). Most are squashed into one corner, and {model 1: the mean squared error (MSE) "
        "line} says little.",
    )
    yield told(
        showing(logged, "fits", "names"),
        "Logs spread the points out",
        "The **logarithm** turns equal ratios into equal steps: $\\log x$ rises by 1 whenever $x$ grows 2.72 "
        "times. Now mouse and elephant both have room, and most lie near a line, $\\log y = b + w \\log x$.",
    )
    both = comparing(logged, Model("mse"), Model("tukey"), selected=1)
    yield told(
        showing(both, "fits", "names", "scores"),
        "Three animals do not belong",
        "Tukey's loss ignores points far from its line. How will its line compare with MSE's?",
        choices=("Flatter", "The same", "Steeper"),
        correct=2,
        answer="Three dinosaurs, with small brains for their size, drag {model 1: MSE's} slope down to "
        "{slope 1}. {model 2: Tukey's} is {slope 2}, and follows the mammals. A fit that resists outliers is "
        "**robust**.",
    )


def _noise(logged: Scene) -> Iterator[Scene]:
    yield told(
        showing(_invented("losses"), "fits", "residuals", plots=("qq",)),
        "What plain noise looks like",
        "These invented points have bell-shaped, or Gaussian, noise. A **Q–Q** (quantile–quantile) **plot** "
        "checks for that shape. It sorts the residuals, and plots each against its **Gaussian quantile**: "
        "the value that such noise would put in that place. Here they line up.",
    )
    yield told(
        showing(fitting(logged, Entry(Model("tukey"), colour=1)), "fits", "residuals", plots=("qq",)),
        "A Q–Q plot shows the odd residuals",
        "Now the animals' residuals, from {model 2: Tukey's line}. Most lie near the dashes, as noise would. "
        "The three dinosaurs fall far below them: their misses are too large to be the same noise.",
    )


def _influence() -> Iterator[Scene]:
    heights = (2.9, 2.6, 3.9, 3.5, 4.0, 5.0, 4.5, 5.6, 5.3, 6.2)
    crowd = typed("losses", [1 + 0.5 * i for i in range(10)], heights, axes=(0.0, 13.0, 0.0, 12.0))

    def with_muted_point(x: float, y: float) -> Scene:
        return showing(toggle_muted(add_point(crowd, x, y), len(heights)), "fits", "ghost")

    yield told(
        with_muted_point(*_MIDDLE),
        "A miss in the middle",
        "Does one odd point matter? To find out, fit with it (dashed), then mute it (×) and fit again "
        "(solid). This one lies well below the rest, yet the two lines nearly agree.",
        pins=(Pin(_MIDDLE, "point 11", (0.1, 0.03)),),
    )
    yield told(
        with_muted_point(*_FAR_OUT),
        "The same miss, far out",
        "Point 11 moves right, as far below the others' line as before. Will the two lines still agree?",
        choices=("Yes", "No"),
        correct=1,
        answer="It pulls the dashed line most of the way to itself. Its **leverage** is that share: "
        r"$h = (\text{gap between the lines}) \div (\text{its miss})$. Leverage grows as $x$ leaves the "
        "mean.",
        hides=("ghost",),
        pins=(Pin(_FAR_OUT, "point 11", (-0.03, -0.2)),),
    )
    yield written(
        crowd,
        "One number for the gap",
        "**Cook's distance** $D$ says how far one point moves the whole line.",
        "",
        "Fit with the point and without it, as we just did. At each point's $x$, measure the gap between the "
        "two lines.",
        "",
        "Compare those gaps with the usual size of a miss, which is called the **typical residual**, "
        r"$\sqrt{\sum r^2 / (n - 2)}$ for $n$ residuals $r$. The 2 counts a line's parameters, $b$ and $w$.",
        r"$$D = \frac{\sum \text{gap}^2}{2 \times (\text{typical residual})^2}$$",
        "A point with $D$ over 1 deserves a second look.",
    )
    yield told(
        showing(add_point(crowd, *_FAR_OUT), "fits", plots=("influence",)),
        "A large D takes leverage and a miss",
        "Each mark on the right is a point, placed by its leverage and by its **studentized residual**: its "
        "miss of the others' line, counted in the misses to be expected at its $x$. It takes both to reach "
        "the shading, where $D$ is large. Drag point 11 up into line with the rest, and watch $D$ fall.",
        pins=(Pin(_FAR_OUT, "point 11", (-0.08, -0.2)),),
    )


def _uncertainty(logged: Scene) -> Iterator[Scene]:
    yield told(
        showing(_invented("variance"), "samples"),
        "Another sample, another slope",
        "Back to the invented points. Each thin line fits another sample like this one, and has its own "
        "slope $w$. The **standard error** (SE) is how far those slopes typically stray: "
        r"$\mathrm{SE} = \sqrt{\text{variance of } w}$. More points make it smaller.",
        controls=("n",),
    )
    mammals = replace(logged, axes=(-4.5, 12.0, -3.0, 13.0))
    for name in _DINOSAURS:
        mammals = toggle_muted(mammals, logged.data.point_names.index(name))
    yield told(
        showing(mammals, "fits", plots=("coefficients",)),
        "How sure is the slope?",
        "SE can be estimated from one sample. For the animals without the dinosaurs (×), $w$ = {slope} and "
        r"SE = {slope-se}. A **95% confidence interval** catches the true slope in 95 samples out of 100. It "
        r"is about $w \pm 2\,\mathrm{SE}$.",
    )
    yield told(
        showing(mammals, "fits", "confidence"),
        "The confidence band",
        r"The line's height $\hat{y}$ has a standard error too, and so an interval at each $x$: about "
        r"$\hat{y} \pm 2\,\mathrm{SE}$. Together they make the shaded **confidence band**, which shows where "
        "the true line may lie.",
    )
    yield told(
        showing(replace(mammals, study=Study(predict_at=7.0)), "fits", "confidence", "prediction"),
        "The prediction band",
        "Many mammals lie outside the confidence band, as each has noise of its own. The wider **prediction "
        "band** should catch 95% of new mammals. It adds the noise: about "
        r"$\hat{y} \pm 2\sqrt{\mathrm{SE}^2 + (\text{typical residual})^2}$. The bars show both "
        "bands at one $x$.",
        controls=("predict-at",),
    )


def _invented(workspace: str) -> Scene:
    line = SyntheticData("line", n=20, noise=1.5, seed=11)
    return rounded(drawn(workspace, line, axes=(-0.5, 10.5, -3.0, 13.0)))


def _species() -> Iterator[Scene]:
    penguins = named(bundled("overfitting", "Penguins"), "bill length (mm)", "bill depth (mm)")
    three = with_and_without(with_and_without(penguins, (_SPECIES,)), (0, _SPECIES))
    three = showing(replace(three, axes=(30.0, 62.0, 12.0, 23.0)), "fits", "colours", "panels")
    alone, shifted, tilted = three.models
    yield told(
        fitting(three, alone, shifted),
        "A category gives parallel lines",
        "A **category** is a column of names, such as a penguin's species. Each name gets its own intercept: "
        r"$\hat{y} = b_{\text{species}} + wx$. {model 1: One line} slopes down, but {model 2: these} slope "
        "up, with a far lower validation MSE. (Data: Kristen Gorman and Palmer Station.)",
    )
    yield told(
        fitting(three, shifted, tilted),
        "An interaction frees the slopes",
        r"An **interaction** gives each its own slope too: $\hat{y} = b_{\text{species}} + "
        r"w_{\text{species}}\,x$. How well will {model 3: that} predict?",
        choices=("Much better", "About the same", "Much worse"),
        correct=1,
        answer="The three slopes come out alike, so the extra weights do not lower the validation MSE. For "
        "these birds, keep {model 2: the simpler model}.",
    )


def _spline() -> Iterator[Scene]:
    bump = rounded(drawn("overfitting", SyntheticData("runge", n=15, noise=0.02)))
    bump = replace(bump, axes=(-1.08, 1.08, -0.8, 1.4))
    both = comparing(bump, Model(degree=12), Model(degree=12, basis="spline"), selected=1)
    yield told(
        showing(both, "fits", "truth", "knots", "panels"),
        "A spline stays calm at the ends",
        "On this invented bump, {model 1: a polynomial} swings at the ends. {model 2: A spline} with as many "
        "weights does not: it is short pieces, each $b + w_1 x + w_2 x^2 + w_3 x^3$, joined smoothly at "
        "**knots** (▲).",
    )
