"""Turns the caller's sequences and tensors into NumPy arrays.

Picks are checked here. The native half checks boards, directions and sets of moves.
"""

from array import array as flat_array
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

# Imported now and not on first use: a child forked in the middle of that import would hang.
from numpy.ma import MaskedArray
from numpy.typing import NDArray

_BUFFERS_AND_TEXT = (memoryview, flat_array, bytearray, bytes, str)
# NumPy refuses whatever is nested deeper, such as a list that holds itself.
_MOST_AXES = 64
# As in NumPy 1 on Windows. The tile 2**31 would not fit the result.
_INTS_BECOME_INT32 = np.asarray(0).dtype == np.int32


def as_array(value: Any, name: str, dtype: type | None = None) -> NDArray[Any]:
    """Convert like `np.asarray`, but refuse masked cells, which that would silently unmask."""
    if type(value) is np.ndarray:
        return value
    if _holds_masked_cells(value) or _is_masked(array := np.asanyarray(value, dtype)):
        raise ValueError(f"{name} has masked cells: fill them first")
    return np.asarray(array)


def as_board(board: object) -> object:
    return as_array(board, "board") if hasattr(board, "__array__") else board


def as_boards(boards: Any, cells: object) -> NDArray[Any]:
    if type(boards) is np.ndarray:
        return boards
    array = as_array(boards, "boards")
    if _is_read_whole(type(boards)):
        return array
    if cells == "packed":
        # NumPy would make Python's ints int64 or, if only some are large, floats.
        items = np.array(boards, dtype=object)
        if all(isinstance(item, int | np.integer) and 0 <= item < 2**64 for item in items.flat):
            return array if array.dtype == bool else items.astype(np.uint64)
    elif array.shape == (0,):
        return np.empty((0, 4, 4), np.int64)
    elif _INTS_BECOME_INT32 and array.dtype == np.int32 and _starts_with_an_int(boards):
        return array.astype(np.int64)
    return array


def as_directions(direction: Any) -> NDArray[Any] | str | int:
    if type(direction) is np.ndarray or isinstance(direction, str | int):
        return direction
    # NumPy would make a mixed list all strings or all integers, so lists keep their own items.
    return as_array(direction, "direction", object if isinstance(direction, list | tuple) else None)


def as_pick(pick: Any) -> int:
    """One pick, as a fraction of 65536."""
    if type(pick) is np.uint16:
        return int(pick)
    if type(pick) is float and 0 <= pick < 1:
        return int(pick * 65536)
    return int(as_picks(pick).item())


def as_picks(picks: Any) -> NDArray[np.uint16]:
    array = as_array(picks, "picks")
    if array.dtype.kind == "u" and array.itemsize == 2:
        return array
    if array.dtype.kind != "f":
        raise TypeError(not_a_pick(array.dtype))
    # If any pick is NaN, so is the minimum, and the comparison fails.
    if array.size and not (array.min() >= 0 and array.max() < 1):
        at = tuple(np.argwhere(~((array >= 0) & (array < 1)))[0].tolist())
        name = f"pick {at[0] if len(at) == 1 else at}" if at else "the pick"
        raise ValueError(f"{name} is {array[at]}: expected a float in [0, 1)")
    scaled = np.multiply(array, 65536, dtype=np.promote_types(array.dtype, np.float32))
    return np.asarray(scaled, np.uint16)


def not_a_pick(found: object) -> str:
    return (
        f"a pick is a fraction, not an index: expected picks of uint16 or floats, found {found}. "
        "Pass rng.random(n), or rng.integers(0, 65536, n, np.uint16)"
    )


def not_a_set(found: object) -> str:
    return f"expected a set of moves, found one Direction, {found}: pass 1 << direction"


def _starts_with_an_int(value: object) -> bool:
    """Whether the first cell is Python's own `int`, and not a number with a dtype."""
    while isinstance(value, Sequence) and not _is_read_whole(type(value)):
        value = value[0]
    return isinstance(value, int)


def _is_read_whole(kind: type) -> bool:
    """Whether NumPy takes such a value as it is, with a dtype of its own, and not item by item."""
    return issubclass(kind, _BUFFERS_AND_TEXT) or hasattr(kind, "__array__")


def _is_masked(value: object) -> bool:
    return isinstance(value, MaskedArray) and bool(np.any(value.mask))


def _holds_masked_cells(value: object) -> bool:
    """It takes a whole level of nesting at a time, so that no Python code runs for each cell."""
    level: list[Any] = [value]
    for _ in range(_MOST_AXES + 1):
        kinds = set(map(type, level))
        if any(issubclass(kind, MaskedArray) for kind in kinds) and any(map(_is_masked, level)):
            return True
        nested = {kind for kind in kinds if issubclass(kind, Sequence) and not _is_read_whole(kind)}
        if not nested:
            break
        if nested != kinds:
            level = [item for item in level if type(item) in nested]
        level = list(chain.from_iterable(level))
    return False
