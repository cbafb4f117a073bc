"""What the terminal game and the widget both need around a game."""

import time

from ._core import Minefield
from ._values import Status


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


def mines_are_laid(field: Minefield) -> bool:
    return field.first_click == "any" or field.status is not Status.READY


def rewound(field: Minefield) -> Minefield:
    """A copy with every move taken back."""
    start = field.copy()
    while start.undo():
        pass
    return start


def retry(field: Minefield) -> None:
    """Takes the game back to its start, with the same mines.

    A first reveal that laid the mines stays. Another would lay others, and on the same mines it
    would have neither its protection nor the promise that no guess is needed.
    """
    kinds = [move.kind for move in field.moves]
    keeps_first = "reveal" in kinds and not mines_are_laid(rewound(field))
    for _ in kinds[kinds.index("reveal") + 1 if keeps_first else 0 :]:
        field.undo()
