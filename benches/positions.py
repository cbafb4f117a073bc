"""The positions that the solver is timed on.

Each depends on its seed and on which cells are provably safe, so it is the same in every release.
"""

import functools
import random

import minesweeper as ms
import numpy as np
from workloads import NAMED_LEVELS


def lucky_click(field: ms.Minefield, rng: random.Random) -> None:
    cells = np.argwhere(~field.peek_mines() & ~field.revealed)
    field.reveal(*cells[int(rng.random() * len(cells))])


def begun(seed: int, rows: int, cols: int, mines: int) -> ms.Minefield:
    field = ms.Minefield(rows, cols, mines, seed=seed)
    field.reveal(rows // 2, cols // 2)
    return field


def played(seed: int, rows: int, cols: int, mines: int) -> ms.Position:
    """A random turn of a game that opens all that is provably safe, or else guesses luckily."""
    field, rng = begun(seed, rows, cols, mines), random.Random(seed)
    turns = []
    while not field.done:
        turns.append(field.position)
        safe = np.argwhere((turns[-1].probabilities() == 0) & ~field.revealed)
        for cell in safe:
            field.reveal(*cell)
        if not len(safe):
            lucky_click(field, rng)
    return turns[int(rng.random() * len(turns))]


def scattered(seed: int) -> ms.Position:
    """An expert game with 75 to 300 cells opened by lucky clicks, as an agent may leave it."""
    field, rng = begun(seed, **ms.LEVELS["expert"]), random.Random(seed)
    wanted = 75 + 225 * rng.random()
    while field.revealed.sum() < wanted:
        lucky_click(field, rng)
    return field.position


# For each kind, how many positions are timed, and the function from a seed to a position.
# There are fewer of the last three kinds, on which the peer is slow.
KINDS = {
    **{name: (200, functools.partial(played, **level)) for name, level in NAMED_LEVELS.items()},
    "dense": (100, functools.partial(played, rows=16, cols=30, mines=150)),
    "large": (20, functools.partial(played, rows=50, cols=50, mines=500)),
    "scattered": (40, scattered),
}
