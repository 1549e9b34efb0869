"""The GPU kernel of `tilt2048.torch`: it loads and stores boards around `rule`."""

from types import FunctionType
from typing import Any

import torch
import triton
import triton.language as tl

from . import rule
from .shapes import raised_by

BLOCK = 256
# Without `debug`, Triton drops our asserts. With it, it would add its own to every sum.
OPTIONS = {"debug": True, "sanitize_overflow": False}

# The rule's functions again, now as Triton functions that find each other.
_compiled: dict[str, Any] = {"__name__": rule.__name__, "tl": tl}
for _name, _function in vars(rule).items():
    # Python 3.14 adds `__annotate__`.
    if isinstance(_function, FunctionType) and not _name.startswith("_"):
        _compiled[_name] = triton.jit(FunctionType(_function.__code__, _compiled))
rule_moved, rule_split, rule_is_legal = (_compiled[name] for name in ("moved", "split", "is_legal"))
rule_exponent, rule_is_bad = _compiled["exponent"], _compiled["is_bad"]
rule_overflows = _compiled["overflows"]


@triton.jit
def _load_rows(
    boards: "Any", index: "Any", inside: "Any", AS_WORDS: tl.constexpr, RAISED_BY: tl.constexpr
) -> "Any":
    row = index[:, None] * 4 + tl.arange(0, 4)[None, :]
    if AS_WORDS:
        rows = tl.load(boards.to(tl.pointer_type(tl.int32)) + row, inside[:, None], 0)
    else:
        column = tl.arange(0, 4)[None, None, :]
        cells = tl.load(boards + row[:, :, None] * 4 + column, inside[:, None, None], 0)
        if RAISED_BY is None:
            cells = tl.where((cells >> 5) == 0, cells.to(tl.int32), 0xFF)
        else:
            fits = (cells.to(tl.int64) >> 32) == 0
            cells = rule_exponent(tl.where(fits, cells.to(tl.int32), -1), RAISED_BY)
        rows = tl.sum(cells << (8 * column), 2)
    even, odd = tl.split(tl.reshape(rows, (index.shape[0], 2, 2)))
    a, c = tl.split(even)
    b, d = tl.split(odd)
    return a, b, c, d


@triton.jit
def _store_rows(
    out: "Any",
    index: "Any",
    inside: "Any",
    rows: "Any",
    AS_WORDS: tl.constexpr,
    RAISED_BY: tl.constexpr,
) -> None:
    a, b, c, d = rows
    words = tl.reshape(tl.join(tl.join(a, c), tl.join(b, d)), (index.shape[0], 4))
    row = index[:, None] * 4 + tl.arange(0, 4)[None, :]
    if AS_WORDS:
        tl.store(out.to(tl.pointer_type(tl.int32)) + row, words, inside[:, None])
    else:
        column = tl.arange(0, 4)[None, None, :]
        cells = (words[:, :, None] >> (8 * column)) & 0xFF
        if RAISED_BY is not None:
            wide = cells.to(tl.int64)
            cells = tl.where(wide > 0, 1 << tl.maximum(wide - RAISED_BY, 0), wide)
        tl.store(
            out + row[:, :, None] * 4 + column,
            cells.to(out.dtype.element_ty),
            inside[:, None, None],
        )


@triton.jit
def _tilt(a: "Any", b: "Any", c: "Any", d: "Any", direction: "Any") -> "Any":
    a, b, c, d = rule_moved(a, b, c, d, direction)
    tl.device_assert(rule_overflows(a, b, c, d) == 0, "tilt2048: overflow: two top tiles merge")
    return rule_split(a, b, c, d)


@triton.jit(do_not_specialize=["count", "direction"])
def kernel(
    boards: "Any",
    directions: "Any",
    out: "Any",
    merged: "Any",
    count: "Any",
    direction: "Any",
    OPERATION: tl.constexpr,
    AS_WORDS: tl.constexpr,
    RAISED_BY: tl.constexpr,
    BLOCK: tl.constexpr,
) -> None:
    """Without `directions`, all take `direction`. With them, that is their stride: 0 or 1.

    `RAISED_BY` is `None` for exponents. For tile values, it is what `shapes.raised_by` gives.
    """
    # 64 bits, since a tensor may have more than 2**31 elements.
    index = tl.program_id(0).to(tl.int64) * BLOCK + tl.arange(0, BLOCK)
    inside = index < count
    a, b, c, d = _load_rows(boards, index, inside, AS_WORDS, RAISED_BY)
    tl.device_assert(rule_is_bad(a, b, c, d) == 0, "tilt2048: a cell is no exponent or no tile")
    zero = tl.zeros((BLOCK,), tl.int32)

    if OPERATION == "tilt":
        if directions is None:
            each = zero + direction
        else:
            numbers = tl.load(directions + index * direction, inside, 0)
            tl.device_assert((numbers >> 2) == 0, "tilt2048: a direction is not 0, 1, 2 or 3")
            each = numbers.to(tl.int32)
        tilted, made = _tilt(a, b, c, d, each)
        _store_rows(out, index, inside, tilted, AS_WORDS, RAISED_BY)
        if merged is not None:
            _store_rows(merged, index, inside, made, AS_WORDS, RAISED_BY)
    else:
        for side in tl.static_range(4):
            if OPERATION == "legal_moves":
                tl.store(out + 4 * index + side, rule_is_legal(a, b, c, d, zero + side), inside)
            else:
                tilted, made = _tilt(a, b, c, d, zero + side)
                _store_rows(out, 4 * index + side, inside, tilted, AS_WORDS, RAISED_BY)
                if merged is not None:
                    _store_rows(merged, 4 * index + side, inside, made, AS_WORDS, RAISED_BY)


def launch(
    operation: str,
    boards: torch.Tensor,
    outputs: list[torch.Tensor],
    cells: str | None,
    directions: torch.Tensor | None = None,
    direction: int = 0,
) -> None:
    """Fill the new, contiguous `outputs`, on the current stream of the boards' device.

    `directions` has one element, or one for each board.
    """
    count = boards.numel() // 16
    if count == 0:
        return
    boards = boards.contiguous()
    if directions is not None:
        directions, direction = directions.contiguous(), int(directions.numel() > 1)
    bits = 8 * boards.element_size()
    raised = raised_by(bits, boards.dtype.is_signed) if cells == "values" else None
    as_words = bits == 8 and raised is None and boards.data_ptr() % 4 == 0
    merged = outputs[1] if len(outputs) > 1 else None
    with torch.cuda.device(boards.get_device()):
        kernel[((count + BLOCK - 1) // BLOCK,)](
            boards,
            directions,
            outputs[0],
            merged,
            count,
            direction,
            operation,
            as_words,
            raised,
            BLOCK,
            **OPTIONS,
        )
