"""Two ways to be wrong: off target on average, or different every time."""

from collections.abc import Iterator

from regviz.core.simulation.resampling import Sampling
from regviz.document.edits.sample_edits import another_sample, generate
from regviz.document.scene import Scene, Study
from regviz.document.setups import FIVE_DRAWS
from scripts.lessons.sines import of_degrees, ridge, sine
from scripts.lessons.staging import drawn, rounded, showing, told, written

TITLE = "Bias and variance"
SUMMARY = "Fit many samples to see the two ways in which a model misses the truth."
COVER = "Bias: the same miss every time", "canvas"


def scenes() -> Iterator[Scene]:
    five = of_degrees(rounded(drawn("variance", FIVE_DRAWS, axes=(0.5, 5.5, -3, 3))), 0)
    ten = sine("variance", n=10, seed=181, study=Study(sampling=Sampling(seed=2), probe=0.16))
    yield written(
        five,
        TITLE,
        "*How much would other points change the fit, and is it right on average?*",
        "",
        "We start with the simplest fit, a mean, and then return to the last lesson's curves.",
    )
    yield from _estimates(five)
    yield from _curves(ten)
    yield from _trade_off(ten)
    yield written(
        ten,
        "Recap",
        "- A fit is an **estimate**: another sample would give another curve.",
        "- **Bias** is the miss of the average fit. It is high in a model that underfits.",
        "- **Variance** is the scatter of the fits. It is high in a model that overfits.",
        "- Expected error is bias² + variance + noise. The best model balances the first two.",
        "",
        "Real data give us one sample and no true curve. The next lesson shows how to choose a model from "
        "that one sample alone.",
    )


def _estimates(five: Scene) -> Iterator[Scene]:
    yield told(
        showing(five, "fits", "truth"),
        "A sample gives an estimate",
        "A **sample** is the points that you happen to get. These are noise round a true value of 0. "
        "{model 2: Their mean}, the fit of degree 0, is an **estimate** of that value: a guess from the "
        "sample.",
        controls=("another",),
    )
    yield written(
        five,
        "Two ways for an estimate to miss",
        "Imagine many samples, each with its own estimate. Write $E$ for the average over them all.",
        "",
        "**Bias** is how far the average estimate lies from the truth.",
        r"$$\text{bias} = E[\text{estimate}] - \text{truth}$$",
        "",
        "**Variance** is the mean squared distance of something from its own average.",
        r"$$\text{variance} = E[(\text{estimate} - E[\text{estimate}])^2]$$",
    )
    yield told(
        showing(five, "fits", "truth", plots=("mean",)),
        "The mean is right on average",
        "Draw many samples of $N = 5$ points. The taller a bar (its **density**), the more samples gave "
        r"that mean. The bars centre on the truth $\mu$ (“mu”), so the mean is **unbiased**: its bias is 0.",
        controls=("another",),
    )
    other = rounded(generate(five, seed=FIVE_DRAWS.seed + 5))  # whose mean stands clear of the truth
    yield told(
        showing(other, "fits", "truth", plots=("mean",)),
        "Each sample has its own mean",
        r"One point's noise has variance $\sigma^2$ (“sigma squared”), here 1. In a mean the noise partly "
        r"cancels, leaving a variance of $\sigma^2 / N$. The bars follow a bell-shaped, or **Gaussian**, "
        "curve.",
        controls=("another",),
    )
    spread = showing(five, "fits", "truth", "residuals", plots=("s2",))
    yield told(
        spread,
        "Estimating the noise",
        r"To estimate the noise's variance $\sigma^2$, take $s^2$: the mean of these squared residuals. How "
        "will it do on average?",
        choices=("Too small", "Just right", "Too large"),
        correct=0,
        answer=r"The dashed upright line is its average over many samples. It falls short of $\sigma^2 = "
        "1$.",
        hides=("plots",),
    )
    yield told(
        spread,
        "A biased estimate, and its cure",
        r"Points lie closer to their own mean than to the truth, so $s^2 = \Sigma (y - \bar{y})^2 / N$ is "
        "**biased** (dashed). Divide by $N - 1$ instead, and it is right on average (solid).",
    )


