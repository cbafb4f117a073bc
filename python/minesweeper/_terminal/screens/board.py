"""What the screens that show a board have in common."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import Literal

import minesweeper as ms
from minesweeper import Cell

from ..._playing import Odds
from .base import DIRECTIONS, Screen, ScreenStack

# How near the cursor comes to an edge before the board scrolls, and how far a wheel's notch goes.
MARGIN = 2
WHEEL_STEP = 3

# What the solver says of a cell, or that its reasoning rests on that number.
Highlight = Literal["safe", "mine", "guess", "because"]


@dataclasses.dataclass
class Scene:
    """All that is to be shown of a board."""

    field: ms.Minefield
    title: str
    counter: str
    cursor: Cell | None
    question_marks: Collection[Cell] = ()
    seed: int | None = None
    shows_mines: bool = False
    is_covered: bool = False
    odds: Odds | None = None
    highlights: Mapping[Cell, Highlight] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass
class Span:
    """The rows, or the columns, that are in view."""

    total: int
    start: int = 0
    length: int = 0

    @property
    def visible(self) -> range:
        return range(self.start, self.start + self.length)

    def scroll(self, step: int) -> None:
        self.start = max(min(self.start + step, self.total - self.length), 0)

    def include(self, index: int) -> None:
        margin = min(MARGIN, (self.length - 1) // 2)
        first, last = self.start + margin, self.start + self.length - 1 - margin
        self.scroll(index - clamp(index, first, last))

    def fit(self, room: int, index: int) -> None:
        if (length := min(room, self.total)) != self.length:
            self.length = length
            self.scroll(index - length // 2 - self.start)


class BoardScreen(Screen):
    def __init__(self, stack: ScreenStack, field: ms.Minefield) -> None:
        super().__init__(stack)
        self.rows, self.cols = Span(field.rows), Span(field.cols)
        # The lines under the board, and their width. The view sets them.
        self.message_room = 4, 78
        self.is_xray = self.shows_odds = False
        self.odds: Odds | None = None
        self.highlights: dict[Cell, Highlight] = {}

    def scene(self) -> Scene:
        raise NotImplementedError

    def fit(self, rows: int, cols: int, cursor: Cell | None) -> None:
        """The window has room for this many cells."""
        row, col = cursor or (0, 0)
        self.rows.fit(rows, row)
        self.cols.fit(cols, col)

    def bring_into_view(self, cell: Cell) -> None:
        if self.rows.length:
            self.rows.include(cell[0])
            self.cols.include(cell[1])

    def scroll(self, key: str) -> None:
        down, right = DIRECTIONS[key.removeprefix("wheel-")]
        if self.rows.length == self.rows.total:
            right += down  # Most wheels turn one way only.
        self.rows.scroll(down * WHEEL_STEP)
        self.cols.scroll(right * WHEEL_STEP)


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(min(value, highest), lowest)
