"""Teaches a network the solver's probabilities, and writes supervised.pt and supervised.png.

pip install . torch matplotlib
python examples/train_supervised.py
minesweeper evaluate examples/train_supervised.py:policy
"""

import math
from functools import cache, partial

import minesweeper as ms
import numpy as np
import torch
from learning_curve import LearningCurve, parse_options
from torch import nn

MODEL = "supervised.pt"
BOARDS = 64


class Net(nn.Module):
    """Predicts the log-odds of a mine in each cell of each board."""

    def __init__(self, channels: int = 32, layers: int = 7) -> None:
        super().__init__()
        self.first = nn.Conv2d(10, channels, 3, padding=1)
        self.rest = nn.ModuleList(
            nn.Conv2d(channels, channels, 3, padding=1) for _ in range(layers - 1)
        )
        self.last = nn.Conv2d(channels, 1, 1)

    def forward(self, counts: np.ndarray) -> torch.Tensor:
        planes = torch.from_numpy(ms.encode(counts, "onehot"))
        features = self.first(planes.contiguous(memory_format=torch.channels_last)).relu()
        for layer in self.rest:
            features = features + layer(features).relu()
        return self.last(features).flatten(1)


def safest(log_odds: torch.Tensor, counts: np.ndarray) -> np.ndarray:
    """The hidden cell of each board with the lowest log-odds of a mine."""
    hidden = (counts < 0).reshape(len(counts), -1)
    cells = np.where(hidden, log_odds.detach().numpy(), np.inf).argmin(axis=1)
    # Every first click is safe, so probabilities cannot choose one. Row 2, column 2 wins most.
    return np.where(hidden.all(axis=1), 2 * counts.shape[2] + 2, cells)


@torch.no_grad()
def choose(net: Net, counts: np.ndarray) -> np.ndarray:
    return safest(net(counts), counts)


@cache
def saved_net() -> Net:
    net = Net()
    net.load_state_dict(torch.load(MODEL))
    return net


def policy(counts: np.ndarray) -> np.ndarray:
    """The saved network, for `minesweeper evaluate`."""
    return choose(saved_net(), counts)


def main() -> None:
    options = parse_options(__doc__.splitlines()[0], steps=300_000)
    torch.manual_seed(options.seed)
    net = Net()
    rounds = math.ceil(options.steps / BOARDS)
    optimizer = torch.optim.AdamW(net.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, rounds, pct_start=0.1)
    curve = LearningCurve("Supervised", partial(choose, net), options.steps, options.games)

    batch = ms.MinefieldBatch(BOARDS, seed=options.seed)
    cells = np.arange(81).reshape(9, 9)
    symmetries = [np.rot90(side, turns) for side in (cells, cells.T) for turns in range(4)]
    for turn in range(rounds):
        curve.advance(BOARDS)
        # A board changes little from click to click, so each round rotates or mirrors it anew.
        view = symmetries[turn % 8]
        counts = batch.counts.reshape(BOARDS, -1)[:, view]
        truth = torch.from_numpy(batch.probabilities().reshape(BOARDS, -1)[:, view.ravel()])
        hidden = torch.from_numpy(counts < 0).flatten(1)

        log_odds = net(counts)
        loss = nn.functional.binary_cross_entropy_with_logits(log_odds[hidden], truth[hidden])
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(net.parameters(), 1)
        optimizer.step()
        schedule.step()
        # The network plays the games itself, and so studies the positions that it will meet.
        batch.step(view.ravel()[safest(log_odds, counts)])

    torch.save(net.state_dict(), MODEL)
    curve.finish("supervised.png")


if __name__ == "__main__":
    main()
