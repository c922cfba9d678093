"""Files in and out: opening, saving, exporting, and keeping unsaved work."""
