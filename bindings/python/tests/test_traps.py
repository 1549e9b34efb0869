"""A natural call is right, or it raises an error that says what to write."""

from functools import partial

import numpy as np
import pytest

import tilt2048
from tilt2048 import Direction, batch, packed

BOARD = [[2, 0, 2, 4], [2, 2, 2, 0], [4, 4, 4, 4], [0, 0, 0, 0]]
FULL = 0x1212_2121_1212_2121
CALLS = [
    partial(batch.tilt, direction="left"),
    partial(batch.transformed, symmetry=1),
    partial(batch.pick_empty, picks=0.5),
    batch.tilt_all,
    batch.successors,
    batch.legal_moves,
    batch.images,
    batch.canonical,
    batch.pack,
]


@pytest.mark.parametrize("call", CALLS)
def test_lists_and_wide_integers_need_cells(call):
    for given in ([BOARD], BOARD, *(np.array([BOARD], dtype) for dtype in ("i2", "u4", "i8"))):
        with pytest.raises(TypeError, match='cells="exponents" or cells="values"'):
            call(given)
        assert np.array_equal(call(given, cells="exponents"), call(np.int8(given)))


@pytest.mark.parametrize("shape", [(), (16,), (3, 15), (3, 16), (4, 4), (3, 4, 4), (0, 16)])
def test_uint64_is_packed_in_every_shape(shape):
    assert np.array_equal(batch.tilt(np.full(shape, 0x22, np.uint64), "left"), np.full(shape, 3))
    assert not batch.tilt(np.zeros(shape, np.uint64), "left").any()


@pytest.mark.parametrize("number", [1, 0x11, 2048])
def test_a_filled_uint64_array_that_could_be_cells_needs_cells(number):
    with pytest.raises(ValueError, match="look like the cells"):
        batch.tilt(np.full((1, 4, 4), number, np.uint64), "left")


@pytest.mark.parametrize("count", [1, 3, 4, 16])
def test_every_packed_result_is_an_input(boards, count):
    once, twice = (lambda b: batch.tilt_all(b)), (lambda b: batch.tilt_all(batch.tilt_all(b)))
    some = np.minimum(boards[:count], 3)
    for expand in (once, twice):
        expected = batch.legal_moves(expand(some))
        assert np.array_equal(batch.legal_moves(expand(batch.pack(some))), expected)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("shape", [(16,), (4, 4), (1, 4, 4), (1, 16)])
def test_uint64_that_looks_like_cells_is_refused(call, shape):
    for cells in (np.arange(16), np.array(BOARD) * 512):
        with pytest.raises(ValueError, match='cells="exponents"'):
            call(cells.astype(np.uint64).reshape(shape))


def test_cells_says_that_small_numbers_are_packed():
    assert batch.tilt(np.arange(16, dtype=np.uint64), "left", cells="packed")[3] == 3
    assert batch.tilt([0x11, 2**63], "left", cells="packed").tolist() == [2, 8 << 48]


@pytest.mark.parametrize("dtype", ["u1", "i1", "i8"])
@pytest.mark.parametrize("leading", [(), (1,), (30,), (5, 6)])
def test_a_one_hot_array_is_refused(boards, dtype, leading):
    some = boards[: int(np.prod(leading))].reshape(*leading, 4, 4)
    last, more = np.eye(16, dtype=dtype)[some], np.eye(31, dtype=dtype)[some]
    for given, axis in [
        (last, -1),
        (last.reshape(*leading, 16, 16), -1),
        (np.moveaxis(last, -1, -3), -3),
        (np.moveaxis(more, -1, -3), -3),
        (np.moveaxis(more, -1, -3).reshape(*leading, 31, 16), -2),
    ]:
        for call in CALLS:
            with pytest.raises(ValueError, match=rf"one-hot.*argmax\({axis}\)"):
                call(given)
        assert batch.tilt(given, "up", cells="exponents").shape == given.shape


def test_boards_in_the_shape_of_a_one_hot_array_are_taken():
    starts = np.zeros((16, 16), np.uint8)
    starts[range(16), range(16)] = starts[range(16), np.roll(range(16), 1)] = 1
    for boards in (starts, starts * 0):
        expected = batch.tilt(boards, "up", cells="exponents")
        for shape in [(16, 16), (16, 4, 4), (4, 4, 16)]:
            assert np.array_equal(batch.tilt(boards.reshape(shape), "up").reshape(16, 16), expected)


@pytest.mark.parametrize("index", [3, True, np.int64(3), np.uint8(3), [3], np.array([3], "u4")])
def test_an_index_is_no_pick(index):
    for call, first in [
        (batch.pick_empty, np.uint64([0x11])),
        (batch.pick_direction, np.ones((1, 4), bool)),
        (packed.pick_empty, 0x11),
        (packed.pick_direction, 15),
    ]:
        with pytest.raises(TypeError, match=r"not an index.*rng\.random"):
            call(first, index)


@pytest.mark.parametrize("leading", [(), (1,), (4,), (7,)])
def test_a_mask_of_bytes_is_no_set(leading):
    mask = np.broadcast_to(np.uint8([0, 0, 1, 0]), (*leading, 4))
    for picks in (0.5, np.full(leading, 0.5)):
        with pytest.raises(TypeError, match=r"astype\(bool\)"):
            batch.pick_direction(mask, picks)
        assert (batch.pick_direction(mask.astype(bool), picks) == Direction.LEFT).all()
    with pytest.raises(ValueError, match="same shape"):
        batch.pick_direction(np.uint8([4, 4, 4]), 0.5)


def test_one_board_takes_no_mask_and_no_lone_direction():
    for mask in ([0, 0, 1, 0], *(np.array([0, 0, 1, 0], dtype) for dtype in ("?", "u1", "f4"))):
        with pytest.raises(TypeError, match="flatnonzero"):
            packed.pick_direction(mask, 0.5)
        assert packed.pick_direction(np.flatnonzero(mask), 0.5) == Direction.LEFT
    with pytest.raises(TypeError, match="1 << direction"):
        packed.pick_direction(Direction.LEFT, 0.5)
    assert packed.pick_direction(1 << Direction.LEFT, 0.5) == Direction.LEFT


def test_only_a_batch_picks_on_a_full_board():
    with pytest.raises(ValueError, match="full"):
        packed.pick_empty(FULL, 0.5)
    assert batch.pick_empty(np.uint64([FULL]), 0.5).tolist() == [16]


def test_legal_moves_are_true_and_have_their_names():
    board = [[0] * 4] * 3 + [[2, 4, 8, 16]]
    for moves in (tilt2048.legal_moves(board), packed.legal_moves(packed.pack(board))):
        assert moves == (Direction.UP,)
        assert any(moves)
        assert [move in moves for move in ("up", "UP", 0, Direction.UP)] == [True] * 4
        assert [move in moves for move in ("left", 2, None)] == [False] * 3
        with pytest.raises(ValueError, match="unknown direction"):
            _ = "north" in moves
