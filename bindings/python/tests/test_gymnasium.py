import gymnasium
import gymnasium_environment  # noqa: F401
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, FlattenObservation, RecordEpisodeStatistics
from support import tiles

from tilt2048 import batch


def test_observations_masks_and_statistics_with_same_step_resets():
    games = gymnasium.make_vec("Tilt2048-v0", 50, autoreset_mode=AutoresetMode.SAME_STEP)
    games = RecordEpisodeStatistics(games)
    boards, info = games.reset(seed=1)
    scores, lengths, rng = np.zeros(50), np.zeros(50), np.random.default_rng(1)
    for _ in range(400):
        assert boards in games.observation_space
        assert np.array_equal(info["action_mask"], batch.legal_moves(boards))
        actions = batch.pick_direction(info["action_mask"], rng.random(50))
        moved, made = batch.tilt(boards, actions, merged=True)
        scores, lengths = scores + tiles(made).sum(axis=(1, 2)), lengths + 1
        boards[:] = 0  # The caller owns its observations.

        boards, _, ended, truncated, info = games.step(actions)
        assert not truncated.any()
        assert np.array_equal(info.get("_final_obs", np.zeros(50, bool)), ended)
        for game in range(50):
            last = info["final_obs"][game] if ended[game] else boards[game]
            assert (last != moved[game]).sum() == 1
            assert batch.legal_moves(last).any() != ended[game]
        for game in ended.nonzero()[0]:
            assert (boards[game] > 0).sum() == 2
            assert (info["episode"]["r"][game], info["episode"]["l"][game]) == (
                scores[game],
                lengths[game],
            )
            scores[game] = lengths[game] = 0
    assert games.episode_count > 100


def test_a_seed_fixes_the_games_also_after_a_later_reset():
    def played(seed):
        games = DictInfoToList(gymnasium.make_vec("Tilt2048-v0", 8))
        first = [games.reset(seed=seed)[0], *(games.step([at % 4] * 8)[0] for at in range(300))]
        return np.stack([*first, games.reset()[0]])

    boards = played(5)
    assert np.array_equal(boards, played(5))
    assert not np.array_equal(boards, played(6))
    assert not np.array_equal(boards[0], boards[-1])


def test_by_default_a_game_starts_again_in_the_next_step():
    games = RecordEpisodeStatistics(FlattenObservation(gymnasium.make_vec("Tilt2048-v0", 50)))
    boards, info = games.reset(seed=2)
    scores, was_over, rng = np.zeros(50), np.zeros(50, bool), np.random.default_rng(2)
    for _ in range(400):
        actions = batch.pick_direction(info["action_mask"], rng.random(50))
        made = batch.tilt(boards, actions, merged=True)[1]
        scores = np.where(was_over, 0, scores + tiles(made).sum(axis=1))
        boards, rewards, ended, _, info = games.step(actions)
        assert ((boards[was_over] > 0).sum(axis=1) == 2).all()
        assert not rewards[was_over].any()
        assert np.array_equal(ended, ~batch.legal_moves(boards).any(axis=1))
        assert not ended.any() or np.array_equal(info["episode"]["r"][ended], scores[ended])
        was_over = ended
    assert games.episode_count > 100


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("seed", [None, 7])
def test_a_reset_mask_restarts_only_its_games(mode, seed):
    games = gymnasium.make_vec("Tilt2048-v0", 4, max_episode_steps=30, autoreset_mode=mode)
    games, chosen = RecordEpisodeStatistics(games), np.array([True, False, False, True])
    games.reset(seed=3)
    before = [games.step(np.full(4, at % 4))[0] for at in range(20)][-1]
    after = games.reset(seed=seed, options={"reset_mask": chosen})[0]
    assert np.array_equal(after[~chosen], before[~chosen])
    assert ((after[chosen] > 0).sum(axis=(1, 2)) == 2).all()
    *_, truncated, info = [games.step(np.full(4, at % 4)) for at in range(10)][-1]
    assert np.array_equal(truncated, ~chosen)
    assert info["episode"]["l"][~chosen].tolist() == [30, 30]
    with pytest.raises(ValueError, match="reset_mask"):
        games.unwrapped.reset(options={"reset_mask": [0, 3]})


def test_a_policy_that_repeats_an_illegal_move_is_truncated():
    games = gymnasium.make_vec("Tilt2048-v0", 3, max_episode_steps=5, render_mode=None)
    games.reset(seed=4)
    truncated = [games.step(np.zeros(3, int))[3].all() for _ in range(12)]
    assert np.flatnonzero(truncated).tolist() == [4, 10]
    with pytest.raises(ValueError, match="render_mode"):
        gymnasium.make_vec("Tilt2048-v0", 3, render_mode="human")
