"""What a score says about a fit, and what it leaves out."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.model import Model
from regviz.core.simulation.resampling import Sampling
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.data_edits import add_noise_column, add_point, plot_against
from regviz.document.scene import Scene, Study
from scripts.lessons.staging import bundled, comparing, drawn, rounded, showing, told

TITLE = "Scoring a fit: R², adjusted R², several predictors, hidden factors"
SUMMARY = "What a score says about a fit, and what only a picture can show."
COVER = "Penguin bills", "canvas"

_ANSCOMBE = {
    "I": "Anscombe made four sets that share one line, ŷ = 3 + 0.5x, and R² = 0.67. "
    "In this first one the residuals show no pattern, as they should.",
    "II": "The line and R² are the same, but the residuals form an arch. Raise the degree to 2.",
    "III": "The same line and R² again, from ten points in a row and one outlier. Switch the loss to MAE.",
    "IV": "The same line and R² once more, but one point alone sets the slope. "
    "Drag it, and the line goes with it.",
}
_ANSCOMBE_CONTROLS = {"II": ("degree",), "III": ("loss",)}


def scenes() -> Iterator[Scene]:
    yield from _scores()
    for part, caption in _ANSCOMBE.items():
        quartet = bundled("losses", f"Anscombe {part}", axes=(2, 20, 2, 14))
        yield told(
            showing(quartet, "fits", "scores", plots=("residuals",)),
            f"Anscombe's quartet: {part}",
            caption,
            controls=_ANSCOMBE_CONTROLS.get(part, ()),
        )
    yield from _more_columns()


def _scores() -> Iterator[Scene]:
    wild = rounded(bundled("losses", "Line with outliers"))
    rivals = comparing(wild, Model("mse"), Model("mae"), Model("quantile", tau=0.9))
    yield told(
        showing(rivals, "fits", plots=("cross-scores",)),
        "Which fit is best?",
        "Here are three fits to the same points. Will one of them win on all three losses?",
        answer="No, each wins on the loss that it minimised. Choose the score before you choose the fit.",
        hides=("plots",),
    )
    noisy = rounded(
        drawn("losses", SyntheticData("line", n=20, noise=1.5, seed=2), axes=(-0.6, 10.6, -4, 15))
    )
    yield told(
        showing(noisy, "fits", "sums"),
        "What R² measures",
        "The spread of y, SST, splits into SSR, which the line explains, and SSE, which is left over. "
        "R² is the explained share, 0.73 here; add noise and it falls.",
        controls=("noise",),
    )
    line = bundled("losses", "Ten points on a line", axes=(-1, 21.5, -3, 24))
    yield told(
        showing(comparing(add_point(line, 20, 0), Model("mae")), "fits", "residuals", plots=("sums",)),
        "Ten out of eleven",
        "This MAE line passes through ten of the eleven points. What is its R²?",
        answer="−3.0. On squared error it does worse than the mean, and SSR + SSE no longer makes SST.",
        hides=("plots",),
        controls=("loss",),
    )


def _more_columns() -> Iterator[Scene]:
    plant = bundled("losses", "Stack loss")
    plant = plot_against(replace(plant, data=replace(plant.data, predictors=(0, 1, 2))), None)
    yield told(
        showing(plant, "fits", "scores", plots=("coefficients",)),
        "Several predictors",
        "Three readings from a chemical plant predict its losses with R² = 0.91. "
        "Under Predictors, drop acid_conc: R² dips, but adjusted R² does not.",
    )
    padded = drawn(
        "losses", SyntheticData("line", n=20, noise=2.5, seed=2), study=Study(sampling=Sampling(seed=7))
    )
    yield told(
        showing(
            rounded(plot_against(add_noise_column(padded), None)), "fits", "scores", plots=("r2-predictors",)
        ),
        "Predictors made of noise",
        "Keep adding noise columns, which hold only random numbers. R² never falls, so it cannot warn you; "
        "adjusted R² charges for each column, and here it drops.",
        controls=("noise-column",),
    )
    penguins = bundled("losses", "Penguins")
    bills = replace(
        penguins.data, x=penguins.data.x[:, :1], x_names=("bill length (mm)",), y_name="bill depth (mm)"
    )
    yield told(
        showing(replace(penguins, data=bills), "fits", "colours", "groups"),
        "Penguin bills",
        "Across these penguins, longer bills are shallower. Is that true within a species?",
        answer="No, it is the reverse in all three. Species is a hidden factor that turns the slope around.",
        hides=("colours", "groups"),
    )
