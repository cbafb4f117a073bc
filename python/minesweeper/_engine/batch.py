"""Many games, stepped together."""

import os
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NoReturn, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy import ndarray
from numpy.typing import ArrayLike, DTypeLike, NDArray

import minesweeper._core as _core

from .._support.conversions import as_array, as_bool, broadcast, length, listed, optional_array
from .boards import OnLimit, as_planes, check_out, filled
from .extending import extends_in_place
from .field import Minefield
from .keywords import (
    Encoding,
    GameKeywords,
    Games,
    Mines,
    Start,
    StepKeywords,
    Unpack,
    converted,
    keywords_of,
    shows_keywords,
)
from .mixins import Copied, Pictured
from .options import board_arguments, checked_options, source_of
from .rules import RuleAttributes
from .values import BatchStep, ReplacedGames, Rewards

Autoreset: TypeAlias = Literal["same_step", "next_step", "disabled"]
Bools: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = slice | Sequence[int] | NDArray[np.integer[Any] | np.bool_]
Seeds: TypeAlias = SupportsIndex | Sequence[int | None] | NDArray[np.integer[Any]] | None
Strength: TypeAlias = Literal["fast", "best"]

_STEP_KEYWORDS = keywords_of(StepKeywords)

# A child must not wait for a lock that a thread of its parent held.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_core.note_fork)


