"""The games that the baselines train on, and the ways in which both scripts click on them."""

from collections.abc import Callable
from typing import NamedTuple

import minesweeper as ms
import numpy as np

# How many guesses are tried in a position, to learn what each leads to.
TRIALS = 5

# Gives a batch's chances of a mine as flat boards, with 0 where a cell is sure to be safe.
Judge = Callable[[ms.MinefieldBatch], np.ndarray]


class Boards(NamedTuple):
    games: int
    rows: int
    cols: int
    mines: int | tuple[int, int]
    flood: bool = True


def curriculum(progress: float, rng: np.random.Generator) -> list[Boards]:
    """One round's games. Small dense boards have the most hard positions for their size."""

    def draw(
        cells: int, sides: tuple[int, int], densities: tuple[float, float], flood: bool = True
    ) -> Boards:
        rows, cols = rng.integers(*sides, size=2, endpoint=True).tolist()
        low, high = (round(density * rows * cols) for density in densities)
        return Boards(cells // (rows * cols), rows, cols, (low, high), flood)

    if progress < 0.02:
        return [draw(10_000, (6, 7), (0.17, 0.25))]
    boards = [draw(20_000, (7, 10), (0.17, 0.26)) for _ in range(2)]
    boards.append(draw(25_000, (10, 15), (0.16, 0.24)))
    if progress > 0.3:
        boards.append(draw(3_000, (4, 12), (0.06, 0.38), flood=rng.random() < 0.5))
        boards.append(draw(12_000, (15, 28), (0.13, 0.23)))
    if progress > 0.6:
        boards.append(Boards(48, 16, 30, (90, 105)))
    return boards


def deal(boards: Boards, rng: np.random.Generator) -> ms.MinefieldBatch | None:
    """Games after their first click, unless it won them all. The only reward is -1, for a mine."""
    batch = ms.MinefieldBatch(
        boards.games,
        rows=boards.rows,
        cols=boards.cols,
        mines=boards.mines,
        flood=boards.flood,
        seed=rng.integers(2**62),
        rewards=ms.Rewards(win=0, loss=-1, progress=0, repeat=0),
        max_steps=10**6,
        autoreset="disabled",
        threads=1,
    )
    # Most games start where a player would, and the others nearer to an edge.
    rows, cols = rng.choice(4, size=(2, boards.games), p=[0.1, 0.1, 0.4, 0.4])
    batch.step(rows * boards.cols + cols)
    return None if batch.won.all() else batch[~batch.won]


def click_all(batch: ms.MinefieldBatch, chosen: np.ndarray) -> np.ndarray:
    """Clicks each game's chosen cells in turn, and returns flat boards of the rewards."""
    rewards, games = np.zeros(chosen.shape, np.float32), np.arange(len(batch))
    order, lengths = np.argsort(~chosen, axis=1, kind="stable"), chosen.sum(axis=1)
    for turn in range(lengths.max()):
        # A game with no chosen cell left repeats its last click, which does nothing.
        clicks = order[games, np.minimum(turn, lengths - 1)]
        rewards[games, clicks] += batch.step(clicks)[0]
    return rewards


def try_guesses(
    batch: ms.MinefieldBatch, games: np.ndarray, costs: np.ndarray, judge: Judge
) -> np.ndarray:
    """Clicks the cells of lowest cost in some games, each in a copy, and gives their outlooks.

    An outlook is the chance of living through the next click, as `judge` sees it, with a bonus
    for each of up to four safe cells. It is NaN for a mine and for a cell that was not tried.
    """
    outlooks = np.full(costs.shape, np.nan, np.float32)
    cells = np.argpartition(costs[games], TRIALS, axis=1)[:, :TRIALS].ravel()
    games = games.repeat(TRIALS)
    allowed = np.isfinite(costs[games, cells])
    games, cells = games[allowed], cells[allowed]
    if not len(games):
        return outlooks
    copies = batch[games]
    copies.step(cells)
    outlooks[games[copies.won], cells[copies.won]] = 1.05
    if (running := ~copies.done).any():
        copies = copies[running]
        risks = np.where(copies.action_masks(), judge(copies), 1)
        bonus = 0.0125 * (risks == 0).sum(axis=1).clip(max=4)
        outlooks[games[running], cells[running]] = 1 - risks.min(axis=1) + bonus
    return outlooks
