"""One board of tile values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._geometry import DIRECTION_SETS, AnyDirection, Direction
from ._numpy.arguments import as_board

_Number = TypeVar("_Number", bound=np.number[Any])
_Rows: TypeAlias = Sequence[Sequence[float | None]]


class Slide(NamedTuple):
    """One tile's part in a tilt. Places are (row, column)."""

    source: tuple[int, int]
    destination: tuple[int, int]
    merges: bool


@overload
def tilt(
    board: NDArray[_Number], direction: AnyDirection, *, merged: Literal[False] = False
) -> NDArray[_Number]: ...
@overload
def tilt(
    board: NDArray[_Number], direction: AnyDirection, *, merged: Literal[True]
) -> tuple[NDArray[_Number], NDArray[_Number]]: ...
@overload
def tilt(
    board: _Rows, direction: AnyDirection, *, merged: Literal[False] = False
) -> list[list[int]]: ...
@overload
def tilt(
    board: _Rows, direction: AnyDirection, *, merged: Literal[True]
) -> tuple[list[list[int]], list[list[int]]]: ...
@overload
def tilt(
    board: NDArray[_Number], direction: AnyDirection, *, merged: bool
) -> NDArray[_Number] | tuple[NDArray[_Number], NDArray[_Number]]: ...
@overload
def tilt(
    board: _Rows, direction: AnyDirection, *, merged: bool
) -> list[list[int]] | tuple[list[list[int]], list[list[int]]]: ...
def tilt(board: Any, direction: AnyDirection, *, merged: bool = False) -> Any:
    """Return a 4x4 board of tile values after one tilt. 0 and `None` are empty cells.

    Nested lists or tuples give a list of lists, and an array gives an array of the same dtype.
    `direction` is a name, a `Direction` or any integer scalar. With `merged=True` it returns a
    pair, whose second board holds only the tiles that the tilt made.

    Raises:
        TypeError: A cell is not a whole number.
        ValueError: The shape is not 4x4, a cell is not a tile, or the direction is unknown.
        OverflowError: A tile is above 2**31, or the result does not fit the array's dtype.
    """
    tilted = _native.matrix_tilt(board if type(board) is list else as_board(board), direction)
    return (tilted, merged_tiles(board, direction)) if merged else tilted


@overload
def tilt_all(board: NDArray[_Number], *, merged: Literal[False] = False) -> NDArray[_Number]: ...
@overload
def tilt_all(
    board: NDArray[_Number], *, merged: Literal[True]
) -> tuple[NDArray[_Number], NDArray[_Number]]: ...
@overload
def tilt_all(board: _Rows, *, merged: Literal[False] = False) -> list[list[list[int]]]: ...
@overload
def tilt_all(
    board: _Rows, *, merged: Literal[True]
) -> tuple[list[list[list[int]]], list[list[list[int]]]]: ...
@overload
def tilt_all(
    board: NDArray[_Number], *, merged: bool
) -> NDArray[_Number] | tuple[NDArray[_Number], NDArray[_Number]]: ...
@overload
def tilt_all(
    board: _Rows, *, merged: bool
) -> list[list[list[int]]] | tuple[list[list[list[int]]], list[list[list[int]]]]: ...
def tilt_all(board: Any, *, merged: bool = False) -> Any:
    """Return all four tilts of a board of tile values, as `tilt` would: up, down, left, right."""
    return _native.matrix_tilt_all(as_board(board), merged)


@overload
def merged_tiles(board: NDArray[_Number], direction: AnyDirection) -> NDArray[_Number]: ...
@overload
def merged_tiles(board: _Rows, direction: AnyDirection) -> list[list[int]]: ...
def merged_tiles(board: Any, direction: AnyDirection) -> Any:
    """Return a board of only the tile values that the tilt makes, where they end up."""
    return _native.matrix_merged_tiles(as_board(board), direction)


def legal_moves(board: NDArray[Any] | _Rows) -> tuple[Direction, ...]:
    """Return the directions that change a board of tile values. With none, the game is over."""
    return DIRECTION_SETS[_native.matrix_legal_moves(as_board(board))]


def trace(board: NDArray[Any] | _Rows, direction: AnyDirection) -> list[Slide]:
    """Return where each tile goes and whether it merges, in reading order, for an animation."""
    slides = _native.matrix_trace(as_board(board), direction)
    # This gains a fifth over calling `Slide`.
    return [tuple.__new__(Slide, slide) for slide in slides]
