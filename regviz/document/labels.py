"""Short names for the models: each says only what sets it apart from the rest."""

from collections.abc import Callable
from functools import lru_cache

from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.losses import LOSSES
from regviz.document.scene import Entry
from regviz.support.numbers import number_text

_TRAITS: tuple[Callable[[Entry], str], ...] = (
    lambda e: f"degree {e.model.degree}",
    lambda e: "δ auto" if e.model.canonical.delta is None else f"δ = {number_text(e.model.delta, 3)}",
    lambda e: f"λ = {number_text(e.model.lam, 3)}",
    lambda e: e.model.scaling,
    lambda e: e.model.reduction,
    lambda e: "" if e.descent.optimizer == "gd" else OPTIMIZERS[e.descent.optimizer].title,
    lambda e: "α auto" if e.descent.alpha is None else f"α = {number_text(e.descent.alpha, 3)}",
    lambda e: "all points" if e.descent.batch is None else f"batch {e.descent.batch}",
)


@lru_cache(maxsize=4)
def model_labels(entries: tuple[Entry, ...]) -> dict[int, str]:
    """A label for each colour."""
    labels = [_label(entry, entries) for entry in entries]
    return {
        entry.colour: label + f" ({labels[: index + 1].count(label)})" * (label in labels[:index])
        for index, (entry, label) in enumerate(zip(entries, labels, strict=True))
    }


def _label(entry: Entry, entries: tuple[Entry, ...]) -> str:
    loss = LOSSES[entry.model.loss]
    siblings = [other for other in entries if other.model.loss == entry.model.loss]
    traits = [trait(entry) for trait in _TRAITS if len({trait(other) for other in siblings}) > 1]
    if any(other.descent.optimizer != "gd" for other in siblings) and traits == [""]:
        traits = [OPTIMIZERS["gd"].title]
    twins = [other for other in siblings if all(trait(other) == trait(entry) for trait in _TRAITS)]
    if len({other.descent.decays(other.model) for other in twins}) > 1:
        traits.append("decaying" if entry.descent.decays(entry.model) else "fixed")
    traits = [trait for trait in traits if trait]
    if loss.parameter == "tau":
        traits.insert(0, f"τ = {number_text(entry.model.tau, 3)}")
    elif not traits or len(siblings) < len(entries):
        traits.insert(0, loss.title)
    return ", ".join(traits)
