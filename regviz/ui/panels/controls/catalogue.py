"""Every control, and where in the side panel each one stands."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from regviz.core.bases import BASES
from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.losses import LOSSES
from regviz.core.model import MAX_DEGREE, REDUCTIONS, SCALINGS
from regviz.core.penalties import PENALTIES
from regviz.core.simulation.noise import NOISE_KINDS
from regviz.core.simulation.resampling import MAX_SAMPLES
from regviz.core.simulation.synthetic import SHAPES
from regviz.document.edits import sample_edits, term_edits, view_edits
from regviz.document.edits.comparison_edits import set_degree, set_scaling
from regviz.document.edits.model_edits import set_descent, set_layer, set_model
from regviz.document.layers import LAYERS
from regviz.document.ranges import lambda_range
from regviz.document.scene import MAX_SAMPLE_SIZE, Scene
from regviz.document.typed import parse_numbers, parse_whole
from regviz.support.numbers import number_text
from regviz.ui.panels.controls.control import (
    Button,
    Check,
    Choice,
    Control,
    Slider,
    Typed,
    log_stops,
    whole_stops,
)
from regviz.ui.panels.controls.stops import (
    automatic_delta,
    automatic_rate,
    batch_stops,
    condition,
    noise_stops,
    other_start,
    rate_marks,
    rate_stops,
    y_stops,
)

Access = tuple[Callable[[Scene], Any], Callable[[Scene, Any], Scene]]

_WHOLE = Typed(parse_whole, str)
_ESTIMATOR_PLOTS = {"mean", "s2"}
_SPELT_OUT = {"mse": "Squared error (MSE)", "mae": "Absolute error (MAE)"}


def _model(name: str) -> Access:
    return lambda s: getattr(s.model, name), lambda s, value: set_model(s, **{name: value})


def _descent(name: str) -> Access:
    return lambda s: getattr(s.entry.descent, name), lambda s, value: set_descent(s, **{name: value})


def _generator(name: str) -> Access:
    return lambda s: getattr(s.generator, name), lambda s, value: sample_edits.generate(s, **{name: value})


def _study(name: str) -> Access:
    return lambda s: getattr(s.study, name), lambda s, value: replace(
        s, study=replace(s.study, **{name: value})
    )


def _study_part(part: str, name: str) -> Access:
    get, put = _study(part)
    return lambda s: getattr(get(s), name), lambda s, value: put(s, replace(get(s), **{name: value}))


def _action(change: Callable[[Scene], Scene]) -> Access:
    return lambda _: None, lambda s, _: change(s)


def _layer(name: str, applies: Callable[[Scene], bool] = lambda _: True) -> Control:
    layer = LAYERS[name]
    return Control(
        layer.title,
        layer.tip,
        Check(),
        lambda s: name in s.layers,
        lambda s, on: set_layer(s, name, on),
        applies,
    )


def _titles(table: dict[str, Any]) -> dict[str, str]:
    return {name: each.title for name, each in table.items()}


def _is_generated(scene: Scene) -> bool:
    return scene.generator is not None


def _put_batch(scene: Scene, size: int | None) -> Scene:
    return set_descent(scene, batch=None if size is None or size >= len(scene.data.training) else size)


CONTROLS: dict[str, Control] = {
    "loss": Control(
        "Loss",
        "How a residual is charged for. The fit makes the total smallest.",
        Choice(_titles(LOSSES) | _SPELT_OUT),
        *_model("loss"),
    ),
    "delta": Control(
        "Threshold δ",
        "The residual, in units of y, beyond which a point counts as an outlier.",
        Slider(y_stops, Typed(blank="auto"), automatic_delta),
        *_model("delta"),
        lambda s: LOSSES[s.model.loss].parameter == "delta",
    ),
    "tau": Control(
        "Quantile τ",
        "About this share of the points will lie below the fit.",
        Slider(lambda _: [share / 100 for share in range(1, 100)]),
        *_model("tau"),
        lambda s: LOSSES[s.model.loss].parameter == "tau",
    ),
    "degree": Control(
        "Degree",
        "The highest power of x, or the number of a spline's features. More lets the curve bend more.",
        Slider(lambda _: range(MAX_DEGREE + 1), _WHOLE),
        _model("degree")[0],
        set_degree,
        relabel=lambda s: "Degrees of freedom" if s.model.basis == "spline" else "Degree",
    ),
    "basis": Control(
        "Curve",
        "A polynomial is one formula for every x. A spline joins short cubics, and is straight at its ends.",
        Choice(_titles(BASES)),
        *_model("basis"),
        lambda s: s.model.degree > 1 or s.model.basis != "polynomial",
    ),
    "penalty": Control(
        "Kind of penalty",
        "Ridge charges for Σw², and shrinks every weight. Lasso charges for Σ|w|, and sets some to zero.",
        Choice(_titles(PENALTIES)),
        *_model("penalty"),
        lambda s: s.model.lam > 0 or s.model.penalty != "ridge" or s.workspace == "overfitting",
    ),
    "predict-at": Control(
        "Predict at",
        "A value along the canvas. The selected model's prediction is marked there, with its intervals.",
        Typed(blank="type an x"),
        _study("predict_at")[0],
        view_edits.predicting_at,
        lambda s: bool({"confidence", "prediction"} & s.layers) or s.study.predict_at is not None,
    ),
    "hold-b": Control(
        "Hold b still",
        "Only the weights descend, so that J against w is one fixed curve.",
        Check(),
        *_descent("hold_intercept"),
        lambda s: "tangent" in s.side_plots or s.entry.descent.hold_intercept,
    ),
    "lam": Control(
        "Penalty λ",
        "The charge for large weights: λΣw² for ridge, which shrinks them all, or λΣ|w| for lasso, "
        "which sets some to zero. More makes the curve simpler.",
        Slider(lambda context: (0.0, *log_stops(*lambda_range(context.scene), 6))),
        *_model("lam"),
    ),
    "alpha": Control(
        "Learning rate α",
        "Each step is α times the gradient. For MSE, marks show where it overshoots and diverges.",
        Slider(rate_stops, Typed(blank="auto"), automatic_rate, rate_marks),
        *_descent("alpha"),
    ),
    "optimizer": Control(
        "Method",
        "How each gradient is turned into a step.",
        Choice(_titles(OPTIMIZERS)),
        *_descent("optimizer"),
    ),
    "scaling": Control(
        "Scaling",
        "Standard gives each feature mean 0 and SD 1, which turns a narrow valley into a bowl.",
        Choice({name: name.capitalize() for name in SCALINGS}, aside=condition),
        _model("scaling")[0],
        set_scaling,
    ),
    "batch": Control(
        "Batch size",
        "How many points each step looks at. Fewer is cheaper, and noisier.",
        Slider(batch_stops, Typed(parse_whole, str, "all")),
        _descent("batch")[0],
        _put_batch,
    ),
    "decay": Control(
        "Let α decay",
        "α shrinks, so that a chattering descent can settle. An automatic α also grows while it is timid.",
        Check(),
        lambda s: s.entry.descent.decays(s.model),
        _descent("decay")[1],
    ),
    "steps": Control(
        "Most steps",
        "The most updates that the descent may take.",
        Slider(lambda _: whole_stops(1, 100_000), _WHOLE),
        *_descent("steps"),
    ),
    "until": Control(
        "Stop at loss J",
        "Stop as soon as the loss is this low.",
        Typed(blank="the minimum"),
        *_descent("until_loss"),
    ),
    "start": Control(
        "Start at",
        "Where the descent begins: b, then each weight, in the chosen scaling.",
        Typed(parse_numbers, lambda start: ", ".join(map(number_text, start)), "zeros", other_start),
        *_descent("start"),
    ),
    "reduction": Control(
        "Loss J is the",
        "Textbooks differ. This scales J and its gradient, and never moves the minimum.",
        Choice({name: name.replace("-", " ") for name in REDUCTIONS}),
        *_model("reduction"),
    ),
    "batch-seed": Control(
        "Batch seed",
        "The same seed gives the same batches.",
        _WHOLE,
        *_descent("seed"),
        lambda s: s.entry.descent.batch is not None,
    ),
    "shape": Control(
        "True curve",
        "Replace the points with a sample from this curve.",
        Choice(_titles(SHAPES), lambda s: "The adopted fit" if s.generator else "Unknown"),
        lambda s: s.generator.shape if s.generator and not s.generator.adopted else None,
        _generator("shape")[1],
    ),
    "n": Control(
        "Points",
        "How many points to draw.",
        Slider(lambda _: whole_stops(2, 1000), _WHOLE),
        *_generator("n"),
        lambda s: _is_generated(s) and not _ESTIMATOR_PLOTS & set(s.side_plots),  # there N sets it
    ),
    "noise": Control(
        "Noise σ",
        "The SD of the noise, in units of y.",
        Slider(noise_stops),
        *_generator("noise"),
        _is_generated,
    ),
    "noise-kind": Control(
        "Kind of noise",
        "The kind of noise.",
        Choice(_titles(NOISE_KINDS)),
        *_generator("noise_kind"),
        _is_generated,
    ),
    "outliers": Control(
        "Outliers",
        "The share of points that leap far from the curve.",
        Slider(lambda _: [share / 100 for share in range(51)]),
        *_generator("outliers"),
        _is_generated,
    ),
    "spacing": Control(
        "Spacing of x",
        "Where the points lie along x.",
        Choice({"even": "Evenly spaced", "random": "At random"}),
        *_generator("spacing"),
        _is_generated,
    ),
    "sample-seed": Control(
        "Sample seed", "The same seed gives the same sample.", _WHOLE, *_generator("seed"), _is_generated
    ),
    "another": Control(
        "Draw another sample",
        "New noise on the same true curve.",
        Button(),
        *_action(sample_edits.another_sample),
        _is_generated,
    ),
    "noise-column": Control(
        "Add a noise column",
        "A predictor of pure noise. R² cannot fall; adjusted R² can.",
        Button(),
        *_action(term_edits.add_noise_column),
    ),
    "scheme": Control(
        "Validation scheme",
        "How training points are held out to score each model. Hold-out uses only the first fold.",
        Choice({"kfold": "k-fold", "holdout": "Hold-out", "loo": "Leave one out"}),
        *_study_part("validation", "scheme"),
    ),
    "folds": Control(
        "Folds",
        "How many parts the training points are split into.",
        Slider(lambda _: range(2, 21), _WHOLE),
        lambda s: s.study.validation.parts(len(s.data.training)),
        _study_part("validation", "folds")[1],
        lambda s: s.study.validation.scheme != "loo",
    ),
    "split-seed": Control(
        "Split seed",
        "The same seed gives the same folds and the same test split.",
        _WHOLE,
        *_study_part("validation", "seed"),
    ),
    "max-degree": Control(
        "Highest degree",
        "The highest degree in the plots by degree.",
        Slider(lambda _: range(1, MAX_DEGREE + 1), _WHOLE),
        *_study("max_degree"),
    ),
    "samples": Control(
        "Samples",
        "How many samples the model is fitted to.",
        Slider(lambda _: whole_stops(2, MAX_SAMPLES), _WHOLE),
        *_study_part("sampling", "samples"),
        lambda s: s.shows("samples") or not {*s.side_plots} <= _ESTIMATOR_PLOTS,  # they have their own count
    ),
    "redraw-x": Control(
        "Redraw x as well",
        "Each sample gets new x, and not only new noise.",
        Check(),
        *_study_part("sampling", "redraw_x"),
        _is_generated,
    ),
    "samples-seed": Control(
        "Seed of samples", "The same seed gives the same samples.", _WHOLE, *_study_part("sampling", "seed")
    ),
    "sample-size": Control(
        "Sample size N",
        "How many draws each mean and each s² is made from.",
        Slider(lambda _: whole_stops(2, MAX_SAMPLE_SIZE), _WHOLE),
        lambda s: s.study.sample_size,
        sample_edits.with_sample_size,
        lambda s: bool(_ESTIMATOR_PLOTS & set(s.side_plots)),
    ),
    **{f"show-{name}": _layer(name) for name in LAYERS},
    "show-truth": replace(_layer("truth", _is_generated), label="Show the true curve"),
    "show-test": _layer("test", lambda s: len(s.data.tests[0]) > 0),
    "show-fresh": _layer("fresh", lambda s: len(s.data.tests[1]) > 0),
    "show-groups": _layer("groups", lambda s: s.data.groups is not None),
}

MODEL, MORE = "Model", "More settings"  # the first section has no heading, and the last is folded
_MODEL = ("loss", "delta", "tau", "degree", "basis", "lam", "penalty", "predict-at")
_TRUTH = ("noise", "noise-kind", "outliers", "spacing", "sample-seed", "show-truth")
SECTIONS: dict[str, dict[str, tuple[str, ...]]] = {
    "descent": {
        MODEL: (*_MODEL, "alpha", "hold-b"),
        MORE: (
            *("optimizer", "scaling", "decay", "batch", "batch-seed", "steps", "start", "until"),
            *("reduction", "show-hand"),
        ),
    },
    "losses": {
        MODEL: (*_MODEL, "show-pulls"),
        MORE: ("shape", "n", "noise", "noise-kind", "outliers", "another", "scaling", "show-groups"),
    },
    "overfitting": {
        MODEL: _MODEL,
        "Sample": ("n", "another", "show-groups"),
        "Validation": ("show-folds", "show-test", "show-fresh"),
        MORE: ("scheme", "folds", "split-seed", "max-degree", "shape", *_TRUTH, "scaling", "noise-column"),
    },
    "variance": {
        MODEL: _MODEL,
        "Sample": ("shape", "n", "sample-size", "samples", "another"),
        MORE: (*_TRUTH, "redraw-x", "samples-seed", "max-degree", "scaling"),
    },
}
