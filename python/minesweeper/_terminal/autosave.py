"""Saving a game as it goes, so that a process that is killed loses next to nothing."""

import time
from collections.abc import Callable

# A huge board or a slow disk must not hold the player up, so the wait after a save is this many
# times as long as the save took.
WAIT_FACTOR = 20


class Autosave:
    def __init__(self, save: Callable[[], None]) -> None:
        self._save = save
        self.is_needed = False
        self._next_save_at = 0.0

    @property
    def seconds_to_save(self) -> float | None:
        return max(self._next_save_at - time.monotonic(), 0.0) if self.is_needed else None

    def save_if_due(self) -> None:
        if self.seconds_to_save == 0:
            self.save_if_needed()

    def save_if_needed(self) -> None:
        if self.is_needed:
            self.is_needed, start = False, time.monotonic()
            self._save()
            end = time.monotonic()
            self._next_save_at = end + WAIT_FACTOR * (end - start)
