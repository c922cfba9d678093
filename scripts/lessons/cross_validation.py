"""Choosing a model without spending the test set."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.data import Role
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.core.validation.splits import Validation
from regviz.document.edits.model_edits import set_model
from regviz.document.scene import Scene, Study
from scripts.lessons.staging import SINE_AXES, comparing, drawn, rounded, showing, told, with_test

TITLE = "Cross-validation"
SUMMARY = "Choose between models by scoring each on points that it has not seen."
COVER = "Choosing on the test set", "degree-sweep"


def scenes() -> Iterator[Scene]:
    study = Study(Validation("kfold", folds=3, seed=15))
    sample = drawn(
        "overfitting", SyntheticData("sine", n=24, noise=0.3, seed=237), axes=SINE_AXES, study=study
    )
    # A small test set, which luck can sway.
    sealed = comparing(rounded(with_test(sample, Role.TEST, 12)), Model(degree=3))
    wild = set_model(sealed, degree=9)
    yield told(
        showing(wild, "fits", "scores"),
        "Training error cannot choose",
        "Slide the degree: the training MSE always favours the highest. "
        "Twelve test points are sealed away until the end, so we must choose with these 24 alone.",
        controls=("degree",),
    )
    quintic = set_model(sealed, degree=5)
    holdout = replace(quintic, study=Study(replace(study.validation, scheme="holdout")))
    yield told(
        showing(holdout, "folds", plots=("degree-sweep",)),
        "Hold some points out",
        "Fit on 16 points and score on the 8 ringed ones, and degree 5 wins. "
        "Change the split seed: the winner depends on which 8 were held out.",
        controls=("degree", "split-seed"),
    )
    yield told(
        showing(quintic, "folds", plots=("split",)),
        "Three folds",
        "Let each third of the points take a turn at being held out. "
        "The full stop key moves to the next fold, and the fit changes with it.",
        controls=("degree",),
    )
    yield told(
        showing(sealed, "fits", plots=("folds",)),
        "Average, then choose",
        "Pool the three folds' scores at each degree from 0 to 9. Will degree 5 still win?",
        answer="No, degree 3 does. With the choice made, we refit it on all 24 training points.",
        hides=("fits", "plots"),
    )
    yield told(
        showing(sealed, "fits", "scores", "test"),
        "Open the test set once",
        "Degree 3 has a training MSE of 0.10. Will the twelve test points score it higher or lower?",
        answer="Higher, at 0.13. They had no say in the fit or the choice, so this is the score to report.",
        hides=("test",),
    )
    yield told(
        showing(wild, "fits", "scores", "test", plots=("degree-sweep",)),
        "Choosing on the test set",
        "Now cheat: pass over validation's best, and take the degree with the least test error. "
        "It is 9, and its 0.065 looks twice as good.",
        controls=("degree",),
    )
    second = rounded(with_test(wild, Role.FRESH, 100))
    yield told(
        showing(
            comparing(second, Model(degree=3), Model(degree=9), selected=1), "fits", "scores", "test", "fresh"
        ),
        "A fresh test set",
        "Will degree 9 still score 0.065 on 100 points that nobody has looked at?",
        answer="No, 0.14, which is worse than degree 3. We had picked the model that got lucky.",
        hides=("fresh",),
    )
    yield told(
        showing(set_model(sealed, degree=1), "fits", plots=("degree-sweep",)),
        "Your turn",
        "Draw another sample, choose its degree by validation, and only then open the test set. "
        "Save the lesson as a file to go on with it at home.",
        controls=("degree", "another", "show-test"),
    )
