"""Choosing a model without spending the test set."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.data import Role
from regviz.core.validation.splits import Validation
from regviz.document.edits.sample_edits import another_sample
from regviz.document.scene import Scene, Study
from scripts.lessons.sines import of_degrees, sine
from scripts.lessons.staging import bundled, rounded, showing, told, with_test, written

TITLE = "Cross-validation"
SUMMARY = "Choose between models by scoring each on points that it has not seen."
COVER = "Fold 2 takes its turn", "canvas"

_FOLDS = Validation("kfold", folds=3, seed=15)


def scenes() -> Iterator[Scene]:
    # A small test set, which luck can sway.
    sealed = rounded(with_test(sine("overfitting", n=24, seed=237, study=Study(_FOLDS)), Role.TEST, 12))
    yield written(
        sealed,
        TITLE,
        "*With one sample and no true curve, how do you choose a model?*",
        "",
        "A degree or a penalty λ should be judged on points that the fit has not seen. "
        "We will find such points inside the sample itself.",
    )
    yield from _holding_out(sealed)
    yield from _folds(sealed)
    yield from _testing(sealed)
    yield from _elsewhere(sealed)
    yield written(
        sealed,
        "Recap",
        "- **Training** points fit, **validation** points choose, and **test** points judge.",
        "- One **hold-out** split can mislead. **Cross-validation** gives every point a turn.",
        "- Choose the degree or λ by validation, then refit on all the training points.",
        "- Open the test set once. A score that helped you choose is too hopeful.",
        "",
        "Next we put these tools to work on real data, and ask how sure a fit can be.",
    )


def _holding_out(sealed: Scene) -> Iterator[Scene]:
    def held(degree: int, seed: int, plot: str) -> Scene:
        study = Study(replace(_FOLDS, scheme="holdout", seed=seed))
        return showing(replace(of_degrees(sealed, degree), study=study), "folds", plots=(plot,))

    yield told(
        showing(of_degrees(sealed, 1, 3, 9), "fits", "panels"),
        "Training error cannot choose",
        "The mean squared error (MSE) on the training points always favours the highest degree. "
        "The test points (+) must stay sealed, to judge our final choice. We need a third kind of point.",
    )
    yield told(
        held(5, _FOLDS.seed, "split"),
        "Hold some points out",
        "Set aside a random third of the training points (ringed) as a **validation set**. Fit {model 1: a "
        "curve} of degree {degree} to the rest, and score it on the ringed ones. Doing this once is called "
        "**hold-out**.",
        controls=(),
    )
    yield told(
        held(5, _FOLDS.seed, "folds"),
        "Score every degree",
        "Do the same for each degree. The MSE on the held-out group, or **fold**, is that degree's "
        "**validation error**. The lowest, in the box, wins on this split. Note which degree it is.",
        controls=(),
    )
    yield told(
        held(1, _FOLDS.seed + 1, "folds"),
        "Another split",
        "Keep the same points, but hold out another random third. What can change?",
        choices=("Nothing", "Only the scores", "The winner too"),
        correct=2,
        answer="Compare the boxed row with the last split's. A few points make a noisy judge, so one split "
        "can mislead.",
        hides=("folds", "plots"),
        controls=(),
    )


def _folds(sealed: Scene) -> Iterator[Scene]:
    cubic = of_degrees(sealed, 3)

    def fold(number: int, plot: str) -> Scene:
        return showing(replace(cubic, study=Study(_FOLDS, fold=number)), "folds", plots=(plot,))

    yield written(
        sealed,
        "Give every point a turn",
        "Deal the training points at random into $k$ groups, called **folds**. "
        "Hold out each fold in turn, and predict it from a fit to the others. This is **cross-validation**.",
        "",
        "Each of the $n$ points $y_i$ then has one prediction $\\hat{y}_i$ from a fit that never saw it. "
        "We **pool** their squared misses into one score.",
        r"$$\text{validation error} = \frac{1}{n} \sum_i (y_i - \hat{y}_i)^2$$",
        "Five or ten folds are usual. We use three, so that you can watch each.",
    )
    yield told(
        fold(0, "split"),
        "Fold 1 is held out",
        "Fit {model 3: a curve} of degree {degree} to folds 2 and 3, and score it on the ringed points of "
        "fold 1.",
    )
    yield told(
        fold(1, "split"),
        "Fold 2 takes its turn",
        "Fold 1 goes back in, and fold 2 comes out. The curve is fitted afresh, and gets a second score.",
    )
    yield told(
        fold(2, "split"),
        "Fold 3 completes the round",
        "Now every training point has been held out exactly once. The test points are still sealed.",
    )
    yield told(
        showing(cubic, "fits", plots=("folds",)),
        "Pool the folds, choose, and refit",
        "Each row pools one degree's folds; SD, their standard deviation, shows how they disagree. "
        "The lowest score is boxed. We choose that degree, and **refit** it to all the training points.",
        controls=(),
    )


def _testing(sealed: Scene) -> Iterator[Scene]:
    yield told(
        showing(of_degrees(sealed, 3), "fits", "scores", "test"),
        "How good is our choice?",
        "We have chosen degree {degree}. Which error is a fair one to report for new points?",
        choices=("Training", "Validation", "Test"),
        correct=2,
        answer="Only these points had no say in the fit or the choice. "
        "We open them once, and report their MSE of {test-mse}.",
        hides=("test",),
        controls=(),
    )
    yield told(
        showing(of_degrees(sealed, 9), "fits", "test", plots=("degree-test",)),
        "Choosing on the test set",
        "Now cheat: try every degree on the twelve test points, and keep the best, in the ring. {model 4: "
        "This curve}, of degree {degree}, has a test MSE of {test-mse}. Is the lowest of ten scores a fair "
        "one to report?",
        controls=(),
    )
    second = rounded(with_test(sealed, Role.FRESH, 100))
    yield told(
        showing(of_degrees(second, 3, 9), "fits", "test", "fresh", "panels"),
        "A second test set",
        "Draw 100 points that nobody has looked at. How should we expect {model 4} to score on them?",
        choices=("Worse than before", "The same", "Better than before"),
        correct=0,
        answer="It goes from {test-mse 4} to {second-test-mse 4}; {model 3} scores {second-test-mse 3}. "
        "The best of ten tries was partly luck, and luck does not repeat.",
        hides=("fresh",),
    )


def _elsewhere(sealed: Scene) -> Iterator[Scene]:
    study = Study(Validation("loo"), max_degree=5)
    pokemon = bundled("overfitting", "Lee's ten Pokémon", axes=(0, 650, -300, 2000), study=study)
    yield told(
        showing(of_degrees(pokemon, 5, 2), "fits", plots=("folds",)),
        "With few points, leave one out",
        "Lee's ten Pokémon, with combat power (CP) before and after evolving, are too few to spare a third. "
        "**Leave-one-out** makes each point a fold: {model 2} pools to {validation 2}, and {model 1} to "
        "{validation 1}.",
    )
    yield told(
        showing(
            of_degrees(replace(rounded(another_sample(sealed)), traces=0), 1),
            "fits",
            "scores",
            plots=("folds",),
        ),
        "Your turn",
        "Here is a new sample. Click the row that validation favours, and only then open the test set. "
        "Then draw another sample, and see whether the same degree wins.",
        controls=("another", "show-test"),
    )
