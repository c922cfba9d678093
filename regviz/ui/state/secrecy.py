"""What an open question keeps back: which model is selected, what is best, and the scores of exact fits.

Whatever would show one of those asks here first.
"""

from regviz.document.scene import Entry
from regviz.support.numbers import number_text
from regviz.ui.state.scope import Scope

UNTOLD = "?"


def is_asking(context: Scope) -> bool:
    return context.editor.document.asking


def hides_selection(context: Scope) -> bool:
    return is_asking(context) and len(context.scene.models) > 1


def looks_selected(context: Scope, entry: Entry) -> bool:
    return entry is context.scene.entry and not hides_selection(context)


def shows_best(context: Scope) -> bool:
    """The exact minimum, as a star, a level or a number."""
    return context.scene.shows("fits") and not is_asking(context)


def shows_once_answered(context: Scope, layer: str) -> bool:
    """For keeping the room that the answer will need."""
    return context.editor.document.scene.shows(layer)


def told(context: Scope, text: str) -> str:
    return UNTOLD if is_asking(context) else text


def told_score(context: Scope, value: float | None, digits: int = 4) -> str:
    return told(context, number_text(value, digits))
