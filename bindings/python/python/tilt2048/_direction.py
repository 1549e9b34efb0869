"""Directions, from each way of writing them."""

from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_array, first_outside

_EXPECTED = "expected 0 (up), 1 (down), 2 (left) or 3 (right)"


class Direction(IntEnum):
    """The side that the tiles slide toward. Other engines number these differently."""

    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


def one_direction(direction: object) -> Direction:
    """Read a name in any letter case, a `Direction` or its number."""
    if isinstance(direction, str):
        return Direction(_native.parse_direction(direction))
    if isinstance(direction, bool) or not isinstance(direction, int | np.integer):
        raise TypeError(f"expected a direction's name or number, found {direction!r}")
    if not 0 <= int(direction) <= 3:
        raise ValueError(f"unknown direction {direction}: {_EXPECTED}")
    return Direction(int(direction))


def directions(direction: Any, count: int) -> Direction | NDArray[np.uint8]:
    """Read one direction for all of `count` boards, or one for each."""
    # NumPy would make a mixed list all strings or all integers, so lists keep their own items.
    is_list = isinstance(direction, list | tuple)
    array = np.array(direction, dtype=object) if is_list else as_array(direction, "direction")
    if array.ndim == 0:
        return one_direction(array.item())
    if array.shape != (count,):
        raise ValueError(f"expected a direction for each of {count} boards, found {array.shape}")
    if array.dtype.kind not in "iu":
        return _one_by_one(array.tolist())
    index = first_outside(array, 3)
    if index is not None:
        raise ValueError(f"board {index[0]}: unknown direction {array[index]}: {_EXPECTED}")
    return np.ascontiguousarray(array, dtype=np.uint8)


def _one_by_one(items: list[object]) -> NDArray[np.uint8]:
    numbers = np.empty(len(items), np.uint8)
    for index, item in enumerate(items):
        try:
            numbers[index] = one_direction(item)
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"board {index}: {error}") from None
    return numbers
