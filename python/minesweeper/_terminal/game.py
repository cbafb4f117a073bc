"""A game as a person plays it: a minefield with a clock, a cursor and question marks."""

import dataclasses
import uuid

import minesweeper._engine as ms

from .._engine import Cell
from .._play.playing import Clock, retry, undo
from .rules import Level, Options


def new_name() -> str:
    return uuid.uuid4().hex


@dataclasses.dataclass
class Game:
    field: ms.Minefield
    level: Level
    cursor: Cell
    clock: Clock = dataclasses.field(default_factory=Clock)
    question_marks: set[Cell] = dataclasses.field(default_factory=set)
    is_started: bool = False
    # A game sets no record once it has used a chosen seed, undo, retry, x-ray or the solver.
    is_helped: bool = False
    # A board enters the statistics once, when it first ends.
    is_to_be_counted: bool = True
    # The name of its file, while it is unfinished.
    name: str = dataclasses.field(default_factory=new_name)

    @classmethod
    def of(cls, field: ms.Minefield) -> "Game":
        return cls(field, Level.of(field), (field.rows // 2, field.cols // 2))

    @property
    def is_under_way(self) -> bool:
        return self.is_started and not self.field.done

    def retried(self) -> "Game":
        """A new game on the same mines, with the cursor on the cell that was revealed first."""
        reveals = ((row, col) for kind, row, col in self.field.moves if kind == "reveal")
        return Game(
            started_over(self.field),
            self.level,
            next(reveals, self.cursor),
            is_helped=self.is_helped or self.is_started,
            is_to_be_counted=self.is_to_be_counted and not self.is_started,
        )

    def copied(self) -> "Game":
        """The same game for a file of its own. The original is the one to be counted."""
        return dataclasses.replace(self, name=new_name(), is_to_be_counted=False)

    def reveal(self) -> None:
        """Reveals the cell under the cursor, or chords if it is open."""
        if self.field.revealed[self.cursor]:
            self.chord()
        elif self.field.reveal(*self.cursor) or self.field.done:
            self.is_started = True

    def chord(self) -> None:
        if self.field.chord(*self.cursor) or self.field.done:
            self.is_started = True

    def cycle_mark(self, options: Options) -> bool:
        """Goes from clear to flag to question mark. Returns False if no more flags are allowed."""
        cell = self.cursor
        if self.field.flagged[cell]:
            self.field.unflag(*cell)
            if options.question_marks:
                self.question_marks.add(cell)
        elif cell in self.question_marks:
            self.question_marks.remove(cell)
        elif not self.field.revealed[cell]:
            if options.limit_flags and self.field.mines_left <= 0:
                return False
            self.field.flag(*cell)
        return True

    def undo(self) -> str:
        """Takes the last move back, and returns any notice for the player."""
        self.cursor = self.field.moves[-1][1:]
        self.question_marks.discard(self.cursor)
        self.is_helped = True
        return undo(self.field)


def started_over(field: ms.Minefield) -> ms.Minefield:
    """A copy to retry. If the first reveal alone won the game, every cell is covered again."""
    again = field.copy()
    retry(again)
    if not again.done:
        return again
    covered = ms.Minefield.from_mines(field.peek_mines(), flood=field.flood)
    return covered if field.luck else ms.MinefieldBatch(1, pool=[covered], luck=False)[0]
