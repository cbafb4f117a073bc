"""The step of gymnax before version 1, which most trainers still unpack."""

from typing import Any

from jax import Array

from ._env import Minesweeper, State
from ._gymnax import Params


class FiveValueWrapper:
    """Gives `step` one `done` in place of `terminated` and `truncated`, which stay in `info`.

    This is what rejax and PureJaxRL expect. PureJaxRL keeps the `info` of every step of a run, so
    `final_observation` is left out of it. Every other attribute is the environment's.
    """

    def __init__(self, env: Minesweeper) -> None:
        self.env = env

    def __getattr__(self, name: str) -> Any:
        # `copy` and `pickle` look attributes up before there is an `env`, which must not recurse.
        return getattr(object.__getattribute__(self, "env"), name)

    def step(
        self, key: Array, state: State, action: Array | int, params: Params | None = None
    ) -> tuple[Array, State, Array, Array, dict[str, Array]]:
        """Steps as the environment does, and returns `obs, state, reward, done, info`."""
        obs, state, reward, terminated, truncated, info = self.env.step(key, state, action, params)
        kept = {name: value for name, value in info.items() if name != "final_observation"}
        return obs, state, reward, terminated | truncated, kept
