"""Races `tilt2048.jax` and `tilt2048.torch` with a direction for each board, on a GPU too if any.

pip install jax pgx torch    # each is optional
python bindings/python/benches/devices.py
"""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
from harness import (
    COUNT,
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

from tilt2048 import batch

sys.path.append(str(Path(__file__).parents[1] / "examples"))

TURNS = 20
CALLS = 200


def in_scan(move: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    import jax

    return lambda boards, turns: jax.lax.scan(lambda b, a: (move(b, a), None), boards, turns)[0]


def race_jax(boards: Array, dirs: Array) -> None:
    import jax

    from tilt2048.jax import tilt

    on_gpu = jax.default_backend() != "cpu"
    for count in (4096, 16_384, *[1 << 22] * on_gpu):
        given = np.resize(boards, (count, 4, 4))
        turns = np.stack(
            [np.resize(np.roll(dirs, turn), count) for turn in range(TURNS if on_gpu else 1)]
        )
        repeated = in_scan if on_gpu else lambda move: lambda b, a: move(b, a[0])
        movers: dict[str, Run] = {}
        with optional("Pgx"):
            movers["Pgx's mover"] = compiled(repeated(pgx_mover()), given, TO_PGX[turns])
        movers["`tilt2048.jax.tilt`"] = compiled(
            repeated(partial(tilt, cells="exponents")), given, turns
        )
        for each in turns:
            given = batch.tilt(given, each)
        for name, run in movers.items():
            check(name, run(), given)
        title = f"JAX {jax.__version__} on {jax.devices()[0].device_kind}, {count:,} `int32` boards"
        race(title, movers, turns.size / (1000 if on_gpu else 1), "ps" if on_gpu else "ns")


def race_consumers(boards: Array, dirs: Array) -> None:
    """Whether a step that uses the results several times pays for the rule several times."""
    import jax

    import tilt2048.jax

    tilt = partial(tilt2048.jax.tilt, cells="exponents")
    tilt_all = partial(tilt2048.jax.tilt_all, cells="exponents")

    def consume(before: Any, after: Any, made: Any) -> Any:
        reward, axes = jax.numpy.where(made > 0, 1 << made, 0), (-2, -1)
        return after, reward.sum(axes), (after != before).any(axes), (after == 0).sum(axes)

    def step(boards: Any, dirs: Any) -> Any:
        return consume(boards, *tilt(boards, dirs, merged=True))

    count = 16_384
    given, each = jax.device_put((boards[:count].astype("i4"), dirs[:count].astype("i4")))
    wraps: dict[str, Any] = {"`jit`": jax.jit, "`vmap`": lambda f: jax.jit(jax.vmap(f))}
    for name, wrap in wraps.items():
        first, second, whole = wrap(partial(tilt, merged=True)), wrap(consume), wrap(step)
        calls = {
            "in two `jit`s": lambda b, d, first=first, second=second: second(b, *first(b, d)),
            "in one": whole,
            "a plain tilt": wrap(tilt),
            "`tilt_all(merged=True)`": wrap(lambda b, _: tilt_all(b, merged=True)),
        }
        for pair in zip(whole(given, each), second(given, *first(given, each)), strict=True):
            check("one jit", *pair)
        runs: dict[str, Run] = {
            key: partial(lambda call: jax.block_until_ready(call(given, each)), call)
            for key, call in calls.items()
        }
        race(f"a step of {count:,} `int32` boards under {name}", runs, count)


def play_pgx(key: Any, steps: int) -> Any:
    """The example's `play` on Pgx, without its one-hot observation, which is then not built."""
    import jax
    import pgx
    from jax_environment import random_action
    from pgx.experimental import auto_reset

    game = pgx.make("2048")
    step = auto_reset(game.step, game.init)

    def turn(state: Any, key: Any) -> Any:
        for_action, for_step = jax.random.split(key)
        action = random_action(state.legal_action_mask, for_action)
        state = state.replace(observation=jax.numpy.zeros((4, 4, 31), bool))
        state = step(state, action, for_step).replace(observation=None)
        return state, (state.rewards[0], state.terminated)

    for_init, for_turns = jax.random.split(key)
    start = game.init(for_init).replace(observation=None)
    return jax.lax.scan(turn, start, jax.random.split(for_turns, steps))[1]


def race_environments() -> None:
    """All play at random, spawn, score, find the legal moves and draw a new game at each step."""
    import jax
    import jax_environment

    count, steps = 1024, 400
    keys = jax.random.split(jax.random.key(0), count)

    def prepared(play: Callable[[Any, int], Any]) -> Run:
        run = jax.jit(jax.vmap(lambda key: play(key, steps))).lower(keys).compile()
        return lambda: jax.block_until_ready(run(keys))

    def categorical_spawn(board: Any, uniform: Any) -> Any:
        key = jax.random.key(jax.lax.bitcast_convert_type(uniform, np.uint32))
        for_cell, for_tile = jax.random.split(key)
        cell = jax.random.categorical(for_cell, jax.numpy.where(board.ravel() == 0, 0, -np.inf))
        tile = 1 + jax.random.bernoulli(for_tile, 0.1)
        return board.ravel().at[cell].set(tile).reshape(4, 4)

    players: dict[str, Run] = {}
    with optional("Pgx"):
        players["Pgx"] = prepared(play_pgx)
    players["`examples/jax_environment.py`"] = prepared(jax_environment.play)
    with mock.patch.object(jax_environment, "spawn", categorical_spawn):
        players["the same with `random.categorical`"] = prepared(jax_environment.play)
    race(f"a step of {count:,} games under `scan`", players, count * steps)
    for name, run in players.items():
        rewards, ended = map(np.asarray, run())
        lengths = ended.argmax(axis=1) + 1
        scores = (rewards * (np.arange(steps) < lengths[:, None])).sum(axis=1)
        print(f"{name}: a game has {lengths.mean():.1f} moves and {scores.mean():.0f} points")


def race_torch(boards: Array, dirs: Array, device: str, count: int) -> None:
    import torch

    from tilt2048.torch import tilt

    array, numbers = np.resize(boards, (count, 4, 4)), np.resize(dirs, count).astype(np.uint8)
    tensor, each = torch.from_numpy(array).to(device), torch.from_numpy(numbers).to(device)
    expected = batch.tilt(array, numbers)
    check("tilt", tilt(tensor, each).cpu(), expected)
    calls = CALLS if device == "cuda" else 1

    def finished(call: Run) -> Run:
        def run() -> None:
            for _ in range(calls):
                call()
            if device == "cuda":
                torch.cuda.synchronize()

        return run

    movers = {
        "`clone`": finished(tensor.clone),
        "`tilt2048.torch.tilt`": finished(lambda: tilt(tensor, each)),
    }
    race(
        f"PyTorch {torch.__version__} on {device}, {count:,} `uint8` boards",
        movers,
        calls * 1000,
        "microseconds a call",
    )


def main() -> None:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    use_one_core()
    rng = np.random.default_rng(2048)
    boards, dirs = positions(rng), rng.integers(0, 4, COUNT)
    with optional("JAX"):
        race_jax(boards, dirs)
        race_consumers(boards, dirs)
        race_environments()
    with optional("PyTorch"):
        import torch

        torch.set_num_threads(1)
        on_gpu = [("cuda", 4096), ("cuda", 1 << 24)] * torch.cuda.is_available()
        for device, count in [("cpu", 4096), ("cpu", COUNT), *on_gpu]:
            race_torch(boards, dirs, device, count)


if __name__ == "__main__":
    main()
