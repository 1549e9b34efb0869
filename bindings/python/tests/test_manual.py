"""The manual's recipes, as written, on each shape of input that they claim to serve."""

import re

import numpy as np
import pytest
from support import page, run_examples, tiles

import tilt2048
from tilt2048 import Symmetry, batch, packed

MANUAL = page("python.md")


@pytest.fixture(scope="module")
def manual():
    """The names that the examples define. The device tests run the section on JAX."""
    agents = page("agents.md")
    without_jax = agents[agents.index("## Gymnasium") :]
    return run_examples("python.md", MANUAL) | run_examples("agents.md", without_jax)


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


def test_the_afterstates_recipe(manual, boards):
    for board in batch.pack(boards):
        tilted, made = batch.tilt_all(board, merged=True, capped=True)
        expected = tuple(tilted), tuple(tiles(batch.unpack(made)).sum(axis=(1, 2)))
        assert manual["afterstates"](board) == expected


def policy(boards):
    """Each action's entry is its own afterstate's canonical form, which no symmetry changes."""
    return batch.canonical(batch.tilt_all(as_packed(boards)), cells="packed")


def as_packed(boards):
    return boards if boards.ndim == 1 else batch.pack(boards)


@pytest.mark.parametrize("symmetry", Symmetry)
def test_a_policy_follows_its_board(boards, symmetry):
    expected = policy(batch.transformed(boards, symmetry))
    assert np.array_equal(symmetry.map_policy(policy(boards)), expected)
    assert np.array_equal(symmetry.map_policy(list(policy(boards)[0])), expected[0])
    with pytest.raises(ValueError, match=r"\(\.\.\., 4\), found \(4, 300\)"):
        symmetry.map_policy(policy(boards).T)


@pytest.mark.parametrize("form", [np.asarray, lambda b: b.reshape(-1, 16), batch.pack])
def test_each_board_gets_a_symmetry_of_its_own(manual, boards, dirs, form):
    turned, actions, policies = manual["augmented"](form(boards), dirs, policy(boards))
    assert np.array_equal(policies, policy(turned))
    assert np.array_equal(policies[range(300), actions], policy(boards)[range(300), dirs])
    is_that_image = batch.images(as_packed(boards)) == as_packed(turned)[:, None]
    assert (is_that_image.sum(0) > 15).all()


def test_an_array_of_symmetries_is_pointed_to_images(boards):
    for several in (np.arange(300) % 8, [3] * 300):
        with pytest.raises(TypeError, match=r"of length 300: .* `images`$"):
            batch.transformed(boards, several)
        with pytest.raises(TypeError, match=r"of length 300$"):
            packed.tilt(0x11, several)
