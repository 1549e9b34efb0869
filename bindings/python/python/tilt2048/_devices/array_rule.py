"""`rule` on whole arrays of exponents. `xp` is `numpy` or `jax.numpy`."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from . import rule
from .shapes import board_shape, leading_shape

# Calls a function so that a compiler computes its results once, and not again for each use of them.
Once = Callable[..., Any]


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def tilt(xp: ModuleType, boards: Any, directions: Any, once: Once = call) -> tuple[Any, Any]:
    """Return the tilted boards, and the tiles that each tilt made."""
    each = xp.broadcast_to(_or_minus_one(xp, directions, 3), leading_shape(boards.shape))
    tilted, made = rule.split(*once(rule.marked, *_rows(xp, boards), each))
    return _cells(xp, tilted, boards), _cells(xp, made, boards)


def tilt_all(xp: ModuleType, boards: Any, once: Once = call) -> tuple[Any, Any]:
    results = once(partial(_each_way, xp, rule.marked), *_rows(xp, boards))
    tilted, made = rule.split(*(xp.stack(row, -1) for row in zip(*results, strict=True)))
    return _cells(xp, tilted, boards), _cells(xp, made, boards)


def legal_moves(xp: ModuleType, boards: Any, once: Once = call) -> Any:
    return xp.stack(once(partial(_each_way, xp, rule.is_legal), *_rows(xp, boards)), -1)


def _each_way(xp: ModuleType, function: Callable[..., Any], *rows: Any) -> list[Any]:
    return [function(*rows, xp.int32(direction)) for direction in range(4)]


def _or_minus_one(xp: ModuleType, numbers: Any, limit: int) -> Any:
    """Narrow to `int32`, with -1 for each number outside 0 to `limit`, which might wrap into it."""
    return xp.where((numbers >= 0) & (numbers <= limit), numbers.astype(xp.int32), -1)


def _rows(xp: ModuleType, boards: Any) -> rule.Rows:
    leading = leading_shape(boards.shape)
    cells = (_or_minus_one(xp, boards, 31) & 0xFF).reshape(*leading, 4, 4)
    rows = (cells << _shifts(xp, cells.ndim)).sum(-1, dtype=xp.int32)
    return rows[..., 0], rows[..., 1], rows[..., 2], rows[..., 3]


def _cells(xp: ModuleType, rows: rule.Rows, like: Any) -> Any:
    # Not `stack`, around which XLA would run the whole rule for each row: over three times slower.
    shifts = _shifts(xp, rows[0].ndim + 1)
    a, b, c, d = (row[..., None] for row in rows)
    words = xp.where(shifts < 16, xp.where(shifts == 0, a, b), xp.where(shifts == 16, c, d))
    # Shifting each byte down from the top keeps its sign, so -1 stays -1.
    cells = (words[..., None] << (24 - shifts[None])) >> 24
    return cells.astype(like.dtype).reshape(*rows[0].shape, *board_shape(like.shape))


def _shifts(xp: ModuleType, ndim: int) -> Any:
    """Where each cell is in its row, with every axis, since JAX can be told not to add any."""
    return xp.arange(0, 32, 8, dtype=xp.int32).reshape(*[1] * (ndim - 1), 4)
