"""One suite for JAX, PyTorch on the CPU and the Triton kernel, against the Rust engine."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import jax
import jax.experimental
import numpy as np
import pytest
import torch
from device_support import needs_triton
from support import tiles

import tilt2048.jax
import tilt2048.torch
from tilt2048 import Direction, Symmetry, batch
from tilt2048._devices import operators

DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"]
TRITON = pytest.param("triton", marks=needs_triton)


# Where the values are at hand, a bad one raises. Elsewhere JAX marks its board, and Triton asserts.
raising = pytest.mark.parametrize("device", ["eager jax", "torch"], indirect=True)
marking = pytest.mark.parametrize("device", ["traced jax"], indirect=True)


def traced(call):
    """Only the boards and an array of directions are traced."""

    def run(*arguments, **options):
        count = sum(isinstance(argument, jax.Array) for argument in arguments)
        return jax.jit(lambda *arrays: call(*arrays, *arguments[count:], **options))(
            *arguments[:count]
        )

    return run


@pytest.fixture(params=["jax", "torch", TRITON])
def device(request, monkeypatch):
    if request.param.endswith("jax"):
        calls, put = tilt2048.jax, jax.numpy.asarray
        if request.param == "traced jax":
            calls = SimpleNamespace(
                **{name: traced(getattr(calls, name)) for name in calls.__all__}
            )
        if request.param == "eager jax":
            put = partial(jax.device_put, device=jax.devices("cpu")[0])
        with (jax if hasattr(jax, "enable_x64") else jax.experimental).enable_x64():
            yield SimpleNamespace(calls=calls, put=put, get=np.asarray)
        return
    on_gpu = request.param == "triton" and torch.cuda.is_available()
    if request.param == "triton" and not on_gpu:
        from triton.runtime.interpreter import interpreter_builder as builder

        from tilt2048._devices.triton_kernel import OPTIONS

        # The interpreter ignores the options of a launch.
        monkeypatch.setattr(builder, "options", replace(builder.options, **OPTIONS))
        for name in ("tilt", "tilt_all", "legal_moves"):
            monkeypatch.setattr(operators, name, getattr(operators, f"gpu_{name}"))
    yield SimpleNamespace(
        calls=tilt2048.torch,
        put=lambda array: torch.from_numpy(np.array(array)).to("cuda" if on_gpu else "cpu"),
        get=lambda tensor: tensor.cpu().numpy(),
    )


def assert_same(device, found, expected):
    if isinstance(expected, tuple):
        assert isinstance(found, tuple)
        for pair in zip(found, expected, strict=True):
            assert_same(device, *pair)
    else:
        np.testing.assert_array_equal(device.get(found), expected, strict=True)


@pytest.mark.parametrize("device", ["traced jax", TRITON], indirect=True)
def test_every_line(device, monkeypatch):
    if operators.tilt is operators.gpu_tilt:
        # The interpreter takes as long for a large block as for a small one.
        monkeypatch.setattr("tilt2048._devices.triton_kernel.BLOCK", 1 << 15)
    lines = np.indices((32,) * 4, np.uint8).reshape(4, -1).T
    alone = np.zeros((len(lines), 4, 4), np.uint8)
    alone[:, 0] = lines
    # With every top tile as a 1 and every other tile as a 3, an overflow makes a 2.
    marked = np.uint8([0, *[3] * 30, 1])[alone]
    overflows = (batch.tilt(marked, "left", merged=True)[1] == 2).any(axis=(1, 2))
    fitting = np.resize(lines[~overflows], ((~overflows).sum() // 4 + 1, 4, 4))
    has_marks = device.calls is not tilt2048.torch
    rows = np.concatenate([fitting, alone[overflows]]) if has_marks else fitting

    for direction in Direction:
        boards = rows.swapaxes(1, 2) if direction < Direction.LEFT else rows
        tilted, made = np.full((2, *boards.shape), 255, np.uint8)
        fits = np.s_[: len(fitting)]
        tilted[fits], made[fits] = batch.tilt(boards[fits], direction, merged=True)
        assert_same(
            device, device.calls.tilt(device.put(boards), direction, merged=True), (tilted, made)
        )


def test_shared_cases(device, cases):
    names, before, after, *_ = zip(*cases, strict=True)
    before, after = (np.log2(np.maximum(values, 1)).astype("i1") for values in (before, after))
    for given in (names, np.array(names)):
        assert_same(device, device.calls.tilt(device.put(before), given), after)


def assert_all_calls_agree(device, array, each, cells):
    given, pair = device.put(array), {"merged": True, "cells": cells}
    found = device.calls.tilt(given, device.put(each), **pair)
    assert_same(device, found, batch.tilt(array, each, **pair))
    assert_same(device, device.calls.tilt_all(given, **pair), batch.tilt_all(array, **pair))
    found = device.calls.legal_moves(given, cells=cells)
    assert_same(device, found, batch.legal_moves(array, cells=cells))


@pytest.mark.parametrize("dtype", DTYPES)
def test_seeded_boards_of_every_dtype(device, boards, dirs, dtype):
    array = np.concatenate([boards, boards * 2 + (boards > 0), boards + 1]).astype(dtype)
    assert_all_calls_agree(device, array, np.tile(dirs, 3).astype(dtype), "exponents")


def top_exponent(dtype):
    return min(int(np.iinfo(dtype).max).bit_length() - 1, 31)


@pytest.mark.parametrize("dtype", DTYPES)
def test_tile_values_up_to_the_top_of_every_dtype(device, dirs, dtype):
    rng, top = np.random.default_rng(7), top_exponent(dtype)
    exponents = rng.integers(0, 2, (300, 4, 4)) * rng.integers(1, top, (300, 1, 1))
    exponents[0] = np.diag([top, 0, top, 1])
    assert_all_calls_agree(device, tiles(exponents).astype(dtype), dirs, "values")


@marking
@pytest.mark.parametrize("dtype", DTYPES)
def test_a_bad_tile_value_is_marked(device, dtype):
    limits, top = np.iinfo(dtype), 2 ** top_exponent(dtype)
    numbers = (1, 3, 6, -2, 2**32, 2**32 + 2, limits.max, limits.min or 1, top)
    array = np.zeros((len(numbers) + 1, 16), dtype)
    array[:, :2] = np.array(
        [*(n if limits.min <= n <= limits.max else 1 for n in numbers), 2], dtype
    )[:, None]
    expected = np.full_like(array, np.array(-1).astype(dtype))
    expected[-1] = [4] + [0] * 15
    assert_same(device, device.calls.tilt(device.put(array), "left", cells="values"), expected)


@pytest.mark.parametrize("shape", [(4, 4), (16,), (0, 4, 4), (3, 0, 16), (1, 16), (5, 4, 4, 4)])
def test_any_leading_axes(device, boards, shape):
    array = boards.ravel()[: np.prod(shape)].reshape(shape)
    given = device.put(array)
    assert_same(device, device.calls.tilt(given, " Left"), batch.tilt(array, "left"))
    assert_same(device, device.calls.tilt_all(given), batch.tilt_all(array))
    assert_same(device, device.calls.legal_moves(given), batch.legal_moves(array))


def test_directions_broadcast(device, boards, dirs):
    array = boards.reshape(75, 4, 4, 4)
    for each in (dirs[:4], dirs[:75, None], dirs.reshape(75, 4), dirs[:1], np.array(3), np.int8(1)):
        for given in (device.put(each), each, each.tolist()):
            assert_same(
                device, device.calls.tilt(device.put(array), given), batch.tilt(array, each)
            )
    assert device.calls.tilt(device.put(boards[:0]), []).shape == (0, 4, 4)


@marking
@pytest.mark.parametrize("dtype", DTYPES)
def test_a_bad_board_is_marked_and_harms_no_other(device, boards, dirs, dtype):
    limits = np.iinfo(dtype)
    wrapping = [
        n for n in (256 + 1, 2**32 + 1, -1, limits.min) if limits.min <= n <= limits.max and n
    ]
    bad = np.array([32, limits.max, *wrapping], dtype)
    array, each, marked = (
        boards[:40].astype(dtype),
        dirs[:40].astype(dtype),
        np.array(-1).astype(dtype),
    )
    array[30], array[30, 0, :2], each[30] = 0, 31, Direction.LEFT
    capped = {"capped": True, "cells": "exponents"}
    expected = batch.tilt(array, each, merged=True, **capped)
    all_four = batch.tilt_all(array, merged=True, **capped)
    legal = batch.legal_moves(array, cells="exponents")

    cells, directions = np.arange(len(bad)), 10 + np.arange(len(bad) + 1)
    array[cells, cells % 4, 3 - cells % 4], each[directions] = bad, np.append(bad, bad[:1] // 8)
    for one, four in zip(expected, all_four, strict=True):
        one[cells] = one[directions] = one[30] = four[cells] = four[30, 2:] = marked
    legal[cells] = False

    given, stated = device.put(array), {"cells": "exponents"}
    found = device.calls.tilt(given, device.put(each), merged=True, **stated)
    assert_same(device, found, expected)
    assert_same(device, device.calls.tilt_all(given, merged=True, **stated), all_four)
    assert_same(device, device.calls.legal_moves(given, **stated), legal)
    assert not device.get(device.calls.legal_moves(found[0], **stated))[30].any()
    for direction in map(np.int64, (4, -1, 2**40)):
        found = device.calls.tilt(given[20], device.put(direction), **stated)
        assert_same(device, found, np.full((4, 4), marked))


@marking
def test_bad_boards_are_marked_along_several_axes(device, boards):
    array, each = boards[:40].reshape(5, 8, 4, 4), np.arange(8) % 4
    expected = batch.tilt(array, each)
    array[3, 2, 1, 0], each[6] = 32, 4
    expected[3, 2] = expected[:, 6] = 255
    strided = device.put(array.swapaxes(0, 1).copy()).swapaxes(0, 1)
    assert_same(device, device.calls.tilt(strided, device.put(each)), expected)


@marking
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("cells", ["exponents", "values"])
def test_the_manuals_test_for_marks(device, dtype, cells):
    manual = (Path(__file__).parents[4] / "docs" / "devices.md").read_text()
    (test,) = re.findall(r">>> (.*)  # Which boards are marked", manual)
    boards = np.zeros((3, 4, 4), dtype)
    boards[1, 0, 0] = 31 if cells == "exponents" else 2 ** top_exponent(dtype)
    tilted = device.calls.tilt(device.put(boards), device.put(np.array([2, 2, 7])), cells=cells)
    for array in (tilted, np.asarray(tilted)):
        assert eval(test, {"tilted": array}) == [False, False, True]


@pytest.mark.skipif(torch.cuda.is_available(), reason="a GPU's assert ends the process's use of it")
@pytest.mark.parametrize("device", [TRITON], indirect=True)
@pytest.mark.parametrize("dtype", DTYPES)
def test_the_kernel_asserts_with_the_cause(device, dtype):
    def fails(cause, call, top_row, *arguments, cells):
        boards = np.zeros((300, 4, 4), dtype)
        boards[299, 0, : len(top_row)] = np.array(top_row, dtype)
        with pytest.raises(Exception, match=f"tilt2048: {cause}"):
            call(device.put(boards), *arguments, cells=cells)

    calls, limits = device.calls, np.iinfo(dtype)
    left = partial(calls.tilt, direction="left")
    wrapping = [n for n in (256 + 2, 2**32 + 2, -2) if limits.min <= n <= limits.max]
    for call in (left, calls.tilt_all, calls.legal_moves):
        for bad in (33, *wrapping):
            fails("a cell", call, [bad], cells="exponents")
            fails("a cell", call, [bad], cells="values")
    for call in (left, calls.tilt_all):
        fails("overflow", call, [31, 31], cells="exponents")
        fails("overflow", call, [2 ** top_exponent(dtype)] * 2, cells="values")
    for bad in (4, *wrapping):
        each = np.array([*[0] * 299, bad], dtype)
        fails("a direction", calls.tilt, [], device.put(each), cells="exponents")

    tops = device.put(np.array([31, 31, *[0] * 14], dtype))
    assert calls.legal_moves(tops, cells="exponents").tolist() == [False, True, True, True]


def test_a_number_on_the_host_that_is_no_direction_raises(device, boards):
    for number in (4, -1, 2**40, 2**70):
        with pytest.raises(ValueError, match=f"unknown direction {number}"):
            device.calls.tilt(device.put(boards[:3]), number)
    for given in ([2, 7, "left"], np.array([2, 7, 2]), np.int64(7)):
        with pytest.raises(ValueError, match="unknown direction 7"):
            device.calls.tilt(device.put(boards[:3]), given)


@raising
def test_bad_values_raise_where_they_are_at_hand(device, boards, dirs):
    calls, tilt = device.calls, partial(device.calls.tilt, direction="left")
    for call in (tilt, calls.tilt_all, calls.legal_moves):
        one_hot = np.eye(16, dtype="u1")[boards]
        for array in (one_hot, np.moveaxis(one_hot, -1, 1)):
            with pytest.raises(ValueError, match="is one-hot"):
                call(device.put(array))
        with pytest.raises(ValueError, match="board 0, row 0, column 0"):
            call(device.put(boards + 32))
    with pytest.raises(ValueError, match="board 0: unknown direction"):
        calls.tilt(device.put(boards), device.put(dirs + 4))
    for call in (tilt, calls.tilt_all):
        with pytest.raises(OverflowError, match="the board: "):
            call(device.put(np.full(16, 128, "u1")), cells="values")


def test_wide_integers_need_cells(device, boards):
    for call in (
        partial(device.calls.tilt, direction=0),
        device.calls.tilt_all,
        device.calls.legal_moves,
    ):
        for dtype in ("i2", "i4", "u8"):
            with pytest.raises(TypeError, match='cells="exponents" or cells="values"'):
                call(device.put(boards.astype(dtype)))
        with pytest.raises(ValueError, match="cells must be"):
            call(device.put(boards), cells="packed")


def test_a_policy_stays_on_its_device(device, boards):
    masks, turn = device.calls.legal_moves(device.put(boards)), Symmetry.CLOCKWISE
    assert type(turn.map_policy(masks)) is type(masks)
    assert_same(device, turn.map_policy(masks), batch.legal_moves(batch.transformed(boards, turn)))


def test_bad_shapes_and_dtypes_raise(device, boards, dirs):
    given, calls = device.put(boards), device.calls
    for call in (lambda boards: calls.tilt(boards, 0), calls.tilt_all, calls.legal_moves):
        with pytest.raises(ValueError, match=r"found \(300, 3, 4\)"):
            call(given[:, 1:])
        for dtype in ("f4", "?"):
            with pytest.raises(TypeError, match="boards of integers"):
                call(device.put(boards.astype(dtype)))
    for direction, error, message in [
        ("west", ValueError, 'unknown direction "west"'),
        (True, TypeError, "found True"),
        (device.put(dirs * 1.0), TypeError, "directions of integers"),
        (device.put(dirs[1:]), ValueError, r"broadcasts to \(300,\), found \(299,\)"),
        (device.put(dirs[None]), ValueError, r"found \(1, 300\)"),
    ]:
        with pytest.raises(error, match=message):
            calls.tilt(given, direction)


@pytest.mark.parametrize("device", ["torch", TRITON], indirect=True)
@pytest.mark.parametrize("dtype", ["u1", "i4"])
def test_strided_and_offset_tensors(device, boards, dirs, dtype):
    tensor, each = device.put(boards.astype(dtype)), device.put(np.repeat(dirs, 2))[::2]
    shifted = [
        torch.cat([tensor.flatten()[:by], tensor.flatten()])[by:].view(-1, 4, 4) for by in (1, 2, 4)
    ]
    for view in [*shifted, tensor.mT, tensor.repeat(2, 1, 1)[::2], tensor[:1].expand(300, 4, 4)]:
        found = device.calls.tilt(view, each, cells="exponents")
        assert found.device == tensor.device
        assert_same(device, found, batch.tilt(device.get(view), dirs, cells="exponents"))
