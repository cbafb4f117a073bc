"""The levels, the rules that a game is dealt under, and the player's options."""

import dataclasses
import secrets
from typing import Literal, NamedTuple

import minesweeper._engine as ms

FirstClick = Literal["opening", "safe", "any"]
FIRST_CLICKS: tuple[FirstClick, ...] = ("opening", "safe", "any")

# The seeds that are drawn here are short enough to read out and to type.
SEEDS = 10**9


class Size(NamedTuple):
    rows: int
    cols: int
    mines: int

    @property
    def name(self) -> str:
        names = (name.title() for name, size in LEVELS.items() if size == self)
        return next(names, f"{self.cols}x{self.rows}/{self.mines}")


LEVELS = {name: Size(**size) for name, size in ms.LEVELS.items()}


class Level(NamedTuple):
    """Each level has statistics of its own. No-guess and no-luck games count apart."""

    size: Size
    no_guess: bool = False
    luck: bool = True

    @classmethod
    def of(cls, field: ms.Minefield) -> "Level":
        return cls(Size(field.rows, field.cols, field.mines), field.no_guess, field.luck)

    @property
    def name(self) -> str:
        return self.size.name + self.suffix

    @property
    def suffix(self) -> str:
        return ", no-guess" if self.no_guess else "" if self.luck else ", no-luck"


@dataclasses.dataclass(frozen=True)
class Options:
    first_click: FirstClick = "opening"
    no_guess: bool = False
    question_marks: bool = False
    limit_flags: bool = False
    bell: bool = False
    ascii_only: bool = False
    # The size last played, which the menu offers first.
    rows: int = 9
    cols: int = 9
    mines: int = 10
    # This is stored only when it is off.
    luck: bool = True

    @property
    def size(self) -> Size:
        return Size(self.rows, self.cols, self.mines)

    def level(self, size: Size) -> Level:
        return Level(size, self.no_guess, self.luck or self.no_guess)

    def rules(self, size: Size) -> ms.Rules:
        first_click = "opening" if self.no_guess else self.first_click
        return ms.Rules(
            *size, first_click=first_click, no_guess=self.no_guess, luck=self.level(size).luck
        )


def deal(rules: ms.Rules, seed: int | None = None) -> ms.Minefield:
    return ms.Minefield(**rules, seed=secrets.randbelow(SEEDS) if seed is None else seed)
