"""Races `tilt2048.batch` against NumPy, and against Pgx and Jumanji if installed.

    pip install pgx jumanji dm-tree    # optional
    python bindings/python/benches/race.py

All but the threads run on one core. The compiler drops the scoring in the rivals' movers,
whose result is unused.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import (
    COUNT,
    TO_JUMANJI,
    TO_PGX,
    Array,
    Run,
    check,
    compiled,
    optional,
    pgx_mover,
    positions,
    race,
    use_one_core,
)

import tilt2048
from tilt2048 import batch

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from environment import Environment

SINGLES = 1000


def small_batch(boards: Array, dirs: Array) -> None:
    few, bits, their_dirs = boards[:16], batch.pack(boards[:16]), dirs[:16]
    calls = {
        "`boards + boards`": lambda: [few + few for _ in range(SINGLES)],
        "`batch.tilt`": lambda: [batch.tilt(few, their_dirs) for _ in range(SINGLES)],
        "the same, packed": lambda: [batch.tilt(bits, their_dirs) for _ in range(SINGLES)],
    }
    race("16 boards, a direction each", calls, SINGLES, "ns a call")


def large_batch(boards: Array, dirs: Array) -> None:
    expected, bytes_, bits = batch.tilt(boards, dirs), dirs.astype(np.uint8), batch.pack(boards)
    int32s, fortran = boards.astype(np.int32), np.asfortranarray(boards)
    values = batch.unpack(bits, cells="values").astype(np.int32)
    tilt_exponents = partial(batch.tilt, cells="exponents")
    narrow: dict[str, Run] = {
        "`uint8` directions": lambda: batch.tilt(boards, bytes_),
        "`int64` directions": lambda: batch.tilt(boards, dirs),
        "the same in Fortran order, through a copy": lambda: batch.tilt(fortran, dirs),
    }
    wide: dict[str, Run] = {"exponents, `int64` directions": lambda: tilt_exponents(int32s, dirs)}
    with optional("Pgx"):
        wide["Pgx"] = compiled(pgx_mover(), boards, TO_PGX[dirs])
    with optional("Jumanji"):
        import jax
        from jumanji.environments.logic.game_2048.utils import move

        wide["Jumanji"] = compiled(lambda b, a: jax.vmap(move)(b, a)[0], boards, TO_JUMANJI[dirs])
    for name, run in (narrow | wide).items():
        check(name, run(), expected)

    narrow["packed, `uint8` directions"] = lambda: batch.tilt(bits, bytes_)
    out = np.empty_like(int32s)
    wide["exponents into `out`, all checked first"] = lambda: tilt_exponents(int32s, dirs, out)
    check("out", tilt_exponents(int32s, dirs, out), expected)
    wide["tile values, `int64` directions"] = lambda: batch.tilt(values, dirs, cells="values")
    check("packed", batch.unpack(batch.tilt(bits, bytes_)), expected)
    check(
        "values",
        batch.pack(batch.tilt(values, dirs, cells="values"), cells="values"),
        batch.pack(expected),
    )
    race(f"{COUNT:,} `uint8` boards", {"`boards.copy()`": boards.copy, **narrow}, COUNT)
    race(f"{COUNT:,} `int32` boards", {"`boards.copy()`": int32s.copy, **wide}, COUNT)


def pgx_step(actions: Array) -> Run:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    game = pgx.make("2048")
    step = jax.vmap(auto_reset(game.step, game.init))

    # Without its one-hot observation, which the compiler then does not build.
    @jax.jit
    def lean_step(state: Any, actions: Any, keys: Any) -> Any:
        full = state.replace(observation=jax.numpy.zeros((len(keys), 4, 4, 31), bool))
        return step(full, actions, keys).replace(observation=None)

    keys = jax.random.split(jax.random.PRNGKey(0), len(actions[0]))
    state = jax.vmap(game.init)(keys).replace(observation=None)
    turns = list(map(jax.device_put, TO_PGX[actions].astype(np.int32)))

    def run() -> None:
        nonlocal state
        turns.append(turns.pop(0))
        state = jax.block_until_ready(lean_step(state, turns[0], keys))

    return run


def environment(count: int, rng: np.random.Generator) -> None:
    """Both play at random, spawn, score, find the legal moves and restart finished games."""
    actions, games = rng.integers(0, 4, (31, count)), Environment(count)
    turns = list(actions)

    def step() -> None:
        turns.append(turns.pop(0))
        games.step(turns[0])

    # Into the middle of their games, where some of them end at each step.
    for _ in range(300):
        step()
    steps: dict[str, Run] = {}
    with optional("Pgx"):
        steps["Pgx"] = pgx_step(actions)
    race(f"a step of {count:,} games", {**steps, "`examples/environment.py`": step}, count)


def one_hot(boards: Array) -> None:
    eye, some = np.eye(18, dtype=np.float32), boards[:1024]
    check("take", eye.take(some, 0), eye[some])
    calls = {"`eye[boards]`": lambda: eye[some], "`eye.take(boards, 0)`": lambda: eye.take(some, 0)}
    race("1,024 boards as one-hot `float32`", calls, len(some))


def threads(boards: Array, count: int) -> None:
    some = np.resize(boards, (count, 4, 4))
    halves = np.split(some, 2)
    with ThreadPoolExecutor(2) as pool:
        calls: dict[str, Run] = {
            "one thread": lambda: batch.tilt(some, "left"),
            "two threads": lambda: list(pool.map(batch.tilt, halves, ["left"] * 2)),
        }
        race(f"{count:,} `uint8` boards, left", calls, count)


def main() -> None:
    rng = np.random.default_rng(2048)
    boards, dirs = positions(rng), rng.integers(0, 4, COUNT)
    print(f"Times are per board, on {tilt2048.backend()}, with NumPy {np.__version__}.")
    for count in (4096, 131_072, 1_048_576):
        threads(boards, count)
    use_one_core()
    for section in (small_batch, large_batch):
        section(boards, dirs)
    one_hot(boards)
    for count in (256, 4096):
        environment(count, rng)


if __name__ == "__main__":
    main()
