"""Teaches PPO the beginner board in JAX, from several seeds at once, and judges it in the engine.

pip install '.[jax]' optax
python examples/train_jax.py
"""

import argparse
import time
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import minesweeper as ms
import numpy as np
import optax
from jax import Array
from minesweeper.jax import Minesweeper, State
from tqdm import trange

RULES = ms.Rules(**ms.LEVELS["beginner"])
# Whoever never sets off a mine wins, so that is the only reward.
ENV = Minesweeper(**RULES, rewards=ms.Rewards(win=0, loss=-1, progress=0))
CHANNELS, LAYERS = 24, 8
# An update plays BOARDS games for TURNS clicks, and learns from those in MINIBATCHES parts.
BOARDS, TURNS, MINIBATCHES = 128, 8, 8
LEARNING_RATE, CLIP, GAE_LAMBDA = 5e-3, 0.2, 0.95
# The entropy bonus keeps the agent trying cells that it is unsure of, as those teach the most.
VALUE_WEIGHT, ENTROPY_WEIGHT = 0.5, 0.1

Weights = dict[str, Any]


class Learner(NamedTuple):
    """All that one seed's training carries from one update to the next."""

    key: Array
    weights: Weights
    optimiser_state: Any
    boards: Array
    states: State


class Clicks(NamedTuple):
    """Clicks that were played, with what the network thought of them at the time."""

    boards: Array
    actions: Array
    log_chances: Array
    values: Array


def new_weights(key: Array) -> Weights:
    def dense(key: Array, inputs: int, outputs: int, scale: float = 0.5) -> tuple[Array, Array]:
        return jax.random.normal(key, (inputs, outputs)) * scale / inputs**0.5, jnp.zeros(outputs)

    first, policy, value, *rest = jax.random.split(key, LAYERS + 2)
    return {
        "first": dense(first, 2 * 10, CHANNELS, scale=1),
        "rest": [dense(key, 2 * CHANNELS, CHANNELS) for key in rest],
        "policy": dense(policy, CHANNELS, 1, scale=0.01),
        "value": dense(value, CHANNELS, 1, scale=0.01),
    }


def network(weights: Weights, boards: Array) -> tuple[Array, Array]:
    """The log of the chance of clicking each cell, and a value for each board."""

    def dense(layer: tuple[Array, Array], features: Array) -> Array:
        return features @ layer[0] + layer[1]

    # The rules treat a cell's eight neighbours alike, so a layer sees the cell and their sum. What
    # a click teaches about one direction then holds for all, which is much faster to learn.
    def convolve(layer: tuple[Array, Array], cells: Array) -> Array:
        padded = jnp.pad(cells, [(0, 0), (1, 1), (1, 1), (0, 0)])
        columns = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        around = columns[:, :, :-2] + columns[:, :, 1:-1] + columns[:, :, 2:] - cells
        return jax.nn.relu(dense(layer, jnp.concatenate([cells, around / 3], axis=-1)))

    cells = convolve(weights["first"], jax.nn.one_hot(boards + 1, 10))
    for layer in weights["rest"]:
        cells += convolve(layer, cells)
    scores = jnp.where(boards < 0, dense(weights["policy"], cells)[..., 0], -1e9)
    values = dense(weights["value"], cells.mean(axis=(1, 2)))[:, 0]
    return jax.nn.log_softmax(scores.reshape(len(boards), -1)), values


def loss(weights: Weights, clicks: Clicks, advantages: Array) -> Array:
    log_chances, values = network(weights, clicks.boards)
    ratios = jnp.exp(log_chances[jnp.arange(len(values)), clicks.actions] - clicks.log_chances)
    scaled = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    gain = jnp.minimum(ratios * scaled, ratios.clip(1 - CLIP, 1 + CLIP) * scaled)
    value_error = (values - (clicks.values + advantages)) ** 2
    entropy = -(jnp.exp(log_chances) * log_chances).sum(axis=1)
    return (VALUE_WEIGHT * value_error - ENTROPY_WEIGHT * entropy - gain).mean()


def start(optimiser: optax.GradientTransformation, seed: Array) -> Learner:
    key, weights_key, games_key = jax.random.split(jax.random.key(seed), 3)
    weights = new_weights(weights_key)
    boards, states = jax.vmap(ENV.reset)(jax.random.split(games_key, BOARDS))
    return Learner(key, weights, optimiser.init(weights), boards, states)


