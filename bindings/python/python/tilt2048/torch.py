"""Boards of exponents in PyTorch tensors, on any device, also under `torch.compile` and `vmap`.

Boards have any integer dtype, and shape (..., 4, 4) or (..., 16). Results keep dtype and device.

A bad shape, dtype or direction name raises. Compiled code cannot raise on an array's values, so
a board with an exponent outside 0 to 31, a direction outside 0 to 3 or an overflow comes back
marked: as -1 in every cell (all bits set, if unsigned). Such a board has no legal move. A Python
`int` that is no direction marks its board too, and gives a `RuntimeWarning`.
"""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
import torch
from torch import Tensor

from ._devices import operators
from ._devices.shapes import board_shape, numbered, warn_of_direction

__all__ = ["legal_moves", "tilt", "tilt_all"]

_INTEGERS = {getattr(torch, f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)}


@overload
def tilt(boards: Tensor, direction: Any, *, merged: Literal[False] = False) -> Tensor: ...
@overload
def tilt(boards: Tensor, direction: Any, *, merged: Literal[True]) -> tuple[Tensor, Tensor]: ...
@overload
def tilt(boards: Tensor, direction: Any, *, merged: bool) -> Tensor | tuple[Tensor, Tensor]: ...
def tilt(boards: Tensor, direction: Any, *, merged: bool = False) -> Any:
    """Return the boards, as exponents, after one tilt each.

    `direction` is a name, a `Direction`, or a tensor that broadcasts over the leading axes. With
    `merged=True` it returns a pair, whose second tensor holds only the tiles that each tilt made.
    """
    _check(boards, "boards")
    board_shape(boards.shape)
    directions = _directions(direction, boards.device)
    if isinstance(directions, int):
        results = operators.tilt(boards, None, directions, merged)
    else:
        if directions.device != boards.device:
            directions = directions.to(boards.device)
        results = operators.tilt(boards, directions, 0, merged)
    return tuple(results) if merged else results[0]


@overload
def tilt_all(boards: Tensor, *, merged: Literal[False] = False) -> Tensor: ...
@overload
def tilt_all(boards: Tensor, *, merged: Literal[True]) -> tuple[Tensor, Tensor]: ...
@overload
def tilt_all(boards: Tensor, *, merged: bool) -> Tensor | tuple[Tensor, Tensor]: ...
def tilt_all(boards: Tensor, *, merged: bool = False) -> Any:
    """Return all four tilts of boards of exponents, on a new axis after the leading ones.

    They are up, down, left and right. With `merged=True` it returns a pair, as `tilt` does.
    """
    _check(boards, "boards")
    board_shape(boards.shape)
    results = operators.tilt_all(boards, merged)
    return tuple(results) if merged else results[0]


def legal_moves(boards: Tensor) -> Tensor:
    """Return a (..., 4) mask of the moves that change each board of exponents."""
    _check(boards, "boards")
    board_shape(boards.shape)
    mask: Tensor = operators.legal_moves(boards)
    return mask


def _warn(number: int) -> None:
    # `torch.compile` cannot trace a warning.
    if not torch.compiler.is_compiling():
        warn_of_direction(number)


def _directions(direction: Any, device: torch.device) -> Tensor | int:
    if isinstance(direction, (np.ndarray, np.generic)):
        if torch.compiler.is_compiling():
            # The compiler stands a tensor in for the array, and knows little of NumPy's dtypes.
            direction = torch.as_tensor(direction)
        elif direction.dtype.kind not in "iu":
            direction = direction.tolist()
        elif direction.ndim == 0:
            return int(direction) if 0 <= int(direction) <= 3 else -1
        else:
            direction = torch.from_numpy(direction.astype(direction.dtype.newbyteorder("=")))
    if not isinstance(direction, Tensor):
        numbers = numbered(direction, _warn)
        if isinstance(numbers, int):
            return numbers
        dtype = torch.int64 if numbers == [] else None
        direction = torch.tensor(numbers, dtype=dtype, device=device)
    _check(direction, "directions")
    tensor: Tensor = direction
    return tensor


def _check(value: object, name: str) -> None:
    if not isinstance(value, Tensor):
        raise TypeError(f"expected {name} in a tensor, found {type(value).__name__}")
    if value.dtype not in _INTEGERS:
        raise TypeError(f"expected {name} of integers, found {value.dtype}")
