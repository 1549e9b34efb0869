import doctest

import numpy as np
import pytest

import tilt2048
from tilt2048 import Direction, tilt


def with_row(row):
    return [[0] * 4, [0] * 4, row, [0] * 4]


def test_shared_cases(cases):
    for direction, before, after, legal, merged, *_ in cases:
        assert tilt(before, direction) == after
        assert tilt(tuple(map(tuple, before)), Direction[direction.upper()]) == after
        assert tilt(list(np.array(before)), f" {direction.title()} ") == after
        for form in (list, np.int64):
            board = form(before)
            assert np.array_equal(tilt2048.tilt_all(board), [tilt(before, d) for d in Direction])
            assert np.array_equal(tilt2048.merged_tiles(board, direction), merged)
            assert type(tilt2048.tilt_all(board)) is type(board)
            assert tilt2048.legal_moves(board) == tuple(Direction[n.upper()] for n in legal)


def test_a_trace_adds_up_to_the_tilt(cases):
    for case in cases:
        landed = np.zeros((4, 4), np.int64)
        for source, destination, merges in tilt2048.trace(case.before, case.direction):
            landed[destination] += np.array(case.before)[source]
            assert merges == (np.array(case.merged)[destination] > 0)
        assert landed.tolist() == case.after
    slides = tilt2048.trace(with_row([0, 0, 0, 4]), "up")
    assert slides == [tilt2048.Slide(source=(2, 3), destination=(0, 3), merges=False)]


def test_whole_floats_and_none_are_cells():
    board = with_row([2.0, None, np.float32(2), -0.0])
    for given in (board, np.array(board, object)):
        assert np.array_equal(tilt(given, "left"), with_row([4, 0, 0, 0]))
        assert tilt2048.legal_moves(given) == tuple(Direction)
        assert len(tilt2048.trace(given, "left")) == 2
    assert tilt2048.tilt_all(np.zeros((4, 4))).dtype == float


def test_a_direction_is_any_integer_scalar():
    class Index:
        def __index__(self):
            return 2

    for left in (np.argmax([0, 0, 1]), np.array(2), np.uint8(2), Index()):
        assert tilt(with_row([0, 0, 0, 4]), left) == with_row([4, 0, 0, 0])


@pytest.mark.parametrize(
    "dtype", ["u1", "i2", "u4", "i8", ">i4", "O", "f2", "f4", "f8", ">f8", "g"]
)
def test_an_array_keeps_its_dtype(dtype):
    result = tilt(np.asfortranarray(with_row([2, 0, 2, 4]), dtype), "left")
    assert result.dtype == dtype
    assert result.tolist() == with_row([4, 4, 0, 0])


@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        (with_row([0, 3, 0, 0]), ValueError, "row 2, column 1.*3 is not a tile"),
        (with_row([0, -2, 0, 0]), ValueError, "row 2, column 1.*-2 is not a tile"),
        (with_row([0, 2.5, 0, 0]), TypeError, "row 2, column 1.*2.5"),
        (with_row([0, "2", 0, 0]), TypeError, "row 2, column 1"),
        (with_row([0, False, 0, 0]), TypeError, "row 2, column 1"),
        (with_row([0, 2**32, 0, 0]), OverflowError, "row 2, column 1"),
        (with_row([0, 2**31, 0, 2**31]), OverflowError, "row 2, column 1"),
        (np.uint8(with_row([0, 128, 128, 0])), OverflowError, "256 does not fit uint8"),
        (np.int32(with_row([0, 2**30, 2**30, 0])), OverflowError, "does not fit int32"),
        (np.full((4, 4), 2.5), TypeError, "row 0, column 0"),
        (np.full((4, 4), np.nan), TypeError, "row 0, column 0.*nan"),
        (with_row([0, np.inf, 0, 0]), TypeError, "row 2, column 1"),
        (with_row([0, 3.0, 0, 0]), ValueError, "row 2, column 1.*3 is not a tile"),
        (with_row([0, np.ma.masked, 0, 0]), TypeError, "row 2, column 1"),
        (np.zeros((4, 4), complex), TypeError, "row 0, column 0"),
        (np.float16(with_row([0, 32768, 32768, 0])), OverflowError, "does not fit float16"),
        (np.ma.masked_equal(with_row([2, 4, 0, 0]), 4), ValueError, "masked"),
        (list(np.ma.masked_equal(with_row([2, 4, 0, 0]), 4)), TypeError, "row 2, column 1"),
        (np.int8(with_row([0, -2, 0, 0])), ValueError, "row 2, column 1.*-2 is not a tile"),
        (np.uint64(with_row([0, 2**63, 0, 0])), OverflowError, "row 2, column 1"),
        (with_row([2, 2, 2]), ValueError, "row 2: expected 4 cells, found 3"),
        ([0] * 16, ValueError, "expected 4 rows, found 16"),
        ("2048", TypeError, "found str"),
    ],
)
def test_bad_boards(board, error, message):
    for call in (tilt, tilt2048.merged_tiles):
        with pytest.raises(error, match=message):
            call(board, "left")


@pytest.mark.parametrize(
    ("direction", "error"),
    [
        ("west", ValueError),
        (4, ValueError),
        (-1, ValueError),
        (1.0, TypeError),
        (True, TypeError),
        (np.True_, TypeError),
        (np.array([2]), TypeError),
        (np.array(2.0), TypeError),
        (2**70, ValueError),
    ],
)
def test_bad_directions(direction, error):
    with pytest.raises(error, match="direction"):
        tilt(with_row([0] * 4), direction)


def test_the_docstring_example():
    assert doctest.testmod(tilt2048) == doctest.testmod(tilt2048.packed) == (0, 2)
