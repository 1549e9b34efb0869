"""Leading axes, `cells`, and the calls that change the number of boards."""

from array import array
from collections import deque

import numpy as np
import pytest
from support import exponents, tiles

from tilt2048 import Direction, Symmetry, batch

TURNS = [
    lambda b: b,
    lambda b: b[..., ::-1],
    lambda b: b[..., ::-1, :],
    lambda b: np.rot90(b, 2, (-2, -1)),
    lambda b: b.swapaxes(-2, -1),
    lambda b: np.rot90(b, -1, (-2, -1)),
    lambda b: np.rot90(b, 1, (-2, -1)),
    lambda b: np.rot90(b, 2, (-2, -1)).swapaxes(-2, -1),
]

CALLS = [
    lambda boards, **cells: batch.tilt(boards, "down", **cells),
    lambda boards, **cells: batch.tilt(boards, "down", merged=True, **cells)[1],
    lambda boards, **cells: batch.tilt_all(boards, merged=True, **cells)[1],
    lambda boards, **cells: batch.canonical(boards, under=Symmetry.TRANSPOSE, **cells),
    batch.tilt_all,
    batch.canonical,
    batch.images,
    batch.successors,
]


@pytest.mark.parametrize("leading", [(), (1,), (0,), (3, 0), (5, 4), (2, 3, 50), (4, 4)])
@pytest.mark.parametrize("call", CALLS)
def test_any_leading_axes_and_any_cells(boards, call, leading):
    flat = boards[: int(np.prod(leading))]
    expected, given = call(flat), flat.reshape(*leading, 4, 4)
    if call is not batch.successors:
        expected = expected.reshape(*leading, *expected.shape[1:])
    assert np.array_equal(call(given), expected)
    assert np.array_equal(
        call(given.reshape(*leading, 16)), expected.reshape(*expected.shape[:-2], 16)
    )
    assert np.array_equal(call(given.astype("u8"), cells="exponents"), expected)
    assert np.array_equal(batch.unpack(call(batch.pack(given), cells="packed")), expected)
    for dtype in ("u2", "i4", "u4", "i8", "u8", ">i4"):
        values = call(tiles(given).astype(dtype), cells="values")
        assert values.dtype == dtype
        assert np.array_equal(values, tiles(expected))
    # Every function takes the others' output.
    legal = batch.legal_moves(expected)
    assert np.array_equal(
        legal, (batch.tilt_all(expected) != expected[..., None, :, :]).any(axis=(-2, -1))
    )
    assert np.array_equal(batch.legal_moves(tiles(expected), cells="values"), legal)


def test_directions_broadcast_over_the_leading_axes(boards, dirs):
    grouped = boards.reshape(75, 4, 4, 4)
    for given in (dirs[:4], dirs[:75, None], dirs.reshape(75, 4), [["left"]], np.array(2)):
        each = np.broadcast_to(given, (75, 4)).ravel()
        assert np.array_equal(
            batch.tilt(grouped, given), batch.tilt(boards, each).reshape(75, 4, 4, 4)
        )
    with pytest.raises(ValueError, match=r"broadcasts to \(75, 4\); found \(75,\)"):
        batch.tilt(grouped, dirs[:75])
    assert batch.tilt([], [], cells="exponents").shape == (0, 4, 4)


def test_errors_give_the_full_index(boards, dirs):
    grouped = boards.reshape(3, 100, 4, 4).copy()
    grouped[2, 77] = 31
    out = np.asfortranarray(np.zeros_like(grouped))
    with pytest.raises(OverflowError, match=r"board \(2, 77\): "):
        batch.tilt(grouped, "left", out)
    assert np.array_equal(out.reshape(boards.shape)[:277], batch.tilt(boards[:277], "left"))
    for call in (batch.tilt_all, batch.successors):
        with pytest.raises(OverflowError, match=r"board \(2, 77\): "):
            call(grouped)
    dirs[101] = 4
    with pytest.raises(ValueError, match=r"board \(1, 1\): unknown direction 4"):
        batch.tilt(grouped, dirs.reshape(3, 100))
    grouped[2, 99, 3, 0] = 64
    with pytest.raises(ValueError, match=r'board \(2, 99\), row 3, column 0.*cells="values"'):
        batch.legal_moves(grouped)


@pytest.mark.parametrize(
    ("dtype", "top"),
    [("i1", 6), ("u1", 7), ("i2", 14), ("u2", 15), ("i4", 30), ("u4", 31), ("i8", 31)],
)
def test_tile_values_reach_the_top_of_their_dtype(dtype, top):
    ladder = np.zeros((top, 16), dtype)
    ladder[:, :2] = 2 ** np.arange(1, top + 1, dtype=np.int64)[:, None]
    assert np.array_equal(batch.tilt(ladder[:-1], "left", cells="values")[:, 0], ladder[1:, 0])
    with pytest.raises(OverflowError, match=f"board {top - 1}: "):
        batch.tilt(ladder, "left", cells="values")
    assert np.array_equal(batch.tilt(ladder, "left", cells="values", capped=True)[-1], ladder[-1])
    assert np.array_equal(
        batch.pack(ladder[:15], cells="values"), batch.pack(exponents(ladder[:15]))
    )


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("u1", 1), ("i1", -128), ("i4", 3), ("i4", -(2**31)), ("i8", 2**32), ("i8", 2**32 + 2)],
)
def test_a_value_that_is_no_tile_leaves_out_alone(dtype, value):
    values, out = np.full((300, 4, 4), 2, dtype), np.zeros((300, 4, 4), dtype)
    values[299, 1, 2] = value
    with pytest.raises(ValueError, match=f"board 299, row 1, column 2.*found {value}"):
        batch.tilt(values, "left", out, cells="values")
    assert not out.any()


