"""Boards of exponents in JAX arrays, on any device, and inside `jit`, `vmap` and `scan`.

Boards have any integer dtype, and shape (..., 4, 4) or (..., 16). Results keep the dtype.

A bad shape, dtype or direction name raises. Compiled code cannot raise on an array's values, so
a board with an exponent outside 0 to 31, a direction outside 0 to 3 or an overflow comes back
marked: as -1 in every cell (all bits set, if unsigned). Such a board has no legal move. A Python
`int` that is no direction marks its board too, and gives a `RuntimeWarning`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, overload

import jax
import jax.numpy as jnp
import numpy as np
from jax.typing import ArrayLike

from ._devices import array_rule
from ._devices.shapes import (
    board_shape,
    check_directions,
    leading_shape,
    numbered,
    warn_of_direction,
)
from ._numpy.arguments import as_array

__all__ = ["legal_moves", "tilt", "tilt_all"]

_Pair = tuple[jax.Array, jax.Array]


@overload
def tilt(boards: ArrayLike, direction: Any, *, merged: Literal[False] = False) -> jax.Array: ...
@overload
def tilt(boards: ArrayLike, direction: Any, *, merged: Literal[True]) -> _Pair: ...
@overload
def tilt(boards: ArrayLike, direction: Any, *, merged: bool) -> jax.Array | _Pair: ...
def tilt(boards: ArrayLike, direction: Any, *, merged: bool = False) -> Any:
    """Return the boards, as exponents, after one tilt each.

    `direction` is a name, a `Direction`, or an array that broadcasts over the leading axes. With
    `merged=True` it returns a pair, whose second array holds only the tiles that each tilt made.
    """
    array, directions = _boards(boards), _directions(direction)
    check_directions(directions.shape, leading_shape(array.shape))
    return _tilt(array, directions, _flag(merged))


@overload
def tilt_all(boards: ArrayLike, *, merged: Literal[False] = False) -> jax.Array: ...
@overload
def tilt_all(boards: ArrayLike, *, merged: Literal[True]) -> _Pair: ...
@overload
def tilt_all(boards: ArrayLike, *, merged: bool) -> jax.Array | _Pair: ...
def tilt_all(boards: ArrayLike, *, merged: bool = False) -> Any:
    """Return all four tilts of boards of exponents, on a new axis after the leading ones.

    They are up, down, left and right. With `merged=True` it returns a pair, as `tilt` does.
    """
    return _tilt_all(_boards(boards), _flag(merged))


def legal_moves(boards: ArrayLike) -> jax.Array:
    """Return a (..., 4) mask of the moves that change each board of exponents."""
    mask: jax.Array = _legal_moves(_boards(boards))
    return mask


def _once(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call the function inside a branch, so that it is computed only once.

    Otherwise XLA on the CPU copies a computation into each use of its result. The condition is the
    same for all boards, so `vmap` keeps the branch, and shards need not communicate.
    """
    if not hasattr(jax.lax, "optimization_barrier"):  # Before JAX 0.4.33.
        return function(*arguments)

    def never(*arguments: Any) -> Any:
        return jax.tree.map(lambda result: result ^ result, function(*arguments))

    def in_a_branch(*arguments: Any) -> Any:
        always = jax.lax.optimization_barrier(np.True_)
        return jax.lax.cond(always, function, never, *arguments)

    return jax.lax.platform_dependent(*arguments, cpu=in_a_branch, default=function)


# Compiled here too, so that a call outside `jit` is not some hundreds of small ones.
@partial(jax.jit, static_argnums=2)
def _tilt(boards: jax.Array, directions: jax.Array, merged: bool) -> Any:
    pair = array_rule.tilt(jnp, boards, directions, _once)
    return pair if merged else pair[0]


@partial(jax.jit, static_argnums=1)
def _tilt_all(boards: jax.Array, merged: bool) -> Any:
    pair = array_rule.tilt_all(jnp, boards, _once)
    return pair if merged else pair[0]


_legal_moves = jax.jit(partial(array_rule.legal_moves, jnp, once=_once))


def _flag(merged: bool) -> bool:
    try:
        return bool(merged)
    except jax.errors.ConcretizationTypeError:
        raise TypeError(
            "merged decides how many arrays come back, so it cannot be traced: use "
            'jax.jit(..., static_argnames="merged"), or functools.partial(..., merged=True)'
        ) from None


def _is_narrow(array: Any) -> bool:
    return bool(jnp.iinfo(array.dtype).bits < 8)  # type: ignore[no-untyped-call]


def _boards(boards: Any) -> Any:
    array = _integers(boards, "boards")
    if _is_narrow(array):
        raise TypeError(
            f"expected boards of 8 bits or more, found {array.dtype}: exponents reach 31"
        )
    board_shape(array.shape)
    return array


def _directions(direction: Any) -> Any:
    if isinstance(direction, np.ndarray) and direction.dtype.kind in "OU":
        direction = direction.tolist()
    array = _integers(numbered(direction, warn_of_direction), "directions")
    return array.astype(np.int8) if _is_narrow(array) else array


def _integers(value: Any, name: str) -> Any:
    is_traced = any(isinstance(leaf, jax.Array) for leaf in jax.tree.leaves(value))
    array = jnp.asarray(value) if is_traced else as_array(value, name)
    if isinstance(value, list) and array.size == 0:
        array = array.astype(np.int32)
    if not jnp.issubdtype(array.dtype, jnp.integer):
        raise TypeError(f"expected {name} of integers, found {array.dtype}")
    if not is_traced and array.dtype.itemsize == 8:
        # With 64-bit types off JAX drops the upper half, which could make a bad number a good one.
        return np.where(array >> 31 == 0, array, 255)
    return array
