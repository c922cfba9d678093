"""The settings: what each is, its widget, and which of them a scene offers."""
