"""Gradient descent: the loop, its optimizers and rates, and how a run ends."""
