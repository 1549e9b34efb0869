"""Whole arrays of boards at once, on vector instructions.

`cells` says what an array holds:

    cells="exponents"  0 for empty, 1 for 2, up to 31; integers of shape (..., 4, 4) or (..., 16)
    cells="values"     the same, holding 0, 2, 4, ...; results hold tile values too
    cells="packed"     uint64 of any shape, with the top-left cell in the lowest nibble

Without it, `uint8` and `int8` are exponents, and `uint64` is packed. Lists and other integers need
it. The leading axes, `...`, count the boards. There may be any number, or none.

`out` has the result's shape and dtype. It may be uninitialised, and may overlap any input.
With `merged=True` it may be a pair.

With `capped=True` the top tile slides but never merges. That is 32768 if packed, and otherwise
2**31 or, for tile values, the largest that the dtype holds.

After a `TypeError` or `ValueError`, `out` is untouched. After an `OverflowError`, which names a
board, `out` holds the results for the boards before it. The rest is unspecified, or untouched if
`out` is `boards`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._geometry import Symmetry
from ._numpy.arguments import as_array, as_boards, as_directions, as_picks

__all__ = [
    "canonical",
    "images",
    "legal_moves",
    "pack",
    "pick_direction",
    "pick_empty",
    "successors",
    "tilt",
    "tilt_all",
    "transformed",
    "unpack",
]

_Array: TypeAlias = NDArray[Any]
_Outs: TypeAlias = _Array | tuple[_Array | None, _Array | None] | None
_Directions: TypeAlias = str | int | Sequence[str | int] | ArrayLike
_Cells: TypeAlias = Literal["exponents", "values", "packed"] | None
_UnpackedCells: TypeAlias = Literal["exponents", "values"] | None


@overload
def tilt(
    boards: ArrayLike,
    direction: _Directions,
    out: _Array | None = None,
    *,
    capped: bool = False,
    merged: Literal[False] = False,
    cells: _Cells = None,
) -> _Array: ...
@overload
def tilt(
    boards: ArrayLike,
    direction: _Directions,
    out: _Outs = None,
    *,
    capped: bool = False,
    merged: Literal[True],
    cells: _Cells = None,
) -> tuple[_Array, _Array]: ...
@overload
def tilt(
    boards: ArrayLike,
    direction: _Directions,
    out: _Outs = None,
    *,
    capped: bool = False,
    merged: bool,
    cells: _Cells = None,
) -> _Array | tuple[_Array, _Array]: ...
def tilt(
    boards: ArrayLike,
    direction: _Directions,
    out: _Outs = None,
    *,
    capped: bool = False,
    merged: bool = False,
    cells: _Cells = None,
) -> _Array | tuple[_Array, _Array]:
    """Return the boards after one tilt each, in their own dtype and shape.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.

    `direction` is a name, a `Direction`, or an array that broadcasts over the leading axes. With
    `merged=True` it returns a pair, whose second array holds only the tiles that each tilt made.
    """
    array = as_boards(boards, cells)
    return _native.tilt(array, as_directions(direction), out, capped, merged, cells)


@overload
def tilt_all(
    boards: ArrayLike,
    out: _Array | None = None,
    *,
    capped: bool = False,
    merged: Literal[False] = False,
    cells: _Cells = None,
) -> _Array: ...
@overload
def tilt_all(
    boards: ArrayLike,
    out: _Outs = None,
    *,
    capped: bool = False,
    merged: Literal[True],
    cells: _Cells = None,
) -> tuple[_Array, _Array]: ...
@overload
def tilt_all(
    boards: ArrayLike,
    out: _Outs = None,
    *,
    capped: bool = False,
    merged: bool,
    cells: _Cells = None,
) -> _Array | tuple[_Array, _Array]: ...
def tilt_all(
    boards: ArrayLike,
    out: _Outs = None,
    *,
    capped: bool = False,
    merged: bool = False,
    cells: _Cells = None,
) -> _Array | tuple[_Array, _Array]:
    """Return each board's four tilts, on a new axis after the leading ones: up, down, left, right.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.

    With `merged=True` it returns a pair, as `tilt` does.
    """
    return _native.tilt_all(as_boards(boards, cells), out, capped, merged, cells)


def successors(boards: ArrayLike, *, capped: bool = False, cells: _Cells = None) -> _Array:
    """Return only the tilts that change their board, on one leading axis.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.

    They are ordered by board and then by direction, like `np.nonzero(legal_moves(boards))`.
    """
    return _native.successors(as_boards(boards, cells), capped, cells)


@overload
def legal_moves(
    boards: ArrayLike,
    out: NDArray[np.bool_] | None = None,
    *,
    capped: bool = False,
    cells: _Cells = None,
    bits: Literal[False] = False,
) -> NDArray[np.bool_]: ...
@overload
def legal_moves(
    boards: ArrayLike,
    out: NDArray[np.uint8] | None = None,
    *,
    capped: bool = False,
    cells: _Cells = None,
    bits: Literal[True],
) -> NDArray[np.uint8]: ...
@overload
def legal_moves(
    boards: ArrayLike,
    out: _Array | None = None,
    *,
    capped: bool = False,
    cells: _Cells = None,
    bits: bool,
) -> _Array: ...
def legal_moves(
    boards: ArrayLike,
    out: _Array | None = None,
    *,
    capped: bool = False,
    cells: _Cells = None,
    bits: bool = False,
) -> _Array:
    """Return a (..., 4) mask of the moves that change each board: up, down, left, right.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.

    With `bits=True` it returns one `uint8` for each board, with bit `1 << direction` set for each
    legal move. NumPy tests those much faster: `legal == 0`, or `legal >> actions & 1`.

    Unless `capped`, a move that overflows is legal.
    """
    return _native.legal_moves(as_boards(boards, cells), out, capped, cells, bits)


def pick_empty(
    boards: ArrayLike,
    picks: ArrayLike,
    out: NDArray[np.uint8] | None = None,
    *,
    cells: _Cells = None,
) -> NDArray[np.uint8]:
    """Return the index of one empty cell of each board, or 16 for a full board.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.

    A pick is a fraction: a float in [0, 1), or a `uint16` out of 65536. It chooses that far along
    the empty cells, in reading order. `picks` broadcasts over the leading axes.
    """
    return _native.pick_empty(as_boards(boards, cells), as_picks(picks), out, cells)


def pick_direction(
    mask: ArrayLike, picks: ArrayLike, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]:
    """Return one legal direction for each board, or up if it has none.

    `mask` is what `legal_moves` returns: booleans of shape (..., 4), or `uint8` sets of bits.
    `picks` is as for `pick_empty`, but for sets it has exactly their shape.
    """
    return _native.pick_direction(as_array(mask, "mask"), as_picks(picks), out)


def transformed(
    boards: ArrayLike, symmetry: Symmetry | int, out: _Array | None = None, *, cells: _Cells = None
) -> _Array:
    """Return each board's image under one symmetry, in the boards' own dtype and shape.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.
    """
    return _native.transformed(as_boards(boards, cells), symmetry, out, cells)


def images(boards: ArrayLike, out: _Array | None = None, *, cells: _Cells = None) -> _Array:
    """Return each board's eight images, on a new axis after the leading ones, in `Symmetry` order.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.
    """
    return _native.images(as_boards(boards, cells), out, cells)


def canonical(
    boards: ArrayLike,
    out: _Array | None = None,
    *,
    under: Symmetry | int | None = None,
    cells: _Cells = None,
) -> _Array:
    """Return the least of each board's eight symmetric images, in the order of packed boards.

    Boards are 8-bit exponents, or packed in `uint64`. Any others need `cells`.

    With `under`, it compares only the images that repeating this one symmetry gives. For a flip,
    those are the board and its mirror image.
    """
    return _native.canonical(as_boards(boards, cells), out, under, cells)


def pack(
    boards: ArrayLike, out: NDArray[np.uint64] | None = None, *, cells: _UnpackedCells = None
) -> NDArray[np.uint64]:
    """Return boards as packed ones. A tile above 32768 raises `OverflowError`.

    It takes 8-bit exponents. Any others need `cells`.
    """
    return _native.pack(as_boards(boards, cells), out, cells)


def unpack(boards: ArrayLike, out: _Array | None = None, *, cells: _UnpackedCells = None) -> _Array:
    """Return packed boards with shape (..., 4, 4), or (..., 16) if `out` has that.

    It gives `uint8` exponents. For `uint32` tile values pass `cells="values"`.
    """
    return _native.unpack(as_boards(boards, "packed"), out, cells)
