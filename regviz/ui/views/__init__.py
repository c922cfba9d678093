"""The plots that can stand beside the canvas. A new one is a View and one entry here."""

from pkgutil import resolve_name

from regviz.ui.drawing import View

# Each is a module of this package and a class in it. The first screen needs only two of them.
BY_WORKSPACE: dict[str, dict[str, str]] = {
    "descent": {
        "surface": "surface.SurfaceMap",
        "surface-3d": "surface3d.Surface3D",
        "scalings": "scalings.BothScalings",
        "history": "history.History",
        "gap": "history.Gap",
        "arithmetic": "step.Arithmetic",
        "step-table": "formulas.StepTable",
        "tangent": "step.Tangent",
    },
    "losses": {
        "loss": "residuals.LossCurves",
        "pull": "residuals.PullCurves",
        "shares": "residuals.Shares",
        "residuals": "residuals.ResidualPlot",
        "influence": "influence.Influence",
        "qq": "influence.QQ",
        "cross-scores": "comparisons.CrossScores",
        "sums": "comparisons.SumsOfSquares",
    },
    "overfitting": {
        "degree-sweep": "sweeps.DegreeSweep",
        "lambda-sweep": "sweeps.LambdaSweep",
        "degree-test": "sweeps.TestedByDegree",
        "lambda-test": "sweeps.TestedByLambda",
        "reading": "choosing.ReadingView",
        "folds": "choosing.FoldTable",
        "split": "split.Split",
        "learning": "sweeps.Learning",
        "r2": "r_squared.RSquared",
        "r2-predictors": "r_squared.RSquaredByPredictor",
        "weight-sizes": "weights.WeightSizes",
        "weight-paths": "weights.WeightPaths",
    },
    "variance": {
        "decomposition": "variance.PartsByDegree",
        "decomposition-lambda": "variance.PartsByLambda",
        "probe": "distributions.Probe",
        "mean": "distributions.MeanEstimator",
        "s2": "distributions.VarianceEstimator",
    },
}
EVERYWHERE: dict[str, str] = {
    "objective": "formulas.ObjectiveFormulas",
    "normal-equations": "formulas.NormalEquations",
    "coefficients": "coefficients.Coefficients",
    "points": "points_table.PointsView",
}
VIEWS = {name: view for views in (*BY_WORKSPACE.values(), EVERYWHERE) for name, view in views.items()}


def view_type(name: str) -> type[View]:
    found: type[View] = resolve_name(f"{__name__}.{VIEWS[name].replace('.', ':')}")
    return found
