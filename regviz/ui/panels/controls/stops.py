"""What the controls take from the data: the stops of each slider, and the figures beside it."""

from regviz.core.simulation.synthetic import SHAPES
from regviz.document.ranges import y_range
from regviz.document.scene import Scene
from regviz.support.numbers import number_text
from regviz.ui.panels.controls.control import log_stops, whole_stops
from regviz.ui.results import curvature, selected_fit, selected_run
from regviz.ui.state.context import Context


def _has_limits(scene: Scene) -> bool:
    descent = scene.entry.descent
    return scene.model.is_quadratic and descent.optimizer == "gd" and not descent.hold_intercept


def rate_stops(context: Context) -> tuple[float, ...]:
    known = curvature(context)
    if known is None:
        return log_stops(1e-4, 10)
    top = 2.5 * known.limits.divergence if _has_limits(context.scene) else 50 * known.automatic_rate
    top = min(max(top, 1e-290), 1e290)
    return log_stops(top / 3000, top, 24)


def automatic_rate(context: Context) -> float | None:
    """That of the step on show, since it may decay."""
    found = selected_run(context)
    return found[1].rate(min(found[2], found[1].steps - 1)) if found else None


def other_start(context: Context) -> str:
    found = selected_run(context)
    return "the median of y" if found and found[1].path[0].any() else ""


def automatic_delta(context: Context) -> float | None:
    fitted = selected_fit(context)
    return fitted.fit.delta if fitted else None


def rate_marks(context: Context) -> tuple[tuple[float, str], ...]:
    known = curvature(context) if _has_limits(context.scene) and context.scene.shows("limits") else None
    return ((known.limits.overshoot, "overshoots"), (known.limits.divergence, "diverges")) if known else ()


def condition(context: Context) -> tuple[str, str]:
    known = curvature(context)
    if known is None:
        return "", ""
    value = f"{known.condition:,.0f}" if 100 < known.condition < 1e6 else number_text(known.condition, 3)
    tip = "κ is the condition number of the MSE bowl: 1 when it is round, and large for a narrow valley."
    return f"κ = {value if known.condition < float('inf') else '∞'}", tip


def y_stops(context: Context) -> tuple[float, ...]:
    return log_stops(*y_range(context.scene))


def noise_stops(context: Context) -> tuple[float, ...]:
    generator = context.scene.generator
    if generator is None or generator.adopted:
        return (0.0, *y_stops(context)[:-18])
    usual = SHAPES[generator.shape].noise
    return (0.0, *log_stops(usual / 20, usual * 5))


def batch_stops(context: Context) -> tuple[int, ...]:
    return whole_stops(1, max(len(context.scene.data.training), 2))
