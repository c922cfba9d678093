"""What the user can settle where a file leaves it open."""

from dataclasses import dataclass
from typing import Literal

from regviz.support.errors import InputError

FLAGS = {
    "decimal": "--decimal point or --decimal comma",
    "date_order": "--date-order dmy or --date-order mdy",
}


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy"] | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark must be a point or a comma.")
        if self.date_order not in (None, "dmy", "mdy"):
            raise InputError("The date order must be dmy or mdy.")


class AmbiguityError(InputError):
    """A chosen column reads two ways. ``choices`` labels each value of the ReadOptions field ``option``."""

    def __init__(self, option: str, question: str, choices: dict[str, str]) -> None:
        super().__init__(f"{question} Say which with {FLAGS[option]}.")
        self.option = option
        self.question = question
        self.choices = choices
