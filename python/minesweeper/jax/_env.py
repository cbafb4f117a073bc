"""The game as pure functions.

This is the one place where the rules exist outside the engine. The engine still checks the options,
and tests/integrations/jax holds the two equal, step for step.
"""

import functools
import operator
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

import minesweeper._engine as ms

from .._engine.keywords import Encoding, EpisodeKeywords, Mines, Unpack, shows_keywords
from . import _planes as planes
from ._gymnax import Box, Discrete, Params

# The count that each one-hot plane stands for.
_ONE_HOT = np.array([*range(9), -1], np.int8).reshape(10, 1, 1)
# Jits a method, once for each environment.
_compiled = functools.partial(jax.jit, static_argnums=0)


class State(NamedTuple):
    """One game in progress. Only `mines` and `steps` are public, and fit for an agent to see.

    Attributes:
        mines: The game's total of mines.
        steps: The steps taken in it so far.
        seed: Two random words, which with the first click decide where the mines go.
        layout: The plane of the mines, which is empty until they are laid.
        revealed: The plane of the open cells.
    """

    mines: Array
    steps: Array
    seed: Array
    layout: Array
    revealed: Array


_Stepped = tuple[Array, State, Array, Array, Array, dict[str, Array]]


class Minesweeper:
    """One game of Minesweeper as pure functions, in the shape of gymnax 1. `vmap` makes it many.

    The options are those of `ms.Options`, and `encoding` is that of `ms.encode`.

    Raises:
        ValueError: For what needs the solver in every game: `no_guess=True` without a pool,
            `luck=False`, and the rewards `blunder` and `risk`.
    """

    name = "Minesweeper"

    @shows_keywords
    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        mines: Mines | None = None,
        *,
        encoding: Encoding = "counts",
        **given: Unpack[EpisodeKeywords],
    ) -> None:
        self._options = options = ms.Options(rows, cols, mines, **given)
        pool = options.pool
        if options.no_guess and pool is None:
            raise ValueError(
                "no_guess=True needs the solver, which does not run in JAX; make no-guess games "
                "with ms.MinefieldBatch, play their first click, and give them as pool="
            )
        if not options.luck:
            raise ValueError(
                "luck=False needs the solver, which does not run in JAX; use ms.MinefieldBatch"
            )
        if options.rewards.blunder or options.rewards.risk:
            raise ValueError(
                "the rewards blunder and risk need the solver, which does not run in JAX; work "
                "them out from minesweeper.jax.probabilities, or use ms.MinefieldBatch"
            )
        example = ms.encode(np.full((options.rows, options.cols), -1), encoding, mines=0)
        low, high = (-1, 8) if encoding == "counts" else (0, 1)
        self._observations = Box(low, high, example.shape, example.dtype)
        self._encoding = encoding
        self._board = planes.pack(np.ones((options.rows, options.cols), bool))
        self._pool = None if pool is None else _pack_games(pool)
        self._lays_at_first_click = pool is None and options.first_click != "any"

    @property
    def num_actions(self) -> int:
        """The number of cells. The action `row * cols + col` reveals that cell."""
        return self._options.rows * self._options.cols

    @property
    def default_params(self) -> Params:
        """The `params` that `step` uses when it is given none."""
        # Steps are counted in int32, which stops short of the engine's largest limit.
        return Params(min(self._options.max_steps, 2**31 - 1))

    def action_space(self, params: Params | None = None) -> Discrete:
        """The actions, one for each cell."""
        return Discrete(self.num_actions)

    def observation_space(self, params: Params | None = None) -> Box:
        """The bounds, shape and dtype of an observation."""
        return self._observations

    @_compiled
    def reset(self, key: Array, params: Params | None = None) -> tuple[Array, State]:
        """Starts a game, and returns `obs, state`."""
        state = self._new_game(key)
        return self._observe(state), state

    def step(
        self, key: Array, state: State, action: Array | int, params: Params | None = None
    ) -> _Stepped:
        """Reveals a cell, and returns `obs, state, reward, terminated, truncated, info`.

        If that ends the game, `obs` and `state` are those of `reset(key)`. `info["final_obs"]` is
        always the board after the click, and `info["is_success"]` says whether the click won.

        An action off the board counts as a click on an open cell: it is a step that opens nothing.
        """
        if not isinstance(action, Array):
            # JAX would keep only the low 32 bits of a numpy integer, which might name a cell.
            action = min(max(operator.index(action), -1), self.num_actions)
        elif action.shape or not jnp.issubdtype(action.dtype, jnp.integer):
            raise TypeError(
                f"an action is one integer, row * cols + col, not {action.dtype} of shape "
                f"{action.shape}; step many games with jax.vmap(env.step)"
            )
        stepped: _Stepped = self._step(key, state, action, params or self.default_params)
        return stepped

    @_compiled
    def action_mask(self, state: State) -> Array:
        """Bools of shape `(rows * cols,)`, true for the hidden cells."""
        hidden = ~planes.unpack(state.revealed, self._options.cols)
        return hidden.reshape(*hidden.shape[:-2], self.num_actions)

    @_compiled
    def peek_mines(self, state: State) -> Array:
        """The layout, as bools of shape `(rows, cols)`: all False until the mines are laid."""
        return planes.unpack(state.layout, self._options.cols)

    def to_batch(self, states: State) -> ms.MinefieldBatch:
        """Copies games into the engine, for the solver and for pictures. It cannot be jitted.

        The states may have any leading axes, which are flattened. The batch has autoreset disabled,
        and counts its steps from 0. The engine lays the mines of a game that has none yet, so they
        will not be the mines that `step` would lay.
        """
        options, totals = self._options, np.ravel(states.mines)
        shape = (len(totals), options.rows, options.cols)
        layouts = np.reshape(self.peek_mines(states), shape)
        revealed = ~np.reshape(self.action_mask(states), shape)
        is_laid = revealed.any(axis=(1, 2)) | (not self._lays_at_first_click)
        laid = np.flatnonzero(is_laid)

        batch = ms.MinefieldBatch(len(totals), seed=0, autoreset="disabled", **options)
        if laid.size:
            batch[laid] = ms.MinefieldBatch.from_mines(layouts[laid], revealed=revealed[laid])
        seeds = np.reshape(states.seed, (-1, 2))
        for index in np.flatnonzero(~is_laid):
            rules = batch[index].rules.replace(mines=totals[index])
            batch[index] = ms.Minefield(**rules, seed=seeds[index, 0])
        return batch

    def _new_game(self, key: Array) -> State:
        total = self._options.mines
        if not isinstance(total, int):
            key, draw_key = jax.random.split(key)
        seed = jax.random.bits(key, (2,), jnp.uint32)
        # Constant fields would not scan under `shard_map`, so the zeros are typed like the seed.
        steps = jnp.zeros_like(seed, jnp.int32, shape=())
        empty = jnp.zeros_like(seed, shape=self._board.shape)

        if self._pool is not None:
            index = jax.random.randint(draw_key, (), 0, len(self._pool), jnp.int32)
            layout, revealed = jnp.asarray(self._pool)[index]
            return State(planes.count(layout), steps, seed, layout, revealed)

        if isinstance(total, tuple):
            total = jax.random.randint(draw_key, (), total[0], total[1] + 1, jnp.int32)
        mines = jnp.full_like(steps, total)
        layout = empty if self._lays_at_first_click else planes.choose(seed, self._board, mines)
        return State(mines, steps, seed, layout, empty)

    @_compiled
    def _step(self, key: Array, state: State, action: Array, params: Params) -> _Stepped:
        # An action off the board gives a row that does not exist, and so an empty plane.
        row, col = jnp.divmod(action.astype(int), self._options.cols)
        hidden = self._board & ~state.revealed
        clicked = planes.single(row, col, hidden.shape) & hidden

        layout = state.layout
        if self._lays_at_first_click:
            # Under `vmap`, every game goes through the laying in every step. A game whose first
            # click this is not asks for no mines.
            is_first = clicked.any() & ~state.revealed.any()
            spared = planes.grow(clicked) if self._options.first_click == "opening" else clicked
            layout |= planes.choose(state.seed, self._board & ~spared, state.mines * is_first)

        opened = clicked & ~layout
        if self._options.flood:
            opened = planes.flood(opened, ~planes.grow(layout), hidden)
        state = state._replace(
            layout=layout, revealed=state.revealed | opened, steps=state.steps + 1
        )

        safe_cells = self.num_actions - state.mines
        lost = (clicked & layout).any()
        won = planes.count(state.revealed) == safe_cells
        terminated = lost | won
        truncated = ~terminated & (state.steps >= params.max_steps_in_episode)

        terms = self._options.rewards
        share = _divide(planes.count(opened), safe_cells)
        for_opening = terms.progress * share + terms.safe + jnp.where(won, terms.win, 0)
        reward = jnp.where(lost, terms.loss, jnp.where(share > 0, for_opening, terms.repeat))

        info = {"is_success": won, "final_obs": self._observe(state)}
        if_over = functools.partial(jnp.where, terminated | truncated)
        state = jax.tree.map(if_over, self._new_game(key), state)
        return self._observe(state), state, reward, terminated, truncated, info

    def _observe(self, state: State) -> Array:
        counts = planes.numbers(state.layout, state.revealed, self._options.cols)
        if self._encoding == "counts":
            return counts
        one_hot = (counts[None] == _ONE_HOT).astype(jnp.float32)
        if self._encoding == "onehot":
            return one_hot
        # No cell is hidden only where a game without mines is won, and its density is 0.
        hidden = jnp.maximum(self.num_actions - planes.count(state.revealed), 1)
        return jnp.concatenate([one_hot, jnp.full_like(one_hot[:1], _divide(state.mines, hidden))])


def _divide(part: Array, whole: Array) -> Array:
    """A quotient of two counts, in float32 even where JAX has 64 bits enabled."""
    return part.astype(jnp.float32) / whole.astype(jnp.float32)


def _pack_games(pool: ms.MinefieldBatch) -> Array:
    """The plane of mines and the plane of open cells of each game, as `(games, 2, rows, words)`."""
    return np.stack([planes.pack(pool.peek_mines()), planes.pack(pool.revealed)], axis=1)
