"""What a score says about a fit, and what it leaves out."""

from collections.abc import Iterator
from dataclasses import replace

from regviz.core.model import Model
from regviz.core.simulation.resampling import Sampling
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.edits.data_edits import add_point
from regviz.document.edits.term_edits import add_noise_column
from regviz.document.edits.view_edits import plot_against
from regviz.document.scene import Entry, Scene, Study
from scripts.lessons.staging import bundled, comparing, drawn, fitting, rounded, showing, told, written

TITLE = "Scoring a fit: R² and what it hides"
SUMMARY = "What a score says about a fit, and what only a picture can show."
COVER = "Within a species", "canvas"

_NOISE_COLUMNS = 8


def scenes() -> Iterator[Scene]:
    wild = rounded(bundled("losses", "Line with outliers"))
    yield written(
        wild,
        TITLE,
        "*Can one number say how good a fit is?*",
        "",
        "A **score** sums up a fit's residuals, its misses, in one number. The mean squared error (MSE) and "
        "the mean absolute error (MAE) are two.",
        "",
        "We build another, $R^2$, said “R squared”, and then see how it can mislead.",
    )
    rivals = comparing(wild, Model("mse"), Model("mae"), Model("quantile", tau=0.9))
    yield told(
        showing(rivals, "fits", plots=("cross-scores",)),
        "Which fit is best?",
        "We score these three fits by MSE, MAE and the quantile loss. Which fit wins most often?",
        choices=("The MSE fit", "The MAE fit", "Each wins once"),
        correct=2,
        answer="Each row is a fit, each column a score, and lower is better. A fit wins on the loss that it "
        "made smallest. So decide which misses matter before you choose a fit.",
        hides=("plots",),
    )
    yield from _r_squared()
    yield from _anscombe()
    yield from _more_columns()
    yield from _penguins()
    yield written(
        wild,
        "Recap",
        "- Each fit wins on its own loss, so choose the score first.",
        "- $R^2$ is the share of the mean's squared error that a fit removes.",
        "- Very different data can share one $R^2$. Look at the **residual plot**.",
        "- Even useless predictors raise $R^2$. **Adjusted** $R^2$ charges for each.",
        "- A **hidden factor** can turn a slope round, and no score will warn you.",
        "",
        "Next: a curve that scores perfectly on its own points, and fails on new ones.",
    )


def _r_squared() -> Iterator[Scene]:
    line = SyntheticData("line", n=12, noise=1.5, seed=2)
    noisy = rounded(drawn("losses", line, axes=(-0.6, 10.6, -3, 13)))
    yield told(
        showing(noisy, "sums"),
        "The score to beat",
        r"With no line, the best guess is the mean, $\bar{y}$. Square each point's gap from it, and add "
        "them up. That is the **total sum of squares**, SST = {sst}. A useful line must do better.",
    )
    yield written(
        noisy,
        "R²: the share explained",
        r"The **error sum of squares**, SSE, uses the gaps from the points to the predictions $\hat{y}$. "
        "The **regression sum of squares**, SSR, uses those from the predictions to the mean.",
        r"$$\mathrm{SST} = \sum (y - \bar{y})^2 \qquad \mathrm{SSE} = \sum (y - \hat{y})^2 "
        r"\qquad \mathrm{SSR} = \sum (\hat{y} - \bar{y})^2$$",
        "",
        "**R²** is the share of SST that the fit removes, or *explains*.",
        r"$$R^2 = 1 - \frac{\mathrm{SSE}}{\mathrm{SST}}$$",
        "It has no units. A perfect fit scores 1, and the mean itself scores 0.",
    )
    yield told(
        showing(noisy, "fits", "sums"),
        "The line shrinks the gaps",
        "The grey gaps reach all the way to the mean, and the {model 1: blue} ones only to the line. "
        "Squared and added up, they fall from SST = {sst} to SSE = {sse}. So $R^2$ = {r2}.",
    )
    yield told(
        showing(noisy, "fits", "residuals", plots=("sums",)),
        "The total splits in two",
        "For the least-squares line, the explained SSR and the leftover SSE add up to SST exactly. $R^2$ "
        "is the explained part's share of the top bar. Drag a point, and watch the split change.",
    )
    row = bundled("losses", "Ten points on a line", axes=(-1, 21.5, -3, 24))
    mae = fitting(add_point(row, 20, 0), Entry(Model("mae"), colour=1))
    yield told(
        showing(mae, "fits", "residuals", plots=("sums",)),
        "Ten out of eleven",
        "This {model 2} line goes through every point but one. What is its $R^2$?",
        choices=("About 0.9", "About 0.5", "Below 0"),
        correct=2,
        answer="It is {r2}. Squared, the one miss makes SSE larger than SST, so the line does worse than "
        "the mean. Despite its name, $R^2$ can be negative.",
        hides=("plots",),
    )


