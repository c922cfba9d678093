"""Many predictors, and the penalty that drops some of them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.edits.data_edits import with_data
from regviz.document.scene import Entry, Scene
from regviz.support.arrays import Array
from scripts.lessons.staging import fitting, showing, told, written

TITLE = "The lasso"
SUMMARY = "Many predictors, few of them useful, and a penalty that chooses among them."
COVER = "The diamond has corners", "surface"

_TRUE_WEIGHTS = {"study": 8, "sleep": 4, "height": 0, "shoe size": 0, "siblings": 0, "pets": 0, "birthday": 0}
_STUDENTS = 20
_MEAN_MARK = 60
_NOISE = 5
_CLASS_SEED = 19
_EXAM_SEEDS = (7, 10)  # in which the lasso picks a different twin


def _ridge(lam: float) -> Entry:
    """Raw, as the columns are standardised already: the table and the plots then show the same weights."""
    return Entry(Model(lam=lam, scaling="raw"))


def _lasso(lam: float) -> Entry:
    return Entry(Model(lam=lam, scaling="raw", penalty="lasso"), colour=1)


def _standardised(x: Array) -> Array:
    return ((x - x.mean(axis=0)) / x.std(axis=0)).round(3)


def _marked(x: Array, names: tuple[str, ...], random: np.random.Generator) -> Scene:
    marks = _MEAN_MARK + x @ [_TRUE_WEIGHTS.get(name, 0) for name in names]
    marks += _NOISE * random.standard_normal(_STUDENTS)
    data = Data.of(x, marks.round(), x_names=names, y_name="mark")
    scene = with_data(Scene(data, workspace="overfitting"), data)
    return replace(scene, models=(_ridge(0),), predicted=True, axes=(32.0, 86.0, 32.0, 86.0))


def _class() -> Scene:
    random = np.random.default_rng(_CLASS_SEED)
    x = _standardised(random.standard_normal((_STUDENTS, len(_TRUE_WEIGHTS))))
    return _marked(x, tuple(_TRUE_WEIGHTS), random)


def _with_a_twin(students: Scene, seed: int) -> Scene:
    """The same students in another exam, with a column that nearly repeats the first."""
    study, sleep = students.data.x[:, :2].T
    library = study + 0.15 * np.random.default_rng(0).standard_normal(_STUDENTS)
    x = np.column_stack([study, _standardised(library), sleep])
    return _marked(x, ("study", "library", "sleep"), np.random.default_rng(seed))


def scenes() -> Iterator[Scene]:
    students = _class()
    yield written(
        students,
        TITLE,
        "*Can a fit find out for itself which predictors to keep?*",
        "",
        "A table may have dozens of columns, and only a few that help to predict.",
    )
    yield from _many_predictors(students)
    yield from _paths(students)
    yield from _shapes(students)
    yield from _choosing(students)
    yield from _twins(students)
    yield written(
        students,
        "Recap",
        "- Least squares gives every predictor some weight, even a useless one.",
        "- **Ridge** charges $w^2$ and shrinks the weights. The **lasso** charges $|w|$ and also sets some "
        "to exactly 0, because its diamond has corners.",
        "- Standardise, so that all weights pay alike. Choose $\\lambda$ by cross-validation.",
        "- The lasso's choice need not be the truth. It can keep a useless predictor and drop a real one, "
        "and it cannot prove a cause.",
        "",
        "Now try a table of your own: open it, tick its columns under Predictors, choose the lasso, and "
        "slide $\\lambda$.",
    )


def _many_predictors(students: Scene) -> Iterator[Scene]:
    alone = replace(students, data=students.data.using((0,)), predicted=False, axes=(-2.2, 2.2, 32.0, 86.0))
    yield told(
        showing(alone, "fits", "residuals"),
        "One predictor is not the whole story",
        "Exam marks of {n} invented students, against time spent on study. Study is **standardised**: 0 is "
        "the class's mean, and 1 is one standard deviation more. Could other facts explain the misses?",
    )
    yield written(
        students,
        "A weight for each predictor",
        "We also know each student's sleep, height, shoe size, siblings, pets and birthday. Each column is "
        "a **predictor** $x_j$, standardised like study, and gets its own weight $w_j$:",
        "$$\\hat{y} = b + w_1 x_1 + w_2 x_2 + \\cdots + w_7 x_7$$",
        "We invented the marks, so we know the truth. Only two predictors matter:",
        "$$\\text{mark} = 60 + 8 \\times \\text{study} + 4 \\times \\text{sleep} + \\text{noise}$$",
        "The other five are useless: their true weights are 0. The fit is not told which they are. It sees "
        "only the columns and the marks.",
    )
    yield told(
        showing(students, "fits"),
        "Seven predictors in one picture",
        "Seven predictors will not fit on one axis. So each student's real mark is plotted against the mark "
        "that the least-squares fit predicts from all seven. Perfect predictions would lie on the diagonal.",
    )
    yield told(
        showing(students, "fits", plots=("coefficients",)),
        "What happens to useless predictors?",
        "How many of the five useless predictors will least squares give a weight of 0?",
        choices=("None", "About half", "All five"),
        correct=0,
        answer="The Estimate column holds the weights. Each useless predictor matches a little of the "
        "noise by chance, so the fit uses it. That is overfitting.",
        hides=("plots",),
        controls=(),
    )


def _paths(students: Scene) -> Iterator[Scene]:
    yield told(
        showing(fitting(students, _ridge(30)), "fits", plots=("weight-paths",)),
        "Ridge shrinks the weights",
        r"{model 1: Ridge} charges $\lambda$ times each squared weight. Each curve on the right is one "
        r"weight's **path** as $\lambda$ changes. On this plot $\lambda$ grows to the left. The weights "
        "shrink towards 0, but none is dropped.",
        controls=("lam",),
    )
    yield written(
        students,
        "The lasso charges for size",
        r"A **penalty** is a charge for large weights, and $\lambda$ sets the price. Ridge adds each "
        "weight's square to the squared residuals:",
        r"$$J = \frac{1}{n} \left[ \sum r^2 + \lambda\,(w_1^2 + w_2^2 + \cdots) \right]$$",
        "The **lasso** (least absolute shrinkage and selection operator) adds its size:",
        r"$$J = \frac{1}{n} \left[ \sum r^2 + \lambda\,(|w_1| + |w_2| + \cdots) \right]$$",
        r"A weight of 0.1 costs $0.01\,\lambda$ under ridge, but $0.1\,\lambda$ under the lasso.",
        "",
        "We standardised so that no predictor pays more because of its units.",
    )
    yield told(
        showing(fitting(students, _lasso(50)), "fits", plots=("weight-paths",)),
        "The lasso's paths",
        "As $\\lambda$ grows, what will {model 2: the lasso} do to the small weights?",
        choices=("Leave them alone", "Bring them near 0", "Make them exactly 0"),
        correct=2,
        answer="Its charge stays steep even near 0, so a weight that saves less error than it costs is "
        "dropped. The dropped weights' paths are drawn in grey.",
        hides=("plots",),
        controls=("lam",),
    )
    yield told(
        showing(fitting(students, _lasso(100)), "fits", plots=("weight-paths",)),
        "A larger λ drops more",
        r"At $\lambda$ = {lambda}, the lasso has dropped {zeros} of the 7 predictors: a weight of 0 takes "
        "its column out of the model. Here study and sleep are the last to go, but they shrink too.",
    )


def _shapes(students: Scene) -> Iterator[Scene]:
    pair = replace(students, data=students.data.using((0, 3)), workspace="descent", plane=(1, 2))
    yield told(
        showing(fitting(pair, _ridge(12)), "fits", "penalty", plots=("surface",)),
        "Ridge's budget is a circle",
        "With two predictors, each place on this map is a pair of weights, and the star has the least MSE. "
        "{model 1: Ridge} acts as a **budget**, or cap, on $w_1^2 + w_2^2$: it takes the best place within "
        "the thick circle round (0, 0).",
        controls=("lam",),
    )
    yield told(
        showing(fitting(pair, _ridge(12), _lasso(130)), "fits", "penalty", plots=("surface",)),
        "The diamond has corners",
        "{model 2: The lasso's} budget, for $|w_1| + |w_2|$, is a diamond. Contours of equal MSE spread from "
        "the star, and often touch it first at a corner. There, one weight is exactly 0.",
        controls=("lam",),
    )


def _choosing(students: Scene) -> Iterator[Scene]:
    chosen = fitting(students, _lasso(30))
    yield told(
        showing(chosen, "fits", plots=("lambda-sweep",)),
        "Cross-validation chooses λ",
        r"Score each $\lambda$, now growing to the right, on held-out students. The ring marks the lowest "
        "validation error. Any under the dotted line are nearly as good; the square marks the largest "
        r"$\lambda$ among them.",
        controls=("lam",),
    )
    yield told(
        showing(chosen, "fits", plots=("coefficients",)),
        "Has it found the truth?",
        "At the $\\lambda$ that predicts best, will {model 2: the lasso} keep only study and sleep?",
        choices=("Yes", "No, it keeps fewer", "No, it keeps more"),
        correct=2,
        answer="Here it drops only {zeros} of the 5 useless ones. Cross-validation rewards good "
        "predictions, and a small wrong weight does them little harm.",
        hides=("plots",),
    )


def _twins(students: Scene) -> Iterator[Scene]:
    first, second = (
        showing(fitting(_with_a_twin(students, seed), _ridge(3), _lasso(30)), "fits", plots=("coefficients",))
        for seed in _EXAM_SEEDS
    )
    yield told(
        first,
        "Two predictors that say the same",
        "Time in the library is nearly a copy of study, but only study and sleep set the mark. In this exam "
        "{model 1: ridge} shares the weight between the twins, and {model 2: the lasso} picks study.",
    )
    yield told(
        second,
        "Another exam, another choice",
        "The same students and the same truth, with new noise. Now {model 2: the lasso} keeps the library "
        "and drops study. A weight of 0 does not prove that a predictor has no effect.",
    )
