"""The engine's solver, called from compiled code."""

from typing import Literal

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from numpy.typing import NDArray

import minesweeper._engine as ms


def probabilities(
    counts: Array,
    mines: Array | int,
    *,
    first_click: Literal["opening", "safe", "any"] = "opening",
    on_limit: Literal["raise", "nan"] = "raise",
) -> Array:
    """Each cell's exact chance of being a mine, as `ms.probabilities` gives it, in float32.

    It works under `jit`, `vmap` and `scan`, but runs on the host: the boards are copied there, in
    one call for a whole `vmap`, and the answers are copied back. An error of the solver's reaches
    the caller as one of JAX's, with the same message.
    """

    def solve(counts: Array, mines: Array) -> NDArray[np.float32]:
        boards, totals = np.asarray(counts), np.asarray(mines)
        exact = ms.probabilities(boards, totals, first_click=first_click, on_limit=on_limit)
        return exact.astype(np.float32)

    counts = jnp.asarray(counts)
    # With a total for each board, the axes that `vmap` adds in front of both line up.
    totals = jnp.broadcast_to(jnp.asarray(mines), counts.shape[:-2])
    result = jax.ShapeDtypeStruct(counts.shape, jnp.float32)
    return jax.pure_callback(solve, result, counts, totals, vmap_method="broadcast_all")
