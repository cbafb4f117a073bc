"""A hint or a proof as the widget shows it: a page at a time, with that page's cells marked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._engine import Cell, Hint, Minefield, Sentence
from .._play.hints import Question, claim_of
from .._play.pager import Pager, joined
from ._card import Marks

# A step with more parts than this gets a page for each part.
_MOST_PARTS_ON_A_PAGE = 4


class Walkthrough(Pager):
    def __init__(
        self, steps: Sequence[Hint], field: Minefield, question: Question, cursor: Cell
    ) -> None:
        super().__init__(steps, question, cursor, _parts)
        self.goal = steps[-1].cell
        self._counts, self._flags = field.position.counts, field.copy().flagged

    def still_fits(self, field: Minefield) -> bool:
        """Whether the board is as it was, but for new flags. The text may rest on old flags."""
        is_same = not field.done and np.array_equal(field.position.counts, self._counts)
        return is_same and bool(field.copy().flagged[self._flags].all())

    def marks(self) -> Marks:
        """The cells that the page names, the goal, and the cells that are settled so far."""
        step, parts, part = self.page
        is_concluded = part + 1 == len(parts)
        # A part that names no hidden cell may say "the shared cells", so the last ones stay marked.
        hidden: list[Cell] = []
        for told in parts[: part + 1]:
            hidden = [cell for cell in told.cells if cell != self.step.cell] or hidden
        marks: Marks = dict.fromkeys([*hidden, *parts[part].cells], "named")
        marks |= dict.fromkeys(parts[part].numbers, "because")
        if is_concluded:
            marks |= dict.fromkeys(self.step.because, "because")
        marks[self.goal] = "goal"
        for settled in self.steps[: step + is_concluded]:
            marks[settled.cell] = f"hint-{claim_of(settled)}"
        return marks

    def view(self) -> dict[str, Any]:
        step, parts, part = self.page
        counters = ("step", step + 1, len(self.steps)), ("part", part + 1, len(parts))
        progress = ", ".join(f"{name} {at} of {total}" for name, at, total in counters if total > 1)
        return {
            "earlier": joined(parts[:part]).text,
            "text": parts[part].text,
            "progress": progress.capitalize(),
            "hasPrevious": self.page_number > 0,
            "hasNext": self.has_next,
            # The board scrolls to this cell.
            "cell": self.step.cell if part + 1 == len(parts) else _named(parts[part])[-1],
        }


def _parts(step: Hint) -> list[Sentence]:
    """Cuts a long step after each sentence that names a cell, and leaves a short step whole."""
    parts = [step.sentences[0]]
    for sentence in step.sentences[1:]:
        if _named(parts[-1]):
            parts.append(sentence)
        else:
            parts[-1] = joined([parts[-1], sentence])
    if not _named(parts[-1]):
        parts[-2:] = [joined(parts[-2:])]
    return parts if len(parts) > _MOST_PARTS_ON_A_PAGE else [joined(parts)]


def _named(part: Sentence) -> tuple[Cell, ...]:
    return part.numbers + part.cells
