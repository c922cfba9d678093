"""The windows that open over the main one. None is loaded until it is wanted."""
