"""Styles as curses attributes, in 256 colours, 8 or none.

The board paints its own background, and other text keeps to colours that can be read on light and
dark ones alike.
"""

import curses
import os
from curses import (
    A_BOLD,
    A_NORMAL,
    A_REVERSE,
    A_UNDERLINE,
    COLOR_BLACK,
    COLOR_BLUE,
    COLOR_CYAN,
    COLOR_GREEN,
    COLOR_MAGENTA,
    COLOR_RED,
    COLOR_WHITE,
    COLOR_YELLOW,
)
from typing import NamedTuple

from .canvas import Style

DEFAULT = -1


class Ink(NamedTuple):
    """A colour for text: `rich` where there are 256 colours, and `basic` where there are 8."""

    rich: int
    basic: int
    emphasis: int = A_NORMAL


class Paper(NamedTuple):
    """A colour for the background, likewise."""

    rich: int
    basic: int
    # With only 8 colours, some inks cannot be read on this paper, so all text on it takes this one.
    basic_ink: int | None = None
    without_colour: int = A_NORMAL
    emphasis: int = A_NORMAL


INKS = {
    "text": Ink(DEFAULT, DEFAULT),
    "strong": Ink(DEFAULT, DEFAULT, A_BOLD),
    "faint": Ink(244, DEFAULT),
    "key": Ink(32, DEFAULT, A_BOLD),
    "good": Ink(28, COLOR_GREEN, A_BOLD),
    "bad": Ink(196, COLOR_RED, A_BOLD),
    "1": Ink(26, COLOR_BLUE, A_BOLD),
    "2": Ink(28, COLOR_GREEN, A_BOLD),
    "3": Ink(160, COLOR_RED, A_BOLD),
    "4": Ink(54, COLOR_MAGENTA, A_BOLD),
    "5": Ink(94, COLOR_YELLOW, A_BOLD),
    "6": Ink(30, COLOR_CYAN, A_BOLD),
    "7": Ink(16, COLOR_WHITE, A_BOLD),
    "8": Ink(242, COLOR_WHITE),
    "hidden": Ink(60, COLOR_BLACK),
    "flag": Ink(124, COLOR_RED, A_BOLD),
    "black": Ink(16, COLOR_BLACK),
    "white": Ink(231, COLOR_WHITE, A_BOLD),
}
PAPERS = {
    "open": Paper(231, COLOR_BLACK),
    "open-odd": Paper(255, COLOR_BLACK),
    "hidden": Paper(153, COLOR_WHITE),
    "hidden-odd": Paper(117, COLOR_WHITE),
    "cursor": Paper(220, COLOR_YELLOW, COLOR_BLACK, A_REVERSE),
    "exploded": Paper(160, COLOR_RED, COLOR_WHITE, A_REVERSE),
    "selected": Paper(25, COLOR_BLUE, COLOR_WHITE, A_REVERSE),
    "because": Paper(219, COLOR_MAGENTA, COLOR_WHITE, emphasis=A_UNDERLINE),
    "safe": Paper(84, COLOR_GREEN, COLOR_BLACK),
    "unlikely": Paper(193, COLOR_CYAN, COLOR_BLACK),
    "guess": Paper(229, COLOR_YELLOW, COLOR_BLACK),
    "likely": Paper(216, COLOR_YELLOW, COLOR_BLACK),
    "mine": Paper(210, COLOR_RED, COLOR_BLACK),
}


class Palette:
    def __init__(self) -> None:
        self._colours = 0
        self._pairs: dict[tuple[int, int], int] = {}
        self._attributes: dict[Style, int] = {}
        if curses.has_colors() and not os.environ.get("NO_COLOR"):
            curses.start_color()
            try:
                curses.use_default_colors()
            except curses.error:
                return
            # A direct-colour terminal reads a number above 7 as RGB, not as a palette entry.
            self._colours = curses.COLORS if curses.COLORS < 2**16 else 8

    def attribute(self, style: Style) -> int:
        if style not in self._attributes:
            self._attributes[style] = self._work_out(style)
        return self._attributes[style]

    def _work_out(self, style: Style) -> int:
        ink = INKS[style.ink]
        paper = PAPERS[style.paper] if style.paper else Paper(DEFAULT, DEFAULT)
        emphasis = ink.emphasis | paper.emphasis
        if self._colours >= 256:
            return self._pair(ink.rich, paper.rich) | emphasis
        if self._colours < 8:
            return paper.without_colour | emphasis
        colour = ink.basic if paper.basic_ink is None else paper.basic_ink
        if colour == COLOR_BLACK:
            emphasis &= ~A_BOLD  # Bold black would be drawn as grey.
        return self._pair(colour, paper.basic) | emphasis

    def _pair(self, ink: int, paper: int) -> int:
        if (ink, paper) not in self._pairs:
            self._pairs[ink, paper] = len(self._pairs) + 1
            curses.init_pair(len(self._pairs), ink, paper)
        return curses.color_pair(self._pairs[ink, paper])
