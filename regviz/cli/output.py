"""Writing to the terminal, whatever its encoding."""

import codecs
import contextlib
import errno
import math
import os
import re
import sys
import unicodedata
from typing import Any, TextIO

_SPELLINGS = {
    "α": "alpha", "δ": "delta", "τ": "tau", "λ": "lambda", "ŷ": "y_hat", "−": "-", "—": "-", "×": "*",
    "≤": "<=", "≥": ">=", "±": "+/-", "∞": "inf", "“": '"', "”": '"', "’": "'", "Σ": "sum ", "←": "<-",
}  # fmt: skip


def say(text: str) -> None:
    _write(sys.stdout, text)


def warn(*notes: str) -> None:
    """Each note as one line on standard error. With nowhere to say it, the result still matters."""
    for note in filter(None, notes):
        with contextlib.suppress(OSError):
            _write(sys.stderr, f"regviz: {' '.join(note.splitlines())}")


def has_console() -> bool:
    return sys.stdout is not None or sys.stderr is not None


def fail(reason: str) -> None:
    """Say why the program is ending: in a window, if a launcher started it with no console."""
    if has_console():
        warn(reason)
    else:
        from regviz.ui.shell.application import alert

        alert(reason)


def say_json(result: dict[str, Any]) -> None:
    import json

    say(json.dumps(_strict(result), allow_nan=False))


def abandon_output() -> None:
    """Otherwise Python would try the flush again as it exits, and complain."""
    with contextlib.suppress(OSError, ValueError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _strict(value: Any) -> Any:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _write(stream: TextIO | None, text: str) -> None:
    if stream is not None:
        encoding = stream.encoding or "utf-8"
        try:
            print(text.encode(encoding, "regviz.spell").decode(encoding), file=stream, flush=True)
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
                raise BrokenPipeError from error
            raise


def _spell(error: UnicodeError) -> tuple[str, int]:
    """Write in ASCII the characters that an encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", r"^\g<0>", error.object[error.start : error.end])
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans(_SPELLINGS))
    return text.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("regviz.spell", _spell)
