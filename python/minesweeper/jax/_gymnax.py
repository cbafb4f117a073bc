"""Parameters and spaces with the interface of gymnax's, which would pin an older JAX."""

import dataclasses
import sys
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array


@jax.tree_util.register_dataclass
@dataclasses.dataclass(frozen=True)
class Params:
    """What may differ from one call of `step` to the next without compiling it again.

    Attributes:
        max_steps_in_episode: A game that is not over after this many steps is truncated.
    """

    max_steps_in_episode: int

    def replace(self, **changes: Any) -> "Params":
        """A copy with these fields changed."""
        return dataclasses.replace(self, **changes)


@dataclasses.dataclass(frozen=True)
class Discrete:
    """The integers from 0 to `n - 1`."""

    n: int
    shape: tuple[int, ...] = ()
    dtype: Any = jnp.int32

    def sample(self, key: Array) -> Array:
        return jax.random.randint(key, self.shape, 0, self.n, self.dtype)

    def contains(self, x: Array) -> Array:
        return jnp.logical_and(x >= 0, x < self.n)


@dataclasses.dataclass(frozen=True)
class Box:
    """The arrays of one shape whose entries are from `low` to `high`."""

    low: int
    high: int
    shape: tuple[int, ...]
    dtype: Any

    def sample(self, key: Array) -> Array:
        if jnp.issubdtype(self.dtype, jnp.integer):
            return jax.random.randint(key, self.shape, self.low, self.high + 1, self.dtype)
        return jax.random.uniform(key, self.shape, self.dtype, self.low, self.high)

    def contains(self, x: Array) -> Array:
        return jnp.all((x >= self.low) & (x <= self.high))


def for_gymnax(space: Discrete | Box) -> Any:
    """The space as an instance of gymnax's own class, in a program that has imported gymnax.

    gymnax's wrappers, and the trainers that are built on it, check the class of a space.
    """
    if (theirs := sys.modules.get("gymnax.environments.spaces")) is None:
        return space
    if isinstance(space, Discrete):
        return theirs.Discrete(space.n)
    return theirs.Box(space.low, space.high, space.shape, space.dtype)
