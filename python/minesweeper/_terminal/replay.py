"""Stepping through the moves of a game."""

import itertools
from collections.abc import Iterator

import minesweeper as ms

from .._text_board import labelled_game
from . import verdicts
from .verdicts import Judgement


class Replay:
    def __init__(self, game: ms.Minefield) -> None:
        self.game = game.copy()
        self.moves = game.moves
        self.field = verdicts.before_any_move(game)
        # How many of the moves `field` has had.
        self.played = 0
        self._judged: list[Judgement | None] = []
        self._to_judge = verdicts.judge_all(self.game)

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

    def judgement(self, index: int) -> Judgement | None:
        self._judged += itertools.islice(self._to_judge, max(index + 1 - len(self._judged), 0))
        return self._judged[index]

    def next_risk(self) -> int:
        """The index of the next move that was not provably safe, or the end."""
        for index in range(self.played + 1, len(self.moves)):
            if (judgement := self.judgement(index)) and judgement.verdict is not ms.Verdict.SAFE:
                return index
        return len(self.moves)

    def summary(self) -> str:
        return verdicts.summarise(self.game, map(self.judgement, range(len(self.moves))))

    def transcript(self) -> Iterator[str]:
        """The whole replay as lines of text."""
        width = len(str(len(self.moves)))
        for index, move in enumerate(self.moves):
            yield f"{index + 1:>{width}}. {verdicts.describe(move, self.judgement(index))}"
        yield from ("", labelled_game(self.game), "", self.summary())
