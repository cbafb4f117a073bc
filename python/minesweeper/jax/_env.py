"""The game as pure functions.

This is the one place where the rules exist outside the engine. The engine still checks the options,
and tests/integrations/jax holds the two equal, step for step.
"""

import functools
import operator
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

import minesweeper._engine as ms

from .._engine.keywords import Encoding, EpisodeKeywords, Mines, Unpack, shows_keywords
from . import _planes as planes
from ._gymnax import Box, Discrete, Params, for_gymnax
from ._solver import redrawn

# The count that each one-hot plane stands for.
_ONE_HOT = np.array([*range(9), -1], np.int8).reshape(10, 1, 1)
# Steps are counted in int32, which stops short of the engine's largest limit.
_MOST_STEPS = 2**31 - 1
# Jits a method, once for each environment.
_compiled = functools.partial(jax.jit, static_argnums=0)
# Folded into the key of `resample`, so that the key which began a game cannot give its layout back.
_RESAMPLING = 0x7E5A3B1E


class State(NamedTuple):
    """One game in progress. Only `mines` and `steps` are public, and fit for an agent to see.

    A search that steps a state sees where its mines are. Give it `env.resample(key, state)`.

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


class _Click(NamedTuple):
    """What one click did. `opened` is a number of cells."""

    state: State
    opened: Array
    lost: Array
    won: Array


_Stepped = tuple[Array, State, Array, Array, Array, dict[str, Array]]


class Minesweeper:
    """One game of Minesweeper as pure functions, in the shape of gymnax 1. `vmap` makes it many.

    The options are those of `ms.Options`, and `encoding` is that of `ms.encode`. A game is
    truncated after 2^31 - 1 steps at the latest. gymnax itself is not needed, and the flattening,
    sticky-action, logging and Gymnasium wrappers of its version 1.1 are tested.

    Each environment compiles its own functions, with its pool as a constant in them. So make it
    once, outside `jit`. The functions pass JAX's strict rank and dtype promotion.

    Rewards and the density plane are worked out in float32, so their last digit may differ from the
    engine's, or between two compilations.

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

    def __setstate__(self, stored: dict[str, Any]) -> None:
        vars(self).update(stored)
        # A pickle of release 0.3.0 holds a batch of one in place of the options.
        if isinstance(stored["_options"], ms.MinefieldBatch):
            self._options = stored["_options"].options

    @property
    def num_actions(self) -> int:
        """The number of cells. The action `row * cols + col` reveals that cell."""
        return self._options.rows * self._options.cols

    @property
    def default_params(self) -> Params:
        """The `params` that `step` uses when it is given none.

        `env.default_params.replace(max_steps_in_episode=n)` changes the step limit without
        compiling again.
        """
        return Params(min(self._options.max_steps, _MOST_STEPS))

    def action_space(self, params: Params | None = None) -> Any:
        """The actions, one for each cell: gymnax's `Discrete` if that is imported, or its like."""
        return for_gymnax(Discrete(self.num_actions))

    def observation_space(self, params: Params | None = None) -> Any:
        """An observation's bounds, shape and dtype: gymnax's `Box` if imported, or its like."""
        return for_gymnax(self._observations)

    @_compiled
    def reset(self, key: Array, params: Params | None = None) -> tuple[Array, State]:
        """Starts a game, and returns `obs, state`.

        The key and the first click decide the layout, under any transformation and on any number of
        devices. Every layout that the rules allow is equally likely. With `rbg` keys, `vmap` draws
        every game from the first key, so the games differ but none is its own key's.
        """
        state = self._deal(key)
        if self._options.start is not None:
            state = self._started(key, state, is_wanted=state.steps == 0)
        return self._observe(state), state

    def step(
        self, key: Array, state: State, action: Array | int, params: Params | None = None
    ) -> _Stepped:
        """Reveals a cell, and returns `obs, state, reward, terminated, truncated, info`.

        If that ends the game, `obs` and `state` are those of `reset(key)`. The key has no other
        use. `info` has `final_observation`, which is always the board after the click,
        `is_success`, which says whether the click won, and `terminated` and `truncated` again.

        `action` is `row * cols + col`. Compiled code cannot raise, so an action off the board, a
        negative one too, counts as a click on an open cell: it is a step that opens nothing, and
        pays `repeat`.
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

    @_compiled
    def resample(self, key: Array, state: State) -> State:
        """The same game, with its hidden mines drawn uniformly among the layouts that fit.

        The result depends on the key and on what the player sees, and not on the old layout. A
        search stays honest if it calls this before every step that it imagines. It runs on the
        host, as `probabilities` does.
        """
        if state.mines.shape:
            raise TypeError(
                f"resample takes one game, not states of shape {state.mines.shape}; "
                "for many, use jax.vmap(env.resample)"
            )
        seed = jax.random.bits(jax.random.fold_in(key, _RESAMPLING), (2,), jnp.uint32)
        # A game that has no mines yet keeps its empty layout, and the new seed lays them.
        layout = redrawn(seed, state.layout, state.revealed, self._options.cols)
        return state._replace(seed=seed, layout=layout | planes.zero_like(state.layout))

    def from_batch(self, batch: ms.MinefieldBatch) -> State:
        """The states of the batch's games, in order, with their steps. It cannot be jitted.

        Their observations are `batch.observe(encoding)`. JAX lays the mines of a game that has none
        yet, so they will not be the mines that the batch would lay.

        Raises:
            ValueError: If a game is over, or this environment would play it by other rules.
        """
        if not isinstance(batch, ms.MinefieldBatch):
            raise TypeError(f"expected a MinefieldBatch, not {type(batch).__name__}")
        batch = batch.copy()  # Another thread may be stepping the original.
        totals, (layouts, revealed) = batch.mine_totals, _pack_games(batch).swapaxes(0, 1)
        is_unlaid = (totals > 0) & ~layouts.any(axis=(1, 2))
        self._check_can_play(batch, np.flatnonzero(is_unlaid).tolist())
        return State(
            jnp.asarray(totals, jnp.int32),
            jnp.asarray(np.minimum(batch.steps, _MOST_STEPS - 1), jnp.int32),
            jnp.asarray(batch.seeds.view(np.uint32).reshape(-1, 2)),
            jnp.asarray(layouts),
            jnp.asarray(revealed),
        )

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
        is_laid = (layouts | revealed).any(axis=(1, 2)) | (not self._lays_at_first_click)
        laid = np.flatnonzero(is_laid)

        batch = ms.MinefieldBatch(len(totals), seed=0, autoreset="disabled", **options)
        if laid.size:
            batch[laid] = ms.MinefieldBatch.from_mines(layouts[laid], revealed=revealed[laid])
        seeds = np.reshape(states.seed, (-1, 2))
        for index in np.flatnonzero(~is_laid):
            rules = batch[index].rules.replace(mines=totals[index])
            batch[index] = ms.Minefield(**rules, seed=seeds[index, 0])
        return batch

    @property
    def _lays_in_step(self) -> bool:
        return self._lays_at_first_click and self._options.start is None

    def _check_can_play(self, batch: ms.MinefieldBatch, unlaid: list[int]) -> None:
        for name in "rows", "cols", "flood":
            if (theirs := getattr(batch, name)) != (ours := getattr(self._options, name)):
                raise ValueError(f"the batch has {name}={theirs}, and this environment has {ours}")
        if batch.done.any():
            raise ValueError(
                f"game {batch.done.argmax()} is over, and a state is a game in progress; "
                "leave such games out with batch[~batch.done]"
            )
        ours = (self._options.first_click, False) if self._lays_in_step else None
        if unlaid and (batch.first_click, batch.no_guess) != ours:
            raise ValueError(
                f"the mines of game {unlaid[0]} are not laid yet, and this environment would not "
                "lay them by the batch's rules; make its first click in the batch"
            )

    def _deal(self, key: Array) -> State:
        """A new game, before any `start`."""
        total = self._options.mines
        if not isinstance(total, int):
            key, draw_key = jax.random.split(key)
        seed = jax.random.bits(key, (2,), jnp.uint32)
        zero = planes.zero_like(seed[0])
        steps, empty = zero.astype(jnp.int32), jnp.broadcast_to(zero, self._board.shape)

        if self._pool is not None:
            index = jax.random.randint(draw_key, (), 0, len(self._pool), jnp.int32)
            layout, revealed = jnp.asarray(self._pool)[index]
            return State(planes.count(layout), steps, seed, layout, revealed)

        if isinstance(total, tuple):
            total = jax.random.randint(draw_key, (), total[0], total[1] + 1, jnp.int32)
        mines = steps + total
        layout = empty if self._lays_at_first_click else planes.choose(seed, self._board, mines)
        return State(mines, steps, seed, layout, empty)

    def _started(self, key: Array, state: State, is_wanted: Array) -> State:
        """The key's first game that outlives its `start`, or `state` if no new game is wanted."""

        def try_one(carry: tuple[Array, State, Array]) -> tuple[Array, State, Array]:
            key, deal_key, cell_key = jax.random.split(carry[0], 3)
            if isinstance(start := self._options.start, tuple):
                action = jnp.int32(start[0] * self._options.cols + start[1])
            else:
                action = jax.random.randint(cell_key, (), 0, self.num_actions, jnp.int32)
            click = self._click(self._deal(deal_key), action, self._lays_at_first_click)
            return key, click.state, click.lost | click.won

        # `ms.Options` has refused a board on which the click ends every game.
        started: State = lax.while_loop(lambda carry: carry[2], try_one, (key, state, is_wanted))[1]
        return started

    def _click(self, state: State, action: Array, may_lay: bool) -> _Click:
        # An action off the board gives a row that does not exist, and so an empty plane.
        row, col = jnp.divmod(action.astype(int), self._options.cols)
        hidden = self._board & ~state.revealed
        clicked = planes.single(row, col, hidden.shape) & hidden

        layout = state.layout
        if may_lay:
            # Under `vmap`, every game goes through the laying in every step. A game whose first
            # click this is not asks for no mines.
            is_first = clicked.any() & ~layout.any()
            spared = planes.grow(clicked) if self._options.first_click == "opening" else clicked
            wanted = jnp.where(is_first, state.mines, 0)
            layout |= planes.choose(state.seed, self._board & ~spared, wanted)

        opened = clicked & ~layout
        if self._options.flood:
            opened = planes.flood(opened, ~planes.grow(layout), hidden)
        state = state._replace(layout=layout, revealed=state.revealed | opened)
        won = planes.count(state.revealed) == self.num_actions - state.mines
        return _Click(state, planes.count(opened), (clicked & layout).any(), won)

    @_compiled
    def _step(self, key: Array, state: State, action: Array, params: Params) -> _Stepped:
        state, opened, lost, won = self._click(state, action, self._lays_in_step)
        state = state._replace(steps=state.steps + 1)
        terminated = lost | won
        truncated = ~terminated & (state.steps >= params.max_steps_in_episode)

        terms = self._options.rewards
        share = _divide(opened, self.num_actions - state.mines)
        for_opening = terms.progress * share + terms.safe + jnp.where(won, terms.win, 0)
        reward = jnp.where(lost, terms.loss, jnp.where(share > 0, for_opening, terms.repeat))

        info = {
            "final_observation": self._observe(state),
            "terminated": terminated,
            "truncated": truncated,
            "is_success": won,
        }
        is_over = terminated | truncated
        if self._options.start is None:
            state = jax.tree.map(functools.partial(jnp.where, is_over), self._deal(key), state)
        else:
            state = self._started(key, state, is_wanted=is_over)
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
        density = jnp.broadcast_to(_divide(state.mines, hidden), (1, *counts.shape))
        return jnp.concatenate([one_hot, density])


def _divide(part: Array, whole: Array) -> Array:
    """A quotient of two counts, in float32 even where JAX has 64 bits enabled."""
    return part.astype(jnp.float32) / whole.astype(jnp.float32)


def _pack_games(pool: ms.MinefieldBatch) -> Array:
    """The plane of mines and the plane of open cells of each game, as `(games, 2, rows, words)`."""
    return np.stack([planes.pack(pool.peek_mines()), planes.pack(pool.revealed)], axis=1)
