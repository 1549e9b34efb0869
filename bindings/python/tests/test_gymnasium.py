import gymnasium
import gymnasium_environment  # noqa: F401
import numpy as np
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from support import tiles

from tilt2048 import batch


def test_observations_masks_and_statistics():
    games = RecordEpisodeStatistics(gymnasium.make_vec("Tilt2048-v0", 50))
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
