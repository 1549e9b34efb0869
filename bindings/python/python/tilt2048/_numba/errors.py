"""The error that compiled code raises."""

from .. import _native


class ArgumentError(ValueError):
    """A `ValueError` that reaches Python even from inside `prange`."""

    # A built-in function, since Python code here would run the pending call too early. It is not
    # bound, so it gets only the message.
    __init__ = _native.guard_error
