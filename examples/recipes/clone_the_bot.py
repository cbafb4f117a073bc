"""Teaches a network to play as the bot does, from recorded games.

pip install . torch

Where several cells are safe, the bot's click is only one of many right answers, and a network that
is taught that click alone wastes its effort on the bot's order. So the target is the set of safe
cells, and the bot's own click counts only at a guess or on a blank board.
"""

import minesweeper as ms
import numpy as np
import torch
from torch import nn

rules = {"rows": 6, "cols": 6, "mines": 5, "start": (2, 2)}
episodes = ms.collect("fast", games=3000, seed=1, **rules)
boards = episodes.counts
safe = (ms.probabilities(boards, episodes.mines) == 0) & (boards < 0)
targets = safe.reshape(len(boards), -1)
targets[np.arange(len(boards)), episodes.actions] = True

torch.manual_seed(0)
layers = [(nn.Conv2d(size, 32, 3, padding=1), nn.ReLU()) for size in (10, 32, 32)]
net = nn.Sequential(*sum(layers, ()), nn.Conv2d(32, 1, 1))


def scores(boards: np.ndarray) -> torch.Tensor:
    planes = torch.from_numpy(ms.encode(boards, "onehot"))
    return net(planes).masked_fill(torch.from_numpy(boards >= 0)[:, None], -1e9).flatten(1)


optimizer = torch.optim.Adam(net.parameters(), lr=0.005)
for drawn in np.random.default_rng(0).integers(len(boards), size=(800, 64)):
    log_chances = scores(boards[drawn]).log_softmax(dim=1)
    on_target = log_chances.masked_fill(torch.from_numpy(~targets[drawn]), -1e9).logsumexp(dim=1)
    optimizer.zero_grad()
    (-on_target.mean()).backward()
    optimizer.step()

result = ms.evaluate(lambda boards: scores(boards).argmax(dim=1).numpy(), games=1000, **rules)
print(result)
