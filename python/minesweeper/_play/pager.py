"""A hint or a proof, a page at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._engine import Cell, Hint, Sentence
from .hints import Question


def joined(sentences: Sequence[Sentence]) -> Sentence:
    """Several sentences as one part of a step, which names all that they do."""
    return Sentence(
        " ".join(sentence.text for sentence in sentences),
        tuple(number for sentence in sentences for number in sentence.numbers),
        tuple(cell for sentence in sentences for cell in sentence.cells),
    )


class Page(NamedTuple):
    # The index of the proof's step.
    step: int
    # The parts of that step's text, and the index of the one that this page shows.
    parts: list[Sentence]
    part: int

    @property
    def text(self) -> str:
        return self.parts[self.part].text


class Pager:
    """The answer to `question`, which was last asked with the cursor at `cursor`.

    `cut` gives the parts of a step's text, and each part has a page.
    """

    def __init__(
        self,
        steps: Sequence[Hint],
        question: Question,
        cursor: Cell,
        cut: Callable[[Hint], list[Sentence]],
    ) -> None:
        self.steps, self.question, self.cursor = steps, question, cursor
        self.pages = [
            Page(step, parts, part)
            for step, parts in enumerate(map(cut, steps))
            for part in range(len(parts))
        ]
        self.page_number = 0

    @property
    def page(self) -> Page:
        return self.pages[self.page_number]

    @property
    def step(self) -> Hint:
        return self.steps[self.page.step]

    @property
    def has_next(self) -> bool:
        return self.page_number + 1 < len(self.pages)

    def turn(self, pages: int) -> None:
        """Goes forward or back, and stops at either end."""
        self.page_number = min(max(self.page_number + pages, 0), len(self.pages) - 1)

    def goes_on(self, question: Question, cursor: Cell) -> bool:
        """Whether this question asks for the next page.

        A hint goes on wherever the cursor is, since flagging a mine that it proved moves that.
        """
        is_same = question == self.question and (question == "hint" or cursor == self.cursor)
        return is_same and self.has_next
