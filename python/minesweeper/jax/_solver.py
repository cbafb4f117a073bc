"""The engine's solver, called from compiled code."""

from collections.abc import Callable
from typing import Any, Literal

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array
from numpy.typing import NDArray

import minesweeper._engine as ms

from .._engine.keywords import FirstClick
from . import _planes as planes


def probabilities(
    counts: Array,
    mines: Array | int,
    *,
    first_click: FirstClick = "opening",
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
    result = jax.ShapeDtypeStruct(counts.shape, jnp.float32)
    return _on_host(solve, result, counts, _for_each_board(mines, counts))


def outcomes(
    counts: Array, mines: Array | int, action: Array | int, *, first_click: FirstClick = "opening"
) -> Array:
    """The exact chance that a click shows 0 to 8, and then that it is a mine: ten float32s.

    This is `ms.MinefieldBatch.outcomes` for boards of shape `(..., rows, cols)`, and needs no
    layout. It runs on the host, as `probabilities` does. A click on an open cell is an error.
    """

    def solve(counts: Array, mines: Array, action: Array) -> NDArray[np.float32]:
        boards = np.asarray(counts).reshape(-1, *counts.shape[-2:])
        games = _games_that_fit(boards, np.asarray(mines).ravel().tolist(), first_click)
        exact = games.outcomes(np.asarray(action).ravel())
        return exact.astype(np.float32).reshape(*action.shape, 10)

    counts = jnp.asarray(counts)
    result = jax.ShapeDtypeStruct((*counts.shape[:-2], 10), jnp.float32)
    totals, actions = _for_each_board(mines, counts), _for_each_board(action, counts)
    return _on_host(solve, result, counts, totals, actions)


def redrawn(seed: Array, layout: Array, revealed: Array, cols: int) -> Array:
    """A layout that shows the same numbers. It depends on those, the total and `seed` alone."""

    def draw(seed: Array, layout: Array, revealed: Array) -> NDArray[np.uint32]:
        pairs = np.stack([np.asarray(layout), np.asarray(revealed)], axis=-3)
        pairs = pairs.reshape(-1, *pairs.shape[-3:])
        # A search often draws many layouts for one game, which the engine then need read only once.
        is_new = np.append(True, (pairs[1:] != pairs[:-1]).any(axis=(1, 2, 3)))
        layouts, open_cells = planes.unpack_on_host(pairs[is_new].swapaxes(0, 1), cols)
        games = ms.MinefieldBatch.from_mines(layouts, revealed=open_cells, seed=0)
        if not is_new.all():
            games = games[is_new.cumsum() - 1]
        games.resample((np.ascontiguousarray(seed).view(np.uint64).ravel() >> 1).tolist())
        return planes.pack(games.peek_mines()).reshape(layout.shape)

    return _on_host(draw, jax.ShapeDtypeStruct(layout.shape, jnp.uint32), seed, layout, revealed)


def _on_host(function: Callable[..., Any], result: Any, *arguments: Array) -> Array:
    """Calls the function once for a whole `vmap`, with its axes in front of every argument."""
    return jax.pure_callback(function, result, *arguments, vmap_method="broadcast_all")


def _for_each_board(values: Array | int, counts: Array) -> Array:
    """With a value for each board, the axes that `vmap` adds in front of both line up."""
    return jnp.broadcast_to(jnp.asarray(values), counts.shape[:-2])


def _games_that_fit(
    boards: NDArray[Any], totals: list[int], first_click: FirstClick
) -> ms.MinefieldBatch:
    """Games that show these boards, on any layout that fits."""
    size, rows, cols = boards.shape
    is_blank = (boards == -1).all(axis=(1, 2))
    blank, begun = np.flatnonzero(is_blank).tolist(), np.flatnonzero(~is_blank).tolist()
    # A batch takes a game that has no mines yet only if its own options could have dealt it.
    most = max((totals[game] for game in blank), default=0)
    games = ms.MinefieldBatch(
        size, rows=rows, cols=cols, mines=(0, most), first_click=first_click, seed=0
    )
    for game in blank:
        games[game] = ms.Minefield(rows, cols, totals[game], first_click=first_click, seed=0)
    if begun:
        layouts = [ms.Position(boards[game], totals[game]).sample(1, seed=0)[0] for game in begun]
        games[begun] = ms.MinefieldBatch.from_mines(layouts, revealed=boards[begun] >= 0, seed=0)
    return games
