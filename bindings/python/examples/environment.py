"""A whole vectorised 2048 environment. tilt2048 moves the tiles; spawns and rewards are ours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilt2048 import batch

Array = NDArray[Any]

# For each packed row, the sum of its tiles.
ROW_SUMS = sum(
    (1 << (np.arange(65536, dtype=np.int32) >> shift & 15)) & ~1 for shift in (0, 4, 8, 12)
)

# For each set of empty cells: their number, and their indexes first in the row.
_IS_EMPTY = np.arange(65536)[:, None] >> np.arange(16) & 1
EMPTY_COUNTS = _IS_EMPTY.sum(axis=1, dtype=np.uint8)
EMPTY_CELLS = np.argsort(1 - _IS_EMPTY, axis=1, kind="stable").astype(np.uint8)


class Environment:
    """`count` games at once, as exponents. A game that ends starts again."""

    def __init__(self, count: int, seed: int = 0) -> None:
        self.random = np.random.default_rng(seed)
        self.boards = self._new_games(count)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array]:
        """Return the boards, the rewards, which games ended, and the legal actions."""
        moved, made = batch.tilt(self.boards, actions, merged=True)
        rows = np.take(ROW_SUMS, batch.pack(made).view(np.uint16))
        rewards = rows[0::4] + rows[1::4] + rows[2::4] + rows[3::4]

        # Eight cells at a time. An action that changes nothing spawns nothing.
        differs = moved.view(np.uint64) != self.boards.view(np.uint64)
        self._spawn(moved, np.flatnonzero(differs.view(np.uint16)))

        legal = batch.legal_moves(moved)
        ended = legal.view(np.uint32)[:, 0] == 0
        if count := int(np.count_nonzero(ended)):
            moved[ended] = fresh = self._new_games(count)
            legal[ended] = batch.legal_moves(fresh)
        self.boards = moved
        return moved.reshape(-1, 4, 4), rewards, ended, legal

    def _new_games(self, count: int) -> Array:
        boards = np.zeros((count, 16), np.uint8)
        for _ in range(2):
            self._spawn(boards, np.arange(count))
        return boards

    def _spawn(self, boards: Array, games: Array) -> None:
        """Put a 2, or one time in ten a 4, in an empty cell of each of these games."""
        empty = np.packbits(boards == 0, bitorder="little").view("<u2")[games]
        place, size = self.random.random((2, len(games)))
        cells = EMPTY_CELLS[empty, (place * EMPTY_COUNTS[empty]).astype(np.intp)]
        boards[games, cells] = 1 + (size < 0.1)


if __name__ == "__main__":
    games, points, finished = Environment(1024), 0, 0
    for _ in range(1000):
        reward, done = games.step(games.random.integers(0, 4, 1024))[1:3]
        points, finished = points + int(reward.sum()), finished + int(done.sum())
    print(f"random play finished {finished} games, with about {points // finished} points each")
