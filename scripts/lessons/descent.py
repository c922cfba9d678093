"""From a line drawn by eye to a line found by following the gradient."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.scene import Pin, Scene
from regviz.document.setups import descending
from scripts.lessons.staging import bundled, named, showing, told, typed, written

TITLE = "Fitting a line and gradient descent"
SUMMARY = "What makes a line the best one, and how to find it by walking downhill."
COVER = "Fit it by hand", "canvas"

RAW = Model(scaling="raw")  # so that the surface's axes are the b and w of the equation

_HOURS = (0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4)
_MARKS = (2.5, 2, 4.5, 3.5, 6, 4.5, 7, 6, 8.5)
_GUESS = (4.0, 0.25)
_ALPHA = 0.025
_ALONG_THE_VALLEY = (122.0, 25.0)  # so that no wall hides the star, and the guess is seen above it


def five_points() -> Scene:
    """With room for the line ŷ = 0, from which the descents start."""
    return bundled("descent", "Five points", axes=(-0.4, 4.4, -1.0, 7.5))


def holding_b(alpha: float, steps: int) -> Scene:
    """At b = 1, where the loss is the one curve 6(w − 1)²."""
    descent = Descent(alpha=alpha, start=(1.0, 0.0), steps=steps, hold_intercept=True)
    return showing(descending(five_points(), RAW, descent), "descent", plots=("tangent",))


def _students(marks: tuple[float, ...] = _MARKS) -> Scene:
    scene = typed("descent", _HOURS, marks, axes=(-0.6, 4.9, 0, 10), hand=_GUESS)
    return descending(named(scene, "hours", "mark"), RAW, Descent())


def scenes() -> Iterator[Scene]:
    students = _students()
    yield written(
        students,
        TITLE,
        "*Which straight line fits some points best, and how can a computer find it?*",
        "",
        "We will score every line, see the scores as a landscape, and walk downhill.",
    )
    yield from _scoring_a_line(students)
    yield from _the_surface(students)
    yield from _one_parameter()
    yield from _both_parameters()
    yield written(
        five_points(),
        "Recap",
        r"- A **model**, such as $\hat{y} = b + wx$, predicts. A **residual** is its miss at a point.",
        "- The **mean squared error** (MSE) scores a line. The best line has the least.",
        "- The **loss surface** shows that score, $J$, for every choice of $b$ and $w$.",
        "- The **gradient** holds the slopes of $J$, and points uphill.",
        r"- **Gradient descent** steps against it, scaled by the **learning rate** $\alpha$.",
        "",
        r"We picked $\alpha$ without saying how. Next: what if it is too small, or too large?",
    )


def _scoring_a_line(students: Scene) -> Iterator[Scene]:
    yield told(
        showing(students),
        "Predicting one number from another",
        "Each dot is a student: hours of revision across, quiz mark up. **Regression** uses such examples "
        "to predict the **response** $y$, here the mark, from the **predictor** $x$, here the hours.",
        pins=(Pin((3, 7), "one student", (-0.1, 0.16)),),
    )
    yield told(
        showing(students, "hand"),
        "A line is a model",
        r"A **model** is a rule that turns $x$ into a **prediction** $\hat{y}$, said “y hat”. Ours is a "
        r"line, $\hat{y} = b + wx$. The **intercept** $b$ and the slope, or **weight**, $w$ are its "
        "**parameters**: the numbers that we choose.",
        pins=(
            Pin((0, 4), "b is the height at x = 0", (0.06, 0.3)),
            Pin((3.25, 4.8125), "w is the rise for each extra hour", (0.0, -0.27)),
        ),
    )
    yield told(
        showing(students, "hand", "residuals"),
        "A residual is a miss",
        "A point's **residual** $r$ is its real $y$ minus the line's prediction: "
        r"$r = y - \hat{y}$. Each upright stick shows one. A good line keeps them all short.",
        pins=(
            Pin((3, 7), "above the line: r is positive", (-0.16, 0.15)),
            Pin((0.5, 2), "below the line: r is negative", (0.2, -0.08)),
        ),
    )
    yield written(
        students,
        "One score for the whole line",
        "A **loss** is what we charge for a miss. We will charge its square, $r^2$, "
        "so that misses above and below the line cannot cancel out.",
        "",
        "The **mean squared error** (MSE) is the average charge over all $n$ points:",
        r"$$\mathrm{MSE} = \frac{r_1^2 + r_2^2 + \cdots + r_n^2}{n} = \frac{1}{n} \sum r^2$$",
        r"The sign $\Sigma$ means “add up over the points”.",
        "",
        "We call this score the whole line's loss, and write it $J$. Lower is better.",
    )
    yield told(
        showing(students, "fits", "hand", "squares"),
        "Fit it by hand",
        "Each square stands for one $r^2$. Drag the line's handles: how low can the MSE go?",
        answer="Down to {best-loss}. The line with the least loss is the **best fit**. "
        "For {model 1}, it is also called the **least-squares** line.",
    )


def _the_surface(students: Scene) -> Iterator[Scene]:
    framed = replace(students, surface_axes=(-0.5, 5.0, -1.0, 4.0))
    yield told(
        showing(replace(framed, camera=_ALONG_THE_VALLEY), "fits", "hand", plots=("surface-3d",)),
        "Every line has a place on a surface",
        "On the right, each place on the floor is one choice of $b$ and $w$, and the height is that line's "
        "loss $J$. This is the **loss surface**. The square is your line; the star, at the bottom, is the "
        "best.",
    )
    yield told(
        showing(replace(framed, hand=(0.6, 0.5)), "fits", "hand", plots=("surface",)),
        "The surface as a map",
        "Seen from above, each ring, or **contour**, joins places of equal loss. Your line has moved, so "
        "its square has too, to a loss of {your-loss}. Drag the square towards the star, and watch the "
        "line.",
    )
    moved = replace(_students((*_MARKS[:-1], 1.0)), surface_axes=framed.surface_axes)
    yield told(
        showing(moved, "fits", plots=("surface",)),
        "The points shape the surface",
        "Change one mark, and the whole surface shifts. Its lowest place, the **minimum**, is now the line "
        "{equation}. How could we find the minimum without trying every line?",
        pins=(Pin((4, 1), "moved down", (-0.25, 0.04)),),
    )


def _one_parameter() -> Iterator[Scene]:
    yield told(
        replace(holding_b(_ALPHA, steps=1), paused_at=0),
        "The slope says which way is down",
        "Take five new points and hold $b$ still: $J$ is now a curve in $w$. The dashed **tangent** "
        "touches it, and shows the **slope of the loss**. Where that is negative, a larger $w$ lowers $J$.",
    )
    yield told(
        holding_b(_ALPHA, steps=1),
        "Take a step downhill",
        r"A **step** is $w_{\text{new}} = w - \alpha \times \text{slope}$, using the loss's slope where the "
        r"step begins. The **learning rate** $\alpha$ (“alpha”) is a small number, here {alpha}. The line "
        "tilts from the faint one to $w$ = {step-w}.",
        controls=("alpha",),
    )
    yield told(
        holding_b(_ALPHA, steps=6),
        "Step again, and again",
        r"We repeat the step, with the same $\alpha$. What happens to the length of the steps?",
        choices=("They grow", "They stay the same", "They shrink"),
        correct=2,
        answer="Each step is in proportion to the slope, and the curve flattens towards its minimum. "
        "So we slow down as we arrive.",
        hides=("descent", "plots"),
    )


def _both_parameters() -> Iterator[Scene]:
    free = descending(five_points(), RAW, Descent(alpha=0.05))
    yield written(
        free,
        "Gradient descent",
        r"Now let $b$ move too. $J$ has a slope along $b$, written $\partial J / \partial b$, and one along "
        r"$w$. The pair is the **gradient**, $\nabla J$ (“grad J”). For MSE, calculus gives",
        r"$$\frac{\partial J}{\partial b} = {-}\frac{2}{n} \sum r, \qquad "
        r"\frac{\partial J}{\partial w} = {-}\frac{2}{n} \sum r\,x$$",
        r"**Gradient descent** steps both at once, over and over, by this **update rule**:",
        r"$$b \leftarrow b - \alpha\,\frac{\partial J}{\partial b}, \qquad "
        r"w \leftarrow w - \alpha\,\frac{\partial J}{\partial w}$$",
        r"Read the arrow as “becomes”. As before, $\alpha$ is the learning rate.",
    )
    yield told(
        showing(replace(free, paused_at=0), "descent", plots=("step-table",)),
        "One step, in numbers",
        "We are at $b$ = {step-b}, $w$ = {step-w}. Each row gives one point's part in the two slopes. "
        r"Their sums go into the update rule, with $\alpha$ = {alpha}. Press S to step on, and Shift+S to "
        "step back.",
    )
    yield told(
        showing(replace(free, paused_at=1), "fits", "descent", "gradient", plots=("surface",)),
        "The same step, on the map",
        "From the hollow circle we have stepped to $b$ = {step-b}, $w$ = {step-w}. The gradient points "
        r"straight uphill, so the next step follows the arrow $-\nabla J$, straight downhill.",
    )
    yield told(
        showing(free, "fits", "descent", plots=("surface",)),
        "All the way down",
        "In {steps} steps the dotted line closes in on the best fit, {equation}. "
        "A descent that has reached the minimum has **converged**. It needed only the slopes, never the map.",
    )
