"""Whole arrays of boards at once, on vector instructions.

**Boards hold exponents by default**: 0 for empty, 1 for 2, up to 31. `cells` says otherwise:

    cells="exponents"  any integer dtype, of shape (..., 4, 4) or (..., 16)
    cells="values"     the same, holding 0, 2, 4, ...; results hold tile values too
    cells="packed"     uint64 of any shape, with the top-left cell in the lowest nibble

Without `cells`, `uint64` is packed, except that (N, 4, 4) and (N, 16) are exponents, and that
(4, 4) is refused. The leading axes, `...`, count the boards. There may be any number, or none.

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
from ._numpy.arguments import as_boards, as_directions, as_moves, as_picks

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

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.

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

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.

    With `merged=True` it returns a pair, as `tilt` does.
    """
    return _native.tilt_all(as_boards(boards, cells), out, capped, merged, cells)


def successors(boards: ArrayLike, *, capped: bool = False, cells: _Cells = None) -> _Array:
    """Return only the tilts that change their board, on one leading axis.

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.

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

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.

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

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.

    `picks` broadcasts over the leading axes. Of `count` empty cells in reading order, a `uint16`
    chooses number `pick * count >> 16`. A float in [0, 1) stands for `int(pick * 65536)`.

    **A pick is a fraction, not an index.** `rng.integers(0, count)` would choose the first empty
    cell every time. Pass `rng.random(n)`, or `rng.integers(0, 65536, n, np.uint16)`.
    """
    return _native.pick_empty(as_boards(boards, cells), as_picks(picks), out, cells)


def pick_direction(
    mask: ArrayLike, picks: ArrayLike, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]:
    """Return one legal direction for each board, or up if it has none.

    `mask` is what `legal_moves` returns: booleans of shape (..., 4), or `uint8` sets of bits.
    So a mask of 0s and 1s must be `bool`.
    `picks` is as for `pick_empty`: **each is a fraction, not an index**.
    """
    numbers = as_picks(picks)
    return _native.pick_direction(as_moves(mask, numbers.shape), numbers, out)


def transformed(
    boards: ArrayLike, symmetry: Symmetry | int, out: _Array | None = None, *, cells: _Cells = None
) -> _Array:
    """Return each board's image under one symmetry, in the boards' own dtype and shape.

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.
    """
    return _native.transformed(as_boards(boards, cells), symmetry, out, cells)


def images(boards: ArrayLike, out: _Array | None = None, *, cells: _Cells = None) -> _Array:
    """Return each board's eight images, on a new axis after the leading ones, in `Symmetry` order.

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.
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

    Boards are exponents, or packed if `uint64`. For tile values pass `cells="values"`.

    With `under`, it compares only the images that repeating this one symmetry gives. For a flip,
    those are the board and its mirror image.
    """
    return _native.canonical(as_boards(boards, cells), out, under, cells)


def pack(
    boards: ArrayLike, out: NDArray[np.uint64] | None = None, *, cells: _UnpackedCells = None
) -> NDArray[np.uint64]:
    """Return boards as packed ones. A tile above 32768 raises `OverflowError`.

    It takes exponents. For tile values pass `cells="values"`.
    """
    return _native.pack(as_boards(boards, cells), out, cells)


def unpack(boards: ArrayLike, out: _Array | None = None, *, cells: _UnpackedCells = None) -> _Array:
    """Return packed boards with shape (..., 4, 4), or (..., 16) if `out` has that.

    It gives `uint8` exponents. For `uint32` tile values pass `cells="values"`.
    """
    return _native.unpack(as_boards(boards, "packed"), out, cells)
