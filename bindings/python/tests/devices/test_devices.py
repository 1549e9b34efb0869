"""One suite for JAX, PyTorch on the CPU and the Triton kernel, against the Rust engine."""

from types import SimpleNamespace

import jax
import jax.experimental
import numpy as np
import pytest
import torch
from device_support import needs_triton

import tilt2048.jax
import tilt2048.torch
from tilt2048 import Direction, batch
from tilt2048._devices import operators

DTYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8"]
TRITON = pytest.param("triton", marks=needs_triton)


@pytest.fixture(params=["jax", "torch", TRITON])
def device(request, monkeypatch):
    if request.param == "jax":
        with (jax if hasattr(jax, "enable_x64") else jax.experimental).enable_x64():
            yield SimpleNamespace(calls=tilt2048.jax, put=jax.numpy.asarray, get=np.asarray)
        return
    on_gpu = request.param == "triton" and torch.cuda.is_available()
    if request.param == "triton" and not on_gpu:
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
    rows = np.concatenate([fitting, alone[overflows]])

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
    before, after = (np.log2(np.maximum(tiles, 1)).astype("i4") for tiles in (before, after))
    for given in (names, np.array(names)):
        assert_same(device, device.calls.tilt(device.put(before), given), after)


@pytest.mark.parametrize("dtype", DTYPES)
def test_seeded_boards_of_every_dtype(device, boards, dirs, dtype):
    array = np.concatenate([boards, boards * 2 + (boards > 0), boards + 1]).astype(dtype)
    each, given, cells = np.tile(dirs, 3).astype(dtype), device.put(array), {"cells": "exponents"}
    assert_same(
        device,
        device.calls.tilt(given, device.put(each), merged=True),
        batch.tilt(array, each, merged=True, **cells),
    )
    assert_same(
        device,
        device.calls.tilt_all(given, merged=True),
        batch.tilt_all(array, merged=True, **cells),
    )
    assert_same(device, device.calls.legal_moves(given), batch.legal_moves(array, **cells))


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

    given = device.put(array)
    found = device.calls.tilt(given, device.put(each), merged=True)
    assert_same(device, found, expected)
    assert_same(device, device.calls.tilt_all(given, merged=True), all_four)
    assert_same(device, device.calls.legal_moves(given), legal)
    assert not device.get(device.calls.legal_moves(found[0]))[30].any()
    for direction in map(np.int64, (4, -1, 2**40)):
        assert_same(device, device.calls.tilt(given[20], direction), np.full((4, 4), marked))


def test_bad_boards_are_marked_along_several_axes(device, boards):
    array, each = boards[:40].reshape(5, 8, 4, 4), np.arange(8) % 4
    expected = batch.tilt(array, each)
    array[3, 2, 1, 0], each[6] = 32, 4
    expected[3, 2] = expected[:, 6] = 255
    strided = device.put(array.swapaxes(0, 1).copy()).swapaxes(0, 1)
    assert_same(device, device.calls.tilt(strided, device.put(each)), expected)


def test_an_int_that_is_no_direction_marks_and_warns(device, boards):
    array = boards[:3].astype("i4")
    for number in (4, -1, 2**40, 2**70):
        with pytest.warns(RuntimeWarning, match=f"{number} is no direction"):
            assert_same(device, device.calls.tilt(device.put(array), number), array * 0 - 1)
    expected = batch.tilt(array, "left")
    expected[1] = -1
    with pytest.warns(RuntimeWarning, match="7 is no direction"):
        assert_same(device, device.calls.tilt(device.put(array), [2, 7, "left"]), expected)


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
        found = device.calls.tilt(view, each)
        assert found.device == tensor.device
        assert_same(device, found, batch.tilt(device.get(view), dirs))


@pytest.mark.parametrize("direction", [7, [[2, 7]]])
def test_the_warning_names_the_callers_line(device, boards, direction):
    with pytest.warns(RuntimeWarning) as caught:
        device.calls.tilt(device.put(boards[None, :2]), direction)
    assert [warning.filename for warning in caught] == [__file__]
