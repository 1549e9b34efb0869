"""One game of 2048 as pure JAX functions. `vmap` makes many games of it, and `scan` plays them."""

from typing import NamedTuple

import jax
import jax.numpy as jnp

from tilt2048.jax import legal_moves, tilt


class Game(NamedTuple):
    board: jax.Array  # Exponents, of shape (4, 4).
    mask: (
        jax.Array
    )  # Whether each action is legal: up, down, left, right. All, once the game is over.


# The next game, the reward, and whether the game is over.
Outcome = tuple[Game, jax.Array, jax.Array]


def choose(candidates: jax.Array, uniform: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Keep one `True` of a flat mask, by its rank. What is left of the number is uniform too."""
    # This is `cumsum`. Counting bits makes a whole step 1.5 times as fast on the CPU.
    bits = 1 << jnp.arange(len(candidates))
    ranks = jax.lax.population_count((candidates * bits).sum() & (2 * bits - 1))
    left_over, rank = jnp.modf(uniform * ranks[-1])
    return candidates & (ranks == rank + 1), left_over


def spawn(board: jax.Array, uniform: jax.Array) -> jax.Array:
    """Put a 2, or one time in ten a 4, in an empty cell."""
    is_chosen, for_tile = choose(board.ravel() == 0, uniform)
    return jnp.where(is_chosen.reshape(4, 4), 1 + (for_tile < 0.1), board)


def _new_game(uniforms: jax.Array) -> Game:
    board = spawn(spawn(jnp.zeros((4, 4), jnp.int32), uniforms[0]), uniforms[1])
    return Game(board, legal_moves(board, cells="exponents"))


def _move(game: Game, action: jax.Array, uniform: jax.Array) -> Outcome:
    direction = action & 3
    is_legal = (action == direction) & game.mask[direction]
    tilted, made = tilt(game.board, direction, merged=True, cells="exponents")
    board = jnp.where(is_legal, spawn(tilted, uniform), game.board)
    reward = jnp.where(is_legal & (made > 0), 1 << made, 0).sum(dtype=jnp.float32)
    mask = legal_moves(board, cells="exponents")
    is_over = ~mask.any()
    # With no action at all, a masked softmax would divide by zero.
    return Game(board, mask | is_over), reward, is_over


def reset(key: jax.Array) -> Game:
    return _new_game(jax.random.uniform(key, (2,)))


def step(game: Game, action: jax.Array, key: jax.Array) -> Outcome:
    """An illegal action does nothing, and nor does one outside 0 to 3."""
    return _move(game, action, jax.random.uniform(key))


def step_and_restart(game: Game, action: jax.Array, key: jax.Array) -> Outcome:
    """`step`, except that a new game takes the place of one that is over."""
    uniforms = jax.random.uniform(key, (3,))
    game, reward, is_over = _move(game, action, uniforms[0])
    return jax.lax.cond(is_over, lambda: _new_game(uniforms[1:]), lambda: game), reward, is_over


def random_action(mask: jax.Array, key: jax.Array) -> jax.Array:
    return choose(mask, jax.random.uniform(key))[0].argmax()


def play(key: jax.Array, steps: int) -> tuple[jax.Array, jax.Array]:
    """Play at random, and return each step's reward and whether it ended a game."""

    def turn(game: Game, key: jax.Array) -> tuple[Game, tuple[jax.Array, jax.Array]]:
        for_action, for_step = jax.random.split(key)
        action = random_action(game.mask, for_action)
        game, reward, is_over = step_and_restart(game, action, for_step)
        return game, (reward, is_over)

    for_reset, for_turns = jax.random.split(key)
    return jax.lax.scan(turn, reset(for_reset), jax.random.split(for_turns, steps))[1]


if __name__ == "__main__":
    keys = jax.random.split(jax.random.key(0), 1024)
    rewards, ended = jax.jit(jax.vmap(lambda key: play(key, 1000)))(keys)
    points = rewards.sum() / ended.sum()
    print(f"random play finished {ended.sum()} games, with about {points:.0f} points each")
