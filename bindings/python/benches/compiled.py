"""Races `tilt2048.numba` against the classic XOR-delta tables and plain flips, written in numba.

python bindings/python/benches/compiled.py
"""

from functools import partial
from typing import Any

import numpy as np
from harness import COUNT, check, positions, race, use_one_core
from numba import njit

from tilt2048 import batch
from tilt2048.numba import (
    canonical,
    images,
    merged_tiles_capped,
    tilt_all_capped,
    tilt_all_with_merged_capped,
    tilt_capped,
    transposed,
)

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


@njit(forceinline=True)
def mirrored(board: Any) -> Any:
    outer = (board & U(0x000F000F000F000F)) << U(12) | board >> U(12) & U(0x000F000F000F000F)
    return outer | (board & U(0x00F000F000F000F0)) << U(4) | board >> U(4) & U(0x00F000F000F000F0)


@njit(forceinline=True)
def flipped(board: Any) -> Any:
    inner = (board & U(0xFFFF0000)) << U(16) | board >> U(16) & U(0xFFFF0000)
    return board << U(48) | inner | board >> U(48)


@njit(forceinline=True)
def plain_images(a: Any) -> Any:
    b = transposed(a)
    first = a, mirrored(a), flipped(a), flipped(mirrored(a))
    return (*first, b, mirrored(b), flipped(b), flipped(mirrored(b)))


@njit(forceinline=True)
def plain_canonical(board: Any) -> Any:
    return min(plain_images(board))


@njit(forceinline=True)
def plain_with_merged(board: Any) -> Any:
    up, down = merged_tiles_capped(board, 0), merged_tiles_capped(board, 1)
    left, right = merged_tiles_capped(board, 2), merged_tiles_capped(board, 3)
    return (*classic_all(board), up, down, left, right)


@njit(forceinline=True)
def with_merged(board: Any) -> Any:
    tilted, merged = tilt_all_with_merged_capped(board)
    return tilted + merged


def one_each(call: Any) -> Any:
    @njit
    def loop(boards: Any, _: Any, out: Any) -> Any:
        for at in range(len(boards)):
            out[at] = call(boards[at])
        return out

    return loop


def eight_each(call: Any) -> Any:
    @njit
    def loop(boards: Any, _: Any, out: Any) -> Any:
        for at in range(len(boards)):
            i, results = 8 * at, call(boards[at])
            out[i], out[i + 1], out[i + 2], out[i + 3] = results[:4]
            out[i + 4], out[i + 5], out[i + 6], out[i + 7] = results[4:]
        return out

    return loop


def main() -> None:
    use_one_core()
    rng = np.random.default_rng(2048)
    given = batch.pack(positions(rng)), rng.integers(0, 4, COUNT, np.uint8), np.zeros(8 * COUNT, U)
    races = {
        title: (one_way(classic, fixed), one_way(tilt_capped, fixed))
        for title, fixed in {"left": 2, "up": 0, "random direction": -1}.items()
    }
    races["all four"] = all_four(classic_all), all_four(tilt_all_capped)
    races["all four with merged tiles"] = eight_each(plain_with_merged), eight_each(with_merged)
    races["images"] = eight_each(plain_images), eight_each(images)
    races["canonical"] = one_each(plain_canonical), one_each(canonical)
    for title, (theirs, ours) in races.items():
        check(title, theirs(*given).copy(), ours(*given))
        runs = {"plain numba": theirs, "`tilt2048.numba`": ours}
        race(title, {name: partial(run, *given) for name, run in runs.items()}, COUNT)


if __name__ == "__main__":
    main()
