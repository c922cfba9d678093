"""Side by side: what each panel stands for, what is written under it, and the words that all share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from regviz.analysis.settings import Settings, same_rows
from regviz.core.data import NO_GROUP, Data
from regviz.document.labels import model_labels
from regviz.support.arrays import Indices
from regviz.support.numbers import number_text
from regviz.ui.drawing import Key
from regviz.ui.results import error_parts, latest_fits
from regviz.ui.state.panel_context import PanelContext
from regviz.ui.state.scope import Scope
from regviz.ui.state.secrecy import UNTOLD, is_asking, shows_once_answered, told_score
from regviz.ui.views.canvas.points import group_colours
from regviz.ui.views.canvas.state import CanvasState

_LONGEST_EQUATION = 40  # letters
_LONGEST_CODE = 3
_LONGEST_BAR = 12  # times the shortest
_TEST_SETS = {"test": "test", "fresh": "second test"}  # by layer


@dataclass(frozen=True, eq=False)
class Panel:
    context: Scope
    title: Key
    model: int | None = None  # its place among the scene's models
    group: int = NO_GROUP
    rows: Indices | None = None  # of a group's points, among the scene's


def panels_of(context: Scope) -> tuple[Panel, ...]:
    if context.scene.split == "models":
        return _of_models(context)
    return _of_groups(context) if context.scene.split == "groups" else ()


def _of_models(context: Scope) -> tuple[Panel, ...]:
    scene, fits, labels = context.scene, latest_fits(context), model_labels(context.scene.models)
    panels = []
    for index, entry in enumerate(scene.models):
        if entry.visible:
            own_fits = fits.for_models.get(entry.colour) if fits else None
            part = replace(scene, selected=index)
            # The fits may be a moment older than the scene, and of other predictors than this model now has.
            if own_fits and Settings(own_fits.projection.data, part.model).inputs != Settings.of(part).inputs:
                own_fits = None
            own = PanelContext(context, ("model", entry.colour), part, own_fits)
            label = labels[entry.colour]
            title = "D" + label[1:] if label.startswith("degree ") else label
            panels.append(Panel(own, Key(title, context.theme.colour(entry.colour)), index))
    return tuple(panels)


def _of_groups(context: Scope) -> tuple[Panel, ...]:
    scene, fits = context.scene, latest_fits(context)
    if fits is None:
        return ()
    whole, panels = fits.projection.data, []
    colours = group_colours(context) if scene.shows("colours") else (context.theme.ink,)
    for group, (rows, own_fits) in fits.for_groups.items():
        # The fits may be a moment older than the scene, and their rows then mean other points.
        rows = rows if same_rows(whole, scene.data) else rows[:0]
        part = replace(scene, data=own_fits.projection.data, layers=scene.layers - {"groups"}, traces=0)
        own = PanelContext(context, ("group", group), part, own_fits, rows)
        ink = context.theme.ink if group == NO_GROUP else colours[group % len(colours)]
        title = Key(_group_title(whole, group), ink)
        panels.append(Panel(own, title, group=group, rows=rows))
    return tuple(panels)


def _group_title(data: Data, group: int) -> str:
    """A label such as “II” or “4” needs its column's name."""
    label = "No group" if group == NO_GROUP else data.group_labels[group]
    return f"{data.group_name} {label}".strip() if len(label) <= _LONGEST_CODE else label


def scores(canvas: CanvasState) -> list[str]:
    """What the panels are compared by."""
    scene, fitted, context = canvas.scene, canvas.selected, canvas.context
    shows = partial(shows_once_answered, context)  # the lines are there before their figures
    # Racers share their exact fit, whose score would say nothing of the one that diverged.
    if fitted is None or (canvas.is_of_a_model and scene.shows("descent") and len(scene.racers) > 1):
        return []
    if shows("samples"):
        parts = [_row(context, name, value) for name, value in _error_parts(canvas).items()]
        return parts or [" "]  # its room is kept
    if not shows("fits"):
        return []
    metrics = fitted.fit.metrics
    tests = [
        _row(context, f"{words} MSE", test.mse)
        for (layer, words), test in zip(_TEST_SETS.items(), fitted.tests, strict=True)
        if test and shows(layer)
    ]
    if canvas.is_of_a_model:
        # Where the losses differ, MSE alone would always put least squares first.
        has_rivals = len({entry.model.loss for entry in scene.models if entry.visible}) > 1
        absolute = [_row(context, "training MAE", metrics.mae)] * has_rivals
        return [_row(context, "training MSE", metrics.mse), *absolute, *tests]
    whose = f"{model_labels(scene.models)[scene.entry.colour]}: " * (len(scene.models) > 1)
    equation = (
        whose + fitted.equation if scene.shows("fits") and not canvas.hides_selection else f"ŷ = {UNTOLD}"
    )
    line = [equation] * (len(fitted.equation) <= _LONGEST_EQUATION)
    r2 = f"R² {told_score(context, metrics.r2)}, " * (metrics.r2 is not None)
    return [*line, f"{r2}MSE {told_score(context, metrics.mse)}", *tests]


def _row(context: Scope, name: str, value: float | None) -> str:
    # Padded to its figure's width, so that the line breaks as it will with the answer.
    figure = told_score(context, value).rjust(len(number_text(value)), "\N{FIGURE SPACE}")
    return f"{name}\t{figure}"


def _error_parts(canvas: CanvasState) -> dict[str, float]:
    is_shown = shows_once_answered(canvas.context, "samples") and canvas.selected
    return error_parts(canvas.context, canvas.scene.entry) if is_shown else {}


def error_bars(canvases: Sequence[CanvasState]) -> list[tuple[tuple[float, str], ...]]:
    """Each panel's parts end to end, on one scale that a wild model does not flatten."""
    errors = [_error_parts(canvas) for canvas in canvases]
    totals = [total for parts in errors if (total := sum(parts.values()))] or [1.0]
    longest, bars = min(max(totals), _LONGEST_BAR * min(totals)), []
    for canvas, parts in zip(canvases, errors, strict=True):
        theme = canvas.theme
        inks = {
            "bias²": theme.glow,
            "variance": theme.colour(canvas.scene.entry.colour),
            "noise": theme.border,
        }
        scale = 0.0 if is_asking(canvas.context) else 1 / longest
        bars.append(tuple((value * scale, inks[name]) for name, value in parts.items()))
    return bars


def share_words(canvases: Sequence[CanvasState]) -> tuple[list[Key], list[str]]:
    """One legend, and the remarks that hold for all. A panel keeps as remarks the figures of its own."""
    keys: dict[str, list[Key]] = {}
    for key in (key for canvas in canvases for key in canvas.legend):
        keys.setdefault(key.text, []).append(key)
    own = {text for text, same in keys.items() if _has_figures(text) and len(same) < len(canvases)}
    common = [
        remark
        for remark in canvases[0].remarks
        if not _has_figures(remark) and all(remark in canvas.remarks for canvas in canvases)
    ]
    for canvas in canvases:
        canvas.remarks = [key.text for key in canvas.legend if key.text in own] + [
            remark for remark in canvas.remarks if remark not in common
        ]
    ink = canvases[0].theme.ink
    return [_in_common(same, ink) for text, same in keys.items() if text not in own], common


def _has_figures(text: str) -> bool:
    return any(map(str.isdigit, text))


def _in_common(keys: list[Key], ink: str) -> Key:
    """In neutral ink, as faint as before, if each panel has it in its own colour."""
    first = keys[0]
    return (
        first
        if len({key.colour for key in keys}) == 1
        else replace(first, colour=first.colour[:-6] + ink[-6:])
    )
