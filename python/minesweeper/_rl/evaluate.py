"""Judges a policy on seeded games, or on a pool."""

import collections
import contextlib
import hashlib
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future
from typing import Any

import numpy as np

from minesweeper import MinefieldBatch, Rules, Verdict, encode

from .. import _core
from .._conversions import as_cell
from .evaluation import Evaluation
from .options import Encoding, FirstClick, Games, Mines
from .parts import Part, Player, Policy, Score, SeededGames

_BUILT_IN = ("random", "fast", "best")
_GAMES_KEPT = 100
_USUAL_GAMES, _MOST_GAMES = 10_000, 10**9
# A part of the games is one batch for the policy, one task for an executor and one tick of the bar.
_PART_GAMES, _PART_CELLS = 1000, 2**20
_FEWEST_TASKS, _MOST_TASKS_IN_FLIGHT = 16, 128


def evaluate(
    policy: Policy,
    *,
    rows: int | None = None,
    cols: int | None = None,
    mines: Mines | None = None,
    games: int | None = None,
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
) -> Evaluation:
    """Play exactly `games` seeded games, each to its end, and report how the policy did.

    Args:
        policy: "random", "fast" or "best", or a function from `n` observations to `n` flat
            actions. `n` varies from call to call. If the function has a required parameter
            named `mines`, it is given the boards' totals too.
        rows, cols, mines, first_click, flood, no_guess: As for `MinefieldBatch`.
        games: How many; 10,000 by default.
        seed: Chooses the games. They are not the ones that training with this seed meets.
        start: The `(row, col)` of a first click to make for the policy.
        encoding: How the policy is shown the boards, as for `encode`.
        executor: Any `concurrent.futures.Executor` to spread the games over. The result is
            the same, if the policy's move depends on the board alone.
        progress: Whether to show a bar. None shows one in a terminal or a notebook, once
            the run has taken two seconds.
        pool: A batch, or a sequence of `Minefield`s, to play once each and in order, in place
            of seeded games. It decides the shape, the totals and `flood`.
        batched: If False, the policy gets one observation, and returns a `(row, col)` or a
            flat action.
        threads: How many the engine may use. None uses the available cores, or one for each
            task of an executor.

    >>> evaluate("fast", games=100, no_guess=True).win_rate
    1.0
    """
    _check_players(policy, executor, batched)
    seed = _core.given_or_drawn(seed)
    options: dict[str, Any] = {
        "rows": rows,
        "cols": cols,
        "mines": mines,
        "first_click": first_click,
        "flood": flood,
        "no_guess": no_guess,
        "autoreset": "disabled",
        # An executor decides for itself how many cores to keep busy.
        "threads": 1 if executor is not None and threads is None else threads,
    }
    checked = MinefieldBatch(1, pool=pool, **options)
    encode(np.zeros((0, 1, 1), np.int8), encoding, mines=0)  # The bots would not check it.
    rules = {name: getattr(checked, name) for name in dict(Rules())}
    pooled = digest = None
    if pool is None:
        games = _game_count(_USUAL_GAMES if games is None else games)
    elif games is not None or start is not None:
        given = "start" if games is None else "games"
        raise ValueError(f"a pool's games are each played once as they stand; leave out {given}")
    else:
        pooled, stored = _core.pooled_games(checked, seed)
        games, digest = len(pooled), hashlib.sha256(stored).hexdigest()[:16]
        totals = np.unique(pooled.mine_totals).tolist()
        rules |= {"mines": totals[0] if len(totals) == 1 else None, "first_click": "any"}
    start = None if start is None else as_cell("start", start)
    action = None if start is None else checked[0].rules.action(*start)

    total = Score()
    size = min(_PART_GAMES, _PART_CELLS // (checked.rows * checked.cols))
    size = max(1, size if executor is None else min(size, games // _FEWEST_TASKS))

    def parts() -> Iterator[Part]:
        for first in range(0, games, size):
            numbers = range(games)[first : first + size]
            some = SeededGames(options, seed, numbers) if pooled is None else pooled[numbers]
            room = _GAMES_KEPT - len(total.lost_games), _GAMES_KEPT - len(total.stalled_games)
            yield Part(some, *room)

    scores = _play(Player(policy, batched, encoding, action), parts(), executor)
    with contextlib.closing(scores), _progress_bar(games, progress) as advance:
        for score in scores:
            total.add(score, _GAMES_KEPT)
            advance(len(score.won))
    wins = total.won.count(True)
    return Evaluation(
        games=games,
        wins=wins,
        forced_losses=total.losses[Verdict.FORCED],
        avoidable_losses=total.losses[Verdict.NEEDLESS],
        unclassified_losses=total.losses[Verdict.UNKNOWN],
        stalled=games - wins - total.losses.total(),
        **rules,
        start=start,
        seed=seed,
        lost_games=tuple(total.lost_games),
        won=np.frombuffer(bytes(total.won), bool),
        stalled_games=tuple(total.stalled_games),
        pool=digest,
    )


def evaluation_seeds(games: int, seed: int = 0) -> list[int]:
    """The seed of each game that `evaluate` plays, given these `games` and this `seed`."""
    return _core.trial_seeds(_core.given_or_drawn(seed), 0, _game_count(games))


def _check_players(policy: object, executor: object, batched: object) -> None:
    if not callable(policy) and not (isinstance(policy, str) and policy in _BUILT_IN):
        error = ValueError if isinstance(policy, str) else TypeError
        raise error(f'policy must be "random", "fast", "best" or a function, not {policy!r}')
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
            "a Dask client has one, from get_executor()"
        )
    if not isinstance(batched, bool | np.bool_):
        raise TypeError(f"batched must be True or False, not {type(batched).__name__}")


def _game_count(games: int) -> int:
    if not isinstance(games, int | np.integer):
        raise TypeError(f"games must be an integer, not {type(games).__name__}")
    if not 1 <= games <= _MOST_GAMES:
        raise ValueError(f"games must be from 1 to {_MOST_GAMES}, not {games}")
    return int(games)


def _play(
    player: Player, parts: Iterator[Part], executor: Executor | None
) -> Generator[Score, None, None]:
    """The score of each part, in order. Closing this cancels the tasks that have not begun."""
    if executor is None:
        yield from map(player.play, parts)
        return
    in_flight: collections.deque[Future[Score]] = collections.deque()
    try:
        for part in parts:
            in_flight.append(executor.submit(player.play, part))
            if len(in_flight) == _MOST_TASKS_IN_FLIGHT:
                yield in_flight[0].result()
                in_flight.popleft()
        while in_flight:
            yield in_flight[0].result()
            in_flight.popleft()
    finally:
        for future in in_flight:
            future.cancel()


@contextlib.contextmanager
def _progress_bar(games: int, progress: bool | None) -> Iterator[Callable[[int], object]]:
    from tqdm import tqdm

    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if progress or (progress is None and is_watched):
        with tqdm(total=games, unit="game", delay=0 if progress else 2, leave=False) as bar:
            yield bar.update
    else:
        yield lambda games: None
