"""Trains one convolution by REINFORCE, with TorchRL.

pip install . torchrl
"""

import gymnasium as gym
import torch
from tensordict.nn import TensorDictModule
from torchrl.envs import GymWrapper

# TorchRL resets finished games itself, so autoreset is off.
envs = gym.make_vec("minesweeper:Minesweeper-v0", 64, encoding="onehot", autoreset_mode="disabled")
env = GymWrapper(envs, categorical_action_encoding=True)
env.set_seed(0)
net = torch.nn.Conv2d(10, 1, 5, padding=2)
optimizer = torch.optim.Adam(net.parameters(), lr=0.03)


def clicks(boards: torch.Tensor) -> torch.distributions.Categorical:
    hidden = boards[:, 9].flatten(1) == 1
    logits = net(boards).flatten(1).masked_fill(~hidden, -torch.inf)
    return torch.distributions.Categorical(logits=logits)


policy = TensorDictModule(lambda boards: clicks(boards).sample(), ["observation"], ["action"])
mean_rewards = []
for _ in range(30):
    with torch.no_grad():
        data = env.rollout(16, policy, break_when_any_done=False).reshape(-1)
    rewards = data["next", "reward"].flatten()
    log_probs = clicks(data["observation"]).log_prob(data["action"])
    optimizer.zero_grad()
    (-log_probs * (rewards - rewards.mean())).mean().backward()
    optimizer.step()
    mean_rewards.append(rewards.mean().item())
print(f"the mean reward went from {mean_rewards[0]:.3f} to {mean_rewards[-1]:.3f}")
