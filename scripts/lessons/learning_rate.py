"""What decides whether a descent arrives: its rate, the scale of x, and the shape of the loss."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.scene import Scene
from regviz.document.setups import LEES_SURFACE, descending
from scripts.lessons.descent import RAW, five_points, holding_b
from scripts.lessons.staging import bundled, drawn, rounded, showing, told, written

TITLE = "The learning rate, scaling and local minima"
SUMMARY = "Why one step size crawls and another blows up, and what rescaling x cures."
COVER = "Every surface has a speed limit", "surface"

_RATES = (0.0008, 0.1, 0.149, 0.15)


def scenes() -> Iterator[Scene]:
    yield written(
        five_points(),
        TITLE,
        "*How large should a step be, and does a descent always arrive?*",
        "",
        "Gradient descent lowers a line's loss $J$ in steps. Each step is the slope of $J$ "
        r"times the learning rate $\alpha$, taken downhill.",
    )
    yield from _one_parameter()
    yield from _both_parameters()
    yield from _pokemon()
    yield from _noise_and_minima()
    yield written(
        five_points(),
        "Recap",
        r"- Too small an $\alpha$ crawls. Past a limit, the descent **diverges**.",
        "- A narrow valley is slow. **Adagrad** gives each parameter its own rate.",
        "- **Standardising** $x$ can turn the valley into a round bowl.",
        "- **Mini-batches** make steps cheap, but jittery.",
        "- With a loss that is not **convex**, a descent can stop in a **local minimum**.",
        "",
        "The loss decides the line. Next: which loss copes with a stray point?",
    )


def _one_parameter() -> Iterator[Scene]:
    yield told(
        holding_b(alpha=0.004, steps=8),
        "Too small, and it crawls",
        r"As before, the intercept $b$ is held still while the weight $w$ descends. With a small $\alpha$, "
        "every step goes the right way, but it takes a great many to reach the minimum, at the star.",
    )
    yield told(
        holding_b(alpha=0.14, steps=5),
        "Larger, and it overshoots",
        r"With a larger $\alpha$, each step **overshoots**: it jumps past the minimum and lands on the "
        "other side. As long as it lands lower each time, the descent still closes in.",
    )
    yield told(
        holding_b(alpha=0.175, steps=5),
        "Too large, and it diverges",
        r"With $\alpha$ larger still, each step lands higher than it began, where the slope is steeper, "
        "so the next is longer still. The descent **diverges**: its loss grows without end.",
    )


def _both_parameters() -> Iterator[Scene]:
    five = five_points()
    racers = (Descent(alpha=alpha, until_loss=1e-4) for alpha in _RATES)
    race = showing(descending(five, RAW, *racers, selected=1), "descent", plots=("history",))
    yield told(
        race,
        "Four rates race",
        "Now $b$ moves too. Which rate will be first to bring the loss down to 0.0001?",
        choices=tuple(f"α = {alpha}" for alpha in _RATES),
        correct=1,
        answer="It takes {steps 2} steps. {model 3} takes {steps 3}, {model 1} takes {steps 1}, and {model "
        "4} diverges. The plot shows each one's loss after every step.",
        hides=("descent", "plots"),
    )
    yield told(
        race,
        "Reading a log scale",
        "Both axes on the right are **log scales**: equal gaps are equal ratios, so 10 to 100 is as far as "
        "100 to 1000. That makes room for huge and tiny numbers at once. $10^{-4}$ means 0.0001, and 0 has "
        "a place of its own.",
        controls=(),
    )
    zigzag = descending(five, RAW, Descent(alpha=0.14, until_loss=1e-4))
    yield told(
        showing(zigzag, "fits", "descent", "limits", plots=("surface",)),
        "Every surface has a speed limit",
        r"The more sharply the surface bends, the smaller $\alpha$ must be. Here the descent diverges once "
        r"$\alpha$ passes about {alpha-limit}, and overshoots into a zigzag above half of that. Slide "
        r"$\alpha$ to see both.",
        controls=("alpha",),
    )
    yield told(
        showing(zigzag, "descent", plots=("history",)),
        "Does the loss always fall?",
        "That path zigzagged, just under the limit. Did any of its steps raise the loss?",
        choices=("None did", "Every other one", "Only the first few"),
        correct=0,
        answer="Under the limit, every step of plain descent lowers the mean squared error (MSE). So if "
        r"you ever see the loss rise, make $\alpha$ smaller.",
        hides=("descent", "plots"),
    )


def _pokemon() -> Iterator[Scene]:
    pokemon = bundled("descent", "Lee's ten Pokémon", axes=(0, 650, -300, 1800))
    close_up = replace(pokemon, surface_axes=LEES_SURFACE)
    summed = replace(RAW, reduction="sum")
    yield told(
        showing(descending(close_up, summed, Descent()), "fits", plots=("surface",)),
        "Large x makes a narrow valley",
        "The lecturer Hung-yi Lee predicts ten Pokémon's combat power (CP) after they evolve. With $x$ in "
        "the hundreds, the loss (here summed, not averaged) is steep along $w$ and almost flat along $b$.",
    )
    lee = Descent(start=(-120.0, -4.0), steps=100_000)
    plain = [replace(lee, alpha=alpha) for alpha in (1e-7, 1e-6, 1e-5)]
    yield told(
        showing(descending(close_up, summed, *plain, selected=1), "fits", "descent", plots=("surface",)),
        "No one rate suits both",
        "In {steps 2} steps, {model 1: the smallest rate} barely moves $b$, and {model 2: ten times that} "
        "is not even half-way to the star: the best line, or **exact fit**. Yet {model 3: ten times more} "
        "is too large for $w$, and diverges.",
    )
    adagrad = replace(lee, optimizer="adagrad", alpha=1.0)
    yield told(
        showing(descending(close_up, summed, adagrad), "fits", "descent", plots=("surface",)),
        "A rate for each parameter",
        r"**Adagrad** (adaptive gradient) gives each parameter its own rate, $\alpha / \sqrt{G}$, where $G$ "
        "adds up the squares of its slopes so far. Gentle $b$ gets a larger rate than steep $w$, and we "
        "reach the star.",
    )
    yield written(
        pokemon,
        "Or change the units of x",
        r"To **standardise** $x$, subtract its mean $\bar{x}$, then divide by its **standard deviation** "
        "(SD), which is a typical distance from that mean:",
        r"$$z = \frac{x - \bar{x}}{\mathrm{SD}}, \qquad \mathrm{SD} = \sqrt{\frac{1}{n} \sum (x - "
        r"\bar{x})^2}$$",
        r"Then fit $\hat{y} = b' + w'z$. The best line stays; the surface changes shape.",
        "",
        r"The **condition number** $\kappa$ (“kappa”) measures that shape:",
        r"$$\kappa = \frac{\text{the surface's sharpest bend}}{\text{its gentlest bend}}$$",
    )
    yield told(
        showing(descending(pokemon, Model(), Descent()), "fits", "descent", plots=("scalings",)),
        "The valley becomes a bowl",
        r"Raw $x$ gives a huge $\kappa$. Standardised, $\kappa = 1$: the bowl is round, and downhill points "
        "straight at the minimum. Plain descent now converges in {steps} steps.",
    )


def _noise_and_minima() -> Iterator[Scene]:
    noisy = rounded(drawn("descent", SyntheticData("line", n=20, noise=2.0, seed=2)))
    batches = Descent(alpha=0.25, batch=2, steps=30, start=(1.0, -1.0))
    yield told(
        showing(descending(noisy, Model(), batches), "fits", "descent", plots=("surface",)),
        "Mini-batches jitter",
        "With many points, each gradient is slow to add up. A **mini-batch** is a random few, ringed here, "
        "that stand in for all. Steps are cheap, but some go uphill. Larger batches calm the path.",
        controls=("batch",),
    )
    crossing = bundled("descent", "Two crossing lines", axes=(-0.3, 4.3, -1, 11))
    yield told(
        showing(
            descending(crossing, Model(), Descent(start=(8.0, -1.5))), "descent", "starts", plots=("surface",)
        ),
        "Many starts",
        "These points follow two lines. Where will descents on MSE from many starts end?",
        choices=("On two lines", "All on one line", "Each on its own line"),
        correct=1,
        answer="MSE is **convex**: its surface is a bowl, with no second dip. "
        "So the start does not matter, though here the line fits neither group.",
        controls=(),
        hides=("descent", "starts", "plots"),
    )
    tukey = Model("tukey", delta=2.0)
    giving_up = descending(
        replace(crossing, surface_axes=(-1, 10.5, -4, 4)), tukey, Descent(alpha=1.0, start=(2.0, 2.5))
    )
    yield told(
        showing(giving_up, "fits", "delta", plots=("loss",)),
        "A loss that gives up",
        r"On the right is $\rho(r)$ (“rho”), the charge for a residual $r$. **Tukey's loss** stops growing "
        r"once $r$ passes a **threshold** $\delta$ (“delta”). So points outside the shaded band no longer "
        "pull on the line.",
        controls=("delta",),
    )
    yield told(
        showing(giving_up, "descent", "starts", plots=("surface",)),
        "Many starts, with Tukey's loss",
        "Will the descents still all end on the same line?",
        choices=("Yes", "No"),
        correct=1,
        answer="Each group digs a **local minimum**: a dip that is lower than all around it, but perhaps not "
        "the lowest. The start decides which one a descent finds.",
        hides=("descent", "starts", "plots"),
    )
