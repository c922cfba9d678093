"""What each plot shows, as pure functions. Nothing here knows of Qt or of the workers."""
