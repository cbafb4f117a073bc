"""The Stable-Baselines3 vector environment, on a native batch."""

import time
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices

from .._engine import BatchStep, MinefieldBatch, ReplacedGames
from .._engine.keywords import Encoding, GameKeywords, Games, Mines, Unpack, shows_keywords
from .._rl import rendering
from .._rl.options import Bools, Info, Observation, engine_seed, refuse_game_options
from .._rl.pickling import VersionedPickle
from .._rl.spaces import FORMER_DEFAULTS, Actions, action_space, observation_space
from . import public


@public
class MinesweeperVecEnv(VersionedPickle, VecEnv):
    """Many games as a Stable-Baselines3 `VecEnv`, stepped in one native call.

    It yields what a `DummyVecEnv` of `ms.MinesweeperEnv` would, and so always resets a game in the
    step that ends it. Like a `Monitor` it then adds `info["episode"]`, so training logs returns and
    the success rate with no wrapper, though `evaluate_policy` still asks for a `VecMonitor`. All
    the games are in one batch, which limits `env_method` and `set_attr`.

    Args:
        size: How many games.
        seed: Acts as a call of `seed`.
        actions, encoding, dtype, channels_last, mask_in_info, render_mode: As for
            `ms.MinesweeperEnv`.
        threads: As for `ms.MinefieldBatch`.
        options: The keywords of `ms.Options`.

    Attributes:
        batch: The `ms.MinefieldBatch` being played.
    """

    _PICKLE_VERSION = 2

    @shows_keywords
    def __init__(
        self,
        size: int,
        *,
        seed: int | None = None,
        actions: Actions = "flat",
        encoding: Encoding = "counts",
        dtype: DTypeLike | None = None,
        channels_last: bool = False,
        mask_in_info: bool = False,
        render_mode: str | None = None,
        threads: int | None = None,
        **options: Unpack[GameKeywords],
    ) -> None:
        if "autoreset" in options:
            raise TypeError("autoreset is not an option: a VecEnv always resets in the same step")
        self.batch = MinefieldBatch(size, threads=threads, **options)
        self.render_mode = rendering.check_render_mode(render_mode)
        self._planes: dict[str, Any] = {"dtype": dtype, "channels_last": channels_last}
        rows, cols = self.batch.rows, self.batch.cols
        super().__init__(
            len(self.batch),
            observation_space(rows, cols, encoding, **self._planes),
            action_space(rows, cols, actions),
        )
        self.metadata["render_fps"] = rendering.METADATA["render_fps"]
        self._encoding, self._by_cell = encoding, actions == "cell"
        self._mask_in_info = mask_in_info
        self._actions: ArrayLike | None = None
        self._returns = np.zeros(self.num_envs)
        self._started = time.time()
        if seed is not None:
            self.seed(seed)

    def seed(self, seed: int | None = None) -> list[int]:
        """Choose the games of the next `reset`, and return their seeds.

        Game `i` gets a hash of `(seed, i)`, as in the batch, so that runs seeded 0, 1 and 2 share
        no games. With no seed, one is drawn from `np.random`, as in any `VecEnv`.
        """
        if seed is None:
            seed = int(np.random.randint(2**63, dtype=np.int64))  # noqa: NPY002
        seeds: list[int] = MinefieldBatch(self.num_envs, seed=engine_seed(seed)).seeds.tolist()
        self._seeds = seeds.copy()
        return seeds

    def configure(self, *, mines: Mines | None = None, pool: Games | None = None) -> None:
        """Change `mines` or `pool` for the games that start from now on, as the batch does."""
        self.batch.configure(mines=mines, pool=pool)

    def reset(self) -> Observation:
        """Start a new game everywhere."""
        asked = {name for options in self._options for name in options}
        self._reset_options()
        refuse_game_options(asked)
        self.batch.reset(self._seeds)
        self._reset_seeds()
        self._returns[:] = 0
        self.reset_infos = [{"is_success": False} for _ in range(self.num_envs)]
        if self._mask_in_info:
            _add_masks(self.reset_infos, self.batch.observe())
        if not isinstance(self.batch.mines, int):
            _add_totals(self.reset_infos, self.batch.mine_totals)
        self._draw_if_watched()
        return self.batch.observe(self._encoding, **self._planes)

    def step_async(self, actions: ArrayLike) -> None:
        """Note the cell to reveal in each game."""
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[np.float32], Bools, list[Info]]:
        """Reveal those cells. A game that ends is replaced at once, and its info tells of it."""
        actions, self._actions = self._actions, None
        if actions is None:
            raise RuntimeError("no step is waiting; call step_async() before step_wait()")
        step = self.batch.play(actions, self._encoding, by_cell=self._by_cell, **self._planes)
        self._returns += step.rewards
        # Each game gets a dict of its own, since wrappers write into them.
        running = {"is_success": False, "TimeLimit.truncated": False}
        infos: list[Info] = [running.copy() for _ in range(self.num_envs)]
        if self._mask_in_info:
            _add_masks(infos, self.batch.observe())
        if step.mines is not None:
            _add_totals(infos, step.mines)
        if step.replaced is not None:
            self._add_endings(infos, step, step.replaced)
        self._draw_if_watched()
        return step.observations, step.rewards, step.terminated | step.truncated, infos

    def action_masks(self) -> Bools:
        """Bools of shape `(size, rows * cols)` that are true at the hidden cells."""
        return self.batch.action_masks()

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Call "action_masks" or "render" for each game, or "configure" for them all."""
        if method_name == "configure" and indices is None:
            self.configure(*args, **kwargs)
            return [None] * self.num_envs
        if method_name == "action_masks":
            return list(self.action_masks(*args, **kwargs)[list(self._get_indices(indices))])
        if method_name == "render":
            return [
                rendering.render(self.batch[index], self.render_mode)
                for index in self._get_indices(indices)
            ]
        raise AttributeError(
            f'the games have no method {method_name!r}, only "action_masks" and "render", '
            'and "configure" for all of them at once'
        )

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """An attribute of this object, which the games share, once for each of them."""
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Always raises `AttributeError`: the games' options are fixed."""
        raise AttributeError(
            f"cannot set {attr_name!r} on the games of a batch; configure() changes the mines or "
            "the pool, and for anything else make a new MinesweeperVecEnv"
        )

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        """False for each game, as only a `VecEnvWrapper` can wrap them."""
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[NDArray[np.uint8]]:
        """The pixels of each board."""
        return rendering.pictures(self.batch)

    def close(self) -> None:
        """Does nothing, as the batch holds only memory."""

    def _add_endings(self, infos: list[Info], step: BatchStep, replaced: ReplacedGames) -> None:
        """Makes the info of each replaced game tell of its end, and not of its successor."""
        ended, seconds = replaced.indices, round(time.time() - self._started, 6)
        endings: list[Info] = [
            {
                "is_success": won,
                "TimeLimit.truncated": truncated,
                "terminal_observation": observation,
                "episode": {"r": total, "l": length, "t": seconds},
            }
            for won, truncated, observation, total, length in zip(
                step.won[ended].tolist(),
                step.truncated[ended].tolist(),
                replaced.observations[ended],
                self._returns[ended].tolist(),
                replaced.lengths.tolist(),
                strict=True,
            )
        ]
        self._returns[ended] = 0
        if self._mask_in_info:
            _add_masks(endings, replaced.counts)
        if step.mines is not None:
            _add_totals(endings, replaced.mines)
            for index in ended.tolist():
                self.reset_infos[index] = self.reset_infos[index] | {"mines": infos[index]["mines"]}
        for index, ending in zip(ended.tolist(), endings, strict=True):
            infos[index] = ending

    def _draw_if_watched(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _restored(self, version: int, stored: dict[str, Any]) -> dict[str, Any]:
        return FORMER_DEFAULTS | stored


def _add_masks(infos: list[Info], counts: NDArray[np.int8]) -> None:
    masks = (counts < 0).reshape(len(infos), -1).view(np.int8)
    for info, mask in zip(infos, masks, strict=True):
        info["action_mask"] = mask


def _add_totals(infos: list[Info], totals: NDArray[np.int64]) -> None:
    for info, total in zip(infos, totals.tolist(), strict=True):
        info["mines"] = total
