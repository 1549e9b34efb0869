"""Directions and symmetries."""

from __future__ import annotations

from enum import IntEnum
from typing import Any, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._numpy.arguments import as_directions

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
    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one."""
        return Symmetry(_native.inverse_symmetry(self))

    @overload
    def map_direction(  # type: ignore[overload-overlap]
        self, direction: NDArray[Any] | list[Any] | tuple[Any, ...]
    ) -> NDArray[Any]: ...
    @overload
    def map_direction(self, direction: AnyDirection) -> Direction: ...
    def map_direction(self, direction: Any) -> Any:
        """Return where `direction` points once the board is transformed by this symmetry.

        An array or a list gives an array of the same shape. An integer dtype is kept.
        """
        if not isinstance(direction, list | tuple) and not getattr(direction, "ndim", 0):
            return Direction(_native.transformed_direction(direction, self))
        array = np.asarray(as_directions(direction))
        numbers = np.frombuffer(_native.transformed_directions(array, self), np.uint8)
        return numbers.reshape(array.shape).astype(
            array.dtype if array.dtype.kind in "iu" else "u1"
        )
