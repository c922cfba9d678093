"""The workspaces, and what a lecturer can turn on in them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Workspace:
    title: str
    plots: tuple[str, ...]  # what stands beside the canvas until the user picks others
    controls: tuple[str, ...]  # what Present offers outside a lesson


WORKSPACES = {
    "descent": Workspace("Descent", ("surface", "history"), ("loss", "degree", "alpha")),
    "losses": Workspace("Losses", ("loss", "pull"), ("loss", "delta", "tau", "degree", "show-pulls")),
    "overfitting": Workspace(
        "Overfitting", ("degree-sweep", "reading"), ("degree", "lam", "another", "show-test")
    ),
    "variance": Workspace("Bias & variance", ("decomposition", "probe"), ("degree", "lam", "samples")),
}


@dataclass(frozen=True)
class Layer:
    title: str
    tip: str
    workspace: str | None = None  # None: it shows in all of them


LAYERS = {
    "fits": Layer(
        "Exact fits", "The curves that truly minimise each loss. Hide them while the class guesses."
    ),
    "scores": Layer("Score table", "Every score of each model, and how each descent ended."),
    "plots": Layer("Side plots", "The plots beside the canvas."),
    "panels": Layer(
        "Side by side", "A panel for each model. With one model, or with Fit each group, one for each group."
    ),
    "hand": Layer(
        "Fit by hand", "A line with two handles, to drag until its score is as low as you can get it."
    ),
    "residuals": Layer("Residual sticks", "The vertical gap between each point and the selected fit."),
    "squares": Layer("Residual squares", "Least squares makes the total area of these squares smallest."),
    "pulls": Layer(
        "Pull of each point", "How hard each point tugs at the selected fit: the slope of its loss."
    ),
    "delta": Layer("±δ band", "Inside this band Huber's loss is squared; beyond it Tukey's ignores a point."),
    "band": Layer("Quantile band", "The space between the quantile fits, and the points under each."),
    "constant-band": Layer("Least-squares band", "The band of one width that Gaussian noise would give."),
    "confidence": Layer(
        "Confidence band", "For least squares: where the true curve lies, with 95% confidence."
    ),
    "prediction": Layer("Prediction band", "For least squares: where 95% of new points will fall."),
    "sums": Layer("Sums of squares", "Each point's distance from the mean, split at the selected fit."),
    "knots": Layer("Knots", "Where a spline's pieces join."),
    "names": Layer("Names of the points", "Writes the names beside the points that stand out."),
    "ghost": Layer("Fit before muting", "Where the selected fit would be with the muted points counted."),
    "truth": Layer("True curve", "The curve that the points were drawn from, before the noise."),
    "test": Layer("Open the test set", "Test points and their scores stay sealed until you open them."),
    "fresh": Layer("Open the second test set", "Points that played no part even in your choice of model."),
    "colours": Layer("Colour by group", "Gives each group of points its own colour and shape."),
    "groups": Layer("Fit each group", "Fits the selected model to each group on its own."),
    "descent": Layer("Descent", "The curve that gradient descent has reached, and its path.", "descent"),
    "gradient": Layer("Gradient arrow", "The way downhill from the present step.", "descent"),
    "starts": Layer("Many starts", "Runs the same descent from a dozen places.", "descent"),
    "limits": Layer(
        "Limits of α", "Marks on the α slider where MSE starts to overshoot and diverge.", "descent"
    ),
    "penalty": Layer("Penalty contours", "With λ above 0: what pulls the minimum towards zero.", "descent"),
    "folds": Layer(
        "Step through folds", "One fold's held-out points, and the fit without them.", "overfitting"
    ),
    "samples": Layer("Fits to other samples", "The same model, fitted to many other samples.", "variance"),
    "bias": Layer("Bias", "Shades the gap between the average fit and the true curve.", "variance"),
}

DEFAULT_LAYERS = frozenset(
    {"fits", "scores", "plots", "delta", "ghost", "colours", "descent", "limits", "samples", "knots", "bias"}
)
# The window has the equations on its cards, and the limits of α are there to be revealed.
WINDOW_LAYERS = DEFAULT_LAYERS - {"scores", "limits"}
ANSWER_LAYERS = frozenset({"fits", "descent"})  # either would give the best line away
TEST_LAYERS = frozenset({"test", "fresh"})