def _anscombe() -> Iterator[Scene]:
    four = bundled("losses", "Anscombe's four", axes=(2, 20, 2, 14))
    yield told(
        showing(four, "fits", "groups", "panels"),
        "Anscombe's quartet",
        "Frank Anscombe made up these four sets of points. Which least-squares line has the highest $R^2$?",
        choices=("Set I", "Set II", "Set III", "Set IV", "All about equal"),
        correct=4,
        answer="The lines match too. Yet II is a curve, III has an outlier, and in IV one point sets the "
        "slope. The score cannot tell them apart.",
    )
    yield told(
        showing(
            bundled("losses", "Anscombe II", axes=(3, 15, 2, 12)), "fits", "residuals", plots=("residuals",)
        ),
        "Plot what is left over",
        "Here is set II. A **residual plot**, on the right, shows each point's residual against its $x$. "
        "The arch is a pattern that {model 1: the line} has missed: these points need a curve.",
    )
    yield told(
        showing(four, "groups", "panels", plots=("residuals",)),
        "Four residual plots",
        "The residuals tell the four sets apart at once. Shapeless scatter about 0, as in set I, is a good "
        "sign. An arch, a slant or a point on its own is a warning.",
    )


def _more_columns() -> Iterator[Scene]:
    line = SyntheticData("line", n=20, noise=2.5, seed=2)
    plant = bundled("losses", "Stack loss")
    plant = replace(plant, data=replace(plant.data, predictors=(0, 1, 2), y_name="ammonia lost"))
    yield told(
        showing(plot_against(plant, None), "fits", "residuals"),
        "Several predictors",
        r"Here three **predictors**, or inputs, predict the ammonia that a factory loses: $\hat{y} = b + "
        r"w_1 x_1 + w_2 x_2 + w_3 x_3$. With no single $x$ to plot, we put $\hat{y}$ across and the real "
        "$y$ up. Points near the diagonal are predicted well.",
    )
    padded = drawn("losses", line, study=Study(sampling=Sampling(seed=9)))
    for _ in range(_NOISE_COLUMNS):
        padded = add_noise_column(padded)
    padded = plot_against(rounded(padded), None)
    yield told(
        showing(padded, "fits", plots=("r2-predictors",)),
        "Predictors made of random numbers",
        "New points, with one real predictor. We add eight more, made of random numbers. What does $R^2$ do?",
        choices=("It falls", "It stays the same", "It rises"),
        correct=2,
        answer="Least squares uses any chance match, so $R^2$ never falls as predictors join. "
        "The dashed score, **adjusted R²**, charges for each one, and here ends no higher than it began.",
        hides=("fits", "plots"),
    )
    yield written(
        padded,
        "Adjusted R²",
        "A new predictor can always be given a weight of 0, which leaves the fit as it was. "
        "So least squares never does worse with it, and by luck nearly always does better.",
        "",
        "**Adjusted R²** marks the score down for that luck. With $n$ points and $p$ weights,",
        r"$$\text{adjusted } R^2 = 1 - (1 - R^2)\,\frac{n - 1}{n - p - 1}$$",
        "It rises only if the new predictor helps more than random numbers would on average. A lucky one "
        "can still fool it.",
    )


def _penguins() -> Iterator[Scene]:
    penguins = bundled("losses", "Penguins")
    bills = replace(
        penguins.data, x=penguins.data.x[:, :1], x_names=("bill length (mm)",), y_name="bill depth (mm)"
    )
    penguins = replace(penguins, data=bills)
    yield told(
        showing(penguins, "fits", "residuals"),
        "Penguins' bills",
        "Each point is a penguin. {model 1: The line} says that longer bills are shallower, but it misses "
        r"widely. The **root mean squared error**, $\mathrm{RMSE} = \sqrt{\mathrm{MSE}}$, gives a typical "
        "miss in millimetres.",
    )
    yield told(
        showing(penguins, "fits", "colours", "groups"),
        "Within a species",
        "These penguins are of three species. Within one species, what are longer bills like?",
        choices=("Deeper", "No different", "Shallower"),
        correct=0,
        answer="Gentoos' long, shallow bills tilt the {model 1: single line}. Species is a "
        "**hidden factor**: something left out of the model that is linked to both $x$ and $y$.",
        hides=("colours", "groups"),
    )
