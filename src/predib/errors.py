"""Errors that are the user's to mend. Commands and jobs show these without a traceback."""


class InputError(ValueError):
    """An argument, option or file is wrong. The message names the cause and the remedy.

    Examples
    --------
    >>> predib.Oscillator(zeta=-1)
    Traceback (most recent call last):
    predib.errors.InputError: ...
    """


class TooLargeError(InputError):
    """The problem is past a stated limit.

    Examples
    --------
    >>> predib.WrightFisher(size=10**6, n_mu=1).joint(lag=1)
    Traceback (most recent call last):
    predib.errors.TooLargeError: ...
    """


class TooLittleDataError(InputError):
    """The data cannot support the estimate.

    Examples
    --------
    >>> predib.study(predib.CountTable([[2, 1], [1, 2]]), "table")
    Traceback (most recent call last):
    predib.errors.TooLittleDataError: ...
    """
