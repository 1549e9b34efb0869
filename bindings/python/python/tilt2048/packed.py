"""One board as an int of 4-bit exponents, with the top-left cell in the lowest nibble.

>>> from tilt2048 import packed
>>> hex(packed.tilt(0x2101, "left"))  # 2 0 2 4 becomes 4 4 0 0
'0x22'

Merging two 32768 tiles raises `OverflowError`. With `capped=True` they slide but never merge.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._geometry import DIRECTION_SETS, AnyDirection, Direction, Symmetry
from ._numpy.arguments import as_board, as_pick, not_a_set

__all__ = [
    "canonical",
    "canonical_with_symmetry",
    "images",
    "legal_moves",
    "merged_tiles",
    "pack",
    "pick_direction",
    "pick_empty",
    "row_table",
    "tilt",
    "tilt_all",
    "unpack",
]

tilt = _native.packed_tilt
tilt_all = _native.packed_tilt_all
merged_tiles = _native.packed_merged_tiles
canonical = _native.packed_canonical
images = _native.packed_images
unpack = _native.packed_unpack

# Pickles name the public place.
for _public in (tilt, tilt_all, merged_tiles, canonical, images, unpack):
    _public.__module__ = __name__


def legal_moves(board: SupportsIndex, *, capped: bool = False) -> tuple[Direction, ...]:
    """Return the directions that change the board. Unless `capped`, an overflow is legal."""
    return DIRECTION_SETS[_native.packed_legal_moves(board, capped)]


def pick_empty(board: SupportsIndex, pick: np.uint16 | float) -> int:
    """Return the index of one empty cell. A full board raises `ValueError`.

    A pick is a fraction: a float in [0, 1), or a `np.uint16` out of 65536. It chooses that far
    along the empty cells, in reading order.
    """
    return _native.packed_pick_empty(board, as_pick(pick))


def pick_direction(moves: SupportsIndex | Iterable[AnyDirection], pick: np.uint16 | float) -> int:
    """Return the number of one of the moves, or 0 (up) if there is none.

    `moves` is what `legal_moves` returns, or an int with bit `1 << direction` for each move.
    `pick` is as for `pick_empty`.
    """
    if type(moves) is Direction:
        raise TypeError(not_a_set(moves.name))
    return _native.packed_pick_direction(moves, as_pick(pick))


def canonical_with_symmetry(board: SupportsIndex) -> tuple[int, Symmetry]:
    """Return the least of the board's eight images, and the first symmetry that gives it."""
    least, symmetry = _native.packed_canonical_with_symmetry(board)
    return least, Symmetry(symmetry)


def pack(board: NDArray[Any] | Sequence[Sequence[float | None]]) -> int:
    """Return a 4x4 board of tile values as a packed one. A tile above 32768 is an overflow."""
    return _native.packed_pack(as_board(board))


@cache
def row_table() -> NDArray[np.uint32]:
    """Return the read-only table of all 65536 packed rows, for numba and the like.

    An entry's low 16 bits are its row tilted left, and its high 16 bits are that row tilted right.
    Both follow the capped rule.
    """
    return np.frombuffer(_native.row_table(), np.uint32)
