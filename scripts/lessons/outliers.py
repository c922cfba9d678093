"""How far one wild point can move a fit, and why that depends on the loss."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.document.edits.data_edits import add_point, move_point, toggle_muted
from regviz.document.scene import Entry, Pin, Scene
from regviz.document.setups import FACETED
from scripts.lessons.staging import comparing, fitting, showing, told, typed, written

TITLE = "Outliers: MSE, MAE, Huber and log-cosh"
SUMMARY = "One wild point drags a least-squares line. Other losses hold their ground."
COVER = "Further still", "canvas"

_MSE, _MAE = Model("mse"), Model("mae")
_HEIGHTS = (1.3, 0.7, 2.1, 1.4, 2.3, 3.0, 2.2, 3.3, 3.8, 3.2)
_WILD, _FAR, _FURTHER = 8, 9.0, 16.0  # the point that moves, and its heights
_TALL_AXES, _AXES = (-0.6, 9.6, -1.5, 17.5), (-0.6, 9.6, -1.0, 10.0)
_FAR_RIGHT = (30.0, 0.0)


def scenes() -> Iterator[Scene]:
    tidy = comparing(typed("losses", range(10), _HEIGHTS, axes=_AXES), _MSE, _MAE)
    wild = move_point(tidy, _WILD, _WILD, _FAR)
    yield written(
        tidy,
        TITLE,
        "*Should one wild point be allowed to move the line?*",
        "",
        "An **outlier** is a point far from the pattern of the rest. "
        "It may be a slip of the keyboard, or it may be a discovery.",
        "",
        "How far it moves the line depends on the loss: our charge for a miss.",
    )
    yield from _far_in_y(tidy, wild)
    yield from _why(wild)
    yield from _between(wild)
    yield from _log_cosh(wild)
    yield from _far_in_x(tidy)
    yield from _descending_mae()
    yield written(
        tidy,
        "Recap",
        "- Under **MSE** a point's pull grows with its residual, so an outlier drags the line.",
        "- Under **MAE** near and far points pull equally, so the line resists a wild $y$.",
        r"- **Huber** and **log-cosh** cap the pull. Huber's $\delta$ leads from the MAE fit to the MSE fit.",
        "- None of them is safe from a point far out in $x$, so look at the picture.",
        "- To settle on MAE's minimum, a descent needs a learning rate that decays.",
        "",
        "Next: tilt MAE to one side, and it predicts a range of outcomes.",
    )


def _far_in_y(tidy: Scene, wild: Scene) -> Iterator[Scene]:
    yield told(
        showing(replace(tidy, selected=1), "fits", "residuals"),
        "A second loss",
        "The mean squared error, {model 1}, squares each residual $r$: the gap from line to point. The "
        r"**mean absolute error**, {model 2}, only drops its sign: $\frac{1}{n} \sum |r|$. Here the two "
        "best lines nearly agree.",
    )
    yield told(
        showing(wild, "fits"),
        "One wild point",
        "One point has jumped up. Which of the two lines will follow it?",
        choices=("Only MSE's", "Only MAE's", "Both"),
        correct=0,
        answer="The {model 1} line tilts towards the outlier. The {model 2} line stays with the rest.",
        pins=(Pin((_WILD, _FAR), "outlier", (-0.06, -0.02)),),
    )
    yield told(
        showing(replace(move_point(wild, _WILD, _WILD, _FURTHER), axes=_TALL_AXES), "fits"),
        "Further still",
        "The higher the point goes, the further {model 1} follows. {model 2} takes no notice. "
        "A fit that a few outliers hardly move is called **robust**. Try dragging the point.",
    )


def _why(wild: Scene) -> Iterator[Scene]:
    yield told(
        showing(wild, "fits", "residuals", plots=("loss",)),
        "Squaring makes a big miss costly",
        r"On the right is $\rho(r)$, said “rho”: the loss for a residual $r$. Each dot is one point. "
        "Twice the miss costs twice as much under {model 2}, but four times as much under {model 1}.",
        controls=(),
    )
    yield told(
        showing(wild, "fits", "pulls", plots=("pull",)),
        "Every point pulls on the line",
        r"A point's **pull** is the slope of its loss, written $\rho'(r)$ and drawn as an arrow. The best "
        "line is where the pulls balance. Under {model 1} the pull is $2r$, so the outlier pulls hardest.",
    )
    yield told(
        showing(replace(wild, selected=1), "fits", "pulls", plots=("pull",)),
        "Under MAE, far pulls no harder than near",
        r"Under {model 2} the pull is $\mathrm{sign}(r)$: +1 for any point above the line, and −1 for any "
        "below. The arrows have shrunk to one size. Lifting the outlier higher would change nothing.",
    )


def _between(wild: Scene) -> Iterator[Scene]:
    yield written(
        wild,
        "Huber's loss: some of each",
        "MSE's pull fades near the line, and MAE's never grows large. Why not both?",
        "",
        r"**Huber's loss** is squared for small residuals and straight for large ones. It changes over at a "
        r"**threshold** $\delta$, said “delta”, which you choose.",
        r"$$\rho(r) = \frac{r^2}{2} \quad \text{if } |r| \le \delta, \qquad "
        r"\rho(r) = \delta\left(|r| - \frac{\delta}{2}\right) \quad \text{otherwise}$$",
        r"So a point's pull grows with its residual, but never beyond $\delta$.",
    )

    def at(delta: float) -> Scene:
        three = comparing(wild, _MSE, _MAE, Model("huber", delta=delta), selected=2)
        return showing(three, "fits", "delta")

    yield told(
        at(0.2),
        "A small δ acts like MAE",
        r"The band reaches $\delta$ = {delta 3} each side of the {model 3} line. While it is thin, most "
        "points lie outside it, where all pull equally. So the line is close to {model 2}'s.",
    )
    yield told(
        at(2.0),
        "A middling δ caps the outlier",
        r"Now $\delta$ = {delta 3}. Points inside the band pull in proportion to their residuals, but an "
        r"outlier beyond it pulls no harder than $\delta$. Here {model 3} lies between {model 2} and "
        "{model 1}.",
    )
    yield told(
        at(5.0),
        "A large δ acts like MSE",
        r"Now $\delta$ = {delta 3}. Once the band holds every point, no pull is capped, and the {model 3} "
        r"line is exactly the {model 1} line. Slide $\delta$ back to find where they part.",
    )


def _log_cosh(wild: Scene) -> Iterator[Scene]:
    yield written(
        wild,
        "Log-cosh: one smooth curve",
        "Huber's loss is two pieces, joined at $\\delta$. The **log-cosh loss** bends from one shape to the "
        "other by itself. It is named after two keys on a scientific calculator:",
        r"$$\rho(r) = \log(\cosh r)$$",
        "Only its shape matters here.",
        "",
        "- For a small miss it is close to $r^2/2$, a square like MSE's.",
        "- For a large miss it climbs as $|r|$ does, a straight line like MAE's.",
    )
    both = fitting(wild, Entry(Model("huber", delta=1.0), colour=2), Entry(Model("logcosh"), colour=3))
    yield told(
        showing(both, "fits", plots=("pull",)),
        "Log-cosh rounds the corners",
        r"On the right, {model 3}'s pull turns a sharp corner at its cap, $\delta = 1$. The {model 4: "
        r"log-cosh} pull, written $\tanh r$, levels off smoothly towards the same cap. So the two lines "
        "nearly agree.",
    )


def _far_in_x(tidy: Scene) -> Iterator[Scene]:
    far = replace(add_point(tidy, *_FAR_RIGHT), axes=(-1.5, 32, -1.5, 11))
    yield told(
        showing(far, "fits"),
        "Far out in x",
        "This time the outlier lies far to the right. Which line will it tilt?",
        choices=("Only MSE's", "Only MAE's", "Both"),
        correct=2,
        answer="Under {model 2} its pull is no stronger, but it acts on a long lever, like a child at the "
        "end of a see-saw. A point with an unusual $x$ is said to have high **leverage**.",
        pins=(Pin(_FAR_RIGHT, "outlier", (-0.02, 0.3)),),
    )
    yield told(
        showing(toggle_muted(far, len(_HEIGHTS)), "fits"),
        "Try the fit without it",
        "To **mute** a point is to leave it out of the fit. Both lines return to the other points. "
        "Before you drop a real point for good, find out why it is odd, and report that you dropped it.",
        pins=(Pin(_FAR_RIGHT, "muted", (-0.02, 0.3)),),
    )


def _descending_mae() -> Iterator[Scene]:
    few = typed("descent", *FACETED, axes=(-2.4, 2.4, -1, 7.5))
    mae, fixed = replace(_MAE, scaling="raw"), Descent(alpha=1.5, steps=40, start=(0.5, -0.5), decay=False)
    alone = fitting(few, Entry(mae, fixed, colour=1))
    yield told(
        showing(alone, "fits", "descent", plots=("surface",)),
        "On MAE, a fixed step chatters",
        "The loss surface of {model 2} has facets, like a cut gem, and does not level out near the star. So "
        r"with a fixed learning rate $\alpha$ the steps stay long. Descent **chatters**: it hops to and fro.",
    )
    longer = replace(fixed, steps=600)
    racers = (
        Entry(mae, longer, colour=1, linked=True),
        Entry(mae, replace(longer, decay=True), colour=2, linked=True),
    )
    yield told(
        showing(fitting(few, *racers), "fits", "descent", plots=("history",)),
        "A decaying step settles",
        r"With **decay**, the rate shrinks: here it halves every 100 steps, so step $t$ uses $\alpha / "
        "2^{t/100}$. With the {model 2: fixed} rate the loss $J$ stays high, while the {model 3: decaying} "
        "one closes in on the least loss.",
    )
