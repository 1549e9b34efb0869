"""The checks that the JAX and PyTorch modules share. Their compilers can trace all of it."""

import sys
import traceback
import warnings
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from .. import _native
from .._geometry import Direction

_NUMBERS = {direction.name.lower(): direction.value for direction in Direction}


def board_shape(shape: Sequence[int]) -> tuple[int, ...]:
    """Return the shape of one board in an array of this shape."""
    if len(shape) > 1 and shape[-1] == 4 and shape[-2] == 4:
        return (4, 4)
    if len(shape) > 0 and shape[-1] == 16:
        return (16,)
    raise ValueError(f"expected boards of shape (..., 4, 4) or (..., 16), found {tuple(shape)}")


def leading_shape(shape: Sequence[int]) -> tuple[int, ...]:
    return tuple(shape)[: -len(board_shape(shape))]


def check_directions(shape: Sequence[int], leading: Sequence[int]) -> None:
    pairs = zip(shape[::-1], leading[::-1], strict=False)
    if len(shape) > len(leading) or any(ours != 1 and ours != theirs for ours, theirs in pairs):
        raise ValueError(
            f"expected directions in a shape that broadcasts to {tuple(leading)}, "
            f"found {tuple(shape)}"
        )


def numbered(direction: Any, warn: Callable[[int], None]) -> Any:
    """Replace each name in nested lists with its number.

    A bad name raises. An `int` that is no direction goes to `warn`, and becomes -1, which marks
    its board.
    """
    if isinstance(direction, (list, tuple)):
        return [numbered(item, warn) for item in direction]
    if isinstance(direction, str):
        number = _NUMBERS.get(direction.strip().lower())
        # The native half words the error.
        return _native.transformed_direction(direction, 0) if number is None else number
    if isinstance(direction, (bool, float)) or direction is None:
        raise TypeError(f"expected a direction's name or number, found {direction!r}")
    if isinstance(direction, int):
        number = int(direction)  # `torch.compile` cannot compare a `Direction`.
        if 0 <= number <= 3:
            return number
        warn(number)
        return -1
    return direction


def warn_of_direction(number: int) -> None:
    message = (
        f"{number} is no direction, so its board is marked: "
        "expected 0 (up), 1 (down), 2 (left) or 3 (right)"
    )
    # Nested lists vary the number of our own frames above the caller's.
    modules = (
        frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe())
    )
    ours = list(takewhile(lambda name: name.startswith("tilt2048."), modules))
    warnings.warn(message, RuntimeWarning, stacklevel=len(ours) + 1)
