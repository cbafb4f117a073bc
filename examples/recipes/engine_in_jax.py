"""Steps the Rust engine from a compiled JAX loop, for the options that need the solver.

pip install '.[jax]'

The games live in the batch, and not in the loop's carry, so running the loop again plays on. On an
accelerator, every step sends the actions to the host and the boards back.

An ordered callback cannot be put under `vmap`, differentiated, or sharded over devices. Make the
batch larger instead, and keep `ordered=True`: without it, every copy under a `vmap` would step the
one batch.
"""

import jax
import jax.numpy as jnp
import minesweeper as ms
import numpy as np
from jax import Array
from jax.experimental import io_callback

batch = ms.MinefieldBatch(256, seed=0, no_guess=True, rewards=ms.Rewards(blunder=-1))
results = batch.observe(), np.zeros(len(batch), np.float32)  # for their shapes and dtypes


def step_on_host(actions: Array) -> tuple[np.ndarray, np.ndarray]:
    rewards, _, _ = batch.step(np.asarray(actions))
    # JAX may keep an array without copying it, so it must not be given the live `counts`.
    return batch.observe(), rewards


def hosted_turn(boards: Array, key: Array) -> tuple[Array, tuple[Array, Array]]:
    hidden = boards.reshape(len(boards), -1) < 0
    actions = jax.random.categorical(key, jnp.where(hidden, 0, -jnp.inf))
    boards, rewards = io_callback(step_on_host, results, actions, ordered=True)
    return boards, (actions, rewards)


rollout = jax.lax.scan(hosted_turn, batch.observe(), jax.random.split(jax.random.key(0), 20))
# JAX returns before it has finished, so wait for the result before you touch the batch.
boards, (actions, rewards) = jax.block_until_ready(rollout)
print(f"the mean reward of random clicks is {rewards.mean():.3f}")
