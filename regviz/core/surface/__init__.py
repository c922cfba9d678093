"""The loss surface: J on a grid, and which plane to draw it on."""
