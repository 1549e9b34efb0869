"""Every dtype's way to exponent bytes and back: in whole blocks, in tails and across chunks."""

from functools import partial

import numpy as np
import pytest
from support import tiles

from tilt2048 import batch

DTYPES = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"]


def awkward_numbers(dtype):
    """Those around each power of two, and sums of two bits, as the dtype holds them."""
    bits = [1 << shift for shift in range(8 * np.dtype(dtype).itemsize)]
    numbers = {bit + step for bit in bits for step in (-1, 0, 1, 2, 4)} | {-bit for bit in bits}
    return np.unique(np.array([number % 2**64 for number in numbers], "u8").astype(dtype))


def top_exponent(dtype):
    return min(int(np.iinfo(dtype).max).bit_length() - 1, 31)


@pytest.mark.parametrize("cells", ["exponents", "values"])
@pytest.mark.parametrize("dtype", DTYPES)
def test_a_cell_comes_back_unchanged_or_is_refused(dtype, cells):
    powers = [2**exponent for exponent in range(1, top_exponent(dtype) + 1)]
    allowed = range(32) if cells == "exponents" else [0, *powers]
    for turn, number in enumerate(awkward_numbers(dtype)):
        for at in range(turn % 5, 48, 5):
            boards = np.zeros((3, 4, 4), dtype)
            boards.flat[at] = number
            if int(number) in allowed:
                assert np.array_equal(batch.images(boards, cells=cells)[:, 0], boards)
                assert np.array_equal(batch.canonical(boards, under=0, cells=cells), boards)
                continue
            place = f"board {at // 16}, row {at // 4 % 4}, column {at % 4} .*: found {number},"
            for call in (batch.images, batch.pack):
                with pytest.raises(ValueError, match=place):
                    call(boards, cells=cells)


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_direction_is_read_or_refused(boards, dirs, dtype):
    boards, dirs = boards[:35], dirs[:35]
    expected = batch.tilt_all(boards)[np.arange(35), dirs]
    assert np.array_equal(batch.tilt(boards, dirs.astype(dtype)), expected)
    for number in set(awkward_numbers(dtype)) - {0, 1, 2, 3}:
        for at in (0, 13, 31, 34):
            given = dirs.astype(dtype)
            given[at] = number
            with pytest.raises(ValueError, match=f"board {at}: unknown direction {number}"):
                batch.tilt(boards, given)


@pytest.mark.parametrize("cells", ["exponents", "values"])
@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("failing", [0, 255, 256, 257, 600, 770, None])
def test_in_place_up_to_an_overflow(dtype, cells, failing):
    rng, encode = np.random.default_rng(3), tiles if cells == "values" else np.asarray
    start, dirs = rng.integers(0, 5, (771, 4, 4), "u1"), rng.integers(0, 4, 771)
    boards, expected = (encode(each).astype(dtype) for each in (start, batch.tilt(start, dirs)))
    if failing is None:
        batch.tilt(boards, dirs, boards, cells=cells)
    else:
        boards[failing] = 2 ** top_exponent(dtype) if cells == "values" else 31
        expected[failing:] = boards[failing:]
        with pytest.raises(OverflowError, match=f"board {failing}: "):
            batch.tilt(boards, dirs, boards, cells=cells)
    assert np.array_equal(boards, expected)


def test_bytes_in_several_chunks_agree_with_packed_boards():
    rng = np.random.default_rng(4)
    boards, dirs = rng.integers(0, 5, (9000, 4, 4), "u1"), rng.integers(0, 4, 9000)
    packed, picks = batch.pack(boards), rng.random(9000)
    assert np.array_equal(batch.unpack(packed), boards)
    for call in (partial(batch.tilt, direction=dirs), batch.tilt_all, batch.successors):
        assert np.array_equal(call(boards), batch.unpack(call(packed)))
    for call in (batch.legal_moves, partial(batch.pick_empty, picks=picks)):
        assert np.array_equal(call(boards), call(packed))
    boards[8500] = 31
    with pytest.raises(OverflowError, match="board 8500: "):
        batch.tilt(boards, dirs)


@pytest.mark.parametrize("dtype", ["u1", "i4", "i8"])
@pytest.mark.parametrize("first", [0, 511, 512, 1023, 1100])
def test_the_first_of_several_faults_is_named(dtype, first):
    boards, dirs = np.zeros((1104, 16), dtype), np.zeros(1104, dtype)
    dirs[first:] = 9
    with pytest.raises(ValueError, match=f"board {first}: unknown direction 9"):
        batch.tilt(boards, dirs, cells="exponents")
    boards.flat[first:] = 40
    with pytest.raises(
        ValueError, match=f"board {first // 16}, row {first // 4 % 4}, column {first % 4}"
    ):
        batch.tilt(boards, "up", cells="exponents")


@pytest.mark.parametrize("dtype", ["u1", "i4"])
@pytest.mark.parametrize("bad", [1, 1999, 4999])
def test_a_bad_cell_comes_before_an_earlier_overflow(dtype, bad):
    boards, out = np.ones((5000, 4, 4), dtype), np.zeros((5000, 4, 4), dtype, "F")
    boards[0, 0], boards[bad, 3, 3] = 31, 64
    tilts = [partial(batch.tilt, direction="left", out=each) for each in (None, out, boards)]
    for call in (*tilts, batch.tilt_all, batch.successors, batch.pack):
        with pytest.raises(ValueError, match=f"board {bad}, row 3, column 3"):
            call(boards, cells="exponents")
    assert not out.any()
