"""The plots that can stand beside the canvas. A new one is a View and one entry here."""

from regviz.ui.drawing import View
from regviz.ui.views import (
    choosing,
    coefficients,
    comparisons,
    distributions,
    formulas,
    history,
    influence,
    residuals,
    split,
    step,
    sweeps,
    variance,
    weights,
)
from regviz.ui.views.points_table import PointsView
from regviz.ui.views.scalings import BothScalings
from regviz.ui.views.surface import SurfaceMap
from regviz.ui.views.surface3d import Surface3D

BY_WORKSPACE: dict[str, dict[str, type[View]]] = {
    "descent": {
        "surface": SurfaceMap,
        "surface-3d": Surface3D,
        "scalings": BothScalings,
        "history": history.History,
        "gap": history.Gap,
        "arithmetic": step.Arithmetic,
        "step-table": formulas.StepTable,
        "tangent": step.Tangent,
    },
    "losses": {
        "loss": residuals.LossCurves,
        "pull": residuals.PullCurves,
        "shares": residuals.Shares,
        "residuals": residuals.ResidualPlot,
        "influence": influence.Influence,
        "qq": influence.QQ,
        "cross-scores": comparisons.CrossScores,
        "sums": comparisons.SumsOfSquares,
    },
    "overfitting": {
        "degree-sweep": sweeps.DegreeSweep,
        "lambda-sweep": sweeps.LambdaSweep,
        "degree-test": sweeps.TestedByDegree,
        "lambda-test": sweeps.TestedByLambda,
        "reading": choosing.ReadingView,
        "folds": choosing.FoldTable,
        "split": split.Split,
        "learning": sweeps.Learning,
        "r2": sweeps.RSquared,
        "r2-predictors": sweeps.RSquaredByPredictor,
        "weight-sizes": weights.WeightSizes,
        "weight-paths": weights.WeightPaths,
    },
    "variance": {
        "decomposition": variance.PartsByDegree,
        "decomposition-lambda": variance.PartsByLambda,
        "probe": distributions.Probe,
        "mean": distributions.MeanEstimator,
        "s2": distributions.VarianceEstimator,
    },
}
EVERYWHERE: dict[str, type[View]] = {
    "objective": formulas.ObjectiveFormulas,
    "normal-equations": formulas.NormalEquations,
    "coefficients": coefficients.Coefficients,
    "points": PointsView,
}
VIEWS = {name: view for views in (*BY_WORKSPACE.values(), EVERYWHERE) for name, view in views.items()}
