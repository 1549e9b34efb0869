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


# No game has this many legal moves, so only a policy that repeats an illegal one gets here.
LONGEST_GAME = 2**17


class Games(VectorEnv[Array, Array, Array]):
    """Observations are exponents, and `info["action_mask"]` has each board's legal actions."""

    def __init__(
        self,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if render_mode is not None:
            raise ValueError(f"render_mode must be None, found {render_mode!r}")
        self.num_envs, self.mode = num_envs, AutoresetMode(autoreset_mode)
        self.most_steps = LONGEST_GAME if max_episode_steps is None else max_episode_steps
        self.metadata = {"autoreset_mode": self.mode, "render_modes": []}
        self.single_observation_space = Box(0, 31, (4, 4), np.uint8)
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self.games = Environment(num_envs, self._new_seed())
        self.steps = np.zeros(num_envs, np.int64)
        # The games that were terminated or truncated, and have not started again.
        self.is_over = np.zeros(num_envs, bool)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """With `options={"reset_mask": mask}`, only the games in that mask start again."""
        super().reset(seed=seed)
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.dtype != bool or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, found {chosen!r}")
        if seed is not None:
            boards, self.games = self.games.boards, Environment(self.num_envs, self._new_seed())
            self.games.boards = boards
        self._restart(chosen)
        return self._observe({})

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        rewards = self.games.move(np.asarray(actions)).astype(np.float64)
        self.steps += 1
        if self.mode == AutoresetMode.NEXT_STEP:
            rewards[self.is_over] = 0
            self._restart(self.is_over)
        terminated = batch.legal_moves(self.games.boards, bits=True) == 0
        truncated = self.steps >= self.most_steps
        self.is_over = terminated | truncated

        info: Info = {}
        if self.mode == AutoresetMode.SAME_STEP:
            for game in self.is_over.nonzero()[0]:
                last = self.games.boards[game].reshape(4, 4).copy()
                info = self._add_info(info, {"final_obs": last, "final_info": {}}, int(game))
            self._restart(self.is_over)
        boards, info = self._observe(info)
        return boards, rewards, terminated, truncated, info

    def _new_seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _restart(self, chosen: Array) -> None:
        self.games.restart(chosen.nonzero()[0])
        self.steps[chosen] = 0
        self.is_over = self.is_over & ~chosen

    def _observe(self, info: Info) -> tuple[Array, Info]:
        boards = self.games.boards.reshape(-1, 4, 4).copy()
        # Beside each key, Gymnasium wants another that says which games have it.
        has_mask = np.ones(self.num_envs, bool)
        return boards, info | {"action_mask": batch.legal_moves(boards), "_action_mask": has_mask}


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
