"""Results in words and equations."""