@extends_in_place
class MinefieldBatch(RuleAttributes, Copied, Pictured, _core.MinefieldBatch):
    """Many games of one shape, stepped together with the GIL released.

    Args:
        size: How many games.
        seed: A list with a seed for each game, one integer from which each game's is
            derived, or None to draw them.
        autoreset: When a finished game gives way to the next. With "same_step" it is replaced at
            once, and `finished` tells of its end. With "next_step" it is replaced in the next
            step, which ignores its action and pays 0. With "disabled" it ignores actions, pays 0,
            and keeps its `terminated`, `truncated` and `won` until a `reset`.
        threads: How many to use. None uses the available cores if the batch is large
            enough to gain. The results are the same for any number.
        options: The keywords of `ms.Options`, such as `level`, `mines`, `pool` and `rewards`.

    Unless it is a fixed layout (see below), game `i` plays exactly as the `ms.Minefield` with
    `seeds[i]` and `mine_totals[i]` does, with a `reset()` after each ending.

    A list, an array or a pandas `Series` of seeds or actions is read by position. A masked array
    with masked entries is refused. `counts` and `revealed` are live views, as in `ms.Minefield`.
    While `counts` is held, each observation is drawn afresh, which is slower.

    >>> batch = MinefieldBatch(3, level="expert", seed=0)
    >>> rewards, terminated, truncated = batch.step([0, 40, 80])
    >>> batch.counts.shape
    (3, 16, 30)

    **Taking games.** `batch[i]` is a copy of one game, as an `ms.Minefield` with no move history.
    `batch[indices]` is a batch of copies, for a slice, a bool mask, or integers that may repeat.
    An empty selection raises `ValueError`. The copies keep their options, seeds, steps, `won`,
    `finished` and pending resets.

    A pool that was given with `pool=` comes along whole. But where a batch's games are its own
    pool, as from `ms.puzzles` and `from_mines`, a selection keeps only the entries that its games
    came from, and renumbers `pool_indices`, so it deals only its own games. If every game taken had
    been put there, the entries of their places make the new pool. Two selections may still hold the
    same position, so split puzzles for training and testing with the `split` of `ms.puzzles`.

    >>> last = puzzles(100)[80:]
    >>> last.reset(seed=0)
    >>> bool(last.pool_indices.max() < 20)
    True

    **Putting games.** `batch[indices] = field` gives each of those places a copy of one game, and
    `batch[indices] = other` gives them the games of a batch of as many. Where an index repeats, the
    last wins. The games must have the batch's shape, and lose their flags and history.

    - A game brings its steps, which are 0 from an `ms.Minefield`, and its pool index becomes -1.
    - The place keeps its own seed, so that places given the same game go separate ways after it.
      But a game whose mines are not laid brings its seed, and needs the batch's rules and one of
      its totals.
    - Like a masked reset, putting clears the place's entry in `finished` and any pending reset.
    - A game that is over, or at `max_steps`, can be put only where autoreset is disabled.

    A game becomes a *fixed layout* when it is pooled, or is put or resampled with its mines laid.
    Its `batch[i]` then has no seed and `first_click="any"`, is not no-guess, and floods as the
    batch does. If it is lost, the fatal click is its one move, so that it can be saved.
    """

    @shows_keywords
    def __new__(
        cls,
        size: int,
        *,
        seed: Seeds = None,
        autoreset: Autoreset = "same_step",
        threads: int | None = None,
        **options: Unpack[GameKeywords],
    ) -> "MinefieldBatch":
        size = _core.as_int64("size", size)
        return cls._new(checked_options(options), size, _as_seeds(seed, size), autoreset, threads)

    @staticmethod
    @shows_keywords
    def from_mines(
        layouts: ArrayLike,
        *,
        revealed: ArrayLike | None = None,
        seed: Seeds = None,
        autoreset: Autoreset = "disabled",
        threads: int | None = None,
        **options: Unpack[StepKeywords],
    ) -> "MinefieldBatch":
        """A batch whose game `i` is on layout `i` of `layouts`: bools `(n, rows, cols)`.

        `revealed` broadcasts to that shape, and marks the cells that are open at the start.
        The layouts are also its pool, from which a reset draws. The other arguments are the
        constructor's, but autoreset is "disabled" by default.

        These are a hundred games that all show one position:

        >>> position = Position.loads("1...\\n....\\n....", mines=3)
        >>> worlds = MinefieldBatch.from_mines(position.sample(100), revealed=position.counts >= 0)
        >>> bool((worlds.counts == position.counts).all())
        True
        """
        given, layouts = converted(options, _STEP_KEYWORDS), as_array("layouts", layouts)
        if revealed is not None and layouts.ndim == 3:
            revealed = broadcast("revealed", revealed, layouts.shape)
        flood, no_guess = given.get("flood", True), given.get("no_guess", False)
        pool = _core.Pool.of_layouts(layouts, revealed, flood, no_guess)
        seeds = _as_seeds(seed, len(layouts))
        return MinefieldBatch._new(checked_options(given, pool), None, seeds, autoreset, threads)

    @property
    def mines(self) -> Mines | None:
        """The option: a number of mines, a pair `(low, high)`, or None under a pool."""
        return self.options.mines

    @property
    def start(self) -> Start | None:
        """The option: the first click that is made in each new game."""
        return self.options.start

    @property
    def rewards(self) -> Rewards:
        """The terms of a step's reward."""
        return self.options.rewards

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change the option `mines` or `pool` for the games that start from now on.

        Give one of the two, as for `ms.Options`. The shape and `flood` cannot change. The games
        already shown stay as they are, a same-step successor included, and keep their index in the
        old pool. A pending next-step reset uses the new setting. A pickle holds the setting and the
        pool.
        """
        self._configure(*source_of(mines, pool))

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], Bools, Bools]:
        """Reveal one cell in each game, and return `(rewards, terminated, truncated)`.

        `actions` is integers of shape `(size,)`, each `row * cols + col`. One bad action
        raises before any game has changed. The results are fresh arrays.
        """
        # The call would be a tenth of a small batch's step.
        if type(actions) is not ndarray or actions.dtype.hasobject:
            actions = _as_actions(actions)
        return self._step(actions)

    def play(
        self,
        actions: ArrayLike,
        encoding: Encoding = "counts",
        *,
        dtype: DTypeLike | None = None,
        channels_last: bool = False,
        by_cell: bool = False,
    ) -> BatchStep:
        """Take a `step`, and return all that it did, with the boards as `observe` gives them.

        An adapter for a trainer needs no other call, and no other thread can come in between. With
        `by_cell`, `actions` has a `(row, col)` for each game.

        >>> step = MinefieldBatch(2, mines=0).play([0, 80])
        >>> step.won.tolist(), step.replaced.lengths.tolist()
        ([True, True], [1, 1])
        """
        planes = as_planes(dtype, channels_last)
        by_cell = by_cell is not False and as_bool("by_cell", by_cell)
        fields = self._play(_as_actions(actions), by_cell, encoding, *planes)
        if (replaced := fields[-1]) is None:
            return tuple.__new__(BatchStep, fields)
        return BatchStep(*fields[:-1], ReplacedGames(*replaced))

    def reset(self, seed: Seeds = None, mask: ArrayLike | None = None) -> None:
        """Start new games: everywhere, or where the bools of `mask` are true.

        `seed` is as for the constructor, but a game that is given none moves on to its
        next seed.
        """
        self._reset(_as_seeds(seed, len(self)), optional_array("mask", mask))

    def observe(
        self,
        encoding: Encoding = "counts",
        out: NDArray[Any] | None = None,
        *,
        dtype: DTypeLike | None = None,
        channels_last: bool = False,
    ) -> NDArray[Any]:
        """The boards as a fresh array, or written into `out`, as `ms.encode` would give them.

        `out` must not overlap the batch's views.
        """
        planes = as_planes(dtype, channels_last)
        return filled(check_out(out), self._observe(encoding, *planes, out))

    def probabilities(self, on_limit: OnLimit = "raise") -> NDArray[np.float64]:
        """Each game's `ms.Position.probabilities`, of shape `(size, rows, cols)`.

        A board beyond the solver's limit raises `ms.SolverLimitError`, or with `on_limit="nan"`
        is filled with NaN.
        """
        return self._probabilities(on_limit)

    def judge(self, actions: ArrayLike) -> tuple[NDArray[np.int8], NDArray[np.float64]]:
        """Each game's `ms.Position.judge` of its action, without making it.

        Returns the verdicts as int8, to compare with `ms.Verdict`, and the chances of a mine.
        """
        return self._judge(_as_actions(actions))

    def outcomes(self, actions: ArrayLike) -> NDArray[np.float64]:
        """The exact chance that each game's click shows 0 to 8, and then that it is a mine.

        Its shape is `(size, 10)`, and each row sums to 1. An entry is 0.0 only for what is
        impossible, such as a mine under a protected first click, which under "opening" always shows
        0. No click is made.

        A click on an open cell raises `ValueError`. One in a finished game raises
        `ms.GameOverError`, so ask `batch[~batch.done]`.
        """
        return self._outcomes(_as_actions(actions))

    def best_moves(self, strength: Strength = "best") -> NDArray[np.int64]:
        """Each game's `ms.Position.best_move` as a flat action, and 0 for a finished game."""
        return self._best_moves(strength)

    def play_out(self, strength: Strength = "fast") -> Bools:
        """Whether the "fast" or the "best" bot wins each game from where it stands.

        The batch does not change. Steps are not counted, so the bot plays on in a truncated game.
        """
        return self._play_out(strength)

    def resample(self, seed: Seeds = None, mask: ArrayLike | None = None) -> None:
        """Lay the hidden mines afresh, uniformly among the layouts that fit what is shown.

        Nothing that a player sees changes, and nor does the pool index. A game whose mines are not
        laid gets a new seed and keeps its total, and a finished one is left alone. Copies of one
        position share the work of counting its layouts.

        Args:
            seed: One integer, a list with a seed for each game, or None to draw one. With a list,
                what a game draws depends on its own seed and what it shows, and not on the rest of
                the batch.
            mask: Bools that are true at the games to resample. The default is all of them.

        Raises:
            SolverLimitError: If a position is beyond the solver's limit.
        """
        self._resample(_as_seeds(seed, len(self)), optional_array("mask", mask))

    @overload
    def __getitem__(self, index: Indices) -> "MinefieldBatch": ...
    @overload
    def __getitem__(self, index: SupportsIndex) -> Minefield: ...
    def __getitem__(self, index: Any) -> "Minefield | MinefieldBatch":
        indices = _as_indices(index, len(self))
        return self._take_one(index) if indices is None else self._take(indices)

    def __setitem__(
        self, index: SupportsIndex | Indices, games: "Minefield | MinefieldBatch"
    ) -> None:
        if (indices := _as_indices(index, len(self))) is None:
            self._put_one(index, games)  # type: ignore[arg-type]
        else:
            self._put(indices, games)

    def __delitem__(self, index: object) -> NoReturn:
        raise TypeError("a batch keeps its size; take the other games with batch[indices]")

    def __iter__(self) -> Iterator[Minefield]:
        return map(self._take_one, range(len(self)))

    def __repr__(self) -> str:
        arguments = board_arguments(self.options)
        return f"MinefieldBatch({len(self)}, {arguments}, autoreset={self.autoreset!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _core.load_batch, (self._stored(),)


def _as_actions(actions: Any) -> NDArray[Any]:
    array: NDArray[Any] = actions if type(actions) is ndarray else as_array("actions", actions)
    if array.dtype.hasobject and array.ndim == 1:
        # This is what numpy makes of a list with an integer beyond 64 bits.
        return np.array([_core.as_index("action", action) for action in array], np.int64)
    return array


def _as_seeds(seed: Any, size: int) -> Any:
    """None, one seed, or a list of them."""
    if seed is None or (count := length(seed)) is None:
        return seed
    if count != size:
        raise ValueError(f"expected {size} seeds, one for each game, but got {count}")
    return listed("seed", seed)


def _as_indices(index: Any, size: int) -> NDArray[Any] | None:
    """The array of an index that selects many games, and None for the index of one."""
    if isinstance(index, slice):
        return np.arange(*index.indices(size))
    if isinstance(index, tuple):
        raise TypeError(
            "a batch has one dimension, so its index cannot be a tuple; give a list of games"
        )
    return None if isinstance(index, int) or length(index) is None else as_array("index", index)
