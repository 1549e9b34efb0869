"""Boards in PyTorch tensors, on any device, also under `torch.compile` and `vmap`.

Boards have shape (..., 4, 4) or (..., 16), and results keep their dtype. `uint8` and `int8` hold
exponents by default. Other integers need `cells="exponents"` or `cells="values"`.

Bad input raises as in `tilt2048.batch`, except where that would mean waiting for a GPU. On CUDA, a
bad cell, a bad direction in a tensor or an overflow fails a device-side assert, as an index out of
range does.
"""

from __future__ import annotations

from typing import Any, Literal, TypeAlias, overload

import numpy as np
import torch
from torch import Tensor

from . import _native
from ._devices import operators
from ._devices.shapes import board_shape, check_cells, check_unseen, numbered

__all__ = ["legal_moves", "tilt", "tilt_all"]

_Cells: TypeAlias = Literal["exponents", "values"] | None
_BITS = {getattr(torch, f"{sign}int{n}"): n for sign in ("", "u") for n in (8, 16, 32, 64)}


@overload
def tilt(
    boards: Tensor, direction: Any, *, merged: Literal[False] = False, cells: _Cells = None
) -> Tensor: ...
@overload
def tilt(
    boards: Tensor, direction: Any, *, merged: Literal[True], cells: _Cells = None
) -> tuple[Tensor, Tensor]: ...
@overload
def tilt(
    boards: Tensor, direction: Any, *, merged: bool, cells: _Cells = None
) -> Tensor | tuple[Tensor, Tensor]: ...
def tilt(boards: Tensor, direction: Any, *, merged: bool = False, cells: _Cells = None) -> Any:
    """Return the boards after one tilt each.

    `direction` is a name, a `Direction`, or a tensor that broadcasts over the leading axes. With
    `merged=True` it returns a pair, whose second tensor holds only the tiles that each tilt made.
    """
    _check_boards(boards, cells)
    directions = _directions(direction, boards.device)
    if isinstance(directions, int):
        results = operators.tilt(boards, None, directions, merged, cells)
    else:
        if directions.device != boards.device:
            directions = directions.to(boards.device)
        results = operators.tilt(boards, directions, 0, merged, cells)
    return tuple(results) if merged else results[0]


@overload
def tilt_all(boards: Tensor, *, merged: Literal[False] = False, cells: _Cells = None) -> Tensor: ...
@overload
def tilt_all(
    boards: Tensor, *, merged: Literal[True], cells: _Cells = None
) -> tuple[Tensor, Tensor]: ...
@overload
def tilt_all(
    boards: Tensor, *, merged: bool, cells: _Cells = None
) -> Tensor | tuple[Tensor, Tensor]: ...
def tilt_all(boards: Tensor, *, merged: bool = False, cells: _Cells = None) -> Any:
    """Return each board's four tilts, on a new axis after the leading ones: up, down, left, right.

    With `merged=True` it returns a pair, as `tilt` does.
    """
    _check_boards(boards, cells)
    results = operators.tilt_all(boards, merged, cells)
    return tuple(results) if merged else results[0]


def legal_moves(boards: Tensor, *, cells: _Cells = None) -> Tensor:
    """Return a (..., 4) mask of the moves that change each board."""
    _check_boards(boards, cells)
    mask: Tensor = operators.legal_moves(boards, cells)
    return mask


def _check_boards(boards: Tensor, cells: _Cells) -> None:
    _check_integers(boards, "boards")
    board_shape(boards.shape)
    check_cells(cells, boards.dtype, _BITS[boards.dtype])
    if boards.is_cuda or torch.compiler.is_compiling():
        check_unseen(boards.shape, cells)


def _directions(direction: Any, device: torch.device) -> Tensor | int:
    if isinstance(direction, (np.ndarray, np.generic)):
        if torch.compiler.is_compiling():
            # The compiler stands a tensor in for the array, and knows little of NumPy's dtypes.
            direction = torch.as_tensor(direction)
        elif direction.dtype.kind not in "iu" or direction.ndim == 0:
            direction = direction.tolist()
        else:
            numbers = np.frombuffer(_native.direction_numbers(np.asarray(direction)), np.uint8)
            direction = torch.from_numpy(numbers.reshape(direction.shape).copy())
    if not isinstance(direction, Tensor):
        listed = numbered(direction)
        if isinstance(listed, int):
            return listed
        dtype = torch.int64 if listed == [] else None
        direction = torch.tensor(listed, dtype=dtype, device=device)
    _check_integers(direction, "directions")
    tensor: Tensor = direction
    return tensor


def _check_integers(value: object, name: str) -> None:
    if not isinstance(value, Tensor):
        raise TypeError(f"expected {name} in a tensor, found {type(value).__name__}")
    if value.dtype not in _BITS:
        raise TypeError(f"expected {name} of integers, found {value.dtype}")
