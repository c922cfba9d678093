"""Logs, robust fits, diagnostics, standard errors, categories and splines."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.data import RESPONSE
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.data_edits import add_point, toggle_muted
from regviz.document.edits.term_edits import toggle_log, with_and_without
from regviz.document.scene import Pin, Scene, Study
from scripts.lessons.staging import bundled, comparing, drawn, named, rounded, showing, told, typed, written

TITLE = "Real data"
SUMMARY = "Logs, odd points, how sure a slope is, categories and splines, with dinosaurs and penguins."
COVER = "The prediction band", "canvas"

_DINOSAURS = ("Diplodocus", "Triceratops", "Brachiosaurus")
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
        "and the wider **prediction band** for one new point.",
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
    yield written(
        both,
        "Do the residuals look like noise?",
        "Noise is often bell-shaped, or **Gaussian**: small misses are common, and large ones very rare. A "
        "**quantile–quantile (Q–Q) plot** checks for that shape.",
        "",
        "Sort the $n$ residuals. Counting from the smallest, number $i$ has about this share of them below "
        "it:",
        r"$$\tau = \frac{i - 0.5}{n}$$",
        r"Plot it against the **Gaussian quantile**: the value that has the same share $\tau$ below it, in "
        "Gaussian noise with a standard deviation of 1.",
        "",
        "If the residuals are Gaussian, the marks lie near a straight line.",
    )
    yield told(
        showing(both, "fits", plots=("qq",)),
        "A Q–Q plot shows the odd residuals",
        "On the right, {model 2: Tukey's} residuals are sorted, and plotted against their Gaussian "
        "quantiles. Most follow the dashes. The three dinosaurs fall far below: too far to be the same "
        "noise.",
    )


def _influence() -> Iterator[Scene]:
    heights = (2.9, 2.6, 3.9, 3.5, 4.0, 5.0, 4.5, 5.6, 5.3, 6.2)
    crowd = typed("losses", [1 + 0.5 * i for i in range(10)], heights, axes=(0.0, 13.0, 0.0, 13.0))
    yield written(
        crowd,
        "Which points move the line?",
        "A point's **leverage** $h$ is its power to tilt the least-squares line, the one with the least MSE. "
        "It grows as its $x$ leaves the mean $\\bar{x}$ of all $n$ points:",
        "$$h = \\frac{1}{n} + \\frac{(x - \\bar{x})^2}{\\sum_i (x_i - \\bar{x})^2}$$",
        "**Cook's distance** $D$ says how far the line would move without the point. It needs both "
        r"leverage and a residual $r$ that is large beside the **typical residual** $\hat{\sigma}$ (“sigma "
        "hat”):",
        r"$$D = \frac{r^2}{2\hat{\sigma}^2} \cdot \frac{h}{(1 - h)^2}, \qquad \hat{\sigma} = "
        r"\sqrt{\frac{\sum r^2}{n - 2}}$$",
    )

    def with_point(x: float, y: float) -> Scene:
        return showing(add_point(crowd, x, y), "fits", "residuals", plots=("influence",))

    yield told(
        with_point(3.25, 1.85),
        "A miss in the middle",
        r"The **studentized residual**, $r / (\hat{\sigma} \sqrt{1 - h})$, is a miss over its usual size, "
        r"with $\hat{\sigma}$ from the other points. Point 11's is large, but with so little leverage it "
        "stays out of the shading, which marks a large $D$.",
        pins=(Pin((3.25, 1.85), "point 11", (0.2, -0.02)),),
    )
    yield told(
        with_point(12.0, 8.35),
        "The same miss, far out",
        "Point 11 slides right, as far below the others' trend as before. What happens to its $D$?",
        choices=("It soars", "It stays the same", "It falls"),
        correct=0,
        answer="With this much leverage it pulls the line to itself, so its residual even looks small. A "
        "point with $D$ over 1, in the darker shading, deserves a second look.",
        hides=("fits", "residuals", "plots"),
        pins=(Pin((12.0, 8.35), "point 11", (-0.08, -0.2)),),
    )
    yield told(
        with_point(12.0, 10.85),
        "Leverage alone does no harm",
        "Point 11 rises to the others' trend. Its leverage is as high as before, but the line would be much "
        "the same without it, so $D$ is near 0. Drag it about, and watch its mark on the right.",
        pins=(Pin((12.0, 10.85), "point 11", (-0.08, -0.3)),),
    )


def _uncertainty(logged: Scene) -> Iterator[Scene]:
    mammals = logged
    for name in _DINOSAURS:
        mammals = toggle_muted(mammals, logged.data.point_names.index(name))
    yield written(
        mammals,
        "How sure is the slope?",
        "Another sample would give another slope $w$. The **standard error** (SE) says how far from the true "
        "slope it typically falls. It shrinks with smaller residuals $\\hat{\\sigma}$, with more points, and "
        "with a wider spread of $x$:",
        "$$\\mathrm{SE} = \\frac{\\hat{\\sigma}}{\\sqrt{\\sum_i (x_i - \\bar{x})^2}}$$",
        "A **95% confidence interval** catches the true slope in about 95 samples out of 100. It reaches "
        "roughly two standard errors each way:",
        "$$w \\pm 2\\,\\mathrm{SE}$$",
        "This assumes a straight true line, and independent Gaussian noise of one size.",
    )
    yield told(
        showing(mammals, "fits", "confidence", plots=("coefficients",)),
        "The confidence band",
        "Back to the brains, with the dinosaurs muted (×). The slope is {slope}, with SE {slope-se}. The "
        r"line's height is unsure too. The shaded **confidence band** is its 95% interval: about $\hat{y} "
        r"\pm 2\hat{\sigma}\sqrt{h}$, with the leverage $h$ at each $x$.",
    )
    asked = replace(mammals, study=Study(predict_at=7.0), axes=(-4.5, 10.0, -2.5, 10.5))
    yield told(
        showing(asked, "fits", "confidence", "prediction"),
        "The prediction band",
        r"A new mammal has noise of its own, so its 95% prediction interval is wider: about $\hat{y} \pm "
        r"2\hat{\sigma}\sqrt{1 + h}$. More data would thin the inner band away, but not this **prediction "
        "band**. The bars show both at one $x$.",
        controls=("predict-at",),
    )


def _species() -> Iterator[Scene]:
    penguins = named(bundled("overfitting", "Penguins"), "bill length (mm)", "bill depth (mm)")
    three = with_and_without(with_and_without(penguins, (_SPECIES,)), (0, _SPECIES))
    three = showing(replace(three, axes=(30.0, 62.0, 12.0, 23.0)), "fits", "colours", "panels")
    alone, shifted, tilted = three.models
    yield written(
        three,
        "When a column holds names",
        "A **category**, such as species, holds names and not amounts. Each name but the first gets a column "
        "$g$, which is 1 for its own points and 0 for the rest. With two species, the weight $w_2$ shifts "
        "the second one's line:",
        "$$\\hat{y} = b + w_1 x + w_2\\,g$$",
        "An **interaction** adds the product of two columns. The second species then has its own slope too, "
        "$w_1 + w_3$:",
        "$$\\hat{y} = b + w_1 x + w_2\\,g + w_3\\,x\\,g$$",
        "Extra weights never raise the training MSE, so let validation say whether they earn their place.",
    )
    yield told(
        replace(three, models=(alone, shifted), selected=1),
        "A category gives parallel lines",
        "Penguins' bill depth against length (Kristen Gorman and Palmer Station). {model 1: One line} slopes "
        "down. {model 2: With species} they slope up, and the validation MSE, on held-out birds, is far "
        "lower.",
    )
    yield told(
        replace(three, models=(shifted, tilted), selected=1),
        "An interaction frees the slopes",
        "{model 3: Length × species} gives three slopes. Compared with parallel lines, how will it predict?",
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
