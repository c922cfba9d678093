"""The command line. Each command is a module with ``configure(parser)`` and ``run(options)``."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from regviz import __version__
from regviz.cli.output import abandon_output, fail, has_console
from regviz.cli.parser import Parser
from regviz.support.errors import InputError

COMMANDS = {
    "fit": "the exact fit and its scores",
    "descend": "run gradient descent",
    "select": "choose a degree and λ by cross-validation",
    "lessons": "list the bundled lessons",
    "render": "draw a table, a document or a lesson to a picture",
}
# Each BLAS reads one of these as it loads. Its threads spin between products, and take the window's core.
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except InputError as error:
        fail(str(error))
        return 2
    except SystemExit as stop:  # --help and --version
        return stop.code if isinstance(stop.code, int) else 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        abandon_output()
        return 141
    except OSError as error:
        abandon_output()
        fail(str(error))
        return 1
    except MemoryError:
        fail("There is not enough memory for this.")
        return 1
    except Exception as error:
        if has_console():
            raise
        fail(f"Something went wrong ({type(error).__name__}: {error}).")
        return 1


def _run(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in COMMANDS:
        return _open_window(arguments)
    name, *rest = arguments
    command = import_module(f"regviz.cli.{name}")  # only what this command needs, for a quick start
    parser = Parser(f"regviz {name}", command.__doc__ or "")
    command.configure(parser)
    command.run(parser.read(rest))
    return 0


def _open_window(arguments: list[str]) -> int:
    listing = "\n".join(f"  {name:9}{purpose}" for name, purpose in COMMANDS.items())
    parser = Parser("regviz", "Makes regression visible. With no command, it opens the window.")
    parser.usage = "regviz [FILE]\n       regviz COMMAND ..."
    parser.epilog = f"commands:\n{listing}\n\n`regviz COMMAND --help` lists a command's options."
    parser.add_argument("file", nargs="?", metavar="FILE", help="a table, a .regviz document or a lesson")
    parser.add_argument("--version", action="version", version=f"regviz {__version__}")
    if len(arguments) > 1 and not arguments[0].startswith("-") and not {"-h", "--help"} & set(arguments):
        raise InputError(f"There is no command “{arguments[0]}”. The commands are {', '.join(COMMANDS)}.")
    source = parser.read(arguments).file
    if "numpy" not in sys.modules:
        os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))
    gc.disable()  # it finds nothing among Qt's classes as they load, and the window collects for itself
    from regviz.ui import app

    return app.run(source)
