"""What the terminal games, the widget and the pictures all need around a game."""

import time

import numpy as np
from numpy.typing import NDArray

from .._engine import Minefield, Position, SolverLimitError

Odds = NDArray[np.float64]


class Clock:
    """A stopwatch."""

    def __init__(self, seconds: float = 0.0) -> None:
        self._earlier_seconds = seconds
        self._started_at: float | None = None

    @property
    def is_running(self) -> bool:
        return self._started_at is not None

    @property
    def seconds(self) -> float:
        return self._earlier_seconds + (
            0.0 if self._started_at is None else time.monotonic() - self._started_at
        )

    def run(self, is_running: bool) -> None:
        if is_running != self.is_running:
            self._earlier_seconds = self.seconds
            self._started_at = time.monotonic() if is_running else None


def odds_of(position: Position) -> Odds | None:
    """Each cell's chance of being a mine, or None if the position is beyond the solver."""
    try:
        return position.probabilities()
    except SolverLimitError:
        return None


def undo(field: Minefield) -> str:
    """Takes a move back, and returns a notice for the player if the mines went with it."""
    was_laid = field.is_laid
    field.undo()
    are_mines_gone = was_laid and not field.is_laid
    return "The mines will be laid anew around your first click." if are_mines_gone else ""


def rewound(field: Minefield, moves: int = 0) -> Minefield:
    """A copy of the game as it stood after this many moves."""
    earlier = field.copy()
    for _ in field.moves[moves:]:
        earlier.undo()
    return earlier


def retry(field: Minefield) -> None:
    """Takes the game back to its start, with the same mines.

    If the first reveal laid the mines, it is kept. On these mines a different first click would
    not be protected, and a no-guess board might then need a guess.
    """
    kinds = [move.kind for move in field.moves]
    keeps_first = "reveal" in kinds and not rewound(field).is_laid
    for _ in kinds[kinds.index("reveal") + 1 if keeps_first else 0 :]:
        field.undo()
