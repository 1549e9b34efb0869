"""A whole vectorised 2048 environment. tilt2048 moves the tiles; spawns and rewards are ours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilt2048 import batch

Array = NDArray[Any]

# The tile that each byte stands for, and the sum of the tiles for each pair of bytes.
TILES = np.array([2**exponent if 0 < exponent < 32 else 0 for exponent in range(256)], np.float64)
PAIR_SUMS = np.add.outer(TILES, TILES).ravel()
EIGHT_ONES = np.ones(8)

# A tenth of all `uint16`s are below this.
ONE_IN_TEN = 6554


def sum_of_tiles(boards: Array) -> Array:
    """The sum of each board's tiles, from `uint8` exponents of shape (count, 16)."""
    # Seen as `uint16`, each two neighbouring cells are one index into the table.
    pairs = PAIR_SUMS.take(boards.view(np.uint16))
    # NumPy's `sum` is slow along a short axis. A product of floats is fast, and here it is exact.
    return np.asarray(pairs @ EIGHT_ONES, np.int64)


class Environment:
    """`count` games at once, as exponents. A game that ends starts again."""

    def __init__(self, count: int, seed: int = 0) -> None:
        self.random = np.random.default_rng(seed)
        # Where each game's cells start in the flattened boards.
        self.first_cells = np.arange(0, 16 * count, 16)
        self.boards = self._new_games(count)
        # New games are drawn in bulk, since drawing a few for each step would double its time.
        self.spare_games = self._new_games(count)
        # The last boards of the games that the last step ended, in the order of those games.
        self.final_boards = np.zeros((0, 4, 4), np.uint8)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array]:
        """Return the boards, the rewards, which games ended, and a mask of the legal actions.

        A game that ended has its next game's board here, and its last one in `final_boards`.
        """
        rewards = self.move(actions)
        ended = batch.legal_moves(self.boards, bits=True) == 0
        games = ended.nonzero()[0]
        self.final_boards = self.boards[games].reshape(-1, 4, 4)
        self.restart(games)
        return self.boards.reshape(-1, 4, 4), rewards, ended, batch.legal_moves(self.boards)

    def move(self, actions: Array) -> Array:
        """Play one action in each game, and return the rewards. A finished game stays as it is."""
        has_moved = batch.legal_moves(self.boards, bits=True) >> actions.astype(np.uint8) & 1
        self.boards, made = batch.tilt(self.boards, actions, merged=True)
        self._spawn(self.boards, has_moved)
        return sum_of_tiles(made)

    def restart(self, games: Array) -> None:
        """Start the games with these numbers again."""
        if len(games):
            self.boards[games] = self._take_spare_games(len(games))

    def _take_spare_games(self, count: int) -> Array:
        if len(self.spare_games) < count:
            self.spare_games = self._new_games(len(self.boards))
        taken, self.spare_games = self.spare_games[:count], self.spare_games[count:]
        return taken

    def _new_games(self, count: int) -> Array:
        boards = np.zeros((count, 16), np.uint8)
        for _ in range(2):
            self._spawn(boards, np.ones(count, np.uint8))
        return boards

    def _spawn(self, boards: Array, wanted: Array) -> None:
        """Put a 2, or one time in ten a 4, in an empty cell of each board where `wanted` is 1."""
        count = len(boards)
        # Each 64 raw bits are four random `uint16`s. That is much faster than `integers`.
        numbers = self.random.bit_generator.random_raw(count // 2 + 1).view(np.uint16)
        picks, chances = numbers[:count], numbers[count : 2 * count]
        # Doubles an exponent of 1 where the tile is a 4, and leaves 0 where none is wanted.
        exponents = wanted << (chances < ONE_IN_TEN)
        # A full board's cell is 16, which wraps round to 0. It did not move, so it gets 0 added.
        cells = batch.pick_empty(boards, picks) & 15
        np.add.at(boards.reshape(-1), self.first_cells + cells, exponents)


if __name__ == "__main__":
    games, points, finished = Environment(1024), 0, 0
    for _step in range(1000):
        _, rewards, ended, _ = games.step(games.random.integers(0, 4, 1024))
        points, finished = points + int(rewards.sum()), finished + int(ended.sum())
    print(f"random play finished {finished} games, with about {points // finished} points each")
