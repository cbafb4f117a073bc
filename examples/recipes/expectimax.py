"""Looks one click past each guess, with a trained network to judge the boards that follow.

pip install '.[baselines]'

`outcomes` gives the exact chance of each number that a click may show, so no layout is sampled. A
board is worth the network's estimate of the chance of living through one more click.
"""

import argparse
from collections.abc import Callable

import minesweeper as ms
import numpy as np
from minesweeper import baselines

judge = baselines.load("supervised")


def safest_cells(batch: ms.MinefieldBatch, count: int) -> np.ndarray:
    risks = np.where(batch.counts < 0, batch.probabilities(), np.inf).reshape(len(batch), -1)
    return risks.argsort(axis=1, kind="stable")[:, :count]


def expectimax(batch: ms.MinefieldBatch, width: int = 5) -> np.ndarray:
    cells = safest_cells(batch, width)
    chances = np.stack([batch.outcomes(clicks)[:, :9] for clicks in cells.T], axis=1)
    game, choice, number = chances.nonzero()
    boards, mines = batch.counts[game], batch.mine_totals[game]
    boards.reshape(len(game), -1)[np.arange(len(game)), cells[game, choice]] = number
    least_risk = np.where(boards < 0, judge.probabilities(boards, mines), 1).min(axis=(1, 2))
    won = (boards < 0).sum(axis=(1, 2)) == mines
    chances[game, choice, number] *= np.where(won, 1, 1 - least_risk)
    return cells[np.arange(len(batch)), chances.sum(axis=2).argmax(axis=1)]


def win_rate(guess: Callable[[ms.MinefieldBatch], np.ndarray], games: int) -> float:
    batch, wins = ms.MinefieldBatch(games, mines=20, seed=0, autoreset="disabled"), 0
    batch.step(np.full(games, 2 * 9 + 2))
    while True:
        batch.open_safe()
        wins += batch.won.sum()
        if batch.done.all():
            return wins / games
        batch = batch[~batch.done]
        batch.step(guess(batch))


parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("--games", type=int, default=200, help="how many to play on 9x9/20")
games = parser.parse_args().games
plain = win_rate(lambda batch: safest_cells(batch, 1)[:, 0], games)
searched = win_rate(expectimax, games)
print(f"the search wins {searched:.1%}, and the safest cell {plain:.1%}")
