"""The mathematics. It needs numpy alone."""
