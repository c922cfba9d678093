"""Documents on disk, and the CSV and scripts that go out."""
