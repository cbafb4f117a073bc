"""Gumbel tree search with mctx, which never sees where the mines are.

pip install '.[jax]' mctx
python examples/search_jax.py
"""

import argparse
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import mctx
import minesweeper as ms
from jax import Array
from minesweeper.jax import Minesweeper, State, probabilities

SIMULATIONS, CANDIDATES = 16, 4
# One draw of the mines says little about a click, so the search only decides between close risks.
TRUST_IN_GUIDE = 100


def guide(boards: Array, mines: Array) -> dict[str, Array]:
    """A logit for each cell and a value for each board. The solver stands in for a network."""
    safety = jnp.where(boards < 0, 1 - probabilities(boards, mines), 0).reshape(len(boards), -1)
    logits = TRUST_IN_GUIDE * jnp.log(safety + 1e-9)
    return {"prior_logits": logits, "value": safety.max(axis=1)}


def search(env: Minesweeper, key: Array, boards: Array, states: State) -> Array:
    """An action for each game."""

    def expand(_: Any, key: Array, actions: Array, states: State) -> tuple[Any, State]:
        draw_keys, step_keys = jax.random.split(key, (2, len(actions)))
        # A state holds its mines, so without this line the search would try clicks on the true
        # ones. One draw at the root is too few: the search would learn where that draw put them.
        states = jax.vmap(env.resample)(draw_keys, states)
        boards, states, rewards, ended, _, _ = jax.vmap(env.step)(step_keys, states, actions)
        discounts, guesses = jnp.where(ended, 0.0, 1.0), guide(boards, states.mines)
        return mctx.RecurrentFnOutput(reward=rewards, discount=discounts, **guesses), states

    return mctx.gumbel_muzero_policy(
        params=None,
        rng_key=key,
        root=mctx.RootFnOutput(**guide(boards, states.mines), embedding=states),
        recurrent_fn=expand,
        num_simulations=SIMULATIONS,
        invalid_actions=~env.action_mask(states),
        max_num_considered_actions=CANDIDATES,
        gumbel_scale=0.0,  # Training wants this noise, and playing to win does not.
    ).action


def play(env: Minesweeper, games: int, key: Array) -> Array:
    """Whether the search wins each of these many games."""
    choose, step = jax.jit(partial(search, env)), jax.jit(jax.vmap(env.step))
    key, deal_key = jax.random.split(key)
    boards, states = jax.vmap(env.reset)(jax.random.split(deal_key, games))
    is_over = is_won = jnp.zeros(games, bool)
    while not is_over.all():
        key, search_key, step_key = jax.random.split(key, 3)
        actions = choose(search_key, boards, states)
        boards, states, _, ended, _, info = step(jax.random.split(step_key, games), states, actions)
        # A game that ends gives way to another, which is not counted.
        is_won, is_over = is_won | info["is_success"] & ~is_over, is_over | ended
    return is_won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=256, help="how many to play on 6x6/12")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    env = Minesweeper(6, 6, 12, start=(2, 2), rewards=ms.Rewards.only(win=1))
    print(f"won {play(env, games, jax.random.key(0)).sum()} of {games} games")


if __name__ == "__main__":
    main()
