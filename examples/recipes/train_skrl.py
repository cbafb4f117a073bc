"""Trains one convolution with skrl's PPO.

pip install . skrl
"""

import gymnasium as gym
import torch
from skrl.agents.torch.ppo import PPO
from skrl.envs.wrappers.torch import wrap_env
from skrl.memories.torch import RandomMemory
from skrl.models.torch import CategoricalMixin, DeterministicMixin, Model
from skrl.trainers.torch import SequentialTrainer

options = {"encoding": "onehot", "rewards": {"win": 0, "progress": 0}}
# skrl learns from every step, so each must be a real click, as it is in same-step mode.
envs = gym.make_vec("minesweeper:Minesweeper-v0", 64, autoreset_mode="same_step", **options)
env = wrap_env(envs)
spaces = {"observation_space": env.observation_space, "action_space": env.action_space}


class Policy(CategoricalMixin, Model):
    def __init__(self) -> None:
        Model.__init__(self, **spaces)
        CategoricalMixin.__init__(self)
        self.net = torch.nn.Conv2d(10, 1, 3, padding=1)

    def compute(self, inputs: dict, role: str = "") -> tuple[torch.Tensor, dict]:
        # skrl flattens the observations.
        planes = inputs["observations"].view(-1, 10, 9, 9)
        return self.net(planes).masked_fill(planes[:, 9:] == 0, -1e9).flatten(1), {}


class Value(DeterministicMixin, Model):
    def __init__(self) -> None:
        Model.__init__(self, **spaces)
        DeterministicMixin.__init__(self)
        self.net = torch.nn.Conv2d(10, 1, 1)

    def compute(self, inputs: dict, role: str = "") -> tuple[torch.Tensor, dict]:
        return self.net(inputs["observations"].view(-1, 10, 9, 9)).mean((2, 3)), {}


# Leave `time_limit_bootstrap` off. In same-step mode, skrl would take the next game's first board
# for the last board of the game that was cut off.
config = {"rollouts": 16, "learning_epochs": 2, "learning_rate": 0.05, "discount_factor": 0}
agent = PPO(
    models={"policy": Policy(), "value": Value()},
    memory=RandomMemory(memory_size=16, num_envs=64),
    cfg=config | {"experiment": {"write_interval": 0, "checkpoint_interval": 0}},
    **spaces,
)
SequentialTrainer(env=env, agents=agent, cfg={"timesteps": 320, "headless": True}).train()
