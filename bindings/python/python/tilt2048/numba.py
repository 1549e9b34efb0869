"""Packed boards inside `@njit` code, also with `parallel=True` and `cache=True`, and outside it.

A board is a `uint64`, an `int64` or an `int`, and results are `uint64` (`int` in plain Python).
The rule is the capped one: 32768 slides but never merges. A direction is a number or a `Direction`.
A pick is an integer from 0 to 65535, read as a fraction of 65536, or a float in [0, 1).
"""

from typing import Any, SupportsIndex

import numpy as np
from numba import njit
from numba.extending import register_jitable

from . import batch, packed
from ._numba_parts import as_bits, as_direction, as_pick, assemble, choose, trailing_zeros

__all__ = [
    "empty_mask",
    "legal_moves_capped",
    "merged_tiles_capped",
    "pick_direction",
    "pick_empty",
    "tilt_all_capped",
    "tilt_capped",
    "transposed",
]

# Every constant is unsigned, since numba makes a float of a sum of signed and unsigned numbers.
_U = np.uint64
_ONES, _FIRST_COLUMN, _GATHER = _U(0x1111111111111111), _U(0xF000F000F000F), _U(0x1001001001000)

_TILTED = packed.row_table()
_SIDES = batch.tilt_all(np.arange(65536, dtype=_U), capped=True, merged=True)[1]
_MERGED = (_SIDES[:, 2] | _SIDES[:, 3] << _U(16)).astype(np.uint32)
_MEMBERS = np.array([([d for d in range(4) if s >> d & 1] + [0] * 4)[:4] for s in range(16)], "u1")


@register_jitable
def tilt_capped(board: SupportsIndex, direction: Any) -> Any:
    """Return the board after one tilt. It never branches on the direction."""
    return _tilt(as_bits(board), as_direction(direction))


@register_jitable
def tilt_all_capped(board: SupportsIndex) -> Any:
    """Return a tuple of all four tilts: up, down, left, right."""
    return _tilt_all(as_bits(board))


@register_jitable
def merged_tiles_capped(board: SupportsIndex, direction: Any) -> Any:
    """Return a board of only the tiles that the tilt makes, where they end up."""
    return _merged_tiles(as_bits(board), as_direction(direction))


@register_jitable
def legal_moves_capped(board: SupportsIndex) -> Any:
    """Return a set with bit `1 << direction` for each tilt that changes the board."""
    return _legal_moves(as_bits(board))


@register_jitable
def empty_mask(board: SupportsIndex) -> Any:
    """Return a mask with bit `4 * row + col` for each empty cell."""
    return _empty_mask(as_bits(board))


@register_jitable
def pick_empty(board: SupportsIndex, pick: Any) -> Any:
    """Return the index of the picked empty cell, or 16 for a full board."""
    return _pick_empty(as_bits(board), as_pick(pick))


@register_jitable
def pick_direction(moves: SupportsIndex, pick: Any) -> Any:
    """Return the picked member of a set from `legal_moves_capped`, or 0 if it is empty."""
    return _pick_direction(as_bits(moves), as_pick(pick))


@register_jitable
def transposed(board: SupportsIndex) -> Any:
    """Return the board with its rows as columns."""
    return _transposed(as_bits(board))


@njit(inline="always")
def _first_column(bits: Any) -> Any:
    # Moves bit 16r to bit 48 + 4r. No two partial products overlap, so nothing carries.
    return (bits & _FIRST_COLUMN) * _GATHER >> _U(48)


@njit(inline="always")
def _look_up(table: Any, bits: Any) -> Any:
    row = _U(0xFFFF)
    return assemble(
        (
            table[bits & row],
            table[bits >> _U(16) & row],
            table[bits >> _U(32) & row],
            table[bits >> _U(48)],
            table[_first_column(bits)],
            table[_first_column(bits >> _U(4))],
            table[_first_column(bits >> _U(8))],
            table[_first_column(bits >> _U(12))],
        )
    )


@njit(inline="always")
def _zeros(bits: Any) -> Any:
    """1 in each nibble that is 0."""
    pairs = bits | bits >> _U(2)
    return ~(pairs | pairs >> _U(1)) & _ONES


@njit(forceinline=True)
def _tilt_all(bits: Any) -> Any:
    return _look_up(_TILTED, bits)


@njit(forceinline=True)
def _tilt(bits: Any, direction: Any) -> Any:
    return choose(_tilt_all(bits), direction)


@njit(forceinline=True)
def _merged_tiles(bits: Any, direction: Any) -> Any:
    return choose(_look_up(_MERGED, bits), direction)


@njit(forceinline=True)
def _legal_moves(bits: Any) -> Any:
    up, down, left, right = _tilt_all(bits)
    return (up != bits) + 2 * (down != bits) + 4 * (left != bits) + 8 * (right != bits)


@njit(forceinline=True)
def _empty_mask(bits: Any) -> Any:
    # The product gathers each row's flags in its top nibble.
    return np.int64(_first_column(_zeros(bits) * _U(0x1248) >> _U(12)))


@njit(forceinline=True)
def _pick_empty(bits: Any, pick: Any) -> Any:
    empty = _zeros(bits)
    # Each nibble counts the empty cells before its own, so it is at most 15.
    before = (empty << _U(4)) * _ONES
    rank = pick * ((before >> _U(60)) + (empty >> _U(60))) >> _U(16)
    return np.int64(trailing_zeros(_zeros(before ^ rank * _ONES) & empty) >> _U(2))


@njit(forceinline=True)
def _pick_direction(moves: Any, pick: Any) -> Any:
    if moves > _U(15):
        raise ValueError("expected a set of directions from 0 to 15")
    count = _U(0x4332322132212110) >> _U(4) * moves & _U(7)
    return np.int64(_MEMBERS[moves, pick * count >> _U(16)])


@njit(forceinline=True)
def _transposed(bits: Any) -> Any:
    swap = (bits ^ bits >> _U(12)) & _U(0x0000F0F00000F0F0)
    bits ^= swap ^ swap << _U(12)
    swap = (bits ^ bits >> _U(24)) & _U(0x00000000FF00FF00)
    return bits ^ swap ^ swap << _U(24)
