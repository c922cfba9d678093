"""The exact fits, and the curves that they are compared with."""

from regviz.core.losses import LOSSES
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.labels import model_labels
from regviz.document.scene import Entry, Scene
from regviz.support.numbers import number_text
from regviz.ui.drawing.picture import Key
from regviz.ui.drawing.sketch import Sketch, see_through
from regviz.ui.results.fits import ghost_fit, group_fits, visible_fits
from regviz.ui.state.calls import Call
from regviz.ui.style.theme import CURVE_WIDTH, DASHED, DASHES
from regviz.ui.views.canvas.points import group_colour
from regviz.ui.views.canvas.state import MOST_UNLISTED, Calls, Paper, draw_fit, label_fits, span


def exact_fits(paper: Paper) -> Calls:
    scene, axis = paper.scene, paper.axis
    if paper.fits and (problem := paper.fits.problems.get(scene.entry.colour)):
        paper.remarks.append(problem)
    if not scene.shows("fits") or paper.selected is None:
        return
    if paper.selected.note:
        paper.remarks.append(paper.selected.note)
    if axis is None:
        paper.legend.append(Key("perfect prediction", paper.theme.colour(scene.entry.colour), ()))
        yield Call(_draw_identity, paper.theme.colour(scene.entry.colour))
        return
    racers, names, keys = scene.racers, [], []
    for entry, fitted in visible_fits(paper.context):
        colour, dash, text = paper.theme.colour(entry.colour), DASHES[entry.colour], _name(scene, entry)
        if entry in racers and len(racers) > 1:
            if entry is not scene.entry:
                continue
            colour, dash, text = paper.theme.ink, (), "exact fit"
        yield Call(draw_fit, fitted.fit, axis, colour, CURVE_WIDTH + (entry is scene.entry) / 2, dash)
        names.append((fitted.fit, text, colour))
        is_counted = scene.shows("band") and entry.model.loss == "quantile"
        count = f": {fitted.below:,} of {fitted.fit.n:,} below ({fitted.below / fitted.fit.n:.0%})"
        keys.append((is_counted, Key(text + count * is_counted, colour, dash)))
    # A lone curve needs no pointing out, and its long name would lie across the points.
    is_listed = len(keys) > MOST_UNLISTED or _is_about_degree(scene)
    paper.legend += [key for is_counted, key in keys if is_counted or is_listed]
    if not _is_about_degree(scene):
        yield Call(label_fits, axis, scene.open_roles, tuple(names))


def _is_about_degree(scene: Scene) -> bool:
    return len(scene.models) == 1 and scene.workspace in ("overfitting", "variance")


def _name(scene: Scene, entry: Entry) -> str:
    model, label = entry.model, model_labels(scene.models)[entry.colour]
    if _is_about_degree(scene):
        return f"{label}, degree {model.degree}" + f", λ = {number_text(model.lam, 3)}" * (model.lam > 0)
    constant = LOSSES[model.loss].best_constant
    return f"{label}: {constant}" if constant and model.degree == 0 else label


def _draw_identity(sketch: Sketch, colour: str) -> None:
    ends = span(sketch)
    sketch.line(ends, ends, colour)


def truth(paper: Paper) -> Calls:
    scene = paper.scene
    if scene.shows("truth") and scene.truth and scene.against == scene.truth_column and not scene.predicted:
        paper.legend.append(Key("true curve", paper.theme.faint, ()))
        yield Call(_draw_truth, scene.truth)


def _draw_truth(sketch: Sketch, generator: SyntheticData) -> None:
    x = span(sketch)
    sketch.line(x, generator.truth(x), see_through(sketch.theme.faint, 0.75), 2.5)


def ghost(paper: Paper) -> Calls:
    fit = ghost_fit(paper.context) if paper.scene.shows("fits") else None
    if fit and paper.axis:
        colour = see_through(paper.theme.colour(paper.scene.entry.colour), 0.4)
        paper.legend += [
            Key("muted", paper.theme.faint, marker="x"),
            Key("fit before muting", colour, DASHED),
        ]
        yield Call(draw_fit, fit, paper.axis, colour, CURVE_WIDTH, DASHED)


def groups(paper: Paper) -> Calls:
    result, axis = group_fits(paper.context), paper.axis
    if result is None or axis is None:
        return
    if result.rmse_after is not None:
        before, after = number_text(result.rmse_before, 3), number_text(result.rmse_after, 3)
        paper.remarks.append(f"RMSE {before} with one fit, {after} with a fit for each group.")
    if result.note:
        paper.remarks.append(result.note)
    named = tuple(
        (fit, label, group_colour(paper.theme, g))
        for g, (label, fit) in enumerate(result.fits.items())
        if fit
    )
    for fit, _, colour in named:
        yield Call(draw_fit, fit, axis, colour)
    yield Call(label_fits, axis, paper.scene.open_roles, named)
