"""argparse, with errors of one line."""

import argparse
import os
import re
from typing import Any, NoReturn

from regviz.cli.output import say
from regviz.support.errors import InputError


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        super().__init__(
            prog,
            description=description,
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def read(self, arguments: list[str]) -> argparse.Namespace:
        joined: list[str] = []
        for argument in arguments:
            # argparse would take the values in `--start -120,-4` and `--alpha -1e-3` for options.
            if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-[\d.]", argument):
                joined[-1] += f"={argument}"
            else:
                joined.append(argument)
        return self.parse_args(joined)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")

    def _print_message(self, message: str, file: Any = None) -> None:
        say(message.rstrip())


def number(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number") from None


def whole(text: str) -> int:
    """Also takes 1e5."""
    value = number(text)
    if not value.is_integer():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(value)


def numbers(text: str) -> tuple[float, ...]:
    return tuple(map(number, text.split(",")))


def name(text: str) -> str:
    """Under an ASCII locale, the bytes of a name such as Größe arrive undecoded."""
    return os.fsencode(text).decode("utf-8", "replace") if re.search("[\udc80-\udcff]", text) else text
