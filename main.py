"""Start regviz from a checkout: ``python main.py [FILE]``."""

import sys

from regviz.cli import main

if __name__ == "__main__":
    sys.exit(main())