def _curves(ten: Scene) -> Iterator[Scene]:
    second = rounded(another_sample(showing(of_degrees(ten, 1, 3, 9), "fits", "truth", "panels")))
    yield told(
        second,
        "A fitted curve is an estimate too",
        "Each polynomial is an estimate of the grey true curve. Here is a new sample of ten points, "
        "with new noise. The fits to last lesson's sample stay as faint traces.",
    )
    yield told(
        rounded(another_sample(second)),
        "Another sample, another fit",
        "Draw again. The stiff line of {model 1} moves only a little, while {model 4} takes a new shape "
        "each time.",
        controls=("another",),
    )
    yield told(
        showing(of_degrees(ten, 1), "samples", "truth", "bias"),
        "Bias: the same miss every time",
        "Each thin line is fitted to one of 100 samples. They agree, but {model 1: their average} $\\bar{f}$ "
        "is far from the true curve $f$. The shaded gap, $\\bar{f}(x) - f(x)$, is the bias.",
        controls=(),
    )
    yield told(
        showing(of_degrees(ten, 9), "samples", "truth", "bias"),
        "Degree 9, a hundred times",
        "Now fit degree 9 to each of the 100 samples. Where will the *average* of those curves lie?",
        choices=("Far from the truth", "Near the truth", "On a level line"),
        correct=1,
        answer="The swings cancel, so there is little bias.",
        hides=("samples", "bias"),
        controls=(),
    )
    yield told(
        showing(of_degrees(ten, 9), "samples", "truth", plots=("probe",)),
        "Variance: a new miss every time",
        "But you get only one of these curves. The bars show their predictions at one $x$, the dashed "
        "**probe**. A wide spread means high variance. The standard deviation, SD, is the variance's "
        "square root.",
        controls=("degree",),
    )


def _trade_off(ten: Scene) -> Iterator[Scene]:
    yield written(
        ten,
        "The error has three parts",
        "Fit a model to a sample, then predict a new point. The **expected error** is the squared miss, "
        "averaged over all samples and all new points. It is the sum of three parts, each of them a squared "
        "miss too.",
        "",
        r"$$E[(y - \hat{y})^2] = \text{bias}^2 + \text{variance} + \sigma^2$$",
        "",
        "- **Bias²**: the average fit misses the true curve.",
        "- **Variance**: your fit strays from the average fit.",
        r"- **Noise** $\sigma^2$: the new point strays from the true curve, whatever the model.",
    )
    yield told(
        showing(of_degrees(ten, 1, 3, 9), "samples", "truth", "bias", "panels"),
        "Stiff means bias, flexible means variance",
        "Each bar adds up the three parts, averaged along $x$. The error of {model 1} is mostly bias², "
        "and that of {model 4} mostly variance. Between them, {model 3} has little of either.",
    )
    yield told(
        showing(of_degrees(ten, 3), "samples", "truth", "bias", plots=("decomposition",)),
        "The trade-off makes the U",
        "Here is a bar for every degree. As the degree rises, bias² tends to fall and variance grows. "
        "This **trade-off** is why last lesson's test error made a U.",
        controls=("degree",),
    )
    yield told(
        showing(ridge(ten, 0.001), "samples", "truth", "bias", plots=("decomposition-lambda",)),
        "A penalty on degree 9",
        "Give degree 9 a small ridge penalty λ, the charge on squared weights. Which part will shrink?",
        choices=("Bias²", "Variance", "Noise"),
        correct=1,
        answer="The curves draw together, for a little more bias.",
        hides=("samples", "bias", "plots"),
    )
    yield told(
        showing(ridge(ten, 1.0), "samples", "truth", "bias", plots=("decomposition-lambda",)),
        "Too much penalty brings bias",
        "A large λ keeps the curves together, but pulls their average off the true curve. "
        "It makes the same trade as a low degree: less variance, for more bias.",
    )
