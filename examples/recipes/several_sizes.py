"""Trains one network on boards of several sizes, by REINFORCE.

pip install . torch

A batch has one shape, so there is one for each size, and they take turns. A network of convolutions
alone fits them all.
"""

import minesweeper as ms
import numpy as np
import torch

sizes = [(5, 5, 4), (9, 9, 10), (8, 12, 14)]
batches = [
    ms.MinefieldBatch(128, **ms.Rules(*size), seed=seed, rewards=ms.Rewards.only(loss=-1))
    for seed, size in enumerate(sizes)
]
net = torch.nn.Conv2d(10, 1, 3, padding=1)
optimizer = torch.optim.Adam(net.parameters(), lr=0.05)


def scores(planes: np.ndarray) -> torch.Tensor:
    planes = torch.from_numpy(planes)
    return net(planes).masked_fill(planes[:, 9:] == 0, -1e9).flatten(1)


for batch in batches * 100:
    clicks = torch.distributions.Categorical(logits=scores(batch.observe("onehot")))
    actions = clicks.sample()
    rewards = torch.from_numpy(batch.step(actions.numpy())[0])
    optimizer.zero_grad()
    (-clicks.log_prob(actions) * (rewards - rewards.mean())).mean().backward()
    optimizer.step()
print(f"{-rewards.mean():.0%} of the last clicks hit a mine")
