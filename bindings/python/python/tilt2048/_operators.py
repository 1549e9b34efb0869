"""The custom operators behind `tilt2048.torch`, for each kind of device. Arguments are checked."""

from collections.abc import Callable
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
    if directions is not None and directions.numel() > 1:
        directions = directions.expand(leading_shape(boards.shape))
    outputs = _empty_tilt(boards, directions, direction, merged)
    _launch("tilt", boards, outputs, directions, direction)
    return outputs


def gpu_tilt_all(boards: Tensor, merged: bool) -> list[Tensor]:
    outputs = _empty_tilt_all(boards, merged)
    _launch("tilt_all", boards, outputs)
    return outputs


def gpu_legal_moves(boards: Tensor) -> Tensor:
    mask = _empty_legal_moves(boards)
    _launch("legal_moves", boards, [mask])
    return mask


def _launch(*arguments: Any) -> None:
    # A build of PyTorch for the CPU comes without Triton.
    from ._triton import launch

    launch(*arguments)


def _on_cpu(native: Callable[[], Any], by_rule: Callable[[], Any], merged: bool) -> list[Tensor]:
    """The Rust kernel stops at a bad board. Then the rule marks it, as it would on a GPU."""
    try:
        results = native()
    except (ValueError, OverflowError):
        with np.errstate(over="ignore"):
            results = by_rule()
    arrays = results[: 1 + merged] if isinstance(results, tuple) else [results]
    return [torch.from_numpy(array).contiguous() for array in arrays]


def _cpu_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool
) -> list[Tensor]:
    array, dirs = boards.numpy(), np.array(direction) if directions is None else directions.numpy()
    return _on_cpu(
        lambda: batch.tilt(array, dirs, merged=merged, cells="exponents"),
        lambda: _array_rule.tilt(np, array, dirs),
        merged,
    )


def _cpu_tilt_all(boards: Tensor, merged: bool) -> list[Tensor]:
    array = boards.numpy()
    return _on_cpu(
        lambda: batch.tilt_all(array, merged=merged, cells="exponents"),
        lambda: _array_rule.tilt_all(np, array),
        merged,
    )


def _cpu_legal_moves(boards: Tensor) -> Tensor:
    array = boards.numpy()
    return _on_cpu(
        lambda: batch.legal_moves(array, cells="exponents"),
        lambda: _array_rule.legal_moves(np, array),
        merged=False,
    )[0]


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
