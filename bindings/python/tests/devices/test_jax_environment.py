import jax
import numpy as np
import pgx
import pytest
from jax_environment import play, random_action, reset, step, step_and_restart
from support import page, run_examples, tiles

from tilt2048 import batch


def keys(seed, count):
    return jax.random.split(jax.random.key(seed), count)


def test_the_manuals_example():
    agents = page("agents.md")
    run_examples("agents.md", agents[: agents.index("## Gymnasium")])


def test_it_plays_by_the_rules():
    games, each_step, spawned = jax.vmap(reset)(keys(0, 200)), jax.jit(jax.vmap(step)), []
    assert ((np.asarray(games.board) > 0).sum(axis=(1, 2)) == 2).all()
    for turn, actions in enumerate(np.random.default_rng(3).integers(0, 4, (200, 200)), 1):
        before = np.asarray(games.board, np.uint8)
        moved, made = batch.tilt(before, actions, merged=True)
        games, rewards, ended = each_step(games, actions, keys(turn, 200))
        boards, masks = np.asarray(games.board, np.uint8), np.asarray(games.mask)
        assert np.array_equal(rewards, tiles(made).sum(axis=(1, 2)))
        legal = batch.legal_moves(boards)
        assert np.array_equal(ended, ~legal.any(axis=1))
        assert np.array_equal(masks, legal | ended[:, None])
        new = boards != moved
        assert np.array_equal(new.sum(axis=(1, 2)), (moved != before).any(axis=(1, 2)))
        assert not moved[new].any()
        spawned.extend(boards[new])
    assert ended.sum() > 100
    assert 0.09 < np.mean(np.array(spawned) == 2) < 0.11


@pytest.mark.parametrize("wrap", [jax.jit, lambda call: call])
def test_an_action_outside_the_four_changes_nothing(wrap):
    game = reset(jax.random.key(0))
    game = game._replace(board=game.board.at[:2, :2].set(1))
    for call in map(wrap, (step, step_and_restart)):
        for action in (-4, -1, 4, 6, 255):
            after, reward, is_over = call(game, jax.numpy.int32(action), jax.random.key(1))
            assert np.array_equal(after.board, game.board)
            assert (reward, is_over) == (0, False)


def test_its_random_games_are_like_those_of_pgx():
    count, steps, theirs = 2048, 400, pgx.make("2048")

    def play_pgx(key):
        def turn(state, key):
            for_action, for_step = jax.random.split(key)
            state = theirs.step(state, random_action(state.legal_action_mask, for_action), for_step)
            return state, (state.rewards[0], state.terminated)

        for_init, for_turns = jax.random.split(key)
        return jax.lax.scan(turn, theirs.init(for_init), jax.random.split(for_turns, steps))[1]

    def of_first_games(play):
        rewards, ended = map(np.asarray, jax.jit(jax.vmap(play))(keys(1, count)))
        assert ended.any(axis=1).all()
        lengths = ended.argmax(axis=1) + 1
        return lengths, (rewards * (np.arange(steps) < lengths[:, None])).sum(axis=1)

    pairs = zip(of_first_games(lambda key: play(key, steps)), of_first_games(play_pgx), strict=True)
    for ours, other in pairs:
        standard_error = np.sqrt((ours.var() + other.var()) / count)
        assert abs(ours.mean() - other.mean()) < 4 * standard_error
