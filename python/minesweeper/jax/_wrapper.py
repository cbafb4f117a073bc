"""The step of gymnax before version 1, which most trainers still unpack."""

import dataclasses
from typing import Any

from jax import Array

from ._env import Minesweeper, State
from ._gymnax import Params


class FiveValueWrapper:
    """Gives `step` one `done` in place of `terminated` and `truncated`, which move into `info`.

    This is what rejax and PureJaxRL expect. They also check that the spaces are instances of
    gymnax's own classes, so asking this wrapper for a space imports gymnax. Every other attribute
    is the environment's.
    """

    def __init__(self, env: Minesweeper) -> None:
        self.env = env

    def __getattr__(self, name: str) -> Any:
        # `copy` and `pickle` look attributes up before there is an `env`, which must not recurse.
        return getattr(object.__getattribute__(self, "env"), name)

    def step(
        self, key: Array, state: State, action: Array | int, params: Params | None = None
    ) -> tuple[Array, State, Array, Array, dict[str, Array]]:
        """Returns `obs, state, reward, done, info`."""
        obs, state, reward, terminated, truncated, info = self.env.step(key, state, action, params)
        endings = {"terminated": terminated, "truncated": truncated}
        return obs, state, reward, terminated | truncated, info | endings

    def action_space(self, params: Params | None = None) -> Any:
        """The environment's actions, as a gymnax `Discrete`."""
        from gymnax.environments.spaces import Discrete

        return Discrete(self.env.num_actions)

    def observation_space(self, params: Params | None = None) -> Any:
        """The environment's observations, as a gymnax `Box`."""
        from gymnax.environments.spaces import Box

        return Box(**dataclasses.asdict(self.env.observation_space()))
