"""``python -m benchmarks [module…]`` prints each module's ``rows()``, and then a summary, in Markdown."""

import argparse
import importlib
import pkgutil
import sys
from pathlib import Path

from benchmarks._summary import summary
from benchmarks.harness import HEADER


def main() -> int:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [
        module.name for module in modules if module.name != "harness" and not module.name.startswith("_")
    ]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("modules", nargs="*", help=f"any of {', '.join(known)} (default: all)")
    names = parser.parse_args().modules or known
    for name in names:
        if name not in known:
            parser.error(f"there is no benchmark named {name}")
    print(HEADER)
    rows = []
    for name in names:
        for row in importlib.import_module(f"benchmarks.{name}").rows():
            print(row.markdown(), flush=True)
            rows.append(row)
    print(f"\n{summary(rows)}")
    return 0 if all(row.agrees for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
