"""Teaches the network from the solver's labels.

python examples/baselines/supervised.py
minesweeper evaluate examples/baselines/supervised.py:policy --level expert
"""

from pathlib import Path

import minesweeper as ms
import numpy as np
from network import Net
from player import load
from training import Lessons, click_all, option_parser, train

# A position's tier is the weakest reasoning that finds a safe cell, or this if none does.
GUESS = 5
# For each tier, the share of positions to train on. Most are of tier 1, and teach little.
KEPT = np.array([np.nan, 0.06, 0.5, 1, 1, 0.5])


def policy(counts: np.ndarray) -> np.ndarray:
    """The weights beside this script, for `minesweeper evaluate`."""
    return load(Path(__file__).with_suffix(".pt"))(counts)


def teach(_: Net, batch: ms.MinefieldBatch, rng: np.random.Generator) -> Lessons:
    """Plays the easiest safe cells first, as the network will, and labels each position."""
    lessons = []
    while True:
        counts, mines = batch.counts, batch.mine_totals
        chances = batch.probabilities().reshape(len(batch), -1)
        safe = (chances == 0) & batch.action_masks()
        cell_tiers = np.full(safe.shape, GUESS)
        for game in np.flatnonzero(safe.any(axis=1)):
            cell_tiers[game] = ms.Position(counts[game], mines[game]).tiers().ravel()
        cell_tiers[~safe] = GUESS
        tiers = cell_tiers.min(axis=1)

        chosen = safe & (cell_tiers == tiers[:, None])
        if (stuck := tiers == GUESS).any():
            chosen[stuck, batch[stuck].best_moves("fast")] = True
        kept = rng.random(len(batch)) < KEPT[tiers]
        lessons.append(
            (counts[kept], mines[kept], np.float32(chances[kept]), (safe | chosen)[kept])
        )

        running = ~click_all(batch, chosen).any(axis=1) & ~batch.won
        if not running.any():
            return Lessons(*map(np.concatenate, zip(*lessons, strict=True)))
        batch = batch[running]


if __name__ == "__main__":
    train(option_parser(__doc__.splitlines()[0], "supervised", steps=3000).parse_args(), teach)
