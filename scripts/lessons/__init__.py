"""Builds the bundled lessons. ``python -m scripts.lessons`` writes them to resources/lessons."""
