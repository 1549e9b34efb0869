import tracemalloc
from functools import partial

import numpy as np
import pytest
from support import NAMES, exponents, tiles

import tilt2048
from tilt2048 import Direction, batch


def unaligned(array):
    copy = np.empty(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def read_only(array):
    copy = array.copy()
    copy.flags.writeable = False
    return copy


WRITABLE_LAYOUTS = [
    np.copy,
    np.asfortranarray,
    unaligned,
    lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    lambda array: array[::-1].copy()[::-1],
    lambda array: array.astype(array.dtype.newbyteorder()),
]

CALLS = [
    lambda boards, dirs, **options: batch.tilt(boards, "left", **options),
    lambda boards, dirs, **options: batch.tilt(boards, dirs, **options),
    lambda boards, dirs, **options: batch.tilt(boards, dirs, merged=True, **options)[0],
    lambda boards, dirs, **options: batch.canonical(boards, **options),
    lambda boards, dirs, **options: batch.canonical(boards, under=5, **options),
    lambda boards, dirs, **options: batch.tilt_all(boards, **options),
    lambda boards, dirs, **options: batch.tilt_all(boards, merged=True, **options)[0],
    lambda boards, dirs, **options: batch.images(boards, **options),
    lambda boards, dirs, **options: batch.legal_moves(boards, **options),
]


def stated(array):
    """The `cells` that an array of exponents or packed boards needs, if any."""
    return {"cells": "exponents"} if array.ndim > 1 and array.itemsize > 1 else {}


@pytest.fixture(params=["packed", "u1", "i1", "i4", "u8", "flat"])
def kind(request, boards):
    if request.param == "packed":
        return batch.pack(boards)
    return boards.reshape(-1, 16) if request.param == "flat" else boards.astype(request.param)


def test_shared_cases(cases):
    names, before, after, legal, merged, canonical, _, _ = zip(*cases, strict=True)
    before, after = exponents(before), exponents(after)
    assert (batch.tilt(before, names, merged=True)[1] == exponents(merged)).all()
    assert (batch.canonical(before) == exponents(canonical)).all()
    assert (batch.tilt(before, names) == after).all()
    assert (batch.tilt(before, np.array(names)) == after).all()
    assert batch.legal_moves(before).tolist() == [[n in moves for n in NAMES] for moves in legal]
    fits = after.max(axis=(1, 2)) < 16
    packed = batch.tilt(batch.pack(before[fits]), np.array(names)[fits])
    assert (batch.unpack(packed) == after[fits]).all()


def test_shared_cases_under_the_capped_rule(cases):
    chosen = [(c.direction, c.before, c.capped, c.capped_merged) for c in cases if c.capped]
    names, *boards = zip(*chosen, strict=True)
    packed = [batch.pack(exponents(tiles)) for tiles in boards]
    raised = [exponents(np.int64(tiles) * 65536) for tiles in boards]
    for before, *expected in (packed, raised):
        assert np.array_equal(batch.tilt(before, names, capped=True, merged=True), expected)


def test_operations_agree_with_the_matrix_call(boards, dirs):
    expected = exponents(
        [[tilt2048.tilt(board, name) for name in NAMES] for board in tiles(boards)]
    )
    assert (batch.tilt_all(boards) == expected).all()
    assert (batch.tilt(boards, dirs) == expected[np.arange(len(dirs)), dirs]).all()
    for direction in Direction:
        assert (batch.tilt(boards, direction) == expected[:, direction]).all()
    assert (batch.legal_moves(boards) == (expected != boards[:, None]).any(axis=(2, 3))).all()


def test_canonical_is_the_least_packed_image(boards):
    images = [np.rot90(b, k, (1, 2)) for b in (boards, boards[:, ::-1]) for k in range(4)]
    least = np.min([batch.pack(image) for image in images], axis=0)
    assert (batch.canonical(batch.pack(boards)) == least).all()
    assert (batch.canonical(boards) == batch.unpack(least)).all()


def test_merged_tiles_and_the_capped_rule():
    packed = np.uint64([0x11FF])
    tilted, made = batch.tilt(packed, "left", capped=True, merged=True)
    assert (tilted.tolist(), made.tolist()) == ([0x02FF], [0x0200])
    tilted, made = batch.tilt(
        batch.unpack(packed).astype("i4"), [Direction.RIGHT], merged=True, cells="exponents"
    )
    assert (made.dtype, made[0, 0].tolist()) == ("i4", [0, 0, 16, 2])
    for stuck in (np.uint64([2**64 - 1]), np.full((1, 16), 31, "u1")):
        assert batch.legal_moves(stuck).all()
        assert not batch.legal_moves(stuck, capped=True).any()
        assert (batch.tilt_all(stuck, capped=True) == stuck).all()


@pytest.mark.parametrize("call", CALLS)
def test_every_dtype_and_layout_gives_the_same_answers(call, kind, boards, dirs):
    reference, call = call(boards, dirs), partial(call, **stated(kind))
    expected = call(kind, dirs)
    if expected.dtype != bool:
        assert expected.dtype == kind.dtype
        assert expected.shape in [(len(kind), *axis, *kind.shape[1:]) for axis in [(), (4,), (8,)]]
    as_exponents = kind.ndim == 1 and expected.dtype != bool
    found = batch.unpack(expected.ravel()) if as_exponents else expected
    assert (found.ravel() == reference.ravel()).all()

    for layout in [*WRITABLE_LAYOUTS, read_only]:
        result = call(layout(kind), layout(dirs))
        assert np.array_equal(result, expected)
        assert result.dtype in (bool, layout(kind).dtype)
    for layout in WRITABLE_LAYOUTS:
        out = layout(np.empty_like(expected))
        assert call(kind, dirs, out=out) is out
        assert np.array_equal(out, expected)
    assert call(kind[:0], dirs[:0]).shape == (0, *expected.shape[1:])
    empty = kind[:0].copy()
    for out in [expected[:0].copy(), *[empty] * (expected.shape == kind.shape)]:
        assert call(empty, dirs[:0], out=out) is out


@pytest.mark.parametrize("call", CALLS[:5])
def test_out_may_overlap_the_boards(call, kind, dirs):
    call = partial(call, **stated(kind))
    expected = call(kind, dirs)
    for layout in WRITABLE_LAYOUTS:
        same = layout(kind.copy())
        assert np.array_equal(call(same, dirs, out=same), expected)
    for source, out in [
        (np.s_[1:], np.s_[:-1]),
        (np.s_[:-1], np.s_[1:]),
        (np.s_[1:], np.s_[:0:-1]),
    ]:
        buffer = np.concatenate([kind, kind[:1]])
        buffer[source] = kind
        assert np.array_equal(call(buffer[source], dirs, out=buffer[out]), expected)


def test_other_outputs_may_overlap_their_inputs(boards, dirs):
    buffer = np.zeros((300, 4, 4, 4), np.uint8)
    inside = buffer.reshape(-1, 4, 4)[:300]
    inside[...] = boards
    assert (batch.tilt_all(inside, buffer) == batch.tilt_all(boards)).all()
    inside.reshape(-1)[:300] = dirs
    assert (batch.tilt(boards, inside.reshape(-1)[:300], inside) == batch.tilt(boards, dirs)).all()


def test_contiguous_arrays_are_not_copied():
    for array in (np.zeros((10**6, 4, 4), np.uint8), np.zeros(10**6, np.uint64)):
        out = np.empty_like(array)
        frozen = read_only(array)
        tracemalloc.start()
        batch.tilt(frozen, "up", out)
        batch.tilt(array, "up", array)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert peak < array.nbytes / 100


@pytest.mark.parametrize(
    ("dtype", "value", "error"),
    [
        ("i1", -1, ValueError),
        ("i4", 256, ValueError),
        (">i8", -(2**63), ValueError),
        ("u8", 2**32, ValueError),
        ("u1", 32, ValueError),
        ("i4", 2048, ValueError),
        ("f8", 2.5, TypeError),
    ],
)
def test_a_bad_cell_names_its_board_and_leaves_out_alone(boards, dtype, value, error):
    bad = boards.astype(dtype)
    bad[123, 1, 2] = value
    out = np.full_like(bad, 7)
    with pytest.raises(error, match="board 123" + (", row 1, column 2" * (error is ValueError))):
        batch.tilt(bad, "left", out, cells="exponents")
    assert (out == 7).all()


@pytest.mark.parametrize("value", [4, -1, 256, "west", 2.5, None])
def test_a_bad_direction_names_its_board(boards, dirs, value):
    bad = dirs.tolist()
    bad[45] = value
    for given in [bad, np.array(bad)] if isinstance(value, int) else [bad]:
        with pytest.raises((ValueError, TypeError), match="board 45: "):
            batch.tilt(boards, given)


def test_bad_shapes_and_types(boards, dirs):
    packed = batch.pack(boards)
    for error, message, call in [
        (ValueError, "found \\(300, 3, 4\\)", lambda: batch.tilt(boards[:, 1:], "up")),
        (ValueError, "found \\(\\)", lambda: batch.tilt(boards[0, 0, 0], "up")),
        (TypeError, "must be uint64", lambda: batch.tilt(packed.astype("i8"), "up")),
        (TypeError, "must be uint64", lambda: batch.tilt(boards, "up", cells="packed")),
        (ValueError, "cells must be", lambda: batch.tilt(boards, "up", cells="tiles")),
        (ValueError, "not packed", lambda: batch.unpack(packed, cells="packed")),
        (ValueError, "unknown symmetry 8", lambda: batch.canonical(boards, under=8)),
        (TypeError, "a Symmetry", lambda: batch.canonical(boards, under="transpose")),
        (TypeError, "capped", lambda: batch.tilt(boards, "up", capped="no")),
        (TypeError, "found bool", lambda: batch.tilt(boards > 0, "up")),
        (ValueError, "each of 300", lambda: batch.tilt(boards, dirs[1:])),
        (TypeError, "board 0", lambda: batch.tilt(boards, dirs > 0)),
        (ValueError, "out must have shape", lambda: batch.tilt(boards, "up", boards[1:])),
        (TypeError, "out must have dtype", lambda: batch.tilt(packed, "up", packed.astype("i8"))),
        (TypeError, "out must be", lambda: batch.tilt(packed, "up", packed.tolist())),
        (ValueError, "read-only", lambda: batch.tilt(boards, "up", read_only(boards))),
        (TypeError, "merged", lambda: batch.tilt(boards, "up", merged=boards)),
        (ValueError, "pack takes", lambda: batch.pack(packed)),
        (TypeError, "must be uint64", lambda: batch.unpack(boards)),
        (TypeError, "must be uint64", lambda: batch.unpack(np.zeros((2, 3), np.int64))),
        (OverflowError, "board 1: ", lambda: batch.pack([[15] * 16, [16] * 16], cells="exponents")),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("layout", WRITABLE_LAYOUTS)
def test_an_overflow_keeps_the_results_before_it(kind, layout):
    kind[200] = 2**64 - 1 if kind.ndim == 1 else 31
    same = layout(kind.copy())
    with pytest.raises(OverflowError, match=r"board 200: .* already done, .* resume at board 200$"):
        batch.tilt(same, "down", same, **stated(kind))
    with pytest.raises(OverflowError, match=r"board 200: (?!.*resume)"):
        batch.tilt(kind, "down", layout(kind.copy()), **stated(kind))
    assert np.array_equal(same[:200], batch.tilt(kind[:200], "down", **stated(kind)))
    assert np.array_equal(same[200:], kind[200:])
