"""Errors that are the user's to mend. Commands and jobs show these without a traceback."""


class InputError(ValueError):
    """An argument, option or file is wrong. The message names the cause and the remedy."""


class TooLargeError(InputError):
    """The problem is past a stated limit."""


class TooLittleDataError(InputError):
    """The data cannot support the estimate."""
