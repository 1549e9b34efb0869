"""Packed boards inside `@njit` code, also with `parallel=True` and `cache=True`, and outside it.

A board is a `uint64`, an `int64` or an `int`, and results are `uint64` (`int` in plain Python).
The rule is the capped one: 32768 slides but never merges. A direction is a number or a `Direction`.
A pick is a fraction: a float in [0, 1), or a `uint16` out of 65536.

A bad direction or pick raises `ValueError`. Inside `prange` the error is never lost, but it may
come just after the call has returned, and in Python's main thread, whichever thread made the call.
`numba.cuda` is not supported.
"""

from typing import Any, SupportsIndex

from numba.extending import register_jitable

from ._numba import kernels as _kernels
from ._numba.arguments import as_bits, as_direction, as_moves, as_pick

__all__ = [
    "canonical",
    "empty_mask",
    "images",
    "legal_moves_capped",
    "merged_tiles_capped",
    "pick_direction",
    "pick_empty",
    "tilt_all_capped",
    "tilt_all_with_merged_capped",
    "tilt_capped",
    "transposed",
]


@register_jitable
def tilt_capped(board: SupportsIndex, direction: Any) -> Any:
    """Return the board after one tilt. It never branches on the direction."""
    return _kernels.tilt(as_bits(board), as_direction(direction))


@register_jitable
def tilt_all_capped(board: SupportsIndex) -> Any:
    """Return a tuple of all four tilts: up, down, left, right."""
    return _kernels.tilt_all(as_bits(board))


@register_jitable
def merged_tiles_capped(board: SupportsIndex, direction: Any) -> Any:
    """Return a board of only the tiles that the tilt makes, where they end up."""
    return _kernels.merged_tiles(as_bits(board), as_direction(direction))


@register_jitable
def legal_moves_capped(board: SupportsIndex) -> Any:
    """Return a set with bit `1 << direction` for each tilt that changes the board."""
    return _kernels.legal_moves(as_bits(board))


@register_jitable
def empty_mask(board: SupportsIndex) -> Any:
    """Return a mask with bit `4 * row + col` for each empty cell."""
    return _kernels.empty_mask(as_bits(board))


@register_jitable
def pick_empty(board: SupportsIndex, pick: Any) -> Any:
    """Return the index of the picked empty cell. A full board raises `ValueError`."""
    return _kernels.pick_empty(as_bits(board), as_pick(pick))


@register_jitable
def pick_direction(moves: SupportsIndex, pick: Any) -> Any:
    """Return the picked member of a set from `legal_moves_capped`, or 0 if it is empty."""
    return _kernels.pick_direction(as_moves(moves), as_pick(pick))


@register_jitable
def transposed(board: SupportsIndex) -> Any:
    """Return the board with its rows as columns."""
    return _kernels.transposed(as_bits(board))


@register_jitable
def tilt_all_with_merged_capped(board: SupportsIndex) -> Any:
    """Return two tuples of four boards: the four tilts, and only the tiles that each makes."""
    return _kernels.tilt_all_with_merged(as_bits(board))


@register_jitable
def images(board: SupportsIndex) -> Any:
    """Return a tuple of the board's eight images, in the order of `Symmetry`."""
    return _kernels.images(as_bits(board))


@register_jitable
def canonical(board: SupportsIndex) -> Any:
    """Return the least of the board's eight images."""
    return _kernels.canonical(as_bits(board))
