"""The names that a caption may put in braces, and what each comes to now. A new one is an entry here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from regviz.analysis.diagnostics import ready_inference, why_unsure
from regviz.analysis.fits import Fitted
from regviz.core.descent.run import Run
from regviz.document.labels import model_labels
from regviz.document.scene import Entry
from regviz.explain.dust import tidy_coefficients, tidy_score
from regviz.explain.markup import Paragraph, Span, Value, parse
from regviz.support.numbers import UNDEFINED, number_text
from regviz.ui.results import curvature, error_parts, hand_score, latest_fits, racing, validation_by_colour
from regviz.ui.state.context import Context
from regviz.ui.state.workers import Queue

Reader = Callable[[Context, Entry], float | str | None]

MODEL_NAME = "model"
_WAITING = "…"
_STAND_IN = "0.0000"


@dataclass(frozen=True)
class LiveValue:
    title: str
    read: Reader
    digits: int = 4  # as many as the plots give it


def _fit_of(context: Context, entry: Entry) -> Fitted | None:
    return fits.of(entry) if (fits := latest_fits(context)) else None


def _of_fit(read: Callable[[Fitted], float | str | None]) -> Reader:
    def reader(context: Context, entry: Entry) -> float | str | None:
        fitted = _fit_of(context, entry)
        return read(fitted) if fitted else None

    return reader


def _score(name: str) -> Reader:
    return _of_fit(lambda fitted: tidy_score(fitted.fit.metrics, name))


def _coefficient(fitted: Fitted, index: int) -> float | None:
    return float(values[index]) if index < len(values := tidy_coefficients(fitted.fit)) else None


def _test_mse(index: int) -> Reader:
    return _of_fit(lambda fitted: metrics.mse if (metrics := fitted.tests[index]) else None)


def _of_run(read: Callable[[Run, int], float | str | None]) -> Reader:
    def reader(context: Context, entry: Entry) -> float | str | None:
        run = next((run for racer, run in racing(context) if racer.colour == entry.colour), None)
        return read(run, min(context.playback.step, run.steps)) if run else None

    return reader


def _at_step(index: int) -> Reader:
    return _of_run(lambda run, step: float(run.path[step, index]) if index < run.path.shape[1] else None)


def _of_hand(name: str) -> Reader:
    return lambda context, _: getattr(hand_score(context), name, None)


def _divergence_limit(context: Context, _: Entry) -> float | None:
    return known.limits.divergence if (known := curvature(context)) else None


def _part_of_error(name: str) -> Reader:
    return lambda context, entry: error_parts(context, entry).get(name)


def _slope_error(context: Context, entry: Entry) -> float | None:
    fitted = _fit_of(context, entry)
    if fitted is None or why_unsure(fitted):
        return None
    inference = context.ask(Queue.STUDY, f"inference {entry.colour}", ready_inference, fitted.fit).value
    return float(inference.standard_errors[1]) if inference and len(inference.standard_errors) > 1 else None


# By the menu that offers them.
LIVE_VALUES: dict[str, dict[str, LiveValue]] = {
    "The fit": {
        "equation": LiveValue("Equation", _of_fit(lambda fitted: fitted.equation)),
        "intercept": LiveValue("Intercept", _of_fit(lambda fitted: _coefficient(fitted, 0))),
        "slope": LiveValue("Slope, or first weight", _of_fit(lambda fitted: _coefficient(fitted, 1))),
        "slope-se": LiveValue("Its standard error", _slope_error, 3),
        "zeros": LiveValue("Weights that are 0", _of_fit(lambda f: f"{np.sum(f.fit.theta[1:] == 0)}")),
        "n": LiveValue("Training points", lambda context, _: f"{len(context.scene.data.training):,}"),
        "below": LiveValue("Points under the curve", _of_fit(lambda fitted: f"{fitted.below:,}")),
    },
    "Scores": {
        "mse": LiveValue("MSE", _score("mse")),
        "rmse": LiveValue("RMSE", _score("rmse")),
        "mae": LiveValue("MAE", _score("mae")),
        "r2": LiveValue("R²", _score("r2")),
        "adjusted-r2": LiveValue("Adjusted R²", _score("adjusted_r2")),
        "sst": LiveValue("SST", _score("sst")),
        "sse": LiveValue("SSE", _score("sse")),
        "ssr": LiveValue("SSR", _score("ssr")),
        "validation": LiveValue("Validation loss", lambda c, e: validation_by_colour(c).get(e.colour), 3),
        "test-mse": LiveValue("Test MSE", _test_mse(0)),
        "second-test-mse": LiveValue("MSE on the second test set", _test_mse(1)),
        "bias2": LiveValue("Bias²", _part_of_error("bias²")),
        "variance": LiveValue("Variance", _part_of_error("variance")),
        "noise": LiveValue("Noise σ²", _part_of_error("noise")),
        "your-loss": LiveValue("Loss of the line fitted by hand", _of_hand("loss")),
        "best-loss": LiveValue("Loss of the best line, beside it", _of_hand("best_loss")),
    },
    "The descent": {
        "step": LiveValue("Step", _of_run(lambda _, step: f"{step:,}")),
        "steps": LiveValue("Steps in all", _of_run(lambda run, _: f"{run.steps:,}")),
        "step-loss": LiveValue("J at this step", _of_run(lambda run, step: float(run.objectives[step]))),
        "step-b": LiveValue("b at this step", _at_step(0)),
        "step-w": LiveValue("w at this step", _at_step(1)),
        "least-loss": LiveValue(
            "J at the minimum", _of_run(lambda run, _: run.optimum * (run.optimum > run.tolerance))
        ),
        "alpha-limit": LiveValue("The α at which MSE diverges", _divergence_limit),
    },
    "Settings": {
        "degree": LiveValue("Degree", lambda _, entry: entry.model.degree),
        "lambda": LiveValue("Penalty λ", lambda _, entry: entry.model.lam),
        "delta": LiveValue("Threshold δ", _of_fit(lambda fitted: fitted.fit.delta)),
        "tau": LiveValue("Quantile τ", lambda _, entry: entry.model.tau),
        "alpha": LiveValue(
            "Learning rate α", lambda c, e: e.descent.alpha or _of_run(lambda r, _: r.alpha)(c, e)
        ),
    },
}
_BY_NAME = {name: value for values in LIVE_VALUES.values() for name, value in values.items()}


def filled(context: Context, text: str) -> tuple[Paragraph, ...]:
    """The text's paragraphs, with what each name comes to now."""
    return _with_values(text, context.scene.models, context.scene.entry, partial(_read, context))


