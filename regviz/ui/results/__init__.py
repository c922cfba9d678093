"""What the views and panels ask the workers for. The jobs themselves are in `analysis` and `core`."""
