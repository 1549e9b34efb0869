"""Directions and symmetries."""

from enum import IntEnum
from typing import SupportsIndex, TypeAlias

from . import _native

AnyDirection: TypeAlias = str | SupportsIndex


class Direction(IntEnum):
    """The side that the tiles slide toward. Other engines number these differently."""

    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


# The members of each set of directions, by its bits.
DIRECTION_SETS = [tuple(d for d in Direction if bits >> d & 1) for bits in range(16)]


class Symmetry(IntEnum):
    """A rotation or reflection of the board, numbered as `batch.images` orders them."""

    IDENTITY = 0
    FLIP_LEFT_RIGHT = 1
    FLIP_UP_DOWN = 2
    HALF_TURN = 3
    TRANSPOSE = 4
    CLOCKWISE = 5
    ANTICLOCKWISE = 6
    ANTI_TRANSPOSE = 7

    @property
    def inverse(self) -> "Symmetry":
        """The symmetry that undoes this one."""
        return Symmetry(_native.inverse_symmetry(self))

    def map_direction(self, direction: AnyDirection) -> Direction:
        """Return where `direction` points once the board is transformed by this symmetry."""
        return Direction(_native.transformed_direction(direction, self))
