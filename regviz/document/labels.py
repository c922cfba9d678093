"""Short names for the models: each says only what sets it apart from the rest."""

from collections.abc import Callable
from functools import lru_cache

from regviz.core.descent.optimizers import OPTIMIZERS
from regviz.core.losses import LOSSES
from regviz.document.scene import Entry
from regviz.support.numbers import number_text

_TRAITS: tuple[Callable[[Entry], str], ...] = (
    lambda e: e.model.basis,
    lambda e: f"degree {e.model.degree}",
    lambda e: "δ auto" if e.model.canonical.delta is None else f"δ = {number_text(e.model.delta, 3)}",
    lambda e: e.model.penalty if e.model.lam else "",
    lambda e: f"λ = {number_text(e.model.lam, 3)}",
    lambda e: e.model.scaling,
    lambda e: e.model.reduction,
    lambda e: "" if e.descent.optimizer == "gd" else OPTIMIZERS[e.descent.optimizer].title,
    lambda e: "α auto" if e.descent.alpha is None else f"α = {number_text(e.descent.alpha, 3)}",
    lambda e: "all points" if e.descent.batch is None else f"batches of {e.descent.batch}",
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
    if all(other.model.penalty == "ridge" for other in siblings) and "ridge" in traits:
        traits.remove("ridge")  # λ says it all
    if any(other.descent.optimizer != "gd" for other in siblings) and traits == [""]:
        traits = [OPTIMIZERS["gd"].title]
    twins = [other for other in siblings if all(trait(other) == trait(entry) for trait in _TRAITS)]
    if len({other.descent.decays(other.model) for other in twins}) > 1:
        traits.append("decaying" if entry.descent.decays(entry.model) else "fixed")
    traits = [trait for trait in (_terms(entry, entries, siblings), *traits) if trait]
    if loss.parameter == "tau":
        traits.insert(0, f"τ = {number_text(entry.model.tau, 3)}")
    elif not traits or len(siblings) < len(entries):
        traits.insert(0, loss.title)
    return ", ".join(traits).replace(", + ", " + ").replace(", × ", " × ")


def _terms(entry: Entry, entries: tuple[Entry, ...], siblings: list[Entry]) -> str:
    """What it has that not every model has, as “+ species” or “× species”."""
    shared = set.intersection(*(set(other.predictor_names) for other in entries))
    names = entry.predictor_names
    pairs = [pair for pair in _pairs(entry) if not all(pair in _pairs(other) for other in entries)]
    extra = [name for name in names if name not in shared and not any(name in pair for pair in pairs)]
    parts = [f"{len(extra)} more" if shared else f"{len(extra)} predictors"] if len(extra) > 2 else extra
    words = [f"+ {part}" for part in parts]
    if len(pairs) > 2:
        words.append(f"+ {len(pairs)} interactions")
    else:
        words += [f"× {b}" if shared and len(names) == 2 else f"+ {a} × {b}" for a, b in pairs]
    if words:
        return " ".join(words) if shared else " ".join(words).removeprefix("+ ")
    if len(siblings) < len(entries) or not names:
        return ""  # its loss names it
    return (
        f"{names[0]} alone" if len(names) == 1 else " + ".join(names) if len(names) == 2 else "fewest terms"
    )


def _pairs(entry: Entry) -> list[tuple[str, str]]:
    names = entry.predictor_names
    return [(names[a], names[b]) for a, b in entry.model.interactions if max(a, b) < len(names)]
