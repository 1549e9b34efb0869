"""What the benchmarks share: inputs, a fair race, and the rivals' movers."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilt2048 import batch

COUNT = 65_536
TO_PGX = np.array([1, 3, 0, 2])
TO_JUMANJI = np.array([0, 2, 3, 1])

Array = NDArray[Any]
Run = Callable[[], Any]


def use_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


@contextmanager
def optional(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        print(f"{name} is not racing: {error}")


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


def pgx_mover() -> Callable[[Any, Any], Any]:
    """Pgx has no public move, so this turns the board as it does and calls its private one."""
    import jax
    from pgx import play2048

    def turned(board: Any, quarters: Any) -> Any:
        turns = [lambda k=k: jax.numpy.rot90(board, k) for k in range(4)]
        return jax.lax.switch(quarters % 4, turns)

    def move(board: Any, action: Any) -> Any:
        moved, rewards = jax.vmap(play2048._slide_and_merge)(turned(board, action))
        return turned(moved, -action), rewards.sum()

    return lambda boards, actions: jax.vmap(move)(boards, actions)[0]


def compiled(move: Callable[[Any, Any], Any], boards: Array, actions: Array) -> Run:
    import jax

    run = jax.jit(move)
    arguments = jax.device_put(boards.astype(np.int32)), jax.device_put(actions.astype(np.int32))
    return lambda: run(*arguments).block_until_ready()


def check(name: str, found: Any, expected: Any) -> None:
    if not np.array_equal(found, expected):
        raise SystemExit(f"{name} gives other answers")


def race(title: str, contestants: Mapping[str, Run], per: float = 1, unit: str = "ns") -> None:
    """Print each one's best time, divided by `per`, and its speed as a multiple of the first's.

    Contestants take turns, so that the machine's load hits all alike.
    """
    best = dict.fromkeys(contestants, float("inf"))
    for _ in range(30):
        for name, run in contestants.items():
            end = time.perf_counter() + 0.02
            while (start := time.perf_counter()) < end:
                run()
                best[name] = min(best[name], (time.perf_counter() - start) * 1e9 / per)
    first = next(iter(best.values()))
    print(f"\n| {title} | {unit} | speed |\n|---|---|---|")
    for name, taken in best.items():
        print(f"| {name} | {taken:.2f} | {first / taken:.3g}x |")
