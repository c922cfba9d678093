"""A curve that is free to follow the noise will, and two ways to stop it."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.data import Role
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.core.validation.splits import Validation
from regviz.document.edits.data_edits import generate
from regviz.document.edits.model_edits import set_model
from regviz.document.scene import Scene, Study
from scripts.lessons.staging import SINE_AXES, bundled, comparing, drawn, rounded, showing, told, with_test

TITLE = "Overfitting and regularisation"
SUMMARY = "A curve can pass through every point and still predict badly."
COVER = "The weights explode", "canvas"

_LEAVE_ONE_OUT = Study(Validation("loo"))


def scenes() -> Iterator[Scene]:
    ten = drawn("overfitting", SyntheticData("sine", n=10, noise=0.25, seed=1754), axes=SINE_AXES)
    ten = rounded(replace(ten, study=_LEAVE_ONE_OUT))
    tested = rounded(with_test(ten, Role.TEST, 40))
    four = comparing(tested, *(Model(degree=degree) for degree in (0, 1, 3, 9)), selected=3)
    yield told(
        showing(four, "fits", "test", "panels"),
        "Four curves, ten points",
        "Vote: which of degrees 0, 1, 3 and 9 will best predict new points from the same source?",
        answer="Degree 3. Although degree 9 hits all ten points, its MSE on new ones is six times as large.",
        hides=("test",),
    )
    yield told(
        showing(comparing(tested, Model(degree=3)), "fits", "test", plots=("degree-sweep",)),
        "The U-shaped curve",
        "Slide the degree from 0 to 9. Training error only falls, "
        "while the validation and test errors are least at 3 and then climb.",
        controls=("degree", "show-truth"),
    )
    wild = comparing(ten, Model(degree=9))
    yield told(
        showing(set_model(wild, scaling="raw"), "fits", "truth", plots=("weight-sizes",)),
        "The weights explode",
        "To pass through every point, degree 9 sets huge weights against each other. "
        "The largest is over 1,000 times the largest at degree 3.",
        controls=("degree",),
    )
    yield told(
        showing(rounded(generate(wild, n=100)), "fits", "truth"),
        "More data",
        "Keep degree 9, but give it 100 points. Will it still swing?",
        answer="No, it stays close to the true curve. Slide back to 10 points and the swings return.",
        controls=("n",),
    )
    yield told(
        showing(comparing(ten, Model(degree=9, lam=0.1)), "fits", "truth", plots=("weight-paths",)),
        "A penalty on the weights",
        "Back to ten points, with a charge of λ on the squared weights. "
        "Even λ = 0.1 tames degree 9; slide it to 0, where the weights fan out, to compare.",
        controls=("lam",),
    )
    yield told(
        showing(
            comparing(tested, Model(degree=9, lam=100.0)), "fits", "truth", "test", plots=("lambda-sweep",)
        ),
        "A larger penalty",
        "If a little λ helps, will λ = 100 help more?",
        answer="No, it presses the curve almost flat. The error on unseen points is least in between.",
        hides=("fits", "test", "plots"),
        controls=("lam",),
    )
    pokemon = bundled("overfitting", "Lee's ten Pokémon", axes=(0, 650, -300, 2000))
    pokemon = replace(pokemon, study=replace(_LEAVE_ONE_OUT, max_degree=5))
    yield told(
        showing(
            comparing(pokemon, Model(degree=2), Model(degree=5), selected=1), "fits", plots=("degree-sweep",)
        ),
        "Lee's Pokémon",
        "Lee's “average error”, which is √SSE/n, is 15.4 at degree 2 and 12.8 at degree 5. Is 5 better?",
        answer="No. On points left out one at a time, the MSE is about 4,000 at degree 2 "
        "and over 200 million at 5.",
        hides=("fits", "plots"),
    )
