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
from .common import Frame, Info, Observation


class MinesweeperEnv(common.VersionedPickle, gym.Env[Observation, SupportsIndex]):
    """One game as a Gymnasium environment. The action `row * cols + col` reveals that cell.

    Args:
        rows, cols, mines, first_click, flood, no_guess: As for `Minefield`.
        rewards, max_steps: As for `MinefieldBatch`.
        encoding: "counts" for int8 `(rows, cols)` with -1 for hidden, or "onehot" for float32
            `(10, rows, cols)`.
        mask_in_info: Whether `info["action_mask"]` marks the hidden cells, as int8.
        render_mode: "ansi" for text, "rgb_array" for pixels, or "human" to print every step.

    Attributes:
        field: The `Minefield` being played.
    """

    metadata = common.METADATA

    def __init__(
        self,
        rows: int = 9,
        cols: int = 9,
        mines: int = 10,
        *,
        first_click: Literal["opening", "safe", "any"] = "opening",
        flood: bool = True,
        no_guess: bool = False,
        rewards: Rewards | Mapping[str, float] | None = None,
        max_steps: int | None = None,
        encoding: Literal["counts", "onehot"] = "counts",
        mask_in_info: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.field = _core.Minefield(
            rows, cols, mines, first_click=first_click, flood=flood, no_guess=no_guess
        )
        self.render_mode = common.check_render_mode(render_mode)
        self.observation_space = common.observation_space(*self.field.shape, encoding)
        self.action_space = gym.spaces.Discrete(self.field.rows * self.field.cols)
        self._rewards = Rewards(*_core.check_rewards(rewards))
        self._max_steps = _core.step_limit(self.field, max_steps)
        self._encoding = encoding
        self._mask_in_info = mask_in_info
        self._steps = 0
        self._needs_reset = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the game `Minefield(seed=seed)`, or with no seed the next game."""
        self.field.reset(seed)
        super().reset(seed=None if seed is None else operator.index(seed))
        self._steps = 0
        self._needs_reset = False
        return self._report(won=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Reveal a cell. `info["is_success"]` says whether that won the game."""
        if self._needs_reset or self.field.done:
            raise gym.error.ResetNeeded("no game is running; call reset() before step()")
        reward, terminated, truncated, won = _core.step_episode(
            self.field, action, self._rewards, self._steps + 1, self._max_steps
        )
        self._steps += 1
        self._needs_reset = terminated or truncated
        observation, info = self._report(won)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Bools of shape `(rows * cols,)` that are true at the hidden cells."""
        return ~self.field.revealed.ravel()

    def render(self) -> Frame | None:
        """The board as text or as pixels, or printed, according to `render_mode`."""
        if self.render_mode is None:
            gym.logger.warn("render() draws nothing without a render_mode")
        elif self.render_mode == "human":
            common.show(self.field)
        else:
            return common.frame(self.field, self.render_mode)
        return None

    def _report(self, won: bool) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        info: Info = {"is_success": won}
        if self._mask_in_info:
            info["action_mask"] = self.action_masks().view(np.int8)
        return _core.encode(self.field.counts, self._encoding), info
