"""What the terminal games, the widget and the pictures all need around a game."""

import time

import numpy as np
from numpy.typing import NDArray

from minesweeper import Minefield, Position, SolverLimitError

Odds = NDArray[np.float64]


class Clock:
    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else time.monotonic() - self._since)

    def run(self, is_running: bool) -> None:
        if is_running != self.is_running:
            self._banked = self.seconds
            self._since = time.monotonic() if is_running else None


def odds_of(position: Position) -> Odds | None:
    """None if the position is beyond the solver."""
    try:
        return position.probabilities()
    except SolverLimitError:
        return None


def undo(field: Minefield) -> str:
    """Takes a move back, and gives what the player should be told of that, if anything."""
    was_laid = field.is_laid
    field.undo()
    is_taken_up = was_laid and not field.is_laid
    return "The mines will be laid anew around your first click." if is_taken_up else ""


def rewound(field: Minefield, moves: int = 0) -> Minefield:
    """A copy of the game as it stood after this many moves."""
    earlier = field.copy()
    for _ in field.moves[moves:]:
        earlier.undo()
    return earlier


def retry(field: Minefield) -> None:
    """Takes the game back to its start, with the same mines.

    A first reveal that laid the mines stays. Another would lay others, and on the same mines it
    would have neither its protection nor the promise that no guess is needed.
    """
    kinds = [move.kind for move in field.moves]
    keeps_first = "reveal" in kinds and not rewound(field).is_laid
    for _ in kinds[kinds.index("reveal") + 1 if keeps_first else 0 :]:
        field.undo()
