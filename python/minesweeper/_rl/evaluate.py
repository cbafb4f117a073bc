"""Judges a policy on seeded games."""

import contextlib
import operator
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from typing import Literal

import numpy as np

from .._core import Minefield, encode
from .evaluation import Evaluation
from .trials import Policy, Score, Trials

_BUILT_IN = ("random", "fast", "best")
_LOST_GAMES_KEPT = 100
_MOST_GAMES = 10**9
# A stretch of games is one batch for the policy, one task for an executor and one tick of the bar.
_STRETCH_GAMES, _STRETCH_CELLS = 1000, 2**20
_FEWEST_TASKS = 16


def evaluate(
    policy: Policy,
    *,
    rows: int = 9,
    cols: int = 9,
    mines: int = 10,
    games: int = 10_000,
    seed: int = 0,
    first_click: Literal["opening", "safe", "any"] = "opening",
    start: tuple[int, int] | None = None,
    flood: bool = True,
    no_guess: bool = False,
    encoding: Literal["counts", "onehot"] = "counts",
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Evaluation:
    """Play exactly `games` seeded games, each to its end, and report how the policy did.

    Args:
        policy: "random", "fast" or "best", or a function from `n` observations to `n` flat
            actions. `n` varies from call to call.
        rows, cols, mines, first_click, flood, no_guess: As for `Minefield`.
        seed: Chooses the games. They are not the ones that training with this seed meets.
        start: The `(row, col)` of a first click to make for the policy.
        encoding: How the policy is shown the boards, as for `MinefieldBatch.observe`.
        executor: Any `concurrent.futures.Executor` to spread the games over. The result is
            the same, if the policy's move depends on the board alone.
        progress: Whether to show a bar. None shows one in a terminal or a notebook, once
            the run has taken two seconds.

    >>> evaluate("fast", games=100, no_guess=True).win_rate
    1.0
    """
    if not callable(policy) and not (isinstance(policy, str) and policy in _BUILT_IN):
        error = ValueError if isinstance(policy, str) else TypeError
        raise error(f'policy must be "random", "fast", "best" or a function, not {policy!r}')
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
            "a Dask client has one, from get_executor()"
        )
    games = _game_count(games)
    model = Minefield(
        rows, cols, mines, seed=seed, first_click=first_click, flood=flood, no_guess=no_guess
    )
    assert model.seed is not None
    encode(np.zeros((1, 1), np.int8), encoding)
    start = _start_cell(start, model)
    action = None if start is None else start[0] * model.cols + start[1]
    # An executor decides for itself how many cores to keep busy.
    trials = Trials(policy, model, action, encoding, threads=None if executor is None else 1)

    wins, losses = 0, np.zeros(3, int)
    lost_games: list[Minefield] = []
    stretches = _stretches(games, model, 1 if executor is None else _FEWEST_TASKS)
    scores = _play(trials, stretches, executor, lambda: _LOST_GAMES_KEPT - len(lost_games))
    with contextlib.closing(scores), _progress_bar(games, progress) as advance:
        for stretch, score in zip(stretches, scores, strict=True):
            wins += score.wins
            losses += score.losses
            lost_games += score.lost_games[: _LOST_GAMES_KEPT - len(lost_games)]
            advance(len(stretch))
    forced, avoidable, unclassified = losses.tolist()
    return Evaluation(
        games=games,
        wins=wins,
        forced_losses=forced,
        avoidable_losses=avoidable,
        unclassified_losses=unclassified,
        stalled=games - wins - forced - avoidable - unclassified,
        rows=model.rows,
        cols=model.cols,
        mines=model.mines,
        first_click=model.first_click,
        start=start,
        flood=model.flood,
        no_guess=model.no_guess,
        seed=model.seed,
        lost_games=tuple(lost_games),
    )


def _game_count(games: int) -> int:
    if not isinstance(games, int | np.integer):
        raise TypeError(f"games must be an integer, not {type(games).__name__}")
    if not 1 <= games <= _MOST_GAMES:
        raise ValueError(f"games must be from 1 to {_MOST_GAMES}, not {games}")
    return int(games)


def _start_cell(start: tuple[int, int] | None, model: Minefield) -> tuple[int, int] | None:
    if start is None:
        return None
    try:
        row, col = map(operator.index, start)
    except (TypeError, ValueError):
        raise TypeError(f"start must be a (row, col) of integers, not {start!r}") from None
    # It changes nothing, and raises for a cell off the board.
    model.unflag(row, col)
    return row, col


def _stretches(games: int, model: Minefield, fewest: int) -> list[range]:
    size = max(1, min(_STRETCH_GAMES, _STRETCH_CELLS // model.counts.size, games // fewest))
    return [range(first, min(first + size, games)) for first in range(0, games, size)]


def _play(
    trials: Trials, stretches: Sequence[range], executor: Executor | None, keep: Callable[[], int]
) -> Generator[Score, None, None]:
    """The score of each stretch, in order. Closing this cancels the tasks that have not begun."""
    if executor is None:
        yield from (trials.play(stretch, keep()) for stretch in stretches)
        return
    with contextlib.ExitStack() as cleanup:
        futures = []
        for stretch in stretches:
            futures.append(executor.submit(trials.play, stretch, keep()))
            cleanup.callback(futures[-1].cancel)
        yield from (future.result() for future in futures)


@contextlib.contextmanager
def _progress_bar(games: int, progress: bool | None) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if progress or (progress is None and is_watched):
        with tqdm(total=games, unit="game", delay=0 if progress else 2, leave=False) as bar:
            yield bar.update
    else:
        yield lambda games: None
