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
from .shapes import board_shape, check_directions, leading_shape


def _empty_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool, cells: Any
) -> list[Tensor]:
    return [boards.new_empty(boards.shape) for _ in range(1 + merged)]


def _empty_tilt_all(boards: Tensor, merged: bool, cells: Any) -> list[Tensor]:
    shape = (*leading_shape(boards.shape), 4, *board_shape(boards.shape))
    return [boards.new_empty(shape) for _ in range(1 + merged)]


def _empty_legal_moves(boards: Tensor, cells: Any) -> Tensor:
    return boards.new_empty((*leading_shape(boards.shape), 4), dtype=torch.bool)


def _check_directions(boards: Tensor, directions: Tensor | None) -> None:
    if directions is not None and directions.shape != (leading := leading_shape(boards.shape)):
        check_directions(directions.shape, leading)


def gpu_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool, cells: Any
) -> list[Tensor]:
    _check_directions(boards, directions)
    if directions is not None and 1 < directions.numel() < boards.numel() // 16:
        directions = directions.expand(leading_shape(boards.shape))
    outputs = _empty_tilt(boards, directions, direction, merged, cells)
    _launcher()("tilt", boards, outputs, cells, directions, direction)
    return outputs


def gpu_tilt_all(boards: Tensor, merged: bool, cells: Any) -> list[Tensor]:
    outputs = _empty_tilt_all(boards, merged, cells)
    _launcher()("tilt_all", boards, outputs, cells)
    return outputs


def gpu_legal_moves(boards: Tensor, cells: Any) -> Tensor:
    mask = _empty_legal_moves(boards, cells)
    _launcher()("legal_moves", boards, [mask], cells)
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


def _array(tensor: Tensor) -> Any:
    # Not `numpy()`, after which the caller's tensor could never be resized.
    return np.from_dlpack(tensor)


def _tensors(results: Any) -> list[Tensor]:
    arrays = results if isinstance(results, tuple) else [results]
    # Copies, since only memory that PyTorch allocated can be resized.
    return [torch.from_numpy(array).clone() for array in arrays]


def _cpu_tilt(
    boards: Tensor, directions: Tensor | None, direction: int, merged: bool, cells: Any
) -> list[Tensor]:
    _check_directions(boards, directions)
    numbers = direction if directions is None else _array(directions)
    return _tensors(batch.tilt(_array(boards), numbers, merged=merged, cells=cells))


def _cpu_tilt_all(boards: Tensor, merged: bool, cells: Any) -> list[Tensor]:
    return _tensors(batch.tilt_all(_array(boards), merged=merged, cells=cells))


def _cpu_legal_moves(boards: Tensor, cells: Any) -> Tensor:
    return _tensors(batch.legal_moves(_array(boards), cells=cells))[0]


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


def _untraced(kernel: Callable[..., Any]) -> Callable[..., Any]:
    """Once a call has raised, `torch.compile` runs it uncompiled, and would trace its kernel."""

    def run(*arguments: Any) -> Any:
        # Not always, since `disable` imports the compiler.
        if torch.compiler.is_compiling():
            return torch.compiler.disable(kernel)(*arguments)  # type: ignore[no-untyped-call]
        return kernel(*arguments)

    return run


def _define(name: str, schema: str, *kernels: Callable[..., Any]) -> Any:
    # Not `custom_op`, whose wrappers for autograd are of no use to integers and cost each call.
    full_name, (on_cpu, on_gpu, shapes) = f"tilt2048::{name}", kernels
    torch.library.define(full_name, schema)
    torch.library.impl(full_name, "cpu", _untraced(on_cpu))
    torch.library.impl(full_name, "cuda", _untraced(on_gpu))
    torch.library.impl(full_name, "default", _untraced(partial(through_cpu, on_cpu)))
    torch.library.register_fake(full_name, shapes)
    operator = getattr(torch.ops.tilt2048, name).default
    if hasattr(torch.library, "register_vmap"):  # From PyTorch 2.5 on.
        torch.library.register_vmap(full_name, partial(_mapped, operator))
    return operator


tilt = _define(
    "tilt",
    "(Tensor boards, Tensor? directions, SymInt direction, bool merged, str? cells) -> Tensor[]",
    _cpu_tilt,
    gpu_tilt,
    _empty_tilt,
)
tilt_all = _define(
    "tilt_all",
    "(Tensor boards, bool merged, str? cells) -> Tensor[]",
    _cpu_tilt_all,
    gpu_tilt_all,
    _empty_tilt_all,
)
legal_moves = _define(
    "legal_moves",
    "(Tensor boards, str? cells) -> Tensor",
    _cpu_legal_moves,
    gpu_legal_moves,
    _empty_legal_moves,
)
