"""The custom operators behind `tilt2048.torch`, for each kind of device.

Dtypes and the boards' shape are checked already. The directions' shape is checked here, since a
compiled graph may not know it until it runs.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from .. import batch
from . import array_rule
from .shapes import board_shape, check_directions, leading_shape


def _empty_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool
) -> list[Tensor]:
    return [boards.new_empty(boards.shape) for _ in range(1 + merged)]


def _empty_tilt_all(boards: Tensor, merged: bool) -> list[Tensor]:
    shape = (*leading_shape(boards.shape), 4, *board_shape(boards.shape))
    return [boards.new_empty(shape) for _ in range(1 + merged)]


def _empty_legal_moves(boards: Tensor) -> Tensor:
    return boards.new_empty((*leading_shape(boards.shape), 4), dtype=torch.bool)


def _check_directions(boards: Tensor, directions: Tensor | None) -> None:
    if directions is not None and directions.shape != (leading := leading_shape(boards.shape)):
        check_directions(directions.shape, leading)


def gpu_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool
) -> list[Tensor]:
    _check_directions(boards, directions)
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
    needs = "CUDA tensors need Triton 3.3 or later, which PyTorch 2.7 and later bring on Linux"
    try:
        import triton
    except ImportError as error:
        raise RuntimeError(f"{needs}, but there is none: move the boards to the CPU") from error
    if tuple(map(int, triton.__version__.split(".")[:2])) < (3, 3):
        raise RuntimeError(f"{needs}, found {triton.__version__}: upgrade, or use the CPU")
    from .triton_kernel import launch

    return launch


def _on_cpu(
    native: Callable[..., Any], rule: Callable[..., Any], boards: Tensor, *directions: Any
) -> list[Any]:
    """Run the Rust kernel, `native`, and mark bad boards as a GPU would.

    That kernel raises at a bad board. Then `rule` takes the boards that may be bad, and the kernel
    runs again with empty boards in their places.
    """
    array = _array(boards)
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


def _array(tensor: Tensor) -> Any:
    # Not `numpy()`, after which the caller's tensor could never be resized.
    return np.from_dlpack(tensor)


def _tensors(arrays: list[Any]) -> list[Tensor]:
    # Copies, since only memory that PyTorch allocated can be resized.
    return [torch.from_numpy(array).clone() for array in arrays]


def _outside(numbers: Any, limit: int) -> Any:
    """The flat indexes of the numbers that are negative or above `limit`."""
    return np.flatnonzero(numbers.view(f"u{numbers.itemsize}") > limit)


def _listed(results: Any) -> list[Any]:
    return list(results) if isinstance(results, tuple) else [results]


def _cpu_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool
) -> list[Tensor]:
    native = partial(batch.tilt, merged=merged, cells="exponents")
    _check_directions(boards, directions)
    numbers = direction if directions is None else _array(directions)
    return _tensors(_on_cpu(native, array_rule.tilt, boards, numbers))


def _cpu_tilt_all(boards: Tensor, merged: bool) -> list[Tensor]:
    native = partial(batch.tilt_all, merged=merged, cells="exponents")
    return _tensors(_on_cpu(native, array_rule.tilt_all, boards))


def _cpu_legal_moves(boards: Tensor) -> Tensor:
    native = partial(batch.legal_moves, cells="exponents")
    return _tensors(_on_cpu(native, array_rule.legal_moves, boards))[0]


def through_cpu(on_cpu: Callable[..., Any], boards: Tensor, *rest: Any) -> Any:
    """For MPS and every other device that has no kernel here."""
    results = on_cpu(
        boards.cpu(), *(item.cpu() if isinstance(item, Tensor) else item for item in rest)
    )
    if isinstance(results, Tensor):
        return results.to(boards.device)
    return [result.to(boards.device) for result in results]


def _mapped(operator: Any, info: Any, axes: tuple[Any, ...], boards: Tensor, *rest: Any) -> Any:
    """The mapped axis becomes one more leading axis, the first."""
    if axes[0] is None:
        boards = boards.expand(info.batch_size, *boards.shape)
    else:
        boards = boards.movedim(axes[0], 0)
    if rest and isinstance(directions := rest[0], Tensor):
        directions = directions[None] if axes[1] is None else directions.movedim(axes[1], 0)
        while directions.ndim < len(leading_shape(boards.shape)):
            directions = directions.unsqueeze(1)
        rest = (directions, *rest[1:])
    results = operator(boards, *rest)
    return results, 0 if isinstance(results, Tensor) else [0] * len(results)


def _define(name: str, schema: str, *kernels: Callable[..., Any]) -> Any:
    # Not `custom_op`, whose wrappers for autograd are of no use to integers and cost each call.
    full_name, (on_cpu, on_gpu, shapes) = f"tilt2048::{name}", kernels
    torch.library.define(full_name, schema)
    torch.library.impl(full_name, "cpu", on_cpu)
    torch.library.impl(full_name, "cuda", on_gpu)
    torch.library.impl(full_name, "default", partial(through_cpu, on_cpu))
    torch.library.register_fake(full_name, shapes)
    operator = getattr(torch.ops.tilt2048, name).default
    if hasattr(torch.library, "register_vmap"):  # From PyTorch 2.5 on.
        torch.library.register_vmap(full_name, partial(_mapped, operator))
    return operator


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
