"""What a bundle's programs run. Beside main.py, PyInstaller would take the checkout and not the wheel."""

import sys

from regviz.cli import main

sys.exit(main())
