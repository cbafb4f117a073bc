"""Fits a baseline to boards that are half mines, which it has never seen, and writes tuned.pt.

pip install '.[baselines]'

The solver is its teacher. `baselines.load("tuned.pt")` plays the result.
"""

import minesweeper as ms
import numpy as np
import torch
from minesweeper import baselines
from torch.nn.functional import binary_cross_entropy_with_logits

network = baselines.load("supervised").network
optimizer = torch.optim.Adam(network.parameters(), lr=1e-4)
for seed in range(1, 31):
    batch = ms.MinefieldBatch(64, rows=8, cols=8, mines=32, seed=seed, autoreset="disabled")
    batch.step(np.full(64, 18))
    batch.open_safe()
    counts = torch.tensor(batch.counts)
    hidden = counts.flatten(1) < 0
    log_odds = network(counts, batch.mines).log_odds[-1]  # The last stage's.
    chances = torch.tensor(batch.probabilities(), dtype=torch.float32).flatten(1)
    loss = binary_cross_entropy_with_logits(log_odds[hidden], chances[hidden])
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
torch.save(network.state_dict(), "tuned.pt")
