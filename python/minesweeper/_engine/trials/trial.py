"""The games that a trial plays: checked, cut into parts, and handed out."""

import collections
import contextlib
import hashlib
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar

import numpy as np
from numpy.typing import DTypeLike

import minesweeper._core as _core

from ..._support.conversions import as_bool
from ..._support.policies import check_policy
from ..batch import MinefieldBatch
from ..boards import encode
from ..keywords import Encoding, GameKeywords, Keyword, as_start, keywords_of
from ..options import Options, checked_options
from .player import Course, Part, Player, Policy

_USUAL_GAMES, _MOST_GAMES = 10_000, 10**9
# A part of the games is one batch for the policy, one task for an executor and one tick of the bar.
_PART_GAMES, _PART_CELLS = 1000, 2**20
_PILOT_GAMES = 100
_FEWEST_TASKS, _MOST_TASKS_IN_FLIGHT = 16, 128

Result = TypeVar("Result")


class _HowToPlay(TypedDict, total=False):
    games: Annotated[int | None, Keyword()]
    seed: Annotated[int | None, Keyword(0)]
    encoding: Annotated[Encoding, Keyword("counts")]
    dtype: Annotated[DTypeLike | None, Keyword()]
    channels_last: Annotated[bool, Keyword(False)]
    batched: Annotated[bool, Keyword(True)]
    guesses_only: Annotated[bool, Keyword(False)]
    executor: Annotated[Executor | None, Keyword()]
    progress: Annotated[bool | None, Keyword()]
    threads: Annotated[int | None, Keyword()]


class TrialKeywords(_HowToPlay, GameKeywords, total=False):
    """The keywords of `evaluate`, which describes them, and of `estimate` and `collect`."""


_DEFAULTS = {name: keyword.default for name, keyword in keywords_of(_HowToPlay).items()}


