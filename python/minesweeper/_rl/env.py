"""The Gymnasium environment of one game."""

import operator
from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._values import Rewards
from . import common
from .common import Frame, Games, Info, Mines, Observation


class MinesweeperEnv(common.VersionedPickle, gym.Env[Observation, SupportsIndex]):
    """One game as a Gymnasium environment. The action `row * cols + col` reveals that cell.

    Args:
        rows, cols, first_click, flood, no_guess: As for `Minefield`.
        mines, pool, rewards, max_steps: As for `MinefieldBatch`.
        encoding: "counts" for int8 `(rows, cols)` with -1 for hidden, or "onehot" for float32
            `(10, rows, cols)`.
        mask_in_info: Whether `info["action_mask"]` marks the hidden cells, as int8.
        render_mode: "ansi" for text, "rgb_array" for pixels, or "human" to print every step.

    Attributes:
        field: The `Minefield` being played. With a range of mines or a pool, or after
            `configure`, `reset` replaces it.
    """

    metadata = common.METADATA
    _PICKLE_VERSION = 2

    def __init__(
        self,
        rows: int = 9,
        cols: int = 9,
        mines: Mines = 10,
        *,
        pool: Games | None = None,
        first_click: Literal["opening", "safe", "any"] = "opening",
        flood: bool = True,
        no_guess: bool = False,
        rewards: Rewards | Mapping[str, float] | None = None,
        max_steps: int | None = None,
        encoding: Literal["counts", "onehot"] = "counts",
        mask_in_info: bool = False,
        render_mode: str | None = None,
    ) -> None:
        dealer = _core.Dealer(rows, cols, mines, pool, first_click, flood, no_guess)
        self._episodes = _core.Episodes(dealer, rewards, max_steps)
        self.field, first_seed = self._episodes.before_first()
        self.render_mode = common.check_render_mode(render_mode)
        self.observation_space = common.observation_space(*self.field.shape, encoding)
        self.action_space = gym.spaces.Discrete(self.field.rows * self.field.cols)
        self._encoding = encoding
        self._mask_in_info = mask_in_info
        self._varies = self._episodes.varies
        # Gymnasium's own choice would be too large to give back to `reset`.
        super().reset(seed=first_seed)

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change `mines` or `pool` from the next `reset` on. The shape cannot change."""
        self._episodes.configure(mines=mines, pool=pool)
        self._varies = self._episodes.varies

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the game of `seed`, or with no seed the next game."""
        if options:
            common.warn_of_ignored(options)
        self.field, counts = self._episodes.reset(self.field, seed)
        if seed is not None:
            super().reset(seed=operator.index(seed))
        return self._report(counts, False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Reveal a cell. `info["is_success"]` says whether that won the game."""
        stepped = self._episodes.step(self.field, action)
        if stepped is None:
            raise gym.error.ResetNeeded("no game is running; call reset() before step()")
        counts, reward, terminated, truncated, won = stepped
        is_plain = self._encoding == "counts" and not (self._mask_in_info or self._varies)
        if is_plain and self.render_mode is None:
            # A call of `_report` would be a tenth of this step's time.
            return counts, reward, terminated, truncated, {"is_success": won}
        observation, info = self._report(counts, won)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Bools of shape `(rows * cols,)` that are true at the hidden cells that have no flag."""
        return ~(self.field.revealed | self.field.flagged).ravel()

    def render(self) -> Frame | None:
        """The board as text or as pixels, or printed, according to `render_mode`."""
        if self.render_mode is None:
            gym.logger.warn("render() draws nothing without a render_mode")
        elif self.render_mode == "human":
            common.show(self.field)
        else:
            return common.frame(self.field, self.render_mode)
        return None

    def _report(self, counts: NDArray[np.int8], won: bool) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        info: Info = {"is_success": won}
        if self._mask_in_info:
            info["action_mask"] = self.action_masks().view(np.int8)
        if self._varies:
            info["mines"] = self.field.mines
        return counts if self._encoding == "counts" else _core.encode(counts, "onehot"), info

    def _migrated(self, version: int, attributes: dict[str, Any]) -> dict[str, Any]:
        if version == 1:
            # It counted the steps itself, and dealt every game under its field's rules.
            rewards, max_steps, steps, needs_reset = (
                attributes.pop(name)
                for name in ("_rewards", "_max_steps", "_steps", "_needs_reset")
            )
            dealer = _core.Dealer(pool=None, **attributes["field"].rules)
            episodes = _core.Episodes(dealer, rewards, max_steps, None if needs_reset else steps)
            attributes |= {"_episodes": episodes, "_varies": False}
        return attributes
