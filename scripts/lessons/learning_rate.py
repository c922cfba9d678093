"""What decides whether a descent arrives: its rate, the scale of x, and the shape of the loss."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.descent.run import Descent
from regviz.core.model import Model
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.scene import Scene
from scripts.lessons.descent import FIVE_POINT_AXES
from scripts.lessons.staging import bundled, descending, drawn, rounded, showing, told

TITLE = "The learning rate, scaling and local minima"
SUMMARY = "Why one step size crawls and another blows up, and what rescaling x cures."
COVER = "The speed limit", "surface"

_RAW = Model(scaling="raw")


def scenes() -> Iterator[Scene]:
    yield from _five_points()
    yield from _pokemon()
    yield from _noise_and_minima()


def _five_points() -> Iterator[Scene]:
    five = bundled("descent", "Five points", axes=FIVE_POINT_AXES)
    racers = (Descent(alpha=alpha, until_loss=1e-4) for alpha in (0.0008, 0.1, 0.149, 0.15))
    yield told(
        showing(descending(five, _RAW, *racers), "descent", plots=("history",)),
        "Four rates race",
        "Which of α = 0.0008, 0.1, 0.149 and 0.15 is first to bring the loss down to 0.0001?",
        answer="0.1, in 58 steps. 0.149 needs 1,974 and 0.0008 needs 7,351, while 0.15 never arrives.",
        hides=("descent", "plots"),
    )
    yield told(
        showing(
            descending(five, _RAW, Descent(alpha=0.12, until_loss=1e-4)),
            "descent",
            "limits",
            plots=("surface",),
        ),
        "The speed limit",
        "Move α up and down. Where does the path begin to zigzag, and where does it fly off?",
        answer="It overshoots above 0.0746 and diverges above 0.1492. The bowl's sharpest bend sets both.",
        hides=("limits",),
        controls=("alpha",),
    )
    rivals = (Descent(method, alpha=0.05, steps=40) for method in ("gd", "momentum"))
    yield told(
        showing(descending(five, _RAW, *rivals), "descent", plots=("history",)),
        "Does the loss always fall?",
        "With α safely under the limit, must every step lower the loss?",
        answer="For plain descent on MSE, yes. Momentum keeps rolling past the bottom and up the other side.",
        hides=("descent", "plots"),
    )


def _pokemon() -> Iterator[Scene]:
    pokemon = bundled("descent", "Lee's ten Pokémon", axes=(0, 650, -300, 1800))
    close_up = replace(pokemon, surface_axes=(-205, -105, -5.5, 6.5))
    summed = replace(_RAW, reduction="sum")
    lee = Descent(start=(-120.0, -4.0), steps=100_000)
    plain = [replace(lee, alpha=alpha) for alpha in (1e-7, 1e-6, 1e-5)]
    yield told(
        showing(descending(close_up, summed, *plain, selected=1), "fits", "descent", plots=("surface",)),
        "No rate works",
        "Hung-yi Lee's ten Pokémon need b = −188. After 100,000 steps α = 10⁻⁷ has reached only −124 "
        "and 10⁻⁶ only −149, yet 10⁻⁵ diverges.",
    )
    adagrad = replace(lee, optimizer="adagrad", alpha=1.0)
    yield told(
        showing(descending(close_up, summed, adagrad), "fits", "descent", plots=("surface",)),
        "A rate for each parameter",
        "Adagrad scales b's and w's steps separately and reaches b = −188, where Lee's “average error”, "
        "√SSE/n, is 31.9. Drag along the timeline: w is nearly right long before b is.",
    )
    standard = replace(summed, scaling="standard")
    yield told(
        showing(descending(pokemon, standard, Descent()), "fits", "descent", plots=("surface",)),
        "Standardise x",
        "With x standardised the same points make a round bowl, and plain descent needs under 100 steps. "
        "Switch to Raw to get the valley back.",
        controls=("scaling",),
    )


def _noise_and_minima() -> Iterator[Scene]:
    noisy = rounded(drawn("descent", SyntheticData("line", n=20, noise=2.0, seed=2)))
    batches = Descent(alpha=0.25, batch=2, steps=30, start=(1.0, -1.0))
    yield told(
        showing(descending(noisy, Model(), batches), "fits", "descent", plots=("surface",)),
        "Mini-batches",
        "Each step now sees only two points, so the path jitters around the minimum. Larger batches calm it.",
        controls=("batch",),
    )
    crossing = bundled("descent", "Two crossing lines", axes=(-0.3, 4.3, -1, 11))
    yield told(
        showing(
            descending(crossing, Model(), Descent(start=(8.0, -2.5))), "descent", "starts", plots=("surface",)
        ),
        "Many starts",
        "These points follow two different lines. Will descents on MSE from many different starts agree?",
        answer="Yes: the MSE bowl has one bottom. They all end on one line, which fits neither group.",
        hides=("descent", "starts", "plots"),
    )
    tukey, both_minima = Model("tukey", delta=2.0), replace(crossing, surface_axes=(-1, 10.5, -4, 4))
    yield told(
        showing(
            descending(both_minima, tukey, Descent(alpha=1.0, start=(2.0, 2.5))),
            "descent",
            "starts",
            plots=("surface",),
        ),
        "A loss that gives up",
        "Tukey's loss ignores points that lie more than δ away. Will the descents still agree?",
        answer="No. Each group digs a local minimum of its own, and the start decides where a descent ends.",
        hides=("descent", "starts", "plots"),
        controls=("delta",),
    )
