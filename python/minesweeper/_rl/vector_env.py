"""The Gymnasium vector environment, on a native batch."""

import operator
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._core import MinefieldBatch, Pool, final_observations, step_and_observe
from .._values import Rewards
from . import common
from .common import Bools, Frame, Games, Info, Mines, Observation

_AUTORESET: dict[AutoresetMode, Literal["next_step", "same_step", "disabled"]] = {
    AutoresetMode.NEXT_STEP: "next_step",
    AutoresetMode.SAME_STEP: "same_step",
    AutoresetMode.DISABLED: "disabled",
}


class MinesweeperVectorEnv(common.VersionedPickle, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games as a Gymnasium vector environment, stepped in one native call.

    Given a list of seeds, it yields the same values as a `SyncVectorEnv` of `MinesweeperEnv`.

    Args:
        num_envs: How many games.
        autoreset_mode: An `AutoresetMode`, its value, or the batch's name for it.
        threads: As for `MinefieldBatch`.
        max_episode_steps: Acts as Gymnasium's `TimeLimit` around each game.
        disable_env_checker: Does nothing, as there is no checker, but `make_vec` passes it on.

    The other arguments are those of `MinesweeperEnv`.

    Attributes:
        batch: The `MinefieldBatch` being played.
    """

    metadata = {**common.METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        rows: int = 9,
        cols: int = 9,
        mines: Mines = 10,
        pool: Games | None = None,
        first_click: Literal["opening", "safe", "any"] = "opening",
        flood: bool = True,
        no_guess: bool = False,
        rewards: Rewards | Mapping[str, float] | None = None,
        max_steps: int | None = None,
        encoding: Literal["counts", "onehot"] = "counts",
        mask_in_info: bool = False,
        render_mode: str | None = None,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
    ) -> None:
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = common.check_render_mode(render_mode)
        self._time_limit = _time_limit(max_episode_steps)
        if pool is not None:
            pool = Pool(pool)
            rows, cols = pool.shape
        if self._time_limit is not None:
            max_steps = min(
                MinefieldBatch(1, rows=rows, cols=cols, mines=0, max_steps=max_steps).max_steps,
                self._time_limit,
            )
        self.batch = MinefieldBatch(
            num_envs,
            rows=rows,
            cols=cols,
            mines=mines,
            pool=pool,
            first_click=first_click,
            flood=flood,
            no_guess=no_guess,
            rewards=rewards,
            max_steps=max_steps,
            autoreset=_AUTORESET[self.autoreset_mode],
            threads=threads,
        )
        self.num_envs = len(self.batch)
        rows, cols = self.batch.rows, self.batch.cols
        self.single_observation_space = common.observation_space(rows, cols, encoding)
        self.single_action_space = gym.spaces.Discrete(rows * cols)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._encoding = encoding
        self._mask_in_info = mask_in_info
        # Gymnasium's own choice would be too large to give back to `reset`.
        super().reset(seed=secrets.randbits(63))

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change `mines` or `pool` for the games that start from now on, as the batch does."""
        self.batch.configure(mines=mines, pool=pool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Start new games: all, or those marked in `options["reset_mask"]`.

        A list gives each game its seed. One integer gives game `i` a hash of `(seed, i)`.
        """
        common.warn_of_ignored(options or {})
        mask = (options or {}).get("reset_mask")
        self.batch.reset(seed, mask)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        present = np.ones(self.num_envs, bool) if mask is None else np.array(mask)
        info = self._info(np.zeros(self.num_envs, bool), present)
        for name in info.keys() & {"action_mask", "mines"}:
            info[name][~present] = 0
        if self.render_mode == "human":
            self.render()
        return self.batch.observe(self._encoding), info

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], Bools, Bools, Info]:
        """Reveal one cell in each game.

        In same-step mode, the last observation and info of a game that ends are in
        `info["final_obs"]` and `info["final_info"]`, and the rest describe its successor.
        """
        batch = self.batch
        steps_before = None if self._time_limit is None else batch.steps
        is_same_step = self.autoreset_mode is AutoresetMode.SAME_STEP
        totals_before = batch.mine_totals if is_same_step and common.varies(batch) else None
        observations: Observation
        if self._encoding == "counts":
            (rewards, terminated, truncated), observations = step_and_observe(batch, actions)
        else:
            rewards, terminated, truncated = batch.step(actions)
            observations = batch.observe(self._encoding)
        if steps_before is not None:
            # TimeLimit also truncates a game that ends on the very last step.
            truncated |= terminated & self._reached_time_limit(steps_before)
        # No ufunc on the default path: numpy's AVX-512 loops lower some processors' clocks for
        # long enough to slow the next step by a third.
        everywhere = np.ones(self.num_envs, bool)
        if is_same_step:
            info = self._info(np.zeros(self.num_envs, bool), everywhere)
            info |= self._final_info(terminated | truncated, totals_before)
        else:
            info = self._info(batch.won, everywhere)
        if self.render_mode == "human":
            self.render()
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Bools:
        """Bools of shape `(num_envs, rows * cols)` that are true at the hidden cells."""
        return self.batch.action_masks()

    def render(self) -> tuple[Frame, ...] | None:
        """Each board as text or as pixels, or printed, according to `render_mode`."""
        if self.render_mode is None:
            gym.logger.warn("render() draws nothing without a render_mode")
        elif self.render_mode == "human":
            for field in self.batch:
                common.show(field)
        else:
            return tuple(common.frame(field, self.render_mode) for field in self.batch)
        return None

    def _reached_time_limit(self, steps_before: NDArray[np.int64]) -> Bools:
        # Only with autoreset disabled can a game sit finished, its steps standing still.
        is_disabled = self.autoreset_mode is AutoresetMode.DISABLED
        steps = self.batch.steps if is_disabled else steps_before + 1
        reached: Bools = steps == self._time_limit
        return reached

    def _info(self, won: Bools, present: Bools) -> Info:
        info: Info = {"is_success": won, "_is_success": present}
        if self._mask_in_info:
            info["action_mask"] = self.action_masks().view(np.int8)
            info["_action_mask"] = present.copy()
        if common.varies(self.batch):
            info |= {"mines": self.batch.mine_totals, "_mines": present.copy()}
        return info

    def _final_info(self, ended: Bools, totals: NDArray[np.int64] | None) -> Info:
        observations = final_observations(self.batch, self._encoding)
        if observations is None:
            return {}
        info: Info = {"is_success": self.batch.won, "_is_success": ended.copy()}
        if self._mask_in_info:
            indices, counts, _ = self.batch.finished()
            masks = np.zeros((self.num_envs, counts[0].size), np.int8)
            masks[indices] = counts.reshape(len(indices), -1) < 0
            info |= {"action_mask": masks, "_action_mask": ended.copy()}
        if totals is not None:
            info |= {"mines": totals * ended, "_mines": ended.copy()}
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": info,
            "_final_info": ended.copy(),
        }


def _autoreset_mode(value: AutoresetMode | str) -> AutoresetMode:
    for mode, name in _AUTORESET.items():
        if value in (mode, mode.value, name):
            return mode
    raise ValueError(
        'autoreset_mode must be an AutoresetMode, "next_step", "same_step" or "disabled", '
        f"not {value!r}"
    )


def _time_limit(max_episode_steps: int | None) -> int | None:
    # -1 is how gym.make is told to apply no limit.
    if max_episode_steps is None or max_episode_steps == -1:
        return None
    if not isinstance(max_episode_steps, int | np.integer) or max_episode_steps < 1:
        raise ValueError(f"max_episode_steps must be a positive integer, not {max_episode_steps!r}")
    return operator.index(max_episode_steps)
