"""Stepping through the moves of a game."""

import minesweeper as ms

from .game import started_over


class Replay:
    def __init__(self, game: ms.Minefield) -> None:
        self.moves = game.moves
        self.field = started_over(game)
        # How many of the moves `field` has had.
        self.played = 0

    @property
    def next_move(self) -> ms.Move | None:
        return self.moves[self.played] if self.played < len(self.moves) else None

    def seek(self, played: int) -> None:
        while self.played < min(played, len(self.moves)):
            self.field.play(self.moves[self.played])
            self.played += 1
        while self.played > max(played, 0):
            self.field.undo()
            self.played -= 1
