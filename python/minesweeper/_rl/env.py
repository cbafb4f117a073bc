"""The Gymnasium environment of one game."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium as gym
import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._engine import Environment, Minefield, MinefieldBatch, Options, Step, encode
from .._engine.keywords import Encoding, EpisodeKeywords, Games, Mines, Unpack, shows_keywords
from . import rendering
from .options import Info, Observation, engine_seed, refuse_game_options
from .pickling import VersionedPickle
from .spaces import FORMER_DEFAULTS, Actions, action_space, observation_space

Action: TypeAlias = SupportsIndex | Sequence[int] | NDArray[np.integer[Any]]

_RESET_NEEDED = "no game is running; call reset() before step()"
# The arguments of `Environment`, which a pickle holds under the same names.
_STORED = ("options", "field", "seed", "steps", "skips")


class MinesweeperEnv(VersionedPickle, gym.Env[Observation, Action]):
    """One game as a Gymnasium environment. The action `row * cols + col` reveals that cell.

    `import minesweeper` registers it as "Minesweeper-v0", which is the beginner board, and as
    "Minesweeper-Beginner-v0", "Minesweeper-Intermediate-v0" and "Minesweeper-Expert-v0".

    Args:
        rows, cols, mines, options: The keywords of `ms.Options`. Each registered id sets `level`.
        actions: "flat" for that one integer, in the space `Discrete(rows * cols)`, or "cell" for a
            `(row, col)`, in `MultiDiscrete([rows, cols])`. The masks have an item for each cell in
            row order, either way.
        encoding, dtype, channels_last: The form of the observations, as for `ms.encode`.
        mask_in_info: Whether `info["action_mask"]` marks the hidden cells, as int8.
        render_mode: "ansi" for text, "rgb_array" for pixels, or "human" to print every step. There
            are 24 pixels to a cell's side, and fewer where a side of the picture would pass 4096.

    Observations are fresh arrays, and neither they nor `info` hold hidden mines.
    `info["is_success"]` says whether the step won the game. Under a range of mines or a pool,
    `info["mines"]` is the game's total. Gymnasium's own `max_episode_steps` works too.

    >>> import gymnasium as gym
    >>> env = gym.make("Minesweeper-v0", encoding="onehot")
    >>> observation, info = env.reset(seed=0)
    >>> observation, reward, terminated, truncated, info = env.step(40)
    >>> observation.shape, reward > 0
    ((10, 9, 9), True)
    """

    metadata = rendering.METADATA
    _PICKLE_VERSION = 4

    @shows_keywords
    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        mines: Mines | None = None,
        *,
        actions: Actions = "flat",
        encoding: Encoding = "counts",
        dtype: DTypeLike | None = None,
        channels_last: bool = False,
        mask_in_info: bool = False,
        render_mode: str | None = None,
        **options: Unpack[EpisodeKeywords],
    ) -> None:
        self._engine = Environment(Options(rows, cols, mines, **options))
        rows, cols = self.field.shape
        self.render_mode = rendering.check_render_mode(render_mode)
        self._planes: dict[str, Any] = {"dtype": dtype, "channels_last": channels_last}
        self.observation_space = observation_space(rows, cols, encoding, **self._planes)
        self.action_space = action_space(rows, cols, actions)
        self._encoding, self._by_cell = encoding, actions == "cell"
        self._mask_in_info = mask_in_info
        # `np_random_seed` then names the first game.
        super().reset(seed=self._engine.next_seed)

    @property
    def field(self) -> Minefield:
        """The game being played. It is one object for the environment's life, with live views."""
        return self._engine.field

    @property
    def max_steps(self) -> int:
        """The steps after which a game is truncated."""
        return self._engine.options.max_steps

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change `mines` or `pool` from the next `reset` on. See `ms.MinefieldBatch.configure`."""
        self._engine.configure(mines=mines, pool=pool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the game `ms.Minefield(seed=seed)`, or with no seed the next game.

        `seed` is any integer from 0, and one from 2^63 up is hashed to one below that. It alone
        chooses the boards, and `np_random` does not. Until a seed is given, `np_random_seed` is
        that of the first game.

        Raises:
            ValueError: If `options` names an option of the game. Use `configure` for those.
        """
        if options:
            refuse_game_options(options)
        counts, _, _, _, won, _, mines = self._engine.reset(
            None if seed is None else engine_seed(seed)
        )
        if seed is not None:
            super().reset(seed=operator.index(seed))
        return self._report(counts, won, mines)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        """Reveal a cell, and return `(observation, reward, terminated, truncated, info)`.

        Once the game has ended, it raises Gymnasium's `ResetNeeded` until there is a `reset`.
        """
        flat: Any = self._flattened(action) if self._by_cell else action
        if (step := self._engine.step(flat)) is None:
            raise gym.error.ResetNeeded(_RESET_NEEDED)
        counts, reward, terminated, truncated, won, _, mines = step
        is_plain = self._encoding == "counts" and mines is None and not self._mask_in_info
        if is_plain and self.render_mode is None:
            # A call of `_report` would be a tenth of this step's time.
            return counts, reward, terminated, truncated, {"is_success": won}
        observation, info = self._report(counts, won, mines)
        return observation, reward, terminated, truncated, info

    def play(self, action: Action) -> Step:
        """Take a step as `step` does, and return all that it did as an `ms.Step`. Draws nothing."""
        flat: Any = self._flattened(action) if self._by_cell else action
        return _as_step(self._engine.step(flat))

    def skip(self, limit: int) -> Step:
        """Spend a step on no click, which pays `repeat`.

        If that makes `limit` skips in a row, it terminates the episode and pays `loss` instead.
        """
        return _as_step(self._engine.skip(limit))

    def action_masks(self) -> NDArray[np.bool_]:
        """Bools of shape `(rows * cols,)` that are true at the hidden cells that have no flag."""
        return self._engine.action_masks()

    def render(self) -> rendering.Frame | None:
        """The board as text or as pixels, or printed, according to `render_mode`."""
        return rendering.render(self.field, self.render_mode)

    def _flattened(self, cell: Any) -> int:
        try:
            # Unpacking an array would take longer than the step.
            row, col = cell.tolist() if type(cell) is np.ndarray else cell
        except (TypeError, ValueError):
            raise TypeError(
                f'with actions="cell" an action is a (row, col), not {cell!r}'
            ) from None
        return self.field.rules.action(row, col)

    def _report(
        self, counts: NDArray[np.int8], won: bool, mines: int | None
    ) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        info: Info = {"is_success": won}
        if self._mask_in_info:
            info["action_mask"] = self.action_masks().view(np.int8)
        if mines is not None:
            info["mines"] = mines
        if self._encoding == "counts":
            return counts, info
        return encode(counts, self._encoding, mines=self.field.mines, **self._planes), info

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        version, stored = super().__getstate__()
        engine = stored.pop("_engine")
        return version, stored | engine.state

    def _restored(self, version: int, stored: dict[str, Any]) -> dict[str, Any]:
        if version < 3:
            stored |= _from_version_1(stored) if version == 1 else _from_version_2(stored)
        elif version == 3:
            # Version 3 held its options as a batch of one game.
            stored["options"] = stored["options"].options
        engine = Environment(**{name: stored.pop(name) for name in _STORED})
        return FORMER_DEFAULTS | stored | {"_engine": engine}


