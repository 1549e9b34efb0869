"""Checks and converts the arguments of `tilt2048.numba`.

Each check exists twice: as a plain function, and as the overload that numba compiles in its place.
"""

import operator
from typing import Any

import numpy as np
from numba import types
from numba.core.errors import TypingError
from numba.extending import overload

from .. import _native
from .._geometry import Direction
from .._numpy import arguments as numpy_arguments
from .errors import ArgumentError


def as_bits(board: Any) -> Any:
    """A negative board is an `int64` with its top bit set."""
    if not -(2**63) <= (bits := operator.index(board)) < 2**64:
        raise ValueError(f"{bits} is no packed board: expected 64 bits")
    return np.uint64(bits % 2**64)


def as_moves(moves: Any) -> Any:
    if type(moves) is Direction:
        raise TypeError(numpy_arguments.not_a_set(moves.name))
    return as_bits(moves)


def as_direction(direction: Any) -> Any:
    return np.uint64(_native.direction_number(direction))


def as_pick(pick: Any) -> Any:
    return np.uint64(numpy_arguments.as_pick(pick))


@overload(as_bits)
def _compiled_bits(board: Any) -> Any:
    if not isinstance(board, types.Integer):
        raise TypingError(f"expected a packed board as an integer, found {board}")

    def unsigned(board: Any) -> Any:
        return np.uint64(board)

    return unsigned


@overload(as_moves)
def _compiled_moves(moves: Any) -> Any:
    if not isinstance(moves, types.Integer):
        raise TypingError(f"expected a set of moves, with a bit for each, found {moves}")

    def unsigned(moves: Any) -> Any:
        return np.uint64(moves)

    return unsigned


@overload(as_direction, jit_options={"forceinline": True})
def _compiled_direction(direction: Any) -> Any:
    if not isinstance(direction, types.Integer | types.IntEnumMember):
        raise TypingError(f"expected a Direction or its number, found {direction}")

    def checked(direction: Any) -> Any:
        number = np.uint64(direction + 0)
        if number > np.uint64(3):
            raise ArgumentError(
                "unknown direction: expected 0 (up), 1 (down), 2 (left) or 3 (right)"
            )
        return number

    return checked


@overload(as_pick, jit_options={"forceinline": True})
def _compiled_pick(pick: Any) -> Any:
    def widened(pick: Any) -> Any:
        return np.uint64(pick)

    if pick == types.uint16:
        return widened
    if not isinstance(pick, types.Float):
        raise TypingError(numpy_arguments.not_a_pick(pick))

    def checked(pick: Any) -> Any:
        if not 0 <= pick < 1:
            raise ArgumentError("expected a pick in [0, 1)")
        return np.uint64(pick * 65536)

    return checked
