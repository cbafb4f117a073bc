"""The bot, playing at a pace that a person can follow."""

import time

import numpy as np

from .._engine import percent
from .._play.playing import odds_of
from .game import Game

SAFE_SECONDS = 0.15
GUESS_SECONDS = 1.2


class Bot:
    """Puts the cursor on its next cell and waits. Then it flags the certain mines, and reveals."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.plan()

    @property
    def seconds_to_move(self) -> float:
        return max(self._due - time.monotonic(), 0.0)

    def plan(self) -> None:
        field = self._game.field
        position = field.position
        self._cell = self._game.cursor = position.best_move()
        self._odds = odds_of(position)
        risk = None if self._odds is None else float(self._odds[self._cell])
        if risk is None:
            self.remark = "It cannot work out the odds here."
        else:
            self.remark = f"It must guess: {percent(risk)} to be a mine." if risk else ""
        self._due = time.monotonic() + (GUESS_SECONDS if risk else SAFE_SECONDS)

    def move(self) -> None:
        game, field = self._game, self._game.field
        if self._odds is not None:
            for row, col in np.argwhere((self._odds == 1) & ~field.flagged):
                field.flag(row, col)
        field.unflag(*self._cell)
        game.cursor = self._cell
        game.is_to_be_counted = False
        game.reveal()
