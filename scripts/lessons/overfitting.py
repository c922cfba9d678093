"""A curve that is free to follow the noise will, and two ways to stop it."""

from collections.abc import Iterator

from regviz.core.data import Role
from regviz.document.edits.data_edits import generate
from regviz.document.scene import Pin, Scene
from scripts.lessons.sines import of_degrees, ridge, sine
from scripts.lessons.staging import rounded, showing, told, with_test, written

TITLE = "Overfitting and regularisation"
SUMMARY = "A curve can pass through every point and still predict badly."
COVER = "Overfitting: too flexible", "canvas"


def scenes() -> Iterator[Scene]:
    ten = sine("overfitting", n=10, seed=181)
    tested = rounded(with_test(ten, Role.TEST, 50))
    yield written(
        ten,
        TITLE,
        "A curve can be made to pass through every point. Why is that a bad way to predict the next one?",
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
        "All this came from one set of ten points. Next we draw a hundred sets, "
        "and see that stiff and flexible models go wrong in different ways.",
    )


def _degrees(ten: Scene, tested: Scene) -> Iterator[Scene]:
    x, y = float(ten.data.x[4, 0]), float(ten.data.y[4])
    yield told(
        showing(ten, "truth"),
        "Points are a pattern plus noise",
        "We made each point from the grey **true curve** $f$, plus a random amount $\\varepsilon$ called "
        "**noise**: $y = f(x) + \\varepsilon$. A model sees only the points, and should recover the curve.",
        pins=(Pin((x, y), "noise moved this point off the curve", (0.17, 0.2)),),
    )
    yield written(
        ten,
        "A polynomial can bend",
        "No straight line can follow that curve. A **polynomial** adds up powers of $x$, "
        "each with a weight of its own. Its **degree** $d$ is the highest power.",
        r"$$\hat{y} = b + w_1 x + w_2 x^2 + \cdots + w_d x^d$$",
        "- Degree 0 is a level line, and degree 1 is any straight line.",
        "- Each further degree allows one more bend.",
        "",
        "As before, we choose $b$ and the weights that give the least mean squared error (MSE).",
    )
    yield told(
        showing(of_degrees(ten, 0, 1, 3, 9), "fits", "panels"),
        "A higher degree fits more closely",
        "The points that a model is fitted to are its **training set**. Their MSE falls from {mse 2} at "
        "{model 2} to {mse 4} at {model 4}, which has enough freedom to hit any ten points.",
    )
    yield told(
        showing(of_degrees(tested, 0, 1, 3, 9), "fits", "test", "panels"),
        "Predicting new points",
        "A **test set** is new points, kept sealed (+) during the fit. Which curve will predict them best?",
        choices=("Degree 0", "Degree 1", "Degree 3", "Degree 9"),
        correct=2,
        answer="Its test MSE is {test-mse 3}. The perfect fit of {model 4} scores {test-mse 4}.",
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
        "The right-hand plot scores every degree, on a log scale: equal steps multiply the MSE. "
        "Training error only falls. Test error makes a U, from underfitting to overfitting.",
        controls=("degree",),
    )


def _cures(ten: Scene, tested: Scene) -> Iterator[Scene]:
    yield told(
        showing(of_degrees(ten, 1, 3, 9, scaling="raw"), "fits", plots=("coefficients",)),
        "The weights explode",
        "The table lists each curve's **coefficients**: $b$, then the weights. To make its swings, "
        "{model 4} needs huge weights of opposite signs, which nearly cancel.",
        controls=(),
    )
    yield told(
        showing(rounded(generate(of_degrees(ten, 9), n=100)), "fits", "truth"),
        "Ten times as many points",
        "Keep degree 9, but train it on 100 points. What will the curve do?",
        choices=("Follow the true curve", "Swing more wildly", "Hit every point"),
        correct=0,
        answer="It cannot chase so many points, and their noise averages out.",
        controls=("n",),
    )
    yield written(
        ten,
        "Charge for large weights",
        "More points are not always to be had. **Regularisation** holds a model back by adding a "
        "**penalty** to what the fit makes small, $J$. The **ridge** penalty charges for squared weights.",
        r"$$J = \frac{1}{n} \left[ \sum_i (y_i - \hat{y}_i)^2 + \lambda \sum_j w_j^2 \right]$$",
        "- The first sum is the squared residuals of the $n$ points. The second is the squared weights.",
        "- We choose the price $\\lambda$, said “lambda”. At $\\lambda = 0$, $J$ is the plain MSE.",
        "- A weight now grows only if it saves more than it costs. The intercept $b$ is free.",
    )

    def swept(lam: float) -> Scene:
        return showing(ridge(tested, lam), "fits", "truth", "test", plots=("lambda-test",))

    yield told(
        showing(ridge(tested, 0.0), "fits", "truth", "test"),
        "With no penalty",
        "Back to ten points and {model 4: degree 9}, with λ = {lambda}. Large weights cost nothing, "
        "so the curve is free to swing. Watch it as λ rises.",
    )
    yield told(
        showing(ridge(tested, 0.001), "fits", "truth", "test"),
        "A small penalty calms the curve",
        "At λ = {lambda} the huge weights cost more than they save. It is still degree 9, but it gives up "
        "hitting every point and keeps near the true curve.",
    )
    yield told(
        showing(ridge(tested, 10.0), "fits", "truth", "test"),
        "A much larger penalty",
        "Now raise λ to {lambda}. What will the curve do?",
        choices=("Match the true curve", "Swing again", "Flatten"),
        correct=2,
        answer="Every weight is pressed towards 0, which leaves little but $b$. It underfits.",
    )
    yield told(
        swept(0.001),
        "The best λ lies in between",
        "Raising λ can only worsen the training error. Test error makes a U again: "
        "too little λ overfits, and too much underfits.",
    )
