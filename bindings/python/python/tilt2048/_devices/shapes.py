"""The checks that the JAX and PyTorch modules share. Their compilers can trace all of it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _native
from .._geometry import Direction

_NUMBERS = {direction.name.lower(): direction.value for direction in Direction}


def board_shape(shape: Sequence[int]) -> tuple[int, ...]:
    """Return the shape of one board in an array of this shape."""
    if len(shape) > 1 and shape[-1] == 4 and shape[-2] == 4:
        return (4, 4)
    if len(shape) > 0 and shape[-1] == 16:
        return (16,)
    raise ValueError(f"expected boards of shape (..., 4, 4) or (..., 16), found {tuple(shape)}")


def leading_shape(shape: Sequence[int]) -> tuple[int, ...]:
    return tuple(shape)[: -len(board_shape(shape))]


def check_directions(shape: Sequence[int], leading: Sequence[int]) -> None:
    pairs = zip(shape[::-1], leading[::-1], strict=False)
    if len(shape) > len(leading) or any(ours != 1 and ours != theirs for ours, theirs in pairs):
        raise ValueError(
            f"expected directions in a shape that broadcasts to {tuple(leading)}, "
            f"found {tuple(shape)}"
        )


def check_cells(cells: object, dtype: object, bits: int) -> None:
    if cells is None and bits != 8:
        raise TypeError(
            f"boards of {dtype} could hold exponents (1, 2, 3) or tile values (2, 4, 8): pass "
            'cells="exponents" or cells="values". Only uint8 and int8 are exponents by default'
        )
    if cells not in (None, "exponents", "values"):
        raise ValueError(f'cells must be "exponents" or "values", found {cells!r}')


def check_unseen(shape: Sequence[int], cells: object) -> None:
    """For boards whose values are not at hand, so that only the shape can show a one-hot array."""
    if cells is None and len(shape) > 2 and shape[-1] == 16 and shape[-2] == 4 and shape[-3] == 4:
        raise ValueError(
            f"an array of shape {tuple(shape)} may be one-hot: if so, pass its argmax(-1). Either "
            'way, pass cells="exponents"'
        )


def raised_by(bits: int, is_signed: bool) -> int:
    """What makes the largest tile of a dtype the top tile, so that the rule finds an overflow."""
    return max(32 - bits + is_signed, 0)


def numbered(direction: Any) -> Any:
    """Replace each name in nested lists with its number. A bad name or `int` raises."""
    if isinstance(direction, (list, tuple)):
        return [numbered(item) for item in direction]
    if isinstance(direction, str):
        number = _NUMBERS.get(direction.strip().lower())
        # `torch.compile` cannot trace the native half, which is left to word the error.
        return _native.direction_number(direction) if number is None else number
    if isinstance(direction, (bool, float)) or direction is None:
        raise TypeError(f"expected a direction's name or number, found {direction!r}")
    if isinstance(direction, int):
        number = int(direction)  # `torch.compile` cannot compare a `Direction`.
        if not 0 <= number <= 3:
            raise ValueError(
                f"unknown direction {number}: expected 0 (up), 1 (down), 2 (left) or 3 (right)"
            )
        return number
    if isinstance(direction, np.integer):
        return numbered(int(direction))
    return direction
