"""One frame of styled text, which also records what a click on each part would hit."""

from typing import NamedTuple

from .._engine import Cell
from .._text.wrapping import printable
from .widths import most_columns

# What the mouse can be on: a key to press, an item of a menu, or a cell of the board.
Target = str | int | Cell


class Style(NamedTuple):
    """The theme's names for the colour of text (ink) and of its background (paper), if any."""

    ink: str = "text"
    paper: str | None = None


PLAIN = Style()


class Run(NamedTuple):
    """A piece of text on one line, in one style."""

    y: int
    x: int
    text: str
    style: Style
    target: Target | None


class Canvas:
    def __init__(
        self,
        height: int,
        width: int,
        *,
        is_ascii: bool = False,
        pointer: tuple[int, int] | None = None,
    ) -> None:
        self.height, self.width = height, width
        self.is_ascii = is_ascii
        self.pointer = pointer
        self.runs: list[Run] = []
        # Where the terminal's own cursor goes, for a screen reader or a magnifier to follow.
        self.cursor: tuple[int, int] | None = None

    def put(
        self, y: int, x: int, text: str, style: Style = PLAIN, target: Target | None = None
    ) -> None:
        """Draws over whatever is there. What falls outside is cut off."""
        text = printable(text)[max(-x, 0) : max(self.width - x, 0)]
        if text and 0 <= y < self.height:
            self.runs.append(Run(y, max(x, 0), text, style, target))

    def centre(self, y: int, text: str, style: Style = PLAIN) -> int:
        """Returns the column at which the text starts."""
        x = max((self.width - most_columns(text)) // 2, 0)
        self.put(y, x, text, style)
        return x

    def is_under_pointer(self, y: int, x: int, width: int) -> bool:
        return (
            self.pointer is not None and self.pointer[0] == y and 0 <= self.pointer[1] - x < width
        )

    def target_at(self, y: int, x: int) -> Target | None:
        for run in reversed(self.runs):
            if run.y == y and 0 <= x - run.x < len(run.text) and run.target is not None:
                return run.target
        return None
