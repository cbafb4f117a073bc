"""Records whole games, for learning offline."""

import contextlib
import functools
import numbers
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import minesweeper._core as _core

from ..options import Encoding, FirstClick, Games, Mines
from ..values import Rewards
from .player import Clicks, Policy
from .trial import Trial


class Episodes(NamedTuple):
    """Whole games, one after another. `np.savez(path, **episodes._asdict())` stores them.

    Attributes:
        counts: For each step, the board before it: `(steps, rows, cols)`.
        mines: For each step, its game's total.
        actions: For each step, the cell clicked, as `row * cols + col`.
        rewards: For each step, what it paid.
        returns: For each step, the sum of the rewards from there to the end of its game.
        starts: For each game, the index of its first step.
        won: For each game, whether it was won.
    """

    counts: NDArray[np.int8]
    mines: NDArray[np.int64]
    actions: NDArray[np.int64]
    rewards: NDArray[np.float32]
    returns: NDArray[np.float32]
    starts: NDArray[np.int64]
    won: NDArray[np.bool_]


def collect(
    policy: Policy,
    *,
    games: int | None = None,
    epsilon: float = 0.0,
    rewards: Rewards | Mapping[str, float] | None = None,
    rows: int | None = None,
    cols: int | None = None,
    mines: Mines | None = None,
    seed: int = 0,
    first_click: FirstClick = "opening",
    start: tuple[int, int] | None = None,
    flood: bool | None = None,
    no_guess: bool = False,
    encoding: Encoding = "counts",
    executor: Executor | None = None,
    progress: bool | None = None,
    pool: Games | None = None,
    batched: bool = True,
    threads: int | None = None,
) -> Episodes:
    """Play the games that `evaluate` would, each to its end, and return every step.

    Args:
        games: How many. It must be given, unless `pool` is.
        epsilon: The share of clicks that go to a random hidden cell, in place of the policy's.
        rewards: As for `MinefieldBatch`.

    The other arguments are those of `evaluate`. A click at `start` is a game's first step.

    >>> episodes = collect("fast", games=100, no_guess=True)
    >>> bool(episodes.won.all()), episodes.counts.shape[1:]
    (True, (9, 9))
    """
    # Every argument but `epsilon` is the trial's, under the same name.
    arguments = {name: value for name, value in locals().items() if name != "epsilon"}
    _check(games, pool, epsilon)
    trial = Trial(**arguments)
    # The clicks are recorded first, and the boards drawn afterwards, straight into a result of the
    # right size. Joining the boards of the parts would take twice the memory.
    tasks = (functools.partial(trial.player.record, part, epsilon) for part in trial.parts())
    recorded: list[Clicks] = []
    with contextlib.closing(trial.run(tasks)) as results:
        for clicks in results:
            if not recorded:
                # The first part tells how long games are, so a hopeless size is refused early.
                _room_for(trial, int(clicks.lengths.mean() * trial.games))
            recorded.append(clicks)

    episodes = _room_for(trial, sum(len(clicks.actions) for clicks in recorded))
    first_step = first_game = 0
    for part, (actions, lengths) in zip(trial.parts(), recorded, strict=True):
        batch = part.deal()
        steps = slice(first_step, first_step + len(actions))
        own_games = slice(first_game, first_game + len(lengths))
        episodes.rewards[steps], episodes.returns[steps], episodes.won[own_games] = (
            _core.replay_clicks(batch, actions, lengths, episodes.counts[steps])
        )
        episodes.actions[steps] = actions
        episodes.mines[steps] = np.repeat(batch.mine_totals, lengths)
        episodes.starts[own_games] = first_step + np.cumsum(lengths) - lengths
        first_step, first_game = steps.stop, own_games.stop
    return episodes


def _check(games: object, pool: object, epsilon: object) -> None:
    if games is None and pool is None:
        raise TypeError("collect needs games, to say how many to play, or a pool")
    if not isinstance(epsilon, numbers.Real) or isinstance(epsilon, bool):
        raise TypeError(f"epsilon must be a number, not {type(epsilon).__name__}")
    if not 0 <= float(epsilon) <= 1:
        raise ValueError(f"epsilon must be from 0 to 1, not {epsilon}")


def _room_for(trial: Trial, steps: int) -> Episodes:
    """An unfilled result. It takes up no memory until it is written."""
    shape = trial.rules["rows"], trial.rules["cols"]
    try:
        return Episodes(
            counts=np.empty((steps, *shape), np.int8),
            mines=np.empty(steps, np.int64),
            actions=np.empty(steps, np.int64),
            rewards=np.empty(steps, np.float32),
            returns=np.empty(steps, np.float32),
            starts=np.empty(trial.games, np.int64),
            won=np.empty(trial.games, bool),
        )
    except (MemoryError, ValueError):
        # numpy raises ValueError for a size beyond the address space.
        gigabytes = steps * (shape[0] * shape[1] + 24) / 1e9
        raise MemoryError(
            f"{trial.games:,} games take about {steps:,} steps and {gigabytes:,.1f} GB, which do "
            "not fit in memory; collect fewer at a time, with a different seed for each call"
        ) from None
