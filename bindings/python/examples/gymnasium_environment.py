"""`environment.py` as a Gymnasium vector environment. Importing this registers `Tilt2048-v0`."""

from typing import Any

import gymnasium
import numpy as np
from environment import Array, Environment
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from tilt2048 import batch

Info = dict[str, Any]


class Games(VectorEnv[Array, Array, Array]):
    """Observations are exponents, and `info["action_mask"]` has each board's legal actions.

    A game that ends starts again in the same step. Its last board is in `info["final_obs"]`.
    """

    def __init__(self, num_envs: int = 1) -> None:
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.single_observation_space = Box(0, 31, (4, 4), np.uint8)
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self.games = Environment(self.num_envs, int(self.np_random.integers(2**63)))
        boards = self.games.boards.reshape(-1, 4, 4)
        return boards.copy(), self._info(batch.legal_moves(boards))

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        boards, rewards, ended, masks = self.games.step(np.asarray(actions))
        info = self._info(masks)
        for game, board in zip(ended.nonzero()[0], self.games.final_boards, strict=True):
            info = self._add_info(info, {"final_obs": board, "final_info": {}}, int(game))
        return boards.copy(), rewards.astype(np.float64), ended, np.zeros_like(ended), info

    def _info(self, masks: Array) -> Info:
        # Beside each key, Gymnasium wants another that says which games have it.
        return {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}


gymnasium.register("Tilt2048-v0", vector_entry_point=f"{__name__}:Games")


if __name__ == "__main__":
    games = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec("Tilt2048-v0", 256)
    )
    _, info = games.reset(seed=0)
    for _step in range(1000):
        *_, info = games.step(
            batch.pick_direction(info["action_mask"], games.np_random.random(256))
        )
    points = np.mean(games.return_queue)
    print(f"random play finished {games.episode_count} games, lately with {points:.0f} points each")
