"""The one error that blames the input and not the program."""


class InputError(ValueError):
    """Bad input. The message is one plain sentence that names the cause, fit to show as it is."""
