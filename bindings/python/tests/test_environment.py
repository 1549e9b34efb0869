import numpy as np
from environment import Environment
from support import tiles

from tilt2048 import batch


def test_the_example_plays_by_the_rules():
    games, spawned, ended_games = Environment(200), [], 0
    assert ((games.boards > 0).sum(axis=1) == 2).all()
    for actions in np.random.default_rng(3).integers(0, 4, (400, 200)):
        before = games.boards.reshape(-1, 4, 4).copy()
        moved, made = batch.tilt(before, actions, merged=True)
        boards, rewards, ended, legal = games.step(actions)
        assert np.array_equal(rewards, tiles(made).sum(axis=(1, 2)))
        assert np.array_equal(legal, batch.legal_moves(boards))
        assert legal.any(axis=1).all()
        assert ((boards[ended] > 0).sum(axis=(1, 2)) == 2).all()

        new = (boards != moved)[~ended]
        assert np.array_equal(new.sum(axis=(1, 2)), (moved != before).any(axis=(1, 2))[~ended])
        assert not moved[~ended][new].any()
        spawned.extend(boards[~ended][new])
        ended_games += ended.sum()
    assert ended_games > 200
    assert 0.09 < np.mean(np.array(spawned) == 2) < 0.11


def test_a_finished_games_last_board_is_kept():
    games, count = Environment(200), 0
    for actions in np.random.default_rng(4).integers(0, 4, (200, 200)):
        moved = batch.tilt(games.boards.reshape(-1, 4, 4), actions)
        ended = games.step(actions)[2]
        assert not batch.legal_moves(games.final_boards).any()
        assert ((games.final_boards != moved[ended]).sum(axis=(1, 2)) == 1).all()
        count += len(games.final_boards)
    assert count > 100


def test_large_tiles_merge():
    games = Environment(2)
    games.boards[:] = 0
    games.boards[:, :4] = [[15, 15, 1, 1], [30, 30, 30, 30]]
    boards, rewards = games.step(np.array([2, 2]))[:2]
    assert (boards[:, 0, 0].tolist(), rewards.tolist()) == ([16, 31], [65540, 2**32])
