"""regviz makes regression visible."""

__version__ = "0.1.0"
