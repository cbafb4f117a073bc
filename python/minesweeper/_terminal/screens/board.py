"""What the screens that show a board have in common."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import Literal

import minesweeper._engine as ms

from ..._engine import Cell
from ..._play.hints import Question, advise, claim_of
from ..._play.pager import Pager, joined
from ..._play.playing import Odds
from ..._play.review_wording import proof_for
from ..._play.tiling import Mask
from ..._text.wrapping import wrap
from .. import text
from .base import DIRECTIONS, Message, Screen, ScreenStack

# How near the cursor comes to an edge before the board scrolls, and how far a wheel's notch goes.
MARGIN = 2
WHEEL_STEP = 3
QUESTIONS: dict[str, Question] = {"t": "hint", "i": "explain"}

# What the solver says of a hidden cell. "because" marks a number that its reasoning uses.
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
    # None while the mines are secret.
    mines: Mask | None = None
    is_covered: bool = False
    odds: Odds | None = None
    # Whether the odds are a policy's own, and not the solver's.
    are_beliefs: bool = False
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
        """Scrolls just far enough to show `index`, with a margin beyond it."""
        margin = min(MARGIN, (self.length - 1) // 2)
        first, last = self.start + margin, self.start + self.length - 1 - margin
        self.scroll(index - clamp(index, first, last))

    def fit(self, room: int, index: int) -> None:
        """If the room has changed, fills it and centres the view on `index`."""
        if (length := min(room, self.total)) != self.length:
            self.length = length
            self.scroll(index - length // 2 - self.start)


class BoardScreen(Screen):
    def __init__(self, stack: ScreenStack, field: ms.Minefield) -> None:
        super().__init__(stack)
        self.rows, self.cols = Span(field.rows), Span(field.cols)
        # How many lines there are under the board, and how wide they are. The view sets both.
        self.message_room = 4, 78
        self.is_xray = self.shows_odds = False
        self.odds: Odds | None = None
        self.highlights: dict[Cell, Highlight] = {}
        self.advice: Pager | None = None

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
            right += down  # Most wheels cannot turn sideways, and every row is in view already.
        self.rows.scroll(down * WHEEL_STEP)
        self.cols.scroll(right * WHEEL_STEP)

    def nearest_cell(self, row: int, col: int) -> Cell:
        return clamp(row, 0, self.rows.total - 1), clamp(col, 0, self.cols.total - 1)

    def ask(
        self,
        question: Question,
        cursor: Cell,
        field: ms.Minefield,
        reviewed: ms.ReviewedMove | None = None,
    ) -> None:
        """Shows the first step of the answer, or the next step if the question is repeated.

        When the player is looking back at a move, `reviewed`, a hint proves that move's safe cell.
        """
        advice, self.advice = self.advice, None
        if advice and advice.goes_on(question, cursor):
            advice.turn(1)
        elif question == "explain" and field.revealed[cursor]:
            self.message = Message("This cell is open. Put the cursor on a hidden one to ask why.")
            return
        else:
            try:
                if question == "hint" and reviewed:
                    steps = proof_for(field, reviewed)
                else:
                    steps = advise(field, question, cursor)
            except ms.SolverLimitError:
                self.message = Message(text.TOO_HARD, "bad")
                return
            advice = Pager(
                steps, question, cursor, lambda step: screenfuls(step, *self.message_room)
            )
        self.advice, self.message = advice, Message(advice.page.text)
        self.highlights = dict.fromkeys(advice.step.because, "because")
        settled = advice.steps[: advice.page.step + 1]
        self.highlights.update((step.cell, claim_of(step)) for step in settled)
        self.bring_into_view(advice.step.cell)

    def with_next_step(self, keys: dict[str, str], cursor: Cell) -> dict[str, str]:
        """What each key does. While an answer has more steps, the key for them is put first."""
        for key, question in QUESTIONS.items():
            if (advice := self.advice) and advice.goes_on(question, cursor):
                first = {key: f"next step ({advice.page_number + 2} of {len(advice.pages)})"}
                return first | {other: action for other, action in keys.items() if other != key}
        return keys


def screenfuls(step: ms.Hint, lines: int, width: int) -> list[ms.Sentence]:
    """Splits a long step between its sentences, so that no part of it hides the board."""
    parts = [step.sentences[0]]
    for sentence in step.sentences[1:]:
        longer = joined([parts[-1], sentence])
        if len(wrap(longer.text, width)) <= lines:
            parts[-1] = longer
        else:
            parts.append(sentence)
    return parts


def safe_cell_marked(reviewed: ms.ReviewedMove | None) -> dict[Cell, Highlight]:
    return {reviewed.safe_cell: "safe"} if reviewed and reviewed.safe_cell else {}


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(min(value, highest), lowest)
