"""Lets the network learn from what its own clicks did, with no solver and no sight of the mines.

pip install '.[baselines]' matplotlib
python examples/baselines/reward.py
minesweeper evaluate runs/reward/weights.pt --level expert

The only reward is -1 for a mine, so the network predicts each cell's chance of costing that. When a
game is over, each of its positions gets a target for every cell: 1 if a later click there set off a
mine or the game was won without it, 0 if the cell was later opened, and otherwise the network's own
last prediction. So one game teaches many cells, where a policy gradient would teach one for each
step. A lost game restarts from a copy made before the fatal turn, so that the network sees whole
games from the start.

To learn which guesses lead somewhere, the network tries a few in copies of the game, and judges for
itself what they show. training.py says what a run saves, and how it resumes.
"""

from functools import partial

import minesweeper as ms
import numpy as np
from games import Boards, click_all, curriculum, try_guesses
from minesweeper import baselines
from training import Lessons, option_parser, train

# Running the network costs far more than a click, so a turn clicks every cell below these log-odds.
SURE = -4
# The shares of positions to train on where the first stage finds a sure cell, or a later one does.
EASY_KEPT, HARD_KEPT = 0.05, 0.7

# The wheel's weights came from this script.
policy = baselines.load("reward")


def teach(
    net: baselines.Network,
    batch: ms.MinefieldBatch,
    rng: np.random.Generator,
    restarts: bool = True,
) -> Lessons:
    """Plays the games to their ends, and labels their positions by what the later clicks did."""
    # Finished games leave the batch. `games` says which of the first games each of the rest is.
    mines, games = batch.mine_totals, np.arange(len(batch))
    log_odds = np.zeros((len(batch), batch.rows * batch.cols), np.float32)
    opened, punished = np.zeros(log_odds.shape, bool), np.zeros(log_odds.shape, bool)
    won, moved = np.zeros(len(batch), bool), np.ones(len(batch), bool)
    studied = []
    while True:
        counts, seen = batch.counts, games[moved]
        log_odds[seen] = net.predict(counts[moved], mines[seen], stages=1)[0]
        scores = np.where(punished[games], np.inf, log_odds[games])
        # After a restart, the cell that was passed over is always a mine. Those positions would
        # teach that a tempting guess is a bad one, so they are only played, and cheaply.
        fresh = ~punished[games].any(axis=1)
        hard = fresh & (scores.min(axis=1) >= SURE)
        log_odds[games[hard]], scores[hard] = net.predict(counts[hard], mines[games[hard]])
        chosen = (log_odds[games] < SURE) & ~punished[games]
        stuck = ~chosen.any(axis=1)
        chosen[stuck, scores[stuck].argmin(axis=1)] = True

        # The guesses to try are drawn at random, and the better a score the likelier.
        guessing = np.flatnonzero(stuck & fresh)
        costs = np.where(log_odds[games] < -SURE, scores, np.inf)
        costs[guessing] -= rng.gumbel(size=costs[guessing].shape)
        outlooks = try_guesses(batch, guessing, costs, partial(own_chances, net))
        share = np.where(stuck, 1, np.where(hard, HARD_KEPT, EASY_KEPT))
        kept = fresh & (rng.random(len(batch)) < share)
        studied.append((counts[kept], games[kept], outlooks[kept]))

        # Each game clicks its chosen cells, and what they turned out to be is noted.
        before = batch.copy()
        rewards = click_all(batch, chosen)
        punished[games] |= rewards < 0
        opened[games] |= batch.revealed.reshape(len(batch), -1)
        won[games], moved = batch.won, ~rewards.any(axis=1)
        running = ~batch.won & (moved | restarts)
        if not running.any():
            break
        if restarts and not moved.all():
            # A lost game goes back to where it was, and the fatal cell is not tried again.
            batch[~moved] = before[~moved]
        batch, games, moved = batch[running], games[running], moved[running]

    # A game is won only when every safe cell is open, so what a win leaves hidden is a mine.
    targets = np.where(opened, 0, np.where(punished | won[:, None], 1, sigmoid(log_odds)))
    counts, seen, outlooks = map(np.concatenate, zip(*studied, strict=True))
    return Lessons(counts, mines[seen], targets[seen], outlooks)


def own_chances(net: baselines.Network, batch: ms.MinefieldBatch) -> np.ndarray:
    """The network's quick opinion: that of its first stage if that is sure, or else its second."""
    counts, mines = batch.counts, batch.mine_totals
    log_odds = net.predict(counts, mines, stages=1)[0]
    hard = log_odds.min(axis=1) >= SURE
    log_odds[hard] = net.predict(counts[hard], mines[hard], stages=2)[0]
    return np.where(log_odds < SURE, 0, sigmoid(log_odds))


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


def real_levels(progress: float, _: np.random.Generator) -> list[Boards]:
    return [Boards(64, **ms.LEVELS["intermediate"]), Boards(32, **ms.LEVELS["expert"])]


if __name__ == "__main__":
    parser = option_parser(__doc__.splitlines()[0], "reward", steps=9_000)
    parser.add_argument("--no-curriculum", action="store_true", help="play only the real levels")
    parser.add_argument("--no-restarts", action="store_true", help="end a game at its first mine")
    options = parser.parse_args()
    boards_at = real_levels if options.no_curriculum else curriculum
    train(options, partial(teach, restarts=not options.no_restarts), boards_at)
