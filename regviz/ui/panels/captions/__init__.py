"""A scene's title, caption, question and answer, and their editor."""