def measured(text: str, models: tuple[Entry, ...]) -> tuple[Paragraph, ...]:
    """With a usual number for each name, to measure it by."""
    return _with_values(text, models, models[0], lambda *_: _STAND_IN)


def _read(context: Context, value: LiveValue, entry: Entry) -> str:
    found = value.read(context, entry)
    if found is None:
        return _WAITING if context.workers.is_busy(Queue.FIT, Queue.PLOT, Queue.STUDY) else UNDEFINED
    return found if isinstance(found, str) else number_text(found, value.digits)


def _with_values(
    text: str, models: tuple[Entry, ...], selected: Entry, read: Callable[[LiveValue, Entry], str]
) -> tuple[Paragraph, ...]:
    def known(span: Span) -> Span:
        if not isinstance(span, Value):
            return span
        entry = (
            selected if span.colour is None else next((e for e in models if e.colour == span.colour), None)
        )
        if span.name == MODEL_NAME and entry:
            words = span.words or model_labels(models)[entry.colour]
            return replace(span.typed, text=words, is_bold=True, colour=entry.colour)
        if (span.name in _BY_NAME and not span.words) or span.name == MODEL_NAME:
            return replace(
                span.typed, text=read(_BY_NAME[span.name], entry) if entry else span.words or UNDEFINED
            )
        return span.typed

    return tuple(replace(each, spans=tuple(map(known, each.spans))) for each in parse(text))
