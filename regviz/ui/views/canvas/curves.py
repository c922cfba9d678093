"""The exact fits, and the curves that they are compared with."""

from regviz.core.losses import LOSSES
from regviz.core.simulation.synthetic import SyntheticData
from regviz.document.labels import model_labels
from regviz.document.scene import Entry, Scene
from regviz.support.numbers import number_text
from regviz.ui.drawing import Call, Key, Sketch, see_through
from regviz.ui.results import ghost_fit, group_fits, visible_fits
from regviz.ui.style.theme import CURVE_WIDTH, DASHED, DASHES
from regviz.ui.views.canvas.points import group_colour
from regviz.ui.views.canvas.state import MOST_UNLISTED, Calls, CanvasState, draw_fit, label_fits, span


def exact_fits(canvas: CanvasState) -> Calls:
    scene, axis = canvas.scene, canvas.axis
    if canvas.fits and (problem := canvas.fits.problems.get(scene.entry.colour)):
        canvas.remarks.append(problem)
    if not scene.shows("fits") or canvas.selected is None:
        return
    if canvas.selected.note:
        canvas.remarks.append(canvas.selected.note)
    if axis is None:
        canvas.legend.append(Key("perfect prediction", canvas.theme.colour(scene.entry.colour), ()))
        yield Call(_draw_identity, canvas.theme.colour(scene.entry.colour))
        return
    racers, names, keys = scene.racers, [], []
    for entry, fitted in visible_fits(canvas.context):
        colour, dash, text = canvas.theme.colour(entry.colour), DASHES[entry.colour], _name(scene, entry)
        if entry in racers and len(racers) > 1:
            if entry is not scene.entry:
                continue
            colour, dash, text = canvas.theme.ink, (), "exact fit"
        yield Call(draw_fit, fitted.fit, axis, colour, CURVE_WIDTH + (entry is scene.entry) / 2, dash)
        names.append((fitted.fit, text, colour))
        is_counted = scene.shows("band") and entry.model.loss == "quantile"
        count = f": {fitted.below:,} of {fitted.fit.n:,} below ({fitted.below / fitted.fit.n:.0%})"
        keys.append((is_counted, Key(text + count * is_counted, colour, dash)))
    # A lone curve needs no pointing out, and its long name would lie across the points.
    is_listed = len(keys) > MOST_UNLISTED or _is_about_degree(scene)
    canvas.legend += [key for is_counted, key in keys if is_counted or is_listed]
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


def truth(canvas: CanvasState) -> Calls:
    scene = canvas.scene
    if scene.shows("truth") and scene.truth and scene.against == scene.truth_column and not scene.predicted:
        canvas.legend.append(Key("true curve", canvas.theme.faint, ()))
        yield Call(_draw_truth, scene.truth)


def _draw_truth(sketch: Sketch, generator: SyntheticData) -> None:
    x = span(sketch)
    sketch.line(x, generator.truth(x), see_through(sketch.theme.faint, 0.75), 2.5)


def ghost(canvas: CanvasState) -> Calls:
    fit = ghost_fit(canvas.context) if canvas.scene.shows("fits") else None
    if fit and canvas.axis:
        colour = see_through(canvas.theme.colour(canvas.scene.entry.colour), 0.4)
        canvas.legend += [
            Key("muted", canvas.theme.faint, marker="x"),
            Key("fit before muting", colour, DASHED),
        ]
        yield Call(draw_fit, fit, canvas.axis, colour, CURVE_WIDTH, DASHED)


def groups(canvas: CanvasState) -> Calls:
    result, axis = group_fits(canvas.context), canvas.axis
    if result is None or axis is None:
        return
    if result.rmse_after is not None:
        before, after = number_text(result.rmse_before, 3), number_text(result.rmse_after, 3)
        canvas.remarks.append(f"RMSE {before} with one fit, {after} with a fit for each group.")
    if result.note:
        canvas.remarks.append(result.note)
    named = tuple(
        (fit, label, group_colour(canvas.theme, g))
        for g, (label, fit) in enumerate(result.fits.items())
        if fit
    )
    for fit, _, colour in named:
        yield Call(draw_fit, fit, axis, colour)
    yield Call(label_fits, axis, canvas.scene.open_roles, named)
