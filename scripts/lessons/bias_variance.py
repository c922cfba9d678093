"""Two ways to be wrong: off target on average, or different every time."""

from collections.abc import Iterator

from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.scene import Scene, Study
from regviz.document.setups import FIVE_DRAWS
from scripts.lessons.staging import SINE_AXES, comparing, drawn, rounded, showing, told

TITLE = "Bias and variance"
SUMMARY = "Fit many samples to see the two ways in which a model misses the truth."
COVER = "Degree 3: a little of each", "canvas"


def scenes() -> Iterator[Scene]:
    yield from _estimators()
    yield from _curves()


def _estimators() -> Iterator[Scene]:
    five = comparing(rounded(drawn("variance", FIVE_DRAWS, axes=(0.5, 5.5, -3, 3))), Model(degree=0))
    yield told(
        showing(five, "fits", "truth", plots=("mean",)),
        "The mean of a sample",
        "The blue line, the mean of five draws, misses the true 0, but over many samples it is right "
        "on average: it is unbiased. Raise N and the histogram narrows.",
        controls=("another", "sample-size"),
    )
    yield told(
        showing(five, "fits", "truth", "residuals", plots=("s2",)),
        "The spread of a sample",
        "s² is the mean squared distance of five draws from their own mean. Does it average the true σ² = 1?",
        answer="No, 0.8: draws lie nearer their own mean than the true one. Dividing by N − 1 mends it.",
        hides=("plots",),
        controls=("sample-size",),
    )


def _curves() -> Iterator[Scene]:
    sine = SyntheticData("sine", n=12, noise=0.4, seed=1)
    sample = rounded(drawn("variance", sine, axes=SINE_AXES, study=Study(probe=0.25)))
    line, cubic, wild = (Model(degree=degree) for degree in (1, 3, 9))
    yield told(
        showing(comparing(sample, line, cubic, wild), "fits", "truth", "panels"),
        "Another sample, and another",
        "A fitted curve is an estimate too. Draw new samples: degree 1 hardly stirs, "
        "while degree 9 changes shape each time.",
        controls=("another",),
    )
    yield told(
        showing(comparing(sample, line), "samples", "truth", "bias"),
        "Degree 1: bias",
        "Here are lines fitted to 100 samples. They agree with each other, "
        "but their average is far from the true curve: the shaded gap is bias.",
        controls=("samples",),
    )
    yield told(
        showing(comparing(sample, wild), "samples", "truth", "bias"),
        "Degree 9, a hundred times",
        "Now fit degree 9 to 100 samples. Will the average of those curves be wild as well?",
        answer="No, it hugs the true curve. But each curve strays far from it, and that is variance.",
        hides=("samples", "bias"),
        controls=("samples",),
    )
    yield told(
        showing(comparing(sample, cubic), "samples", "truth", plots=("probe",)),
        "Degree 3: a little of each",
        "Degree 3 has far less bias than 1, and less variance than 9. "
        "Drag the probe to see the 100 predictions at any x.",
        controls=("degree",),
    )
    yield told(
        showing(comparing(sample, cubic), "samples", "truth", plots=("decomposition",)),
        "Adding up the error",
        "Expected error = bias² + variance + noise. It is least at degree 3; no degree lowers the noise.",
        controls=("degree",),
    )
    yield told(
        showing(
            comparing(sample, Model(degree=9, lam=0.1)),
            "samples",
            "truth",
            "bias",
            plots=("decomposition-lambda",),
        ),
        "λ makes the same trade",
        "Raise λ at degree 9. The curves draw together as their average leaves the truth: "
        "less variance, more bias.",
        controls=("lam",),
    )
