"""The levels, and the rules that a new game is dealt under."""

from typing import Literal

FirstClick = Literal["opening", "safe", "any"]
FIRST_CLICKS: tuple[FirstClick, ...] = ("opening", "safe", "any")

# Rows, columns and mines.
LEVELS = {"beginner": (9, 9, 10), "intermediate": (16, 16, 40), "expert": (16, 30, 99)}
