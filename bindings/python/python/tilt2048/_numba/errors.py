"""The error that compiled code raises."""

from .. import _native


class ArgumentError(ValueError):
    """A `ValueError` that reaches Python even from inside `prange`."""

    # Built-in functions, since Python code here would run the pending call too early. One is not
    # bound, so `__del__` needs `property` to get `self`.
    __new__ = _native.raise_guarded  # type: ignore[assignment]
    __del__ = property(_native.notice_freed_error)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # A copy must not be raised as it is made.
        return ValueError, self.args
