"""The whole job in one call, on a matrix of tile values."""

from collections.abc import Sequence
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import as_array
from ._direction import Direction, one_direction

_Integer = TypeVar("_Integer", bound=np.integer[Any])


@overload
def tilt(board: NDArray[_Integer], direction: str | Direction | int) -> NDArray[_Integer]: ...
@overload
def tilt(board: Sequence[Sequence[int]], direction: str | Direction | int) -> list[list[int]]: ...
def tilt(board: Any, direction: str | Direction | int) -> NDArray[Any] | list[list[int]]:
    """Return a 4x4 board of tile values after one tilt. 0 is an empty cell.

    Nested lists or tuples give a list of lists, and an array gives an array of the same dtype.

    Raises:
        TypeError: A cell is not an integer.
        ValueError: The shape is not 4x4, a cell is not a tile, or the direction is unknown.
        OverflowError: A tile is above 2**31, or the result does not fit the array's dtype.
    """
    name = one_direction(direction).name
    if not hasattr(board, "__array__"):
        return _native.tilt_matrix(_tiles(board), name)

    array = as_array(board, "board")
    tilted = _native.tilt_matrix(_tiles(array.tolist()), name)
    if array.dtype.kind in "iu":
        tile, row, col = max((tilted[r][c], r, c) for r in range(4) for c in range(4))
        if tile > np.iinfo(array.dtype).max:
            raise OverflowError(f"{_place(row, col)}: the new {tile} does not fit {array.dtype}")
    return np.array(tilted, dtype=array.dtype)


def _tiles(board: object) -> list[list[int]]:
    return [
        [_tile(value, row, col) for col, value in enumerate(_four(cells, f"row {row}", "cells"))]
        for row, cells in enumerate(_four(board, "the board", "rows"))
    ]


def _four(value: object, name: str, parts: str) -> Sequence[object]:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, str) or not isinstance(value, Sequence):
        raise TypeError(f"{name}: expected a sequence of 4 {parts}, found {type(value).__name__}")
    if len(value) != 4:
        raise ValueError(f"{name}: expected 4 {parts}, found {len(value)}")
    return value


def _tile(value: object, row: int, col: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{_place(row, col)}: expected an integer, found {value!r}")
    tile = int(value)
    if tile < 0:
        raise ValueError(f"{_place(row, col)}: {tile} is not a tile")
    if tile >= 2**32:
        raise OverflowError(f"{_place(row, col)}: {tile} is above the largest tile, 2**31")
    return tile


def _place(row: int, col: int) -> str:
    return f"row {row}, column {col} (from 0)"
