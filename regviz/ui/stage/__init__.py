"""What the class looks at, in the window and in exported pictures."""
