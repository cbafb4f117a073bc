"""Teaches the network from the solver's labels.

pip install '.[baselines]' matplotlib
python examples/baselines/supervised.py
minesweeper evaluate runs/supervised/weights.pt --level expert

The network learns to predict each cell's exact chance of a mine, and to click a safe cell. Where
there is none, it learns the bot's guess, or in a small endgame the cells with the best chance of
winning. To learn which guesses lead somewhere, it tries a few in copies of the game. training.py
says what a run saves, and how it resumes.
"""

import minesweeper as ms
import numpy as np
from games import click_all, try_guesses
from minesweeper import baselines
from training import Lessons, option_parser, train

# A position's tier is the weakest reasoning that finds a safe cell, or this if none does.
GUESS = 5
# For each tier, the share of positions to train on. Most are of tier 1, and teach little.
KEPT = np.array([np.nan, 0.03, 0.25, 1, 1, 1])
# With at most this many layouts, a guess is labelled by every cell's exact chance of winning.
ENDGAME_LAYOUTS = 200
# Up to this many, the "best" bot would search to the end of the game, which takes too long here.
SLOW_LAYOUTS = 2500

# The wheel's weights came from this script.
policy = baselines.load("supervised")


def teach(_: baselines.Network, batch: ms.MinefieldBatch, rng: np.random.Generator) -> Lessons:
    """Plays the easiest safe cells first, as the network will, and labels each position."""
    lessons = []
    while True:
        chances, hidden = exact_chances(batch), batch.action_masks()
        safe = (chances == 0) & hidden
        cell_tiers = np.where(safe, batch.tiers().reshape(safe.shape), GUESS)
        tiers = cell_tiers.min(axis=1)
        chosen, merits = safe & (cell_tiers == tiers[:, None]), np.float32(safe)

        stuck = np.flatnonzero(tiers == GUESS)
        for game in stuck:
            merits[game] = merits_of_guesses(batch[game].position).ravel()
        chosen[stuck, merits[stuck].argmax(axis=1)] = True
        # The guesses to try are the one that will be made, and some others of low risk.
        costs = np.where(hidden & (chances < 1), chances - chosen, np.inf)
        costs[stuck] -= 0.03 * rng.gumbel(size=costs[stuck].shape)
        outlooks = try_guesses(batch, stuck, costs, exact_chances)

        kept = rng.random(len(batch)) < KEPT[tiers]
        labelled = batch.counts, batch.mine_totals, np.float32(chances), outlooks, merits
        lessons.append([array[kept] for array in labelled])
        click_all(batch, chosen)
        if batch.done.all():
            return Lessons(*map(np.concatenate, zip(*lessons, strict=True)))
        batch = batch[~batch.done]


def exact_chances(batch: ms.MinefieldBatch) -> np.ndarray:
    return batch.probabilities().reshape(len(batch), -1)


def merits_of_guesses(position: ms.Position) -> np.ndarray:
    """1 for the best guess, and 0 for the others, or in an endgame nearly 1 if nearly as good."""
    layouts = position.count_layouts()
    if layouts <= ENDGAME_LAYOUTS:
        wins = np.nan_to_num(position.win_chances())
        return np.exp((wins / wins.max() - 1) / 0.03)
    merits = np.zeros(position.counts.shape)
    merits[position.best_move("fast" if layouts <= SLOW_LAYOUTS else "best")] = 1
    return merits


if __name__ == "__main__":
    train(option_parser(__doc__.splitlines()[0], "supervised", steps=20_000).parse_args(), teach)
