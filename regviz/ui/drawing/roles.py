"""How training, validation and test look, on points and curves alike. Colours are left to the models."""

from typing import NamedTuple

from regviz.ui.drawing.picture import Key
from regviz.ui.style.theme import DASHED, DOTTED, Theme


class RoleKeys(NamedTuple):
    training: Key
    validation: Key
    test: Key
    fresh: Key


def role_keys(theme: Theme) -> RoleKeys:
    """What the fit has seen is filled, and what it has not is hollow."""
    return RoleKeys(
        Key("training", theme.ink, (), "o", 1.2),
        Key("validation", theme.ink, (), "hollow o", 3.0),
        Key("test", theme.faint, DASHED, "hollow o", 1.6),
        Key("second test", theme.faint, DOTTED, "hollow d", 1.6),
    )