def _as_step(fields: tuple[Any, ...] | None) -> Step:
    if fields is None:
        raise gym.error.ResetNeeded(_RESET_NEEDED)
    return Step(*fields)


def _from_version_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 1 dealt every game under the rules of its field."""
    field, steps = stored["field"], stored.pop("_steps")
    rewards, max_steps = stored.pop("_rewards"), stored.pop("_max_steps")
    return {
        "options": Options(**field.rules, rewards=rewards, max_steps=max_steps),
        "seed": field.seed or 0,
        "steps": None if stored.pop("_needs_reset") else steps,
        "skips": 0,
    }


def _from_version_2(stored: dict[str, Any]) -> dict[str, Any]:
    """Version 2 held the arguments of two private classes, which now open as plain tuples."""
    del stored["_varies"]
    dealer, rewards, max_steps, steps, seed, _ = stored.pop("_episodes")
    rows, cols, mines, pool, first_click, flood, no_guess = dealer
    rules = {"first_click": first_click, "flood": flood, "no_guess": no_guess}
    options = Options(rows, cols, mines, **rules, rewards=rewards, max_steps=max_steps)
    if pool is not None:
        # Its pooled games flooded as the environment said, whatever they had done before.
        layouts, revealed = pool.peek_mines(), pool.revealed
        dealer = Environment(options)
        dealer.configure(pool=MinefieldBatch.from_mines(layouts, revealed=revealed, flood=flood))
        options = dealer.options
    return {"options": options, "seed": seed, "steps": steps, "skips": 0}
