"""Where the bundled files are. The wheel holds this file one level deeper, so one lookup serves both."""

from pathlib import Path

RESOURCES = Path(__file__).parents[1] / "resources"
