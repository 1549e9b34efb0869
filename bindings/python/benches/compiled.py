"""Races `tilt2048.numba` against the classic XOR-delta tables, written in numba.

python bindings/python/benches/compiled.py
"""

from functools import partial
from typing import Any

import numpy as np
from harness import COUNT, check, positions, race, use_one_core
from numba import njit

from tilt2048 import batch
from tilt2048.numba import tilt_all_capped, tilt_capped, transposed

U = np.uint64
ROWS = np.arange(65536, dtype=U)
LEFT, RIGHT = ((batch.tilt(ROWS, side, capped=True) ^ ROWS).astype(np.uint16) for side in (2, 3))
UP, DOWN = (batch.images(deltas.astype(U))[:, 4].copy() for deltas in (LEFT, RIGHT))


@njit(inline="always")
def apply(deltas: Any, board: Any, lines: Any, step: Any) -> Any:
    for line in range(4):
        board ^= U(deltas[lines >> U(16 * line) & U(0xFFFF)]) << U(step * line)
    return board


@njit(forceinline=True)
def classic(board: Any, direction: Any) -> Any:
    if direction == 0:
        return apply(UP, board, transposed(board), 4)
    if direction == 1:
        return apply(DOWN, board, transposed(board), 4)
    return apply(LEFT, board, board, 16) if direction == 2 else apply(RIGHT, board, board, 16)


@njit(forceinline=True)
def classic_all(board: Any) -> Any:
    return classic(board, 0), classic(board, 1), classic(board, 2), classic(board, 3)


def one_way(tilt: Any, fixed: int) -> Any:
    @njit
    def loop(boards: Any, dirs: Any, out: Any) -> Any:
        for at in range(len(boards)):
            out[at] = tilt(boards[at], dirs[at] if fixed < 0 else fixed)
        return out

    return loop


def all_four(tilt_all: Any) -> Any:
    @njit
    def loop(boards: Any, _: Any, out: Any) -> Any:
        for at in range(len(boards)):
            out[4 * at], out[4 * at + 1], out[4 * at + 2], out[4 * at + 3] = tilt_all(boards[at])
        return out

    return loop


def main() -> None:
    use_one_core()
    rng = np.random.default_rng(2048)
    given = batch.pack(positions(rng)), rng.integers(0, 4, COUNT, np.uint8), np.zeros(4 * COUNT, U)
    races = {
        title: (one_way(classic, fixed), one_way(tilt_capped, fixed))
        for title, fixed in {"left": 2, "up": 0, "random direction": -1}.items()
    }
    races["all four"] = all_four(classic_all), all_four(tilt_all_capped)
    for title, (theirs, ours) in races.items():
        check(title, theirs(*given).copy(), ours(*given))
        runs = {"XOR-delta tables": theirs, "`tilt2048.numba`": ours}
        race(title, {name: partial(run, *given) for name, run in runs.items()}, COUNT)


if __name__ == "__main__":
    main()
