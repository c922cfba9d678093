"""Painting: a picture is a value, and a plot shows one."""
