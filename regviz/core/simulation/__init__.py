"""Data with a known truth, and what many samples of it show."""
