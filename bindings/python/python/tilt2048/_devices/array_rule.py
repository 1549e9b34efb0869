"""`rule` on whole JAX arrays. With `are_values`, boards hold tile values and not exponents."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from . import rule
from .shapes import board_shape, leading_shape, raised_by

# Each is compiled here too, so that a call outside `jit` is not some hundreds of small ones.


@partial(jax.jit, static_argnums=(2, 3))
def tilt(boards: Any, directions: Any, merged: bool, are_values: bool) -> Any:
    each = jnp.broadcast_to(_or_minus_one(directions, 3), leading_shape(boards.shape))
    pair = rule.split(*_once(rule.marked, *_rows(boards, are_values), each))
    tilted, made = (_cells(rows, boards, are_values) for rows in pair)
    return (tilted, made) if merged else tilted


@partial(jax.jit, static_argnums=(1, 2))
def tilt_all(boards: Any, merged: bool, are_values: bool) -> Any:
    results = _once(partial(_each_way, rule.marked), *_rows(boards, are_values))
    pair = rule.split(*(jnp.stack(row, -1) for row in zip(*results, strict=True)))
    tilted, made = (_cells(rows, boards, are_values) for rows in pair)
    return (tilted, made) if merged else tilted


@partial(jax.jit, static_argnums=1)
def legal_moves(boards: Any, are_values: bool) -> Any:
    return jnp.stack(_once(partial(_each_way, rule.is_legal), *_rows(boards, are_values)), -1)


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


def _each_way(function: Callable[..., Any], *rows: Any) -> list[Any]:
    return [function(*rows, jnp.int32(direction)) for direction in range(4)]


def _or_minus_one(numbers: Any, limit: int) -> Any:
    """Narrow to `int32`, with -1 for each number outside 0 to `limit`, which might wrap into it."""
    return jnp.where((numbers >= 0) & (numbers <= limit), numbers.astype(jnp.int32), -1)


def _raised_by(boards: Any) -> int:
    return raised_by(8 * boards.dtype.itemsize, boards.dtype.kind == "i")


def _rows(boards: Any, are_values: bool) -> rule.Rows:
    if are_values:
        tiles = _or_minus_one(boards, 2**31) if boards.itemsize == 8 else boards.astype(jnp.int32)
        exponents = rule.exponent(tiles, _raised_by(boards))
    else:
        exponents = _or_minus_one(boards, 31) & 0xFF
    cells = exponents.reshape(*leading_shape(boards.shape), 4, 4)
    rows = (cells << _shifts(cells.ndim)).sum(-1, dtype=jnp.int32)
    return rows[..., 0], rows[..., 1], rows[..., 2], rows[..., 3]


def _cells(rows: rule.Rows, like: Any, are_values: bool) -> Any:
    # Not `stack`, around which XLA would run the whole rule for each row: over three times slower.
    shifts = _shifts(rows[0].ndim + 1)
    a, b, c, d = (row[..., None] for row in rows)
    words = jnp.where(shifts < 16, jnp.where(shifts == 0, a, b), jnp.where(shifts == 16, c, d))
    # Shifting each byte down from the top keeps its sign, so -1 stays -1.
    exponents = (words[..., None] << (24 - shifts[None])) >> 24
    cells = exponents.astype(like.dtype)
    if are_values:
        cells = jnp.where(exponents > 0, 1 << (cells - _raised_by(like)), cells)
    return cells.reshape(*rows[0].shape, *board_shape(like.shape))


def _shifts(ndim: int) -> Any:
    """Where each cell is in its row, with every axis, since JAX can be told not to add any."""
    return jnp.arange(0, 32, 8, dtype=jnp.int32).reshape(*[1] * (ndim - 1), 4)
