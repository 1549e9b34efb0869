import doctest

import numpy as np
import pytest

import tilt2048
from tilt2048 import Direction, tilt


def with_row(row):
    return [[0] * 4, [0] * 4, row, [0] * 4]


def test_shared_cases(cases):
    for direction, before, after, *_ in cases:
        assert tilt(before, direction) == after
        assert tilt(tuple(map(tuple, before)), Direction[direction.upper()]) == after
        assert tilt(list(np.array(before)), f" {direction.title()} ") == after


@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "i8", ">i4"])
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
        (np.ma.masked_equal(with_row([2, 4, 0, 0]), 4), ValueError, "masked"),
        (with_row([2, 2, 2]), ValueError, "row 2: expected 4 cells, found 3"),
        ([0] * 16, ValueError, "expected 4 rows, found 16"),
        ("2048", TypeError, "found str"),
    ],
)
def test_bad_boards(board, error, message):
    with pytest.raises(error, match=message):
        tilt(board, "left")


@pytest.mark.parametrize(
    ("direction", "error"),
    [("west", ValueError), (4, ValueError), (-1, ValueError), (1.0, TypeError), (True, TypeError)],
)
def test_bad_directions(direction, error):
    with pytest.raises(error, match="direction"):
        tilt(with_row([0] * 4), direction)


def test_the_docstring_example():
    assert doctest.testmod(tilt2048) == (0, 2)
