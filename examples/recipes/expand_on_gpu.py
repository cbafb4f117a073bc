"""Sends counts to the GPU, and makes the one-hot planes there.

pip install . torch

Counts take a byte a cell, and one-hot planes in float32 take forty. This script has been run only
on a CPU.
"""

import gymnasium as gym
import minesweeper as ms
import numpy as np
import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
shown = torch.tensor([*range(9), -1], dtype=torch.int8, device=device).view(10, 1, 1)


def one_hot(counts: np.ndarray) -> torch.Tensor:
    return (torch.from_numpy(counts).to(device)[:, None] == shown).float()


envs = gym.make_vec("Minesweeper-v0", 256, level="expert")
envs.reset(seed=0)
counts = envs.step(envs.action_space.sample())[0]
planes = one_hot(counts)
print("equal to the engine's:", np.array_equal(planes.cpu(), ms.encode(counts, "onehot")))
