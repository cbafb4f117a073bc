"""Makes eight transitions of each one, by turning and mirroring the board.

A turned or mirrored board is as likely as the original. On a board that is not square, an odd
number of turns swaps the sides.
"""

import minesweeper as ms
import numpy as np


def transformed(
    boards: np.ndarray, actions: np.ndarray, turns: int, mirrored: bool
) -> tuple[np.ndarray, np.ndarray]:
    def move(cells: np.ndarray) -> np.ndarray:
        return np.rot90(cells[..., ::-1] if mirrored else cells, turns, axes=(-2, -1)).copy()

    # The cells' numbers are turned with the board, and so say where each action goes.
    rows, cols = boards.shape[-2:]
    came_from = move(np.arange(rows * cols).reshape(rows, cols))
    return move(boards), came_from.ravel().argsort()[actions]


seen = ms.collect("fast", games=20, rows=5, cols=8, mines=9, first_click="any")
eight = [
    transformed(seen.counts, seen.actions, turns, mirrored)
    for turns in range(4)
    for mirrored in (False, True)
]
print(f"{len(seen.actions)} transitions became {sum(len(actions) for _, actions in eight)}")
