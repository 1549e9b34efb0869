"""Races `batch.tilt` against a copy of the boards, and against Pgx and Jumanji if installed.

    pip install pgx jumanji dm-tree    # optional
    python bindings/python/benches/race.py

All run on one core. The rivals' move functions also compute a score, which tilt2048 does not.
"""

import os
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tilt2048
from tilt2048 import batch

COUNT = 65_536

Array = NDArray[Any]


def positions(rng: np.random.Generator) -> Array:
    """Boards from random play, each after a different number of moves."""
    boards = np.zeros((COUNT, 16), np.uint8)
    lengths = rng.integers(1, 150, COUNT)
    for turn in range(lengths.max()):
        playing = np.flatnonzero(lengths > turn)
        moved = batch.tilt(boards[playing], rng.integers(0, 4, len(playing)))
        place = np.arange(len(moved)), np.argmax(rng.random(moved.shape) * (moved == 0), axis=1)
        moved[place] = np.where(moved[place] == 0, 1 + (rng.random(len(moved)) < 0.1), moved[place])
        boards[playing] = moved
    return boards.reshape(COUNT, 4, 4)


def compiled(move: Callable[[Any, Any], Any], boards: Array, actions: Array) -> Callable[[], Any]:
    import jax

    run = jax.jit(jax.vmap(move))
    arguments = jax.device_put(boards.astype(np.int32)), jax.device_put(actions.astype(np.int32))
    return lambda: jax.block_until_ready(run(*arguments))[0]


def pgx(boards: Array, dirs: Array) -> Callable[[], Any]:
    """Pgx has no public move, so this turns the board as it does and calls its private one."""
    import jax
    from pgx import play2048

    def turned(board: Any, quarters: Any) -> Any:
        turns = [lambda k=k: jax.numpy.rot90(board, k) for k in range(4)]
        return jax.lax.switch(quarters % 4, turns)

    def move(board: Any, action: Any) -> Any:
        moved, rewards = jax.vmap(play2048._slide_and_merge)(turned(board, action))
        return turned(moved, -action), rewards.sum()

    return compiled(move, boards, np.array([1, 3, 0, 2])[dirs])


def jumanji(boards: Array, dirs: Array) -> Callable[[], Any]:
    from jumanji.environments.logic.game_2048.utils import move

    return compiled(move, boards, np.array([0, 2, 3, 1])[dirs])


def best_times(contestants: dict[str, Callable[[], Any]]) -> dict[str, float]:
    """Nanoseconds per board. Contestants take turns, so that the machine's load hits all alike."""
    best = dict.fromkeys(contestants, float("inf"))
    for _ in range(40):
        for name, run in contestants.items():
            end = time.perf_counter() + 0.02
            while (start := time.perf_counter()) < end:
                run()
                best[name] = min(best[name], (time.perf_counter() - start) * 1e9 / COUNT)
    return best


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rng = np.random.default_rng(2048)
    boards, dirs = positions(rng), rng.integers(0, 4, COUNT)
    bytes_, int32s, packed = dirs.astype(np.uint8), boards.astype(np.int32), batch.pack(boards)
    movers: dict[str, Callable[[], Any]] = {
        "`uint8` boards, `uint8` directions": lambda: batch.tilt(boards, bytes_),
        "`uint8` boards, `int64` directions": lambda: batch.tilt(boards, dirs),
        "`int32` boards, `int64` directions": lambda: batch.tilt(int32s, dirs),
        "packed boards, `uint8` directions": lambda: batch.tilt(packed, bytes_),
    }
    for name, rival in [("Pgx", pgx), ("Jumanji", jumanji)]:
        try:
            movers[name] = rival(boards, dirs)
        except ImportError as error:
            print(f"{name} is not racing: {error}")

    expected = batch.tilt(boards, dirs)
    for name, run in movers.items():
        answer = np.asarray(run())
        if not np.array_equal(batch.unpack(answer) if answer.ndim == 1 else answer, expected):
            raise SystemExit(f"{name} gives other answers")

    times = best_times({"`boards.copy()`": boards.copy, **movers})
    print(f"{COUNT} boards on {tilt2048.backend()}; all answers agree.\n")
    print("| | ns per board | times the copy |\n|---|---|---|")
    for name, nanoseconds in times.items():
        print(f"| {name} | {nanoseconds:.2f} | {nanoseconds / times['`boards.copy()`']:.1f} |")


if __name__ == "__main__":
    main()
