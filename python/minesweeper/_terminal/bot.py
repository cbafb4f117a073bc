"""The bot, playing at a pace that a person can follow."""

import contextlib
import time

import numpy as np

from .._engine import percent
from .._play.agent import PolicyError, heat_of
from .._play.playing import Odds
from .game import Game
from .session import Session


class Bot:
    """Puts the cursor on its next cell and waits, for a moment or for a key. Then it reveals."""

    def __init__(self, game: Game, session: Session) -> None:
        self._game, self._agent, self._printed = game, session.agent, session.printed
        self.plays_on = False
        self.plan()

    @property
    def seconds_to_move(self) -> float | None:
        return max(self._due - time.monotonic(), 0.0) if self.plays_on else None

    def plan(self) -> None:
        """Asks the policy for its move and its beliefs. Raises `PolicyError`."""
        field = self._game.field
        with contextlib.redirect_stdout(self._printed), contextlib.redirect_stderr(self._printed):
            self._choice = choice = self._agent.choose(field)
            self.beliefs = self._beliefs()
        self._game.cursor = choice.cell
        self.remark = choice.in_words(field, "It")
        if self.beliefs is not None:
            self.remark += f" Its own estimate is {percent(self.beliefs[choice.cell])}."
        self._due = time.monotonic() + choice.seconds

    def move(self) -> None:
        game, field = self._game, self._game.field
        cell, odds = self._choice
        # Beside any other policy, these flags would pass for its own findings.
        if self._agent.uses_solver and odds is not None:
            for row, col in np.argwhere(odds == 1):
                field.flag(row, col)
        field.unflag(*cell)
        game.cursor = cell
        game.is_to_be_counted = False
        game.reveal()

    def _beliefs(self) -> Odds | None:
        if self._agent.beliefs is None:
            return None
        field, name = self._game.field, "The policy's probabilities"
        beliefs = np.where(field.position.counts < 0, heat_of(self._agent.beliefs, field, name), 0)
        if len(strays := beliefs[~((beliefs >= 0) & (beliefs <= 1))]):
            raise PolicyError(f"{name} must be from 0 to 1, not {strays[0]:g}.")
        return beliefs