class Trial:
    """Takes the arguments of `evaluate`. `is_held_out` chooses its games over those of training.

    With `has_pilot`, the first part is a few games that are the same under any executor, and no
    other task is made until its result has been taken.
    """

    def __init__(
        self,
        policy: Policy,
        given: Mapping[str, Any],
        *,
        is_held_out: bool,
        has_pilot: bool = False,
    ) -> None:
        own = {name: given.get(name, default) for name, default in _DEFAULTS.items()}
        given = {name: value for name, value in given.items() if name not in own}
        games, batched, executor = own["games"], own["batched"], own["executor"]
        form = {name: own[name] for name in ("encoding", "dtype", "channels_last")}
        check_policy(policy, batched)
        _check_executor(executor)
        # A trial makes the start itself, so that a game which the click ends is not passed over.
        options, start = checked_options({**given, "start": None}), given.get("start")
        self.seed = _core.given_or_drawn(own["seed"])
        # An executor decides for itself how many cores to keep busy.
        threads = 1 if executor is not None and own["threads"] is None else own["threads"]
        encode(np.zeros((0, 1, 1), np.int8), mines=0, **form)  # The bots would not check it.
        self.rules: dict[str, Any] = options._rules() | {"mines": options.mines}
        self._pooled = self.pool_digest = None
        if options.mines is not None:
            self.games = game_count(_USUAL_GAMES if games is None else games)
        elif games is not None or start is not None:
            surplus = "start" if games is None else "games"
            raise ValueError(
                f"a pool's games are each played once as they stand; leave out {surplus}"
            )
        else:
            self._pooled, stored = _core.pooled_games(options, self.seed, is_held_out, threads)
            self.games = len(self._pooled)
            self.pool_digest = hashlib.sha256(stored).hexdigest()[:16]
            totals = np.unique(self._pooled.mine_totals).tolist()
            self.rules |= {"mines": totals[0] if len(totals) == 1 else None, "first_click": "any"}
        self._seeded = SeededGames(options, threads, self.seed, is_held_out, range(0))
        self.start = None if start is None else as_start("start", start)
        course = Course(self.start, as_bool("guesses_only", own["guesses_only"]))
        self.player = Player(policy, batched, form, course)
        is_usual = options.max_steps == options.rows * options.cols
        self._max_steps = None if is_usual else options.max_steps
        size = min(_PART_GAMES, _PART_CELLS // (options.rows * options.cols))
        self._part_size = max(
            1, size if executor is None else min(size, self.games // _FEWEST_TASKS)
        )
        self._pilot_size = min(_PILOT_GAMES, max(size, 1), self.games) if has_pilot else 0
        self._executor, self._progress = executor, own["progress"]

    @property
    def conditions(self) -> dict[str, Any]:
        """The fields of `Conditions`."""
        return self.rules | {
            "games": self.games,
            "seed": self.seed,
            "start": self.start,
            "max_steps": self._max_steps,
            "pool": self.pool_digest,
            "guesses_only": self.player.course.guesses_only,
        }

    def parts(self) -> Iterator[Part]:
        for numbers in self._numbers():
            if self._pooled is None:
                yield self._seeded._replace(numbers=numbers)
            else:
                yield PooledGames(self._pooled[numbers])

    def run(self, tasks: Iterable[Callable[[], Result]]) -> Generator[Result, None, None]:
        """The result of each task, in order. There is a task for each of `parts`."""
        results = _results(tasks, self._executor, has_pilot=self._pilot_size > 0)
        with contextlib.closing(results), _progress_bar(self.games, self._progress) as advance:
            for numbers, result in zip(self._numbers(), results, strict=True):
                advance(len(numbers))
                yield result

    def _numbers(self) -> Iterator[range]:
        if self._pilot_size:
            yield range(self._pilot_size)
        for first in range(self._pilot_size, self.games, self._part_size):
            yield range(self.games)[first : first + self._part_size]


class SeededGames(NamedTuple):
    """Some of a trial's games, to be dealt wherever they are played."""

    options: Options
    threads: int | None
    seed: int
    is_held_out: bool
    numbers: range

    def deal(self) -> MinefieldBatch:
        first, end = self.numbers.start, self.numbers.stop
        seeds = _core.stream_seeds(self.seed, self.is_held_out, first, end)
        return MinefieldBatch._new(self.options, len(seeds), seeds, "disabled", self.threads)


class PooledGames(NamedTuple):
    batch: MinefieldBatch

    def deal(self) -> MinefieldBatch:
        return self.batch


def _check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}; "
            "a Dask client has one, from get_executor()"
        )


def check_no_rewards(function: str, options: Mapping[str, Any]) -> None:
    if options.get("rewards") is not None:
        raise ValueError(
            f"{function} counts wins, which rewards do not change; collect records them"
        )


def game_count(games: int) -> int:
    if not isinstance(games, int | np.integer):
        raise TypeError(f"games must be an integer, not {type(games).__name__}")
    if not 1 <= games <= _MOST_GAMES:
        raise ValueError(f"games must be from 1 to {_MOST_GAMES}, not {games}")
    return int(games)


def _results(
    tasks: Iterable[Callable[[], Result]], executor: Executor | None, has_pilot: bool
) -> Generator[Result, None, None]:
    """Closing this generator cancels the tasks that have not begun."""
    if executor is None:
        yield from (task() for task in tasks)
        return
    in_flight: collections.deque[Future[Result]] = collections.deque()
    try:
        for number, task in enumerate(tasks):
            in_flight.append(executor.submit(task))
            if len(in_flight) == _MOST_TASKS_IN_FLIGHT or (has_pilot and number == 0):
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

    class Bar(tqdm):  # type: ignore[type-arg]
        # tqdm would start a thread to watch for a stalled bar, and a browser has no threads.
        monitor_interval = 0

    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if progress or (progress is None and is_watched):
        with Bar(total=games, unit="game", delay=0 if progress else 2, leave=False) as bar:
            yield bar.update
    else:
        yield lambda games: None
