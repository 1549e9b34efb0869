"""A whole vectorised 2048 environment. tilt2048 moves the tiles; spawns and rewards are ours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilt2048 import batch

Array = NDArray[Any]

# For each packed row, the sum of its tiles.
TILES = (1 << np.arange(16, dtype=np.int32)) & ~1
ROW_SUMS = np.add.outer(np.add.outer(TILES, TILES), np.add.outer(TILES, TILES)).ravel()


class Environment:
    """`count` games at once, as exponents. A game that ends starts again."""

    def __init__(self, count: int, seed: int = 0) -> None:
        self.random = np.random.default_rng(seed)
        self.starts = np.arange(0, 16 * count, 16)
        # Drawing new games one step's worth at a time would take longer than the step.
        self.fresh = self._new_games(0)
        self.boards = self._new_games(count)[0]

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array]:
        """Return the boards, the rewards, which games ended, and the legal actions."""
        moved, made = batch.tilt(self.boards, actions, merged=True)
        rows = ROW_SUMS.take(batch.pack(made).view(np.uint16))
        rewards = rows[0::4] + rows[1::4] + rows[2::4] + rows[3::4]

        # Eight cells at a time. An action that changes nothing spawns nothing.
        differs = moved.view(np.uint64) != self.boards.view(np.uint64)
        self._spawn(moved, differs.view(np.uint16)[:, 0] != 0)

        legal = batch.legal_moves(moved)
        ended = legal.view(np.uint32)[:, 0] == 0
        if count := len(games := ended.nonzero()[0]):
            if len(self.fresh[0]) < count:
                self.fresh = self._new_games(len(moved))
            boards, masks = self.fresh
            moved[games], legal[games] = boards[:count], masks[:count]
            self.fresh = boards[count:], masks[count:]
        self.boards = moved
        return moved.reshape(-1, 4, 4), rewards, ended, legal

    def _new_games(self, count: int) -> tuple[Array, Array]:
        boards = np.zeros((count, 16), np.uint8)
        for _ in range(2):
            self._spawn(boards, np.True_)
        return boards, batch.legal_moves(boards)

    def _spawn(self, boards: Array, where: Any) -> None:
        """Put a 2, or one time in ten a 4, in an empty cell of these games."""
        count = len(boards)
        picks = self.random.bit_generator.random_raw(count // 2 + 1).view(np.uint16)
        tiles = ((picks[count : 2 * count] < 6554).view(np.uint8) + 1) * where
        # A full board's cell 16 wraps round, and gets nothing added.
        cells = self.starts[:count] + (batch.pick_empty(boards, picks[:count]) & 15)
        boards.reshape(-1)[cells] += tiles


if __name__ == "__main__":
    games, points, finished = Environment(1024), 0, 0
    for _ in range(1000):
        reward, done = games.step(games.random.integers(0, 4, 1024))[1:3]
        points, finished = points + int(reward.sum()), finished + int(done.sum())
    print(f"random play finished {finished} games, with about {points // finished} points each")
