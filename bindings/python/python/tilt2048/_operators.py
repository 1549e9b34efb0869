"""The custom operators behind `tilt2048.torch`, for each kind of device. Arguments are checked."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from . import _array_rule, batch
from ._shapes import board_shape, leading_shape


def _empty_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool
) -> list[Tensor]:
    return [boards.new_empty(boards.shape) for _ in range(1 + merged)]


def _empty_tilt_all(boards: Tensor, merged: bool) -> list[Tensor]:
    shape = (*leading_shape(boards.shape), 4, *board_shape(boards.shape))
    return [boards.new_empty(shape) for _ in range(1 + merged)]


def _empty_legal_moves(boards: Tensor) -> Tensor:
    return boards.new_empty((*leading_shape(boards.shape), 4), dtype=torch.bool)


def gpu_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool
) -> list[Tensor]:
    if directions is not None and 1 < directions.numel() < boards.numel() // 16:
        directions = directions.expand(leading_shape(boards.shape))
    outputs = _empty_tilt(boards, directions, direction, merged)
    _launcher()("tilt", boards, outputs, directions, direction)
    return outputs


def gpu_tilt_all(boards: Tensor, merged: bool) -> list[Tensor]:
    outputs = _empty_tilt_all(boards, merged)
    _launcher()("tilt_all", boards, outputs)
    return outputs


def gpu_legal_moves(boards: Tensor) -> Tensor:
    mask = _empty_legal_moves(boards)
    _launcher()("legal_moves", boards, [mask])
    return mask


@cache
def _launcher() -> Callable[..., None]:
    # A build of PyTorch for the CPU comes without Triton.
    from ._triton import launch

    return launch


def _on_cpu(
    native: Callable[..., Any], rule: Callable[..., Any], boards: Tensor, *directions: Any
) -> list[Any]:
    """The Rust kernel stops at a bad board. Then the rule marks it, as it would on a GPU."""
    array = boards.numpy()
    try:
        return _listed(native(array, *directions))
    except (ValueError, OverflowError):
        pass
    leading = leading_shape(array.shape)
    each = [np.broadcast_to(numbers, leading).flatten() for numbers in directions]
    flat = array.copy().reshape(-1, *board_shape(array.shape))
    # Only top tiles can overflow, so the kernel takes all other boards.
    found = [_outside(flat, 30) // 16, *(_outside(numbers, 3) for numbers in each)]
    suspects = np.unique(np.concatenate(found))
    marked = _listed(rule(np, flat[suspects], *(numbers[suspects] for numbers in each)))
    for values in (flat, *each):
        values[suspects] = 0
    results = _listed(native(flat, *each))
    for result, part in zip(results, marked, strict=False):
        result[suspects] = part
    return [result.reshape(*leading, *result.shape[1:]) for result in results]


def _outside(numbers: Any, limit: int) -> Any:
    """The flat indexes of the numbers that are negative or above `limit`."""
    return np.flatnonzero(numbers.view(f"u{numbers.itemsize}") > limit)


def _listed(results: Any) -> list[Any]:
    return list(results) if isinstance(results, tuple) else [results]


def _cpu_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool
) -> list[Tensor]:
    native = partial(batch.tilt, merged=merged, cells="exponents")
    numbers = direction if directions is None else directions.numpy()
    return list(map(torch.from_numpy, _on_cpu(native, _array_rule.tilt, boards, numbers)))


def _cpu_tilt_all(boards: Tensor, merged: bool) -> list[Tensor]:
    native = partial(batch.tilt_all, merged=merged, cells="exponents")
    return list(map(torch.from_numpy, _on_cpu(native, _array_rule.tilt_all, boards)))


def _cpu_legal_moves(boards: Tensor) -> Tensor:
    native = partial(batch.legal_moves, cells="exponents")
    return torch.from_numpy(_on_cpu(native, _array_rule.legal_moves, boards)[0])


def _define(name: str, schema: str, *kernels: Callable[..., Any]) -> Any:
    # Not `custom_op`, whose wrappers for autograd are of no use to integers and cost each call.
    torch.library.define(f"tilt2048::{name}", schema)
    on_cpu, on_gpu, shapes = kernels
    torch.library.impl(f"tilt2048::{name}", "cpu", on_cpu)
    torch.library.impl(f"tilt2048::{name}", "cuda", on_gpu)
    torch.library.register_fake(f"tilt2048::{name}", shapes)
    return getattr(torch.ops.tilt2048, name).default


tilt = _define(
    "tilt",
    "(Tensor boards, Tensor? directions, SymInt direction, bool merged) -> Tensor[]",
    _cpu_tilt,
    gpu_tilt,
    _empty_tilt,
)
tilt_all = _define(
    "tilt_all",
    "(Tensor boards, bool merged) -> Tensor[]",
    _cpu_tilt_all,
    gpu_tilt_all,
    _empty_tilt_all,
)
legal_moves = _define(
    "legal_moves",
    "(Tensor boards) -> Tensor",
    _cpu_legal_moves,
    gpu_legal_moves,
    _empty_legal_moves,
)
