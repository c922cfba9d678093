"""A curve that is free to follow the noise will, and two ways to stop it."""

from collections.abc import Iterator

from regviz.core.data import Role
from regviz.document.edits.sample_edits import generate
from regviz.document.scene import Pin, Scene
from scripts.lessons.sines import of_degrees, ridge, sine
from scripts.lessons.staging import rounded, showing, told, with_test, written

TITLE = "Overfitting and regularisation"
SUMMARY = "A curve can pass through every point and still predict badly."
COVER = "With no penalty", "canvas"


def scenes() -> Iterator[Scene]:
    ten = sine("overfitting", n=10, seed=181)
    tested = rounded(with_test(ten, Role.TEST, 50))
    yield written(
        ten,
        TITLE,
        "*How closely should a curve follow its points?*",
        "",
        "A model that can bend fits its points better than a line. But its job is to predict points that "
        "it has not seen.",
    )
    yield from _degrees(ten, tested)
    yield from _cures(ten, tested)
    yield written(
        ten,
        "Recap",
        "- A higher **degree** never raises the training error. Judge a model on a **test set**.",
        "- A stiff model **underfits**: it misses the pattern.",
        "- A flexible model can **overfit**: it follows the noise, often with huge weights.",
        "- More points curb overfitting. So does a **ridge penalty**, until λ is too large.",
        "",
        "Next we draw a hundred training sets from the same curve, "
        "and see that stiff and flexible models go wrong in different ways.",
    )


def _degrees(ten: Scene, tested: Scene) -> Iterator[Scene]:
    x, y = float(ten.data.x[1, 0]), float(ten.data.y[1])
    yield told(
        showing(ten, "truth"),
        "Points are a pattern plus noise",
        r"We made each point from the grey **true curve** $f$, plus a random amount $\varepsilon$ "
        r"(“epsilon”) called **noise**: $y = f(x) + \varepsilon$. A model sees only the points, and should "
        "recover the curve.",
        pins=(Pin((x, y), "moved down by noise", (0.08, -0.22)),),
    )
    yield written(
        ten,
        "A polynomial can bend",
        "No straight line can follow that curve. A **polynomial** adds up powers of $x$, "
        "each with a weight of its own. Its **degree** $d$ is the highest power.",
        "",
        r"$$\hat{y} = b + w_1 x + w_2 x^2 + \cdots + w_d x^d$$",
        "",
        "- Degree 0 is a level line, and degree 1 is any straight line.",
        "- Each further degree allows one more bend.",
        "",
        "As before, the fit chooses $b$ and the weights so that the mean squared error (MSE) "
        "of the predictions $\\hat{y}$ is as small as it can be.",
    )
    yield told(
        showing(of_degrees(ten, 0, 1, 3, 9), "fits", "panels"),
        "A higher degree fits more closely",
        "The points that a model is fitted to are its **training set**, and its MSE on them is its "
        "**training error**. That falls as the degree rises, until {model 4} hits all ten points.",
    )
    yield told(
        showing(of_degrees(tested, 0, 1, 3, 9), "fits", "test", "panels"),
        "Predicting new points",
        "A **test set** is new points, sealed during the fit: each + shows only an $x$. Which curve will "
        "predict them best?",
        choices=("Degree 0", "Degree 1", "Degree 3", "Degree 9"),
        correct=2,
        answer="Its **test error**, the MSE on those points, is {test-mse 3}, against {test-mse 4} for "
        "{model 4}.",
        hides=("test",),
    )
    yield told(
        showing(of_degrees(tested, 1, 3), "fits", "truth", "test", "panels"),
        "Underfitting: too stiff",
        "A model **underfits** when it is too stiff to follow the pattern. Here {model 1} misses training "
        "points and test points alike, and {model 3} does better on both.",
    )
    yield told(
        showing(of_degrees(tested, 3, 9), "fits", "truth", "test", "panels"),
        "Overfitting: too flexible",
        "A model **overfits** when it follows the noise as well as the pattern. To reach every training "
        "point, {model 4} swings away from the true curve. New points have new noise, so it misses them.",
    )
    yield told(
        showing(of_degrees(tested, 3), "fits", "test", plots=("degree-test",)),
        "Test error falls, then rises",
        "On the right, every degree is scored on both sets. Training error only falls. "
        "Test error makes a U: underfitting on its left side, and overfitting on its right.",
        controls=("degree",),
    )


def _cures(ten: Scene, tested: Scene) -> Iterator[Scene]:
    yield told(
        showing(of_degrees(ten, 1, 3, 9, scaling="raw"), "fits", plots=("coefficients",)),
        "The weights explode",
        "The table lists each curve's parameters, or **coefficients**: $b$, then the weights. To make its "
        "swings, {model 4} needs huge weights of opposite signs, which nearly cancel.",
        controls=(),
    )
    yield told(
        showing(rounded(generate(of_degrees(ten, 9), n=100)), "fits", "truth"),
        "Ten times as many points",
        "Keep degree 9, but train it on 100 points. What will the curve do?",
        choices=("Calm down", "Swing more", "Hit every point"),
        correct=0,
        answer="It cannot chase them all, so their noise averages out.",
    )
    yield written(
        ten,
        "Charge for large weights",
        "More points are not always to be had. **Regularisation** holds a model back by adding a "
        "**penalty** to $J$, the number that the fit makes small. The **ridge** penalty is a charge "
        "on the squares of the weights.",
        r"$$J = \frac{1}{n} \left[ \sum_i (y_i - \hat{y}_i)^2 + \lambda \sum_j w_j^2 \right]$$",
        "- In the sums, $i$ counts through the $n$ points, and $j$ through the weights.",
        "- We choose the price $\\lambda$, said “lambda”. At $\\lambda = 0$, $J$ is the plain MSE.",
        "- A weight must save more than it costs. There is no charge for $b$.",
    )

    def penalised(lam: float, *plots: str) -> Scene:
        return showing(ridge(tested, lam), "fits", "truth", "test", plots=plots)

    yield told(
        penalised(0.0),
        "With no penalty",
        "Back to ten points and {model 4: degree 9}. With λ at 0, large weights cost nothing, "
        "and the curve is free to swing. Watch it as λ rises.",
    )
    yield told(
        penalised(0.001),
        "A small penalty calms the curve",
        "Now λ = {lambda}. Even a small price makes huge weights cost more than they save. "
        "The curve is still of degree 9, but it gives up hitting every point.",
    )
    yield told(
        penalised(10.0),
        "A much larger penalty",
        "Now raise λ to {lambda}. What will the curve do?",
        choices=("Fit better still", "Swing again", "Flatten"),
        correct=2,
        answer="The weights are pressed towards 0, so it underfits.",
    )
    yield told(
        penalised(0.001, "lambda-test"),
        "The best λ lies in between",
        "On the right, each λ is scored, on a log scale. Training error only rises. Test error makes a U "
        "again: too little λ overfits, and too much underfits.",
    )
