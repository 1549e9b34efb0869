"""Compiles each form of the Triton kernel to machine code for an H100, which needs no GPU."""

import re

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from tilt2048._devices.triton_kernel import BLOCK, OPTIONS, kernel

for operation, cells, directions, merged, raised_by in [
    ("tilt", "*u8", "*u8", None, None),
    ("tilt", "*i32", "*i64", "*i32", None),
    ("tilt", "*u64", None, None, None),
    ("tilt", "*i16", None, "*i16", 17),
    ("tilt_all", "*u8", None, "*u8", None),
    ("legal_moves", "*i16", None, None, None),
]:
    out = "*u1" if operation == "legal_moves" else cells
    pointers = {"boards": cells, "directions": directions, "out": out, "merged": merged}
    constants = {name: None for name, kind in pointers.items() if kind is None}
    constants |= {
        "OPERATION": operation,
        "AS_WORDS": cells == "*u8",
        "RAISED_BY": raised_by,
        "BLOCK": BLOCK,
    }
    signature = (
        pointers | {"count": "i32", "direction": "i32"} | dict.fromkeys(constants, "constexpr")
    )
    aligned = {
        (at,): [["tt.divisibility", 16]] for at, kind in enumerate(pointers.values()) if kind
    }
    code = triton.compile(
        ASTSource(kernel, signature, constants, aligned), GPUTarget("cuda", 90, 32), OPTIONS
    ).asm
    assert code["cubin"]
    # Our asserts reach the machine code, and Triton adds none of its own.
    causes = {"a cell": True, "a direction": directions, "overflow": operation != "legal_moves"}
    messages = set(re.findall(r'tt.assert [^"]*"([^"]*)"', code["ttir"]))
    assert len(messages) == sum(map(bool, causes.values())), messages
    for cause, is_expected in causes.items():
        assert (f"tilt2048: {cause}".encode() in code["cubin"]) == bool(is_expected), cause
    assert "__assertfail" in code["ptx"]
    # The block's number becomes 64 bits before any arithmetic, so no index wraps past 2**31.
    (block,) = re.findall(r"(%\w+) = tt.get_program_id", code["ttir"])
    assert re.findall(rf"= (\S+) [^\n]*{block}\b(.*?) loc", code["ttir"]) == [
        ("arith.extsi", " : i32 to i64")
    ]
