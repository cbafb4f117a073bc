"""Stable-Baselines3 on the native batch, and convolutional policies that fit any board.

Use `ConvPolicy` with PPO or A2C, `MaskableConvPolicy` with MaskablePPO, and `ConvDQNPolicy` with
DQN. It needs the extra `sb3`: in a clone, run `pip install '.[sb3]'`.

>>> from stable_baselines3 import PPO
>>> envs = MinesweeperVecEnv(8, level="beginner")
>>> model = PPO(ConvPolicy, envs, n_steps=8).learn(64)
>>> actions, _ = model.predict(envs.reset())
>>> actions.shape
(8,)
"""

import typing as _typing

from ._sb3.policies import ConvDQNPolicy, ConvPolicy
from ._sb3.vec_env import MinesweeperVecEnv

__all__ = ["ConvDQNPolicy", "ConvPolicy", "MaskableConvPolicy", "MinesweeperVecEnv"]

if _typing.TYPE_CHECKING:
    from ._sb3.maskable import MaskableConvPolicy
else:
    # Imported on use, so that the rest works without sb3-contrib.
    def __getattr__(name: str) -> type:
        if name != "MaskableConvPolicy":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._sb3.maskable import MaskableConvPolicy

        return MaskableConvPolicy

    def __dir__() -> list[str]:
        return __all__
