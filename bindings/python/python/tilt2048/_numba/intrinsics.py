"""Vector and bit instructions that numba has no Python for, written in LLVM's own terms."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_FOUR_BOARDS = types.UniTuple(types.uint64, 4)


def _vector(builder: Any, items: list[Any]) -> Any:
    vector = ir.Constant(ir.VectorType(items[0].type, len(items)), None)
    for at, item in enumerate(items):
        vector = builder.insert_element(vector, item, ir.IntType(32)(at))
    return vector


@intrinsic
def assemble(_: Any, entries: Any) -> Any:
    """Four boards from the table's entries for four rows and four columns, two in each vector."""

    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        def view(vector: Any, bits: int) -> Any:
            return builder.bitcast(vector, ir.VectorType(ir.IntType(bits), 128 // bits))

        def zipped(bits: int, first: Any, second: Any) -> Any:
            count = 128 // bits
            order = [ir.IntType(32)(at // 2 + at % 2 * count) for at in range(count)]
            mask = ir.Constant(ir.VectorType(ir.IntType(32), count), order)
            return builder.shuffle_vector(view(first, bits), view(second, bits), mask)

        zeros = [ir.IntType(32)(0)] * 3
        a, b, c, d, e, f, g, h = (
            _vector(builder, [builder.extract_value(arguments[0], at), *zeros]) for at in range(8)
        )
        # A byte holds two cells of one column. Trading nibbles between even and odd columns turns
        # those into two cells of one row.
        even, odd = view(zipped(8, e, g), 16), view(zipped(8, f, h), 16)
        four, low = (ir.Constant(even.type, [number] * 8) for number in (4, 0x0F0F))
        trade = builder.and_(builder.xor(builder.lshr(even, four), odd), low)
        vertical = zipped(16, builder.xor(even, builder.shl(trade, four)), builder.xor(odd, trade))
        pairs = view(vertical, 64), view(zipped(32, zipped(16, a, b), zipped(16, c, d)), 64)
        boards = [builder.extract_element(p, ir.IntType(32)(at)) for p in pairs for at in range(2)]
        return context.make_tuple(builder, _FOUR_BOARDS, boards)

    return _FOUR_BOARDS(entries), code


@intrinsic
def choose(_: Any, boards: Any, index: Any) -> Any:
    """One of four boards. Indexing the tuple would branch."""

    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        items = [builder.extract_value(arguments[0], at) for at in range(4)]
        return builder.extract_element(_vector(builder, items), arguments[1])

    return types.uint64(boards, index), code


@intrinsic
def trailing_zeros(_: Any, bits: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return types.uint64(bits), code


@intrinsic
def swap_bytes(_: Any, bits: Any) -> Any:
    def code(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.bswap(arguments[0])

    return types.uint64(bits), code
