"""Edits: each takes a scene and gives a new one, or refuses with an InputError."""
