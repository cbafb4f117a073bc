"""The Gymnasium vector environment, on a native batch."""

import operator
import sys
import traceback
from collections.abc import Sequence
from typing import Any, Literal

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._engine import BatchStep, MinefieldBatch, Options, ReplacedGames
from .._engine.keywords import Encoding, GameKeywords, Games, Mines, Unpack, shows_keywords
from . import rendering
from .env import MinesweeperEnv
from .options import Bools, Info, Observation, engine_seeds, refuse_game_options
from .pickling import VersionedPickle
from .spaces import FORMER_DEFAULTS, Actions, action_space, batched, observation_space

_AUTORESET: dict[AutoresetMode, Literal["next_step", "same_step", "disabled"]] = {
    AutoresetMode.NEXT_STEP: "next_step",
    AutoresetMode.SAME_STEP: "same_step",
    AutoresetMode.DISABLED: "disabled",
}


class MinesweeperVectorEnv(VersionedPickle, VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games as a Gymnasium vector environment, stepped in one native call.

    `gym.make_vec` gives one for any id of `ms.MinesweeperEnv`. Given a list of seeds, it yields the
    same values as a `SyncVectorEnv` of those, step for step.

    Args:
        num_envs: How many games.
        autoreset_mode: An `AutoresetMode`, its value, or its name in `ms.MinefieldBatch`, which
            describes the three: "next_step", "same_step" or "disabled".
        threads: As for `ms.MinefieldBatch`.
        max_episode_steps: Acts as Gymnasium's `TimeLimit` around each game.
        disable_env_checker: Does nothing, as there is no checker, but `make_vec` passes it on.

    The other arguments are those of `ms.MinesweeperEnv`.

    Attributes:
        batch: The `ms.MinefieldBatch` being played. It is one object for the environment's life, so
            its views stay live.

    Raises:
        ValueError: For any mode but next-step in a process that uses RLlib, which would record
            wrong episodes.

    >>> import gymnasium as gym
    >>> envs = gym.make_vec("Minesweeper-v0", 256, level="expert")
    >>> observations, info = envs.reset(seed=0)
    >>> observations, rewards, terminated, truncated, info = envs.step([255] * 256)
    >>> observations.shape
    (256, 16, 30)
    """

    metadata = {**rendering.METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _PICKLE_VERSION = 2

    @shows_keywords
    def __init__(
        self,
        num_envs: int = 1,
        *,
        actions: Actions = "flat",
        encoding: Encoding = "counts",
        dtype: DTypeLike | None = None,
        channels_last: bool = False,
        mask_in_info: bool = False,
        render_mode: str | None = None,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        disable_env_checker: bool | None = None,
        **options: Unpack[GameKeywords],
    ) -> None:
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        if self.autoreset_mode is not AutoresetMode.NEXT_STEP:
            _refuse_rllib()
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = rendering.check_render_mode(render_mode)
        self._planes: dict[str, Any] = {"dtype": dtype, "channels_last": channels_last}
        self._time_limit = _time_limit(max_episode_steps)
        if self._time_limit is not None:
            options["max_steps"] = min(Options(**options).max_steps, self._time_limit)
        autoreset = _AUTORESET[self.autoreset_mode]
        self.batch = MinefieldBatch(num_envs, autoreset=autoreset, threads=threads, **options)
        self.num_envs = len(self.batch)
        rows, cols = self.batch.rows, self.batch.cols
        self.single_observation_space = observation_space(rows, cols, encoding, **self._planes)
        self.single_action_space = action_space(rows, cols, actions)
        self.observation_space = batched(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._encoding, self._by_cell = encoding, actions == "cell"
        self._mask_in_info = mask_in_info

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

        A list gives each game its seed, and a None in it moves that game on to its next. One
        integer gives game `i` a hash of `(seed, i)`, and not Gymnasium's `seed + i`, with which
        workers seeded 0, 1 and 2 would play nearly all the same games.

        Raises:
            ValueError: If `options` names an option of the game. Also in same-step mode, if the
                reset comes through the `RecordEpisodeStatistics` of a Gymnasium before 1.4, which
                would drop the first step of each game.
        """
        refuse_game_options(options or {})
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            _refuse_wrong_statistics()
        mask = (options or {}).get("reset_mask")
        self.batch.reset(engine_seeds(seed), mask)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        present = np.ones(self.num_envs, bool) if mask is None else np.array(mask)
        mines = None if isinstance(self.batch.mines, int) else self.batch.mine_totals
        info = self._info(np.zeros(self.num_envs, bool), mines, present)
        for name in info.keys() & {"action_mask", "mines"}:
            info[name][~present] = 0
        if self.render_mode == "human":
            self.render()
        return self.batch.observe(self._encoding, **self._planes), info

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], Bools, Bools, Info]:
        """Reveal one cell in each game, and return Gymnasium's five values.

        In same-step mode, the last observation and info of a game that ends are in
        `info["final_obs"]` and `info["final_info"]`, and the rest describe its successor. So count
        wins there from `info["final_info"]["is_success"]`.
        """
        step = self.batch.play(actions, self._encoding, by_cell=self._by_cell, **self._planes)
        if self._time_limit is not None:
            self._mark_time_limit(step)
        # No ufunc runs on the default path: numpy's AVX-512 loops lower some processors' clocks for
        # long enough to slow the next step by a third.
        everywhere = np.empty(self.num_envs, bool)
        everywhere.fill(True)
        if step.replaced is None:
            info = self._info(step.won, step.mines, everywhere)
        else:
            info = self._info(np.zeros(self.num_envs, bool), step.mines, everywhere)
            info |= self._final_info(step, step.replaced)
        if self.render_mode == "human":
            self.render()
        return step.observations, step.rewards, step.terminated, step.truncated, info

    def action_masks(self) -> Bools:
        """Bools of shape `(num_envs, rows * cols)` that are true at the hidden cells."""
        return self.batch.action_masks()

    def render(self) -> tuple[rendering.Frame, ...] | None:
        """Each board as text or as pixels, or printed, according to `render_mode`."""
        return rendering.render_all(self.batch, self.render_mode)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """A method's result or an attribute of each game, as a `SyncVectorEnv` gives it.

        The names are `ms.MinesweeperEnv`'s. Each `field` is a copy, and `np_random_seed` is the
        seed of the game being played. No game can be stepped or reset apart from the others.
        """
        size = self.num_envs
        if name in ("render", "action_masks", "configure"):
            results = getattr(self, name)(*args, **kwargs)
            return (None,) * size if results is None else tuple(results)
        if name == "field":
            return tuple(self.batch)
        if name == "np_random_seed":
            return tuple(self.batch.seeds.tolist())
        alike = {
            "action_space": self.single_action_space,
            "observation_space": self.single_observation_space,
            "max_steps": self.batch.max_steps,
            "metadata": rendering.METADATA,
            "render_mode": self.render_mode,
            "spec": self.spec,
            # One game has nothing to close.
            "close": None,
        }
        if name in alike:
            return (alike[name],) * size
        if hasattr(MinesweeperEnv, name):
            raise AttributeError(
                f"the games are in one batch, so none has a {name!r} of its own; use this "
                "environment's step, reset or batch"
            )
        raise AttributeError(f"MinesweeperEnv has no attribute {name!r}")

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """The same as `call(name)`."""
        return self.call(name)

    def _mark_time_limit(self, step: BatchStep) -> None:
        """Under `TimeLimit`, a game that is won or lost in its last step is truncated as well."""
        lengths = self.batch.steps
        if step.replaced is not None:
            lengths[step.replaced.indices] = step.replaced.lengths
        step.truncated[step.terminated & (lengths == self._time_limit)] = True

    def _info(self, won: Bools, mines: NDArray[np.int64] | None, present: Bools) -> Info:
        """Gymnasium pairs each key with one that marks the games for which it is `present`."""
        info: Info = {"is_success": won, "_is_success": present}
        if self._mask_in_info:
            info["action_mask"] = self.action_masks().view(np.int8)
            info["_action_mask"] = present.copy()
        if mines is not None:
            info |= {"mines": mines, "_mines": present.copy()}
        return info

    def _final_info(self, step: BatchStep, replaced: ReplacedGames) -> Info:
        def spread(values: NDArray[Any]) -> NDArray[Any]:
            for_all = np.zeros((self.num_envs, *values.shape[1:]), values.dtype)
            for_all[replaced.indices] = values
            return for_all

        ended = step.terminated | step.truncated
        info: Info = {"is_success": step.won, "_is_success": ended.copy()}
        if self._mask_in_info:
            hidden = replaced.counts.reshape(len(replaced.indices), -1) < 0
            info |= {"action_mask": spread(hidden.view(np.int8)), "_action_mask": ended.copy()}
        if step.mines is not None:
            info |= {"mines": spread(replaced.mines), "_mines": ended.copy()}
        return {
            "final_obs": replaced.observations,
            "_final_obs": ended,
            "final_info": info,
            "_final_info": ended.copy(),
        }

    def _restored(self, version: int, stored: dict[str, Any]) -> dict[str, Any]:
        return FORMER_DEFAULTS | stored


def _refuse_rllib() -> None:
    """RLlib never asks for the mode, so the sign of it is that its runner is in this process."""
    if "ray.rllib.env.single_agent_env_runner" in sys.modules:
        raise ValueError(
            "RLlib is in use here, and it would record wrong episodes in any autoreset mode but "
            "next-step; leave out autoreset_mode"
        )


def _refuse_wrong_statistics() -> None:
    """Raises if this reset comes through a wrapper that would miscount same-step episodes.

    An environment is not told what wraps it, so the wrapper is looked for among the callers.
    """
    if tuple(map(int, gym.__version__.split(".")[:2])) >= (1, 4):
        return
    wrong_step = gym.wrappers.vector.RecordEpisodeStatistics.step
    for frame, _ in traceback.walk_stack(None):
        if getattr(type(frame.f_locals.get("self")), "step", None) is wrong_step:
            raise ValueError(
                f"in same-step mode, RecordEpisodeStatistics of Gymnasium {gym.__version__} drops "
                "the first step of each game; upgrade to Gymnasium 1.4, or use next-step mode"
            )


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