def update(
    optimiser: optax.GradientTransformation, gamma: float, learner: Learner
) -> tuple[Learner, Array]:
    """Plays some clicks and learns from them. Also gives the share of ended games that were won."""

    def play(learner: Learner, key: Array) -> tuple[Learner, Any]:
        keys = jax.random.split(key, BOARDS + 1)
        log_chances, values = network(learner.weights, learner.boards)
        actions = jax.random.categorical(keys[0], log_chances)
        clicks = Clicks(learner.boards, actions, log_chances[jnp.arange(BOARDS), actions], values)
        # Only hidden cells are clicked, so no game lasts long enough to be truncated.
        boards, states, rewards, ended, _, info = jax.vmap(ENV.step)(
            keys[1:], learner.states, actions
        )
        return learner._replace(boards=boards, states=states), (clicks, rewards, ended, info)

    def look_back(later: tuple[Array, Array], turn: Any) -> tuple[tuple[Array, Array], Array]:
        (later_advantages, later_values), (values, rewards, ended) = later, turn
        future = gamma * ~ended * (later_values + GAE_LAMBDA * later_advantages)
        advantages = rewards + future - values
        return (advantages, values), advantages

    def learn(learner: Learner, minibatch: tuple[Clicks, Array]) -> tuple[Learner, None]:
        gradients = jax.grad(loss)(learner.weights, *minibatch)
        changes, optimiser_state = optimiser.update(gradients, learner.optimiser_state)
        weights = optax.apply_updates(learner.weights, changes)
        return learner._replace(weights=weights, optimiser_state=optimiser_state), None

    key, play_key, shuffle_key = jax.random.split(learner.key, 3)
    learner, (clicks, rewards, ended, info) = jax.lax.scan(
        play, learner._replace(key=key), jax.random.split(play_key, TURNS)
    )
    last = jnp.zeros(BOARDS), network(learner.weights, learner.boards)[1]
    _, advantages = jax.lax.scan(look_back, last, (clicks.values, rewards, ended), reverse=True)
    # Fresh games cost far less than the network does, so no click is learnt from twice.
    order = jax.random.permutation(shuffle_key, TURNS * BOARDS).reshape(MINIBATCHES, -1)
    minibatches = jax.tree.map(lambda turns: jnp.concatenate(turns)[order], (clicks, advantages))
    learner, _ = jax.lax.scan(learn, learner, minibatches)
    return learner, info["is_success"].sum() / jnp.maximum(ended.sum(), 1)


@jax.jit
def best_cells(weights: Weights, boards: Array) -> Array:
    return network(weights, boards)[0].argmax(axis=1)


def policy(weights: Weights, boards: np.ndarray) -> np.ndarray:
    """For `ms.evaluate`. JAX compiles once for each shape, so the boards go in equal parts."""
    padded = np.pad(boards, [(0, -len(boards) % BOARDS), (0, 0), (0, 0)])
    parts = padded.reshape(-1, BOARDS, *boards.shape[1:])
    return np.concatenate([best_cells(weights, part) for part in parts])[: len(boards)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=2, help="how many agents to train at once")
    parser.add_argument("--steps", type=int, default=300_000, help="clicks for each agent")
    parser.add_argument("--games", type=int, default=10_000, help="games to judge each agent on")
    # With 0, each click answers for itself alone, and not for the luck of later clicks.
    parser.add_argument("--gamma", type=float, default=0.0, help="the discount of later rewards")
    options = parser.parse_args()
    if min(options.seeds, options.steps, options.games) < 1:
        parser.error("--seeds, --steps and --games must be at least 1")

    updates = -(-options.steps // (TURNS * BOARDS))
    schedule = optax.linear_schedule(LEARNING_RATE, 0, updates * MINIBATCHES)
    optimiser = optax.chain(optax.clip_by_global_norm(0.5), optax.adam(schedule))
    learners = jax.jit(jax.vmap(partial(start, optimiser)))(jnp.arange(options.seeds))
    update_all = jax.jit(jax.vmap(partial(update, optimiser, options.gamma)))
    for _ in (bar := trange(updates, unit="update")):
        learners, won = update_all(learners)
        bar.set_postfix_str("won " + " ".join(f"{share:.0%}" for share in won.tolist()), False)
    print(f"trained in {time.process_time():.0f} s of CPU time")

    for seed in range(options.seeds):
        weights = jax.tree.map(lambda stacked, seed=seed: stacked[seed], learners.weights)
        result = ms.evaluate(partial(policy, weights), **RULES, games=options.games)
        print(f"\nPPO from seed {seed}\n{result}")


if __name__ == "__main__":
    main()
