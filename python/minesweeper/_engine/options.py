"""The options of a series of games, as a value."""

from collections.abc import Mapping
from typing import Any

import minesweeper._core as _core

from .._support.conversions import length, listed
from .extending import extends_in_place
from .keywords import (
    EpisodeKeywords,
    GameKeywords,
    Games,
    Mines,
    Start,
    Unpack,
    converted,
    keywords_of,
    shows_keywords,
)
from .rules import RuleAttributes, as_arguments, level_rules
from .values import Rewards, as_rewards, terms_of

_KEYWORDS = keywords_of(GameKeywords)


@extends_in_place
class Options(RuleAttributes, _core.Options):
    """The options of a series of games, as one frozen value that is checked when it is made.

    A batch, every environment, `ms.evaluate`, `ms.estimate` and `ms.collect` take these keywords,
    so unpack the value there with `**`. They are the keywords of `ms.Rules`, and these:

    Args:
        mines: How many, or `(low, high)` for a total that each game's seed draws uniformly, with
            both ends included.
        pool: A batch, or a sequence of `ms.Minefield`s, to draw each game from. See below.
        start: The `(row, col)` of a first click, or "random" for a cell that the game's seed draws.
            Each new game is shown with that click made, unpaid and uncounted, and one that it wins
            or loses is passed over for the next. It cannot go with a pool, nor with a board on
            which it ends every game.
        rewards: An `ms.Rewards`, or a dict of the terms that differ from its defaults.
        max_steps: The limit on the length of an episode, in steps, at which it is truncated;
            `rows * cols` by default.

    >>> options = Options(level="expert", mines=(80, 99), rewards=Rewards.only(win=1))
    >>> options.max_steps
    480
    >>> MinefieldBatch(64, **options).mines
    (80, 99)

    **Pools.** A pool's games must have their mines laid and not be over. They must agree in shape
    and in `flood`, but their totals may differ. The pool is copied when it is given, at two bits a
    cell. Each new game is a copy of one of them as it stands, without its flags, drawn uniformly by
    the game's seed. The `progress` reward stays a share of all that game's safe cells, so a game
    that starts half open pays half.

    The pool decides the shape, the totals and `flood`, in place of `level` and so of a Gymnasium
    id. Any other option that you give must agree with every game, or it raises `ValueError`: each
    total must lie within `mines`, and `no_guess=True` needs games that were dealt that way.

    Which total or pooled game a seed draws is the same in every release.
    """

    @shows_keywords
    def __new__(
        cls,
        rows: int | None = None,
        cols: int | None = None,
        mines: Mines | None = None,
        **options: Unpack[EpisodeKeywords],
    ) -> "Options":
        return checked_options({"rows": rows, "cols": cols, "mines": mines, **options})

    @property
    def mines(self) -> Mines | None:
        """A number of mines, a pair `(low, high)`, or None under a pool."""
        low, high = self._totals()
        return low if low is None or high is None else (low, high)

    @property
    def start(self) -> Start | None:
        """The first click that is made in each game: a `(row, col)`, "random" or None."""
        start: Start | None = self._start()
        return start

    @property
    def rewards(self) -> Rewards:
        """The terms of a step's reward."""
        return Rewards(**self._rewards())

    def keys(self) -> list[str]:
        """The options' names. With `options[name]`, they let `**` and `dict` unpack the value."""
        names = [name for name in _KEYWORDS if name != "level"]
        # Beside a pool, `no_guess` only checks how the games were dealt, which their copies forget.
        return [name for name in names if name != "no_guess" or self.mines is not None]

    def __getitem__(self, name: str) -> Any:
        if name not in self.keys():
            raise KeyError(name)
        return getattr(self, name)

    # Without this, Python would iterate by `__getitem__`, from 0.
    __iter__ = None

    def __repr__(self) -> str:
        return f"Options({board_arguments(self)}, max_steps={self.max_steps}, {self.rewards})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _core.load_options, (self._stored(),)


def checked_options(given: Mapping[str, Any], copied: _core.Pool | None = None) -> Options:
    """The `Options` of these keywords. `copied` is a pool that is already the engine's."""
    options = converted(given, _KEYWORDS)
    rules = level_rules(options.pop("level", "beginner"))
    pool = _copied(options.pop("pool")) if "pool" in options else copied
    totals: tuple[int, int | None] = rules["mines"], None
    if pool is not None:
        rows, cols, flood = pool.shared_rules()
        rules, totals = rules | {"rows": rows, "cols": cols, "flood": flood}, (0, rows * cols)
    mines, most_mines = _totals(options.pop("mines")) if "mines" in options else totals
    terms = terms_of(as_rewards(options.pop("rewards", {})))
    start, max_steps = options.pop("start", None), options.pop("max_steps", None)
    rules = rules | options | {"mines": mines}
    return Options._new(rules, most_mines, pool, start, terms, max_steps)


def source_of(mines: Mines | None, pool: Games | None) -> tuple[int, int | None, _core.Pool | None]:
    """The arguments of a `configure`, as the engine takes them."""
    if mines is None and pool is None:
        raise TypeError("configure() needs either mines or pool")
    if pool is None:
        return *_totals(mines), None
    if mines is not None:
        raise ValueError("configure() takes mines or pool, but not both")
    return 0, None, _copied(pool)


def board_arguments(options: Options) -> str:
    """The options that choose the boards, as a call would give them."""
    arguments = as_arguments(options._rules() | {"mines": options.mines})
    if options.start is not None:
        arguments += f", start={options.start!r}"
    size = options._pool_size()
    return arguments if size is None else f"{arguments}, pool=<{size} games>"


def _totals(mines: Any) -> tuple[int, int | None]:
    """The total, or the least and the most of a range."""
    if (count := length(mines)) is None:
        return _core.as_int64("mines", mines), None
    if count != 2:
        raise ValueError(f"mines must be a number or a pair (low, high), not {count} values")
    low, high = (_core.as_int64("mines", total) for total in listed("mines", mines))
    return low, high


def _copied(games: Any) -> _core.Pool:
    if isinstance(games, _core.MinefieldBatch):
        return _core.Pool.of_batch(games)
    if (size := length(games)) is None:
        raise TypeError(
            f"pool must be a MinefieldBatch or a sequence of Minefields, not {type(games).__name__}"
        )
    if size > _core.Pool.MAX_SIZE:
        raise ValueError(f"a pool holds at most {_core.Pool.MAX_SIZE} games, not {size}")
    if not (fields := listed("pool", games)):
        raise ValueError("the pool is empty; it needs at least one game")
    return _core.Pool.of_fields(fields)
