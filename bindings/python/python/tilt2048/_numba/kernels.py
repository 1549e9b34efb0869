"""The compiled bodies of `tilt2048.numba`. Their arguments are checked `uint64`s."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numba import config, njit

from .. import batch, packed
from .._geometry import Symmetry
from .errors import ArgumentError
from .intrinsics import assemble, choose, swap_bytes, trailing_zeros

# Every constant is unsigned, since numba makes a float of a sum of signed and unsigned numbers.
_U = np.uint64
_ONES, _FIRST_COLUMN, _GATHER = _U(0x1111111111111111), _U(0xF000F000F000F), _U(0x1001001001000)

_TILTED = packed.row_table()
# The same layout as `_TILTED`, left in the low half and right in the high, for merged tiles.
_SIDES = batch.tilt_all(np.arange(65536, dtype=_U), capped=True, merged=True)[1]
_MERGED = (_SIDES[:, 2] | _SIDES[:, 3] << _U(16)).astype(np.uint32)


def _members(moves: int) -> list[int]:
    """The directions in a set, in order, padded with zeros to four."""
    members = [direction for direction in range(4) if moves >> direction & 1]
    return members + [0] * (4 - len(members))


_MEMBERS = np.array([_members(moves) for moves in range(16)], np.uint8)


def _compiled(plain: Callable[..., Any]) -> Any:
    """Compile it. Under `NUMBA_DISABLE_JIT=1` vector code cannot run, so `plain` does."""
    return (lambda _: plain) if config.DISABLE_JIT else njit(forceinline=True)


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


@_compiled(plain=partial(packed.tilt_all, capped=True))
def tilt_all(bits: Any) -> Any:
    return _look_up(_TILTED, bits)


@_compiled(plain=partial(packed.tilt, capped=True))
def tilt(bits: Any, direction: Any) -> Any:
    return choose(tilt_all(bits), direction)


@_compiled(plain=partial(packed.merged_tiles, capped=True))
def merged_tiles(bits: Any, direction: Any) -> Any:
    return choose(_look_up(_MERGED, bits), direction)


@_compiled(plain=lambda bits: int(batch.legal_moves(bits, capped=True, bits=True)))
def legal_moves(bits: Any) -> Any:
    up, down, left, right = tilt_all(bits)
    return (up != bits) + 2 * (down != bits) + 4 * (left != bits) + 8 * (right != bits)


@_compiled(plain=lambda bits: int((batch.unpack(bits).ravel() == 0) @ 2 ** np.arange(16)))
def empty_mask(bits: Any) -> Any:
    # The product gathers each row's flags in its top nibble.
    return np.int64(_first_column(_zeros(bits) * _U(0x1248) >> _U(12)))


@_compiled(plain=lambda bits, pick: packed.pick_empty(bits, np.uint16(pick)))
def pick_empty(bits: Any, pick: Any) -> Any:
    empty = _zeros(bits)
    if empty == 0:
        raise ArgumentError("the board is full, so it has no empty cell to pick")
    # Each nibble counts the empty cells before its own, so it is at most 15.
    before = (empty << _U(4)) * _ONES
    rank = pick * ((before >> _U(60)) + (empty >> _U(60))) >> _U(16)
    return np.int64(trailing_zeros(_zeros(before ^ rank * _ONES) & empty) >> _U(2))


@_compiled(plain=lambda moves, pick: packed.pick_direction(moves, np.uint16(pick)))
def pick_direction(moves: Any, pick: Any) -> Any:
    if moves > _U(15):
        raise ArgumentError("expected a set of directions from 0 to 15")
    # Nibble n of this constant is the number of bits in n.
    count = _U(0x4332322132212110) >> _U(4) * moves & _U(7)
    return np.int64(_MEMBERS[moves, pick * count >> _U(16)])


@_compiled(plain=lambda bits: packed.images(bits)[Symmetry.TRANSPOSE])
def transposed(bits: Any) -> Any:
    swap = (bits ^ bits >> _U(12)) & _U(0x0000F0F00000F0F0)
    bits ^= swap ^ swap << _U(12)
    swap = (bits ^ bits >> _U(24)) & _U(0x00000000FF00FF00)
    return bits ^ swap ^ swap << _U(24)


@_compiled(plain=partial(packed.tilt_all, capped=True, merged=True))
def tilt_all_with_merged(bits: Any) -> Any:
    return _look_up(_TILTED, bits), _look_up(_MERGED, bits)


@njit(inline="always")
def _upside_down(bits: Any) -> Any:
    even = bits & _U(0x0000FFFF0000FFFF)
    odd = bits ^ even
    return even >> _U(16) | even << _U(48) | odd << _U(16) | odd >> _U(48)


@njit(inline="always")
def _flips(bits: Any) -> Any:
    """The board, flipped left to right, flipped top to bottom, and given a half turn."""
    low_nibbles = _U(0x0F0F0F0F0F0F0F0F)
    half_turn = swap_bytes((bits & low_nibbles) << _U(4) | bits >> _U(4) & low_nibbles)
    return bits, _upside_down(half_turn), _upside_down(bits), half_turn


@_compiled(plain=packed.images)
def images(bits: Any) -> Any:
    return _flips(bits) + _flips(transposed(bits))


@_compiled(plain=packed.canonical)
def canonical(bits: Any) -> Any:
    return min(images(bits))
