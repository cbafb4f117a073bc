"""Minesweeper as pure JAX functions, for `jit`, `vmap` and `scan`.

`Minesweeper` is the environment, and `FiveValueWrapper` fits it to trainers that expect one `done`.
`probabilities` and `outcomes` ask the engine's solver from compiled code.
It needs the extra `jax`: in a clone, run `pip install '.[jax]'`.

>>> import jax
>>> env = Minesweeper(level="beginner")
>>> boards, states = jax.vmap(env.reset)(jax.random.split(jax.random.key(0), 4))
>>> boards.shape
(4, 9, 9)
"""

# ruff: noqa: E402
from .._support.extras import require as _require

_require("minesweeper.jax", "jax")

from ._env import Minesweeper, State
from ._gymnax import Params
from ._solver import outcomes, probabilities
from ._wrapper import FiveValueWrapper

__all__ = ["FiveValueWrapper", "Minesweeper", "Params", "State", "outcomes", "probabilities"]
