"""The manual's recipes, as written, on each shape of input that they claim to serve."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest
from support import tiles

import tilt2048
from tilt2048 import batch, packed

MANUAL = (Path(__file__).parents[3] / "docs" / "python.md").read_text()


@pytest.fixture(scope="module")
def manual():
    """The names that its examples define."""
    examples = doctest.DocTestParser().get_doctest(MANUAL, {}, "python.md", "python.md", 0)
    assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0
    return examples.globs


@pytest.mark.parametrize("leading", [(), (0,), (4,), (16,), (5, 4)])
@pytest.mark.parametrize("call", [batch.tilt_all, lambda b, **how: batch.tilt(b, "left", **how)])
def test_rewards_are_plain_sums(manual, boards, leading, call):
    some = boards[: int(np.prod(leading))].reshape(*leading, 4, 4)
    expected = tiles(call(some, merged=True)[1]).sum(axis=(-2, -1))
    for given, cells in [
        (some, "exponents"),
        (some.reshape(*leading, 16).astype(np.uint64), "exponents"),
        (tiles(some).astype(np.uint16), "values"),
        (batch.pack(some), "packed"),
    ]:
        found = manual["rewards"](call(given, merged=True, cells=cells)[1], cells)
        assert np.shape(found) == expected.shape
        assert np.array_equal(found, expected)


def test_rewards_of_large_tiles_and_single_boards(manual):
    rewards = manual["rewards"]
    for exponent in (15, 30):
        made = batch.tilt(np.full((4, 4), exponent, np.uint8), "up", merged=True)[1]
        assert rewards(made, "exponents") == 16 << exponent
    assert rewards(tilt2048.merged_tiles([[2, 2, 4, 4]] * 4, "left"), "values") == 48
    assert rewards(packed.merged_tiles(0xEEEE << 48, "right"), "packed") == 65536


def test_the_playout_takes_every_kind_of_board(manual):
    finished = 0x9212_2121_1212_2121
    for start in (np.uint64(finished), np.uint64(finished).view(np.int64)):
        assert manual["playout"](start) == 0
    assert manual["playout"](np.uint64(0xF << 60)) > 10


def test_the_dask_recipe(boards):
    names = {"boards": boards, "batch": batch}
    exec(re.search(r"```python\n(import dask.*?)```", MANUAL, re.DOTALL)[1], names)
    assert np.array_equal(names["left"], batch.tilt(boards, "left"))


def test_packed_boards_that_look_like_exponents_name_the_cure(boards):
    grandchildren = batch.tilt_all(batch.tilt_all(batch.pack(boards), capped=True), capped=True)
    with pytest.raises(ValueError, match='say cells="packed"'):
        batch.legal_moves(grandchildren)
    assert batch.legal_moves(grandchildren, cells="packed").shape == (300, 4, 4, 4)


def test_the_afterstates_recipe(manual, boards):
    for board in batch.pack(boards):
        tilted, made = batch.tilt_all(board, merged=True, capped=True)
        expected = tuple(tilted), tuple(tiles(batch.unpack(made)).sum(axis=(1, 2)))
        assert manual["afterstates"](board) == expected


def test_the_parallel_recipe_checks_its_directions(manual):
    with pytest.raises(ValueError, match="direction"):
        manual["tilt_each"](np.uint64([0x11] * 8), np.array([2] * 7 + [4]))
