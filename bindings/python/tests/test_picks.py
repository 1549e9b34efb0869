import numpy as np
import pytest
from support import tiles

from tilt2048 import batch, packed


def by_counting(flags, picks, default):
    members = [np.flatnonzero(row) for row in flags]
    pairs = zip(members, picks.tolist(), strict=True)
    return [found[pick * len(found) >> 16] if len(found) else default for found, pick in pairs]


@pytest.fixture
def picks():
    return np.random.default_rng(6).integers(0, 65536, 300, np.uint16)


@pytest.mark.parametrize("leading", [(300,), (15, 20), (), (0,)])
def test_every_kind_of_cell_and_pick(boards, picks, leading):
    boards[1], boards[2], count = 0, 1, int(np.prod(leading))
    some, picks = boards[:count].reshape(*leading, 4, 4), picks[:count]
    cells = np.reshape(by_counting(some.reshape(-1, 16) == 0, picks, 16), leading)
    mask = (np.arange(count)[:, None] >> np.arange(4) & 1).astype(bool)
    dirs = np.reshape(by_counting(mask, picks, 0), leading)
    picks = picks.reshape(leading)
    for each in (picks, picks.astype(">u2"), (picks / 65536).tolist(), (picks + 0.9) / 65536):
        for given, kind in [
            (some, None),
            (some.reshape(*leading, 16).astype("i8"), "exponents"),
            (tiles(some), "values"),
            (batch.pack(some), "packed"),
        ]:
            found = batch.pick_empty(given, each, cells=kind)
            assert found.dtype == np.uint8
            assert np.array_equal(found, cells)
        assert np.array_equal(batch.pick_direction(mask.reshape(*leading, 4), each), dirs)


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "g"])
def test_the_largest_float_names_the_last(dtype):
    pick = np.nextafter(np.ones(2, dtype), np.zeros(2, dtype))
    assert batch.pick_empty(np.uint64([0, 1 << 60]), pick).tolist() == [15, 14]


def test_picks_broadcast_and_may_be_overwritten(boards, picks):
    expected, out = batch.pick_empty(boards, picks), picks.view(np.uint8)[300:]
    assert batch.pick_empty(boards, picks, out) is out
    assert np.array_equal(out, expected)
    assert (batch.pick_direction(np.ones((2, 3, 4), bool), 0.5) == 2).all()


@pytest.mark.parametrize("bad", [1.0, -0.1, np.nan, np.inf])
def test_a_bad_pick_is_named(boards, bad):
    picks, out = np.zeros((15, 20), type(bad)), np.full((15, 20), 99, np.uint8)
    picks[3, 7], given = bad, boards.reshape(15, 20, 16)
    for call, first in ((batch.pick_empty, given), (batch.pick_direction, given[..., :4] > 0)):
        with pytest.raises(ValueError, match=r"pick \(3, 7\) is"):
            call(first, picks, out)
    assert (out == 99).all()


def test_other_bad_arguments(boards, picks):
    with pytest.raises(ValueError, match="a pick for each of 300"):
        batch.pick_empty(boards, picks[1:])
    with pytest.raises(TypeError, match="picks of uint16"):
        batch.pick_empty(boards, picks > 0)
    with pytest.raises(TypeError, match="dtype bool"):
        batch.pick_direction(boards[:, 0], picks)
    with pytest.raises(ValueError, match=r"\(\.\.\., 4\)"):
        batch.pick_direction(boards[:, 0, :3] > 0, picks)


@pytest.mark.parametrize("shape", [(), (0,), (300,), (75, 4)])
def test_legal_moves_as_bits(boards, shape):
    count = int(np.prod(shape))
    some, picks = boards[:count].reshape(*shape, 4, 4), np.linspace(0, 0.99, count).reshape(shape)
    mask = batch.legal_moves(some)
    for given, cells in [(some, None), (tiles(some), "values"), (batch.pack(some), "packed")]:
        sets = batch.legal_moves(given, cells=cells, bits=True)
        assert (sets.dtype, sets.shape) == (np.uint8, shape)
        assert np.array_equal(sets, mask @ [1, 2, 4, 8])
    out = np.empty(shape, np.uint8)
    assert batch.legal_moves(some, out, bits=True) is out
    assert np.array_equal(batch.pick_direction(out, picks), batch.pick_direction(mask, picks))


def test_a_set_above_15_is_named():
    with pytest.raises(ValueError, match="board 1: found 16"):
        batch.pick_direction(np.uint8([15, 16]), [0.0, 0.0])


def test_the_picks_of_one_packed_board(boards):
    all_boards = np.append(batch.pack(boards), np.uint64([0, 0x2121_1212_2121_1212]))
    picks = np.random.default_rng(4).integers(0, 65536, len(all_boards), np.uint16)
    sets = batch.legal_moves(all_boards, bits=True)
    cells, dirs = batch.pick_empty(all_boards, picks), batch.pick_direction(sets, picks)
    assert (cells[-1], dirs[-1]) == (16, 0)
    for board, bits, pick, cell, direction in zip(
        all_boards, sets, picks, cells, dirs, strict=True
    ):
        for each in (pick, int(pick) / 65536):
            assert cell == 16 or packed.pick_empty(board, each) == cell
            assert packed.pick_direction(bits, each) == direction
            assert packed.pick_direction(packed.legal_moves(board), each) == direction
    for moves, pick in [(16, 0.0), (-1, 0.0), (1, -0.5), (1, 1.0)]:
        with pytest.raises(ValueError, match="expected"):
            packed.pick_direction(moves, pick)
