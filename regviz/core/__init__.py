"""The mathematics. docs/architecture.md gives a reading order."""