def test_unpacking_to_tile_values(boards):
    values = batch.unpack(batch.pack(boards), cells="values")
    assert values.dtype == np.uint32
    assert np.array_equal(values, tiles(boards))


def test_successors_and_merged_tiles_follow_all_four(boards):
    moved, made = batch.tilt_all(boards, merged=True)
    assert np.array_equal(batch.successors(boards), moved[batch.legal_moves(boards)])
    for direction in Direction:
        assert np.array_equal(
            batch.tilt(boards, direction, merged=True), [moved[:, direction], made[:, direction]]
        )
    assert batch.successors(np.uint64([0xFF]), capped=True).tolist() == [0xFF << 48, 0xFF00]


@pytest.mark.parametrize("symmetry", Symmetry)
def test_symmetries(boards, symmetry):
    turn = TURNS[symmetry]
    assert np.array_equal(batch.images(boards)[:, symmetry], turn(boards))
    assert np.array_equal(TURNS[symmetry.inverse](turn(boards)), boards)
    reached = [boards, turn(boards), turn(turn(boards)), turn(turn(turn(boards)))]
    assert np.array_equal(
        batch.pack(batch.canonical(boards, under=symmetry)), batch.pack(reached).min(axis=0)
    )
    for direction in Direction:
        moved = batch.tilt(turn(boards), symmetry.map_direction(direction))
        assert np.array_equal(moved, turn(batch.tilt(boards, direction)))


def test_masked_cells_are_refused_at_any_depth(boards):
    masked = np.ma.masked_equal(boards[:3], 1)
    for given in (masked, list(masked), deque(masked), [list(board) for board in masked]):
        with pytest.raises(ValueError, match="boards has masked cells"):
            batch.tilt(given, "left")
    for given in (np.ma.masked_equal([0, 1, 2], 1), [0, np.ma.masked, 2]):
        with pytest.raises(ValueError, match="direction has masked cells"):
            batch.tilt(boards[:3], given)
    assert np.array_equal(batch.tilt(list(np.ma.array(boards)), "up"), batch.tilt(boards, "up"))


def test_an_object_that_gives_a_masked_array_is_refused(boards):
    class Variable:
        def __array__(self, dtype=None, copy=None):
            return np.ma.masked_equal(boards, 1)

    with pytest.raises(ValueError, match="boards has masked cells"):
        batch.tilt(Variable(), "left")


@pytest.mark.parametrize("shape", [(300, 4, 4), (300, 16)])
@pytest.mark.parametrize("dtype", ["u1", "i4", ">i4"])
def test_boards_and_directions_in_buffers(boards, dirs, dtype, shape):
    given, expected = boards.astype(dtype).reshape(shape), batch.tilt(boards, dirs).reshape(shape)
    for each in (memoryview(dirs.astype(dtype)), array("b", dirs), bytearray(dirs.tolist())):
        assert np.array_equal(batch.tilt(memoryview(given), each, cells="exponents"), expected)
        assert np.array_equal(
            batch.tilt(list(map(memoryview, given)), each, cells="exponents"), expected
        )


@pytest.mark.parametrize("cells", [None, "packed"])
@pytest.mark.parametrize("count", [0, 300])
def test_packed_boards_in_buffers(boards, cells, count):
    bits = batch.pack(boards[:count])
    for given in (array("Q", bits), memoryview(bits), memoryview(bits.astype(">u8"))):
        assert np.array_equal(batch.tilt(given, "up", cells=cells), batch.tilt(bits, "up"))


@pytest.mark.parametrize("dtype", ["f4", "?", "O"])
def test_unpack_refuses_other_kinds_of_number_as_types(boards, dtype):
    with pytest.raises(TypeError, match="expected integers"):
        batch.unpack(boards.astype(dtype))


def test_a_list_of_tile_values_reaches_the_top_tile():
    """NumPy 1 on Windows would make the list `int32`."""
    board = [2**30, 2**30] + [0] * 14
    tilted = batch.tilt([board], "left", cells="values")
    assert (tilted.dtype, tilted[0, 0]) == (np.int64, 2**31)
    assert batch.tilt([np.int32(board)], "up", cells="values").dtype == np.int32


@pytest.mark.parametrize("symmetry", list(Symmetry))
def test_transformed_is_one_of_the_images(boards, symmetry):
    expected = batch.images(boards)[:, symmetry]
    for convert, cells in [
        (np.copy, None),
        (lambda boards: boards.reshape(30, 10, 16).astype("i4"), "exponents"),
        (tiles, "values"),
        (batch.pack, "packed"),
    ]:
        given = convert(boards)
        assert np.array_equal(batch.transformed(given, symmetry, cells=cells), convert(expected))
        assert batch.transformed(given, int(symmetry), given, cells=cells) is given
        assert np.array_equal(given, convert(expected))
    with pytest.raises(ValueError, match="unknown symmetry 8"):
        batch.transformed(boards, 8)
