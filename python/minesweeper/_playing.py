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
