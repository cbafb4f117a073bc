"""Lets the network learn from what its own clicks did, with no solver and no sight of the mines.

python examples/baselines/reward.py
minesweeper evaluate examples/baselines/reward.py:policy --level expert

The only reward is -1 for a mine, so the network predicts each cell's chance of costing that. Each
position of a game is taught by what came after it: 1 for a cell whose click was punished, 0 for one
that was opened, and for any other the network's own last prediction.
"""

from functools import partial
from pathlib import Path

import minesweeper as ms
import numpy as np
from network import Net
from player import assess, load
from training import Boards, Lessons, click_all, curriculum, option_parser, train

# Running the network costs far more than a click, so a turn clicks every cell below these log-odds.
SURE = -4
# The share of turns that click a random hidden cell. Only such clicks can confirm a predicted mine.
EXPLORATION = 0.2
# The network trains on every hard position, and on this share of the easy ones.
EASY_KEPT = 0.06


def policy(counts: np.ndarray) -> np.ndarray:
    """The weights beside this script, for `minesweeper evaluate`."""
    return load(Path(__file__).with_suffix(".pt"))(counts)


def teach(
    net: Net, batch: ms.MinefieldBatch, rng: np.random.Generator, restarts: bool = True
) -> Lessons:
    """Plays the games to their ends, and labels their positions by what the later clicks did."""
    # Finished games leave the batch. `games` says which of the first games each of the rest is.
    mines, games = batch.mine_totals, np.arange(len(batch))
    log_odds = np.zeros((len(batch), batch.rows * batch.cols), np.float32)
    opened, punished = np.zeros(log_odds.shape, bool), np.zeros(log_odds.shape, bool)
    moved = np.ones(len(batch), bool)
    studied = []
    while True:
        # The network looks at each board that has changed, and some of those are kept to train on.
        if moved.any():
            counts, seen = batch.counts[moved], games[moved]
            log_odds[seen], _, hard = assess(net, counts, mines[seen], SURE)
            kept = hard | (rng.random(len(seen)) < EASY_KEPT)
            studied.append((counts[kept], seen[kept]))

        # Each game clicks its chosen cells, and what they turned out to be is noted.
        chosen = explore(np.where(punished[games], np.inf, log_odds[games]), rng)
        before = batch.copy()
        rewards = click_all(batch, chosen)
        punished[games] |= rewards < 0
        opened[games] |= batch.revealed.reshape(len(batch), -1)
        moved = ~rewards.any(axis=1)
        running = ~batch.won & (moved | restarts)
        if not running.any():
            break
        if restarts and not moved.all():
            # A lost game goes back to where it was, and the fatal cell is not tried again.
            batch[~moved] = before[~moved]
        batch, games, moved = batch[running], games[running], moved[running]

    predicted = (1 + np.tanh(log_odds / 2)) / 2
    targets = np.where(opened, 0, np.where(punished, 1, predicted))
    counts, seen = map(np.concatenate, zip(*studied, strict=True))
    return Lessons(counts, mines[seen], targets[seen])


def explore(log_odds: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Which cells to click: all the sure ones, or else the best, or now and then a random one."""
    random = rng.random(len(log_odds)) < EXPLORATION
    log_odds[random] = np.where(
        np.isfinite(log_odds[random]), rng.random(log_odds[random].shape), np.inf
    )
    chosen = log_odds < SURE
    chosen[np.arange(len(log_odds)), log_odds.argmin(axis=1)] = True
    return chosen


def real_levels(progress: float) -> list[Boards]:
    # An untrained network restarts so often that many games would give a long queue of stale data.
    games = 1 if progress < 0.2 else 16
    return [Boards(2 * games, **ms.LEVELS["intermediate"]), Boards(games, **ms.LEVELS["expert"])]


if __name__ == "__main__":
    parser = option_parser(__doc__.splitlines()[0], "reward", steps=1500)
    parser.add_argument("--no-curriculum", action="store_true", help="play only the real levels")
    parser.add_argument("--no-restarts", action="store_true", help="end a game at its first mine")
    options = parser.parse_args()
    boards_at = real_levels if options.no_curriculum else curriculum
    train(options, partial(teach, restarts=not options.no_restarts), boards_at)
