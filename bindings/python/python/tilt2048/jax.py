"""Boards in JAX arrays, on any device, and inside `jit`, `vmap` and `scan`.

Boards have shape (..., 4, 4) or (..., 16), and results keep their dtype. `uint8` and `int8` hold
exponents by default. Other integers need `cells="exponents"` or `cells="values"`.

Bad input raises as in `tilt2048.batch`, wherever its values are at hand. Under a trace or on an
accelerator they are not. There a board with a bad cell, a bad direction or an overflow comes back
marked: as -1 in every cell (all bits set, if unsigned). Such a board has no legal move.
"""

from __future__ import annotations

from typing import Any, Literal, TypeAlias, overload

import jax
import jax.numpy as jnp
import numpy as np
from jax.typing import ArrayLike

from . import _native, batch
from ._devices import array_rule
from ._devices.shapes import (
    board_shape,
    check_cells,
    check_directions,
    check_unseen,
    leading_shape,
    numbered,
)
from ._numpy.arguments import as_array

__all__ = ["legal_moves", "tilt", "tilt_all"]

_Pair: TypeAlias = tuple[jax.Array, jax.Array]
_Cells: TypeAlias = Literal["exponents", "values"] | None


@overload
def tilt(
    boards: ArrayLike, direction: Any, *, merged: Literal[False] = False, cells: _Cells = None
) -> jax.Array: ...
@overload
def tilt(
    boards: ArrayLike, direction: Any, *, merged: Literal[True], cells: _Cells = None
) -> _Pair: ...
@overload
def tilt(
    boards: ArrayLike, direction: Any, *, merged: bool, cells: _Cells = None
) -> jax.Array | _Pair: ...
def tilt(boards: ArrayLike, direction: Any, *, merged: bool = False, cells: _Cells = None) -> Any:
    """Return the boards after one tilt each.

    `direction` is a name, a `Direction`, or an array that broadcasts over the leading axes. With
    `merged=True` it returns a pair, whose second array holds only the tiles that each tilt made.
    """
    array, directions = _boards(boards, cells), _directions(direction)
    check_directions(directions.shape, leading_shape(array.shape))
    # Where the values are at hand, the Rust kernel finds any fault in a tenth of the call's time.
    if _is_at_hand(array) and _is_at_hand(directions):
        batch.tilt(np.asarray(array), np.asarray(directions), cells=cells)
    elif _is_at_hand(array):
        batch.legal_moves(np.asarray(array), cells=cells, bits=True)
    return array_rule.tilt(array, directions, _flag(merged), cells == "values")


@overload
def tilt_all(
    boards: ArrayLike, *, merged: Literal[False] = False, cells: _Cells = None
) -> jax.Array: ...
@overload
def tilt_all(boards: ArrayLike, *, merged: Literal[True], cells: _Cells = None) -> _Pair: ...
@overload
def tilt_all(boards: ArrayLike, *, merged: bool, cells: _Cells = None) -> jax.Array | _Pair: ...
def tilt_all(boards: ArrayLike, *, merged: bool = False, cells: _Cells = None) -> Any:
    """Return each board's four tilts, on a new axis after the leading ones: up, down, left, right.

    With `merged=True` it returns a pair, as `tilt` does.
    """
    array = _boards(boards, cells)
    if _is_at_hand(array):
        batch.tilt_all(np.asarray(array), cells=cells)
    return array_rule.tilt_all(array, _flag(merged), cells == "values")


def legal_moves(boards: ArrayLike, *, cells: _Cells = None) -> jax.Array:
    """Return a (..., 4) mask of the moves that change each board."""
    array = _boards(boards, cells)
    if _is_at_hand(array):
        batch.legal_moves(np.asarray(array), cells=cells, bits=True)
    mask: jax.Array = array_rule.legal_moves(array, cells == "values")
    return mask


def _is_at_hand(array: Any) -> bool:
    """Whether its values can be read without waiting for a device."""
    if isinstance(array, np.ndarray):
        return True
    if isinstance(array, jax.core.Tracer) or not array.is_fully_addressable:
        return False
    return all(device.platform == "cpu" for device in array.devices())


def _flag(merged: bool) -> bool:
    try:
        return bool(merged)
    except jax.errors.ConcretizationTypeError:
        raise TypeError(
            "merged decides how many arrays come back, so it cannot be traced: use "
            'jax.jit(..., static_argnames="merged"), or functools.partial(..., merged=True)'
        ) from None


def _bits(array: Any) -> int:
    return int(jnp.iinfo(array.dtype).bits)  # type: ignore[no-untyped-call]


def _boards(boards: Any, cells: _Cells) -> Any:
    array = _integers(boards, "boards")
    if _bits(array) < 8:
        raise TypeError(
            f"expected boards of 8 bits or more, found {array.dtype}: exponents reach 31"
        )
    board_shape(array.shape)
    check_cells(cells, array.dtype, _bits(array))
    if not _is_at_hand(array):
        check_unseen(array.shape, cells)
    elif (dtype := jax.dtypes.canonicalize_dtype(array.dtype)) != array.dtype:
        # With 64-bit types off JAX drops the upper half, which could make a bad number a good one.
        batch.legal_moves(array, cells=cells, bits=True)
        return array.astype(dtype)
    return array


def _directions(direction: Any) -> Any:
    if isinstance(direction, np.ndarray) and direction.dtype.kind in "OU":
        direction = direction.tolist()
    array = _integers(numbered(direction), "directions")
    if _bits(array) < 8:
        array = array.astype(np.int8)
    if _is_at_hand(array):
        _native.direction_numbers(np.asarray(array))
    return array


def _integers(value: Any, name: str) -> Any:
    has_arrays = any(isinstance(leaf, jax.Array) for leaf in jax.tree.leaves(value))
    array = jnp.asarray(value) if has_arrays else as_array(value, name)
    if isinstance(value, list) and array.size == 0:
        array = array.astype(np.int32)
    if not jnp.issubdtype(array.dtype, jnp.integer):
        raise TypeError(f"expected {name} of integers, found {array.dtype}")
    return array
