"""Boards, times and counts as plain text."""

import re
from collections.abc import Sequence

import numpy as np

import minesweeper as ms


def labelled(cells: Sequence[Sequence[str]]) -> str:
    """A grid under its column numbers and beside its row numbers."""
    columns = [str(col) for col in range(len(cells[0]))]
    width = max(len(cell) for row in (columns, *cells) for cell in row)
    margin = len(str(len(cells) - 1))

    def line(label: object, edge: str, row: Sequence[str]) -> str:
        return f"{label:>{margin}} {edge} " + " ".join(cell.rjust(width) for cell in row)

    rule = " " * margin + " +" + "-" * (len(columns) * (width + 1))
    rows = (line(number, "|", row) for number, row in enumerate(cells))
    return "\n".join([line("", " ", columns), rule, *rows])


def board(field: ms.Minefield) -> str:
    """The labelled board. Once the game is over, * is a mine and X a wrong flag."""
    cells = np.array([list(row) for row in str(field).splitlines()])
    if field.done:
        mines = field.peek_mines()
        cells[mines & (cells == ".")] = "*"
        cells[~mines & field.flagged] = "X"
    return labelled(cells.tolist())


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def percent(chance: float) -> str:
    """Only a certainty is written as 0% or 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


def cause(error: BaseException) -> str:
    """What went wrong, on one line."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(str(error).splitlines()) or type(error).__name__


def in_words(error: Exception) -> str:
    """An error from the library, for a player who has never seen its keyword arguments."""
    message = re.sub(r'first_click=("\w+")', r"the first click \1", cause(error))
    message = re.sub("^rows", "the height", re.sub("^cols", "the width", message))
    message = message.replace("no_guess=True", "no-guess")
    return message[:1].upper() + message[1:] + "."
