"""Choosing a model on points that its fit has not seen."""
