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

    def __bool__(self) -> bool:
        """Up is a move like any other, although its number is 0."""
        return True


class _Moves(tuple[Direction, ...]):
    """What `legal_moves` returns: a tuple in which `in` also finds a direction by its name."""

    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        direction = _native.direction_number(item) if isinstance(item, str) else item
        return tuple.__contains__(self, direction)


# The members of each set of directions, by its bits.
DIRECTION_SETS = [_Moves(d for d in Direction if bits >> d & 1) for bits in range(16)]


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
        images = _native.direction_images(self)
        if not isinstance(direction, list | tuple) and not getattr(direction, "ndim", 0):
            return Direction(images[_native.direction_number(direction)])
        array = np.asarray(as_directions(direction))
        numbers = _native.direction_numbers(array).translate(images.ljust(256))
        dtype = array.dtype if array.dtype.kind in "iu" else np.uint8
        return np.frombuffer(numbers, np.uint8).reshape(array.shape).astype(dtype)

    def map_policy(self, array: Any) -> Any:
        """Return a policy, a mask or action values for the board transformed by this symmetry.

        The last axis has an entry for each direction: up, down, left, right. A JAX array or a
        PyTorch tensor stays one, and a list becomes a NumPy array.
        """
        policy = array if hasattr(array, "shape") else np.asarray(array)
        if tuple(policy.shape[-1:]) != (4,):
            raise ValueError(f"expected a policy of shape (..., 4), found {tuple(policy.shape)}")
        # Each new entry comes from the direction that the symmetry takes there.
        return policy[..., _SOURCES[self]]


_SOURCES = [list(_native.direction_images(symmetry.inverse)) for symmetry in Symmetry]
