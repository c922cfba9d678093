"""A lesson's scenes: listing, adding, moving and deleting them."""
