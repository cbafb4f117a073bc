"""Positions of every sort, to try reasoning on."""

import itertools

import minesweeper as ms
import numpy as np

from support.brute_force import numbers

BOARDS = [(9, 9, 10), (8, 8, 14), (6, 7, 10), (5, 12, 12), (2, 16, 7), (10, 10, 20)]


def scattered(rng):
    """Cells opened at random, with no flood."""
    rows, cols = rng.integers(1, 8, 2)
    layout = rng.random((rows, cols)) < rng.uniform(0.05, 0.45)
    hidden = layout | (rng.random((rows, cols)) < rng.uniform(0.1, 0.7))
    return ms.Position(np.where(hidden, -1, numbers(layout)), int(layout.sum()))


def played(rng):
    """The positions of one game: all where single numbers prove nothing safe, and a few others."""
    rows, cols, mines = BOARDS[rng.integers(len(BOARDS))]
    field = ms.Minefield(rows, cols, mines, seed=rng.integers(2**32))
    field.reveal(rng.integers(rows), rng.integers(cols))
    while not field.done:
        position = field.position
        tiers, safe = position.tiers(), (position.probabilities() == 0) & ~field.revealed
        if not safe.any() or tiers[safe].min() > 1 or rng.random() < 0.1:
            yield position
        if not safe.any():
            field.reveal(*position.best_move("fast"))
            continue
        for cell in np.argwhere(safe & (tiers == tiers[safe].min())):
            if not field.done:
                field.reveal(*cell)


def positions(count, seed):
    rng = np.random.default_rng(seed)
    rounds = ([scattered(rng), *played(rng)] for _ in itertools.count())
    return list(itertools.islice(itertools.chain.from_iterable(rounds), count))
