"""Scenes, their edits, and the files that go in and out. No Qt."""
