"""Records whole games, for learning offline."""

import contextlib
import functools
import numbers
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import minesweeper._core as _core

from ..keywords import Unpack, shows_keywords
from .player import Clicks, Policy
from .trial import Trial, TrialKeywords


class _Arrays(NamedTuple):
    counts: NDArray[np.int8]
    mines: NDArray[np.int64]
    actions: NDArray[np.int64]
    rewards: NDArray[np.float32]
    returns: NDArray[np.float32]
    starts: NDArray[np.int64]
    won: NDArray[np.bool_]
    truncated: NDArray[np.bool_] | None = None
    last_counts: NDArray[np.int8] | None = None


class Episodes(_Arrays):
    """The games of `ms.collect`, one after another, as a named tuple of arrays.

    `np.savez(path, **episodes._asdict())` stores them, and `Episodes(**np.load(path))` opens them.

    Attributes:
        counts: For each step, the board before it, whatever encoding the policy saw:
            `(steps, rows, cols)`.
        mines: For each step, its game's total.
        actions: For each step, the cell clicked, as `row * cols + col`.
        rewards: For each step, what it paid.
        returns: For each step, the sum of the rewards from there to the end of its game.
        starts: For each game, the index of its first step.
        won: For each game, whether it was won.
        truncated: For each game, whether `max_steps` cut it off before it was won or lost.
        last_counts: For each game, the board after its last step.

    The last two are None in episodes that release 0.3.0 stored.
    """

    __slots__ = ()

    def _asdict(self) -> dict[str, Any]:
        # numpy would store a None as a pickle, which it then refuses to open.
        return {name: array for name, array in super()._asdict().items() if array is not None}


@shows_keywords
def collect(
    policy: Policy,
    *,
    epsilon: float = 0.0,
    **options: Unpack[TrialKeywords],
) -> Episodes:
    """Play whole games, and return every step of them, for learning offline.

    They are the first games of `ms.MinefieldBatch(games, seed=seed)`, so whatever the two seeds,
    none is a game that `ms.evaluate` tests on. Each is played to its end or to `max_steps`, so
    short games are not favoured.

    Args:
        games: How many. It must be given, unless `pool` is, and then it must be left out.
        epsilon: The share of clicks that go to a random hidden cell, in place of the policy's.
            Which clicks they are depends only on each game's seed, and not on `threads` or
            `executor`. A click at `start` is a game's first step, and is never replaced.
        guesses_only: If True, the engine opens every provably safe cell. Only the first click and
            the guesses are steps, and each is paid for all that opens before the next.
        options: The keywords of `ms.Options`.

    The other arguments are those of `ms.evaluate`.

    A step takes `rows * cols + 24` bytes, so an expert game takes about 100 kB. The call needs
    little memory besides its result. If the first thousand games show that the result cannot be
    allocated, it raises `MemoryError` at once.

    >>> episodes = collect("fast", games=100, no_guess=True)
    >>> bool(episodes.won.all()), episodes.counts.shape[1:]
    (True, (9, 9))
    """
    _check(options.get("games"), options.get("pool"), epsilon)
    trial = Trial(policy, options, is_held_out=False)
    # The clicks are recorded first, and the boards drawn afterwards, straight into a result of the
    # right size. Joining the boards of the parts would take twice the memory.
    tasks = (functools.partial(trial.player.record, part, float(epsilon)) for part in trial.parts())
    recorded: list[Clicks] = []
    with contextlib.closing(trial.run(tasks)) as results:
        for clicks in results:
            if not recorded:
                # The first part tells how long games are, so a hopeless size is refused early.
                _room_for(trial, int(clicks.lengths.mean() * trial.games))
            recorded.append(clicks)

    room = _room_for(trial, sum(len(clicks.actions) for clicks in recorded))
    guesses_only = trial.player.course.guesses_only
    first_step = first_game = 0
    for part, (actions, lengths) in zip(trial.parts(), recorded, strict=True):
        batch = part.deal()
        steps = slice(first_step, first_step + len(actions))
        own = slice(first_game, first_game + len(lengths))
        (
            room["rewards"][steps],
            room["returns"][steps],
            room["won"][own],
            room["truncated"][own],
            room["last_counts"][own],
        ) = _core.replay_clicks(batch, actions, lengths, guesses_only, room["counts"][steps])
        room["actions"][steps] = actions
        room["mines"][steps] = np.repeat(batch.mine_totals, lengths)
        room["starts"][own] = first_step + np.cumsum(lengths) - lengths
        first_step, first_game = steps.stop, own.stop
    return Episodes(**room)


def _check(games: object, pool: object, epsilon: object) -> None:
    if games is None and pool is None:
        raise TypeError("collect needs games, to say how many to play, or a pool")
    if not isinstance(epsilon, numbers.Real) or isinstance(epsilon, bool):
        raise TypeError(f"epsilon must be a number, not {type(epsilon).__name__}")
    if not 0 <= float(epsilon) <= 1:
        raise ValueError(f"epsilon must be from 0 to 1, not {epsilon}")


def _room_for(trial: Trial, steps: int) -> dict[str, NDArray[Any]]:
    """The arrays of the result, unfilled. They take up no memory until they are written."""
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
            truncated=np.empty(trial.games, bool),
            last_counts=np.empty((trial.games, *shape), np.int8),
        )._asdict()
    except (MemoryError, ValueError):
        # numpy raises ValueError for a size beyond the address space.
        gigabytes = steps * (shape[0] * shape[1] + 24) / 1e9
        raise MemoryError(
            f"{trial.games:,} games take about {steps:,} steps and {gigabytes:,.1f} GB, which do "
            "not fit in memory; collect fewer at a time, with a different seed for each call"
        ) from None
