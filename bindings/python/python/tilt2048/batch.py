"""Whole arrays of boards at once, on vector instructions and without the GIL.

`boards` is either *packed*, `uint64` of shape (N,) with the top-left cell in the lowest nibble, or
*exponents* (0 for empty, 1 for 2, up to 31), any integer dtype of shape (N, 4, 4) or (N, 16).

`out` has the result's shape and dtype. It may be uninitialised, and may overlap any input.

With `capped=True` the top tile, 32768 if packed and 2**31 otherwise, slides but never merges.

After a `TypeError` or `ValueError`, `out` is untouched. After an `OverflowError`, which names a
board, `out` holds the results for the boards before it. The rest has no meaning or, if `out` is
`boards`, is untouched.
"""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import Boards, Result
from ._direction import directions

__all__ = ["canonical", "legal_moves", "pack", "tilt", "tilt_all", "unpack"]

_Array: TypeAlias = NDArray[Any]
_Directions: TypeAlias = str | int | Sequence[str | int] | ArrayLike

_OVERFLOW = (
    "two of the largest tiles that fit would merge; see capped=True, or unpack packed boards"
)


@overload
def tilt(
    boards: ArrayLike,
    direction: _Directions,
    out: _Array | None = None,
    *,
    capped: bool = False,
    merged: Literal[False] = False,
) -> _Array: ...
@overload
def tilt(
    boards: ArrayLike,
    direction: _Directions,
    out: _Array | None = None,
    *,
    capped: bool = False,
    merged: Literal[True],
) -> tuple[_Array, _Array]: ...
def tilt(
    boards: ArrayLike,
    direction: _Directions,
    out: _Array | None = None,
    *,
    capped: bool = False,
    merged: bool = False,
) -> _Array | tuple[_Array, _Array]:
    """Return the boards after one tilt each, in their own dtype and shape.

    `direction` is a name, a `Direction`, or an array with one for each board. With `merged=True`
    it returns a pair, whose second array holds only the tiles that each tilt made.
    """
    if not isinstance(merged, bool | np.bool_):
        raise TypeError(f"merged must be True or False, found {type(merged).__name__}")
    source = Boards(boards)
    dirs = directions(direction, len(source.array))
    result = _like(source, out, may_replace_source=not merged)
    if not merged:
        return result.finish(_native.tilt(source.flat, dirs, result.separate, capped), _OVERFLOW)

    made = _like(source, None)
    each = np.full(len(source.array), dirs, np.uint8)
    failed = _native.tilt_with_merged(source.flat, each, result.flat, made.flat, capped)
    return result.finish(failed, _OVERFLOW), made.finish(None)


def tilt_all(boards: ArrayLike, out: _Array | None = None, *, capped: bool = False) -> _Array:
    """Return all four tilts of each board, on a new axis 1: up, down, left, right."""
    source = Boards(boards)
    shape = (len(source.array), 4, *source.array.shape[1:])
    result = Result(out, shape, source.array.dtype, source.native_type, source.flat)
    return result.finish(_native.tilt_all(source.flat, result.flat, capped), _OVERFLOW)


def legal_moves(
    boards: ArrayLike, out: NDArray[np.bool_] | None = None, *, capped: bool = False
) -> NDArray[np.bool_]:
    """Return an (N, 4) mask of the moves that change each board: up, down, left, right.

    Unless `capped`, a move that overflows is legal.
    """
    source = Boards(boards)
    result = Result(out, (len(source.array), 4), np.dtype(np.bool_), np.bool_, source.flat)
    return result.finish(_native.legal_moves(source.flat, result.flat.view(np.uint8), capped))


def canonical(boards: ArrayLike, out: _Array | None = None) -> _Array:
    """Return the least of each board's eight symmetric images, in the order of packed boards."""
    source = Boards(boards)
    result = _like(source, out, may_replace_source=True)
    return result.finish(_native.canonical(source.flat, result.separate))


def pack(boards: ArrayLike, out: NDArray[np.uint64] | None = None) -> NDArray[np.uint64]:
    """Return boards of exponents as packed ones. A tile above 32768 raises `OverflowError`."""
    source = Boards(boards)
    if source.is_packed:
        raise ValueError("pack takes exponents of shape (N, 4, 4) or (N, 16), found shape (N,)")
    result = Result(out, (len(source.array),), np.dtype(np.uint64), np.uint64, source.flat)
    failed = _native.pack(source.flat, result.flat)
    return result.finish(failed, "a tile above 32768 (exponent 15) cannot be packed")


def unpack(boards: ArrayLike, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
    """Return packed boards as `uint8` exponents of shape (N, 4, 4)."""
    source = Boards(boards)
    if not source.is_packed:
        raise ValueError(f"unpack takes uint64 of shape (N,), found shape {source.array.shape}")
    result = Result(out, (len(source.array), 4, 4), np.dtype(np.uint8), np.uint8, source.flat)
    return result.finish(_native.unpack(source.flat, result.flat))


def _like(source: Boards, out: _Array | None, *, may_replace_source: bool = False) -> Result:
    shape, dtype = source.array.shape, source.array.dtype
    return Result(
        out, shape, dtype, source.native_type, source.flat, may_replace_source=may_replace_source
    )
