"""The classroom game: a printed board and typed moves. It stores nothing."""

import contextlib
import re
import sys
from collections.abc import Iterator

import minesweeper as ms

from .._core import Rules
from .._playing import mines_are_laid
from .._text_board import labelled_game
from . import text
from .rules import deal

INSTRUCTIONS = """\
Type a row and a column, counted from 0:
  3 4     reveals row 3, column 4
  f 3 4   puts a flag there, or takes it away
  c 3 4   chords: reveals around a number that has all its flags
  undo    takes the last move back
  q       quits"""

ACTIONS = {"": "reveal", "r": "reveal", "f": "flag", "c": "chord"}
ACTIONS |= {action: action for action in ACTIONS.values()}
MOVE = re.compile(r"([a-z]*) *(-?\d{1,100}) +(-?\d{1,100})")
UNDO = ("u", "undo")
QUIT = ("q", "quit", "exit")


class MoveError(Exception):
    """Why a typed move was not played."""


def offer_games(rules: Rules) -> None:
    """The menu, and a new game each time that one is chosen."""
    with ending_with_the_input():
        while wants_to_play():
            take_turns(deal(rules))
            print()


def play(field: ms.Minefield) -> None:
    with ending_with_the_input():
        take_turns(field)


@contextlib.contextmanager
def ending_with_the_input() -> Iterator[None]:
    try:
        yield
    except EOFError:
        print()


def ask(prompt: str) -> str:
    """A line of input, in lower case and with its punctuation turned to spaces."""
    if sys.stdin is None or sys.stdout is None:
        raise EOFError
    print(prompt, end="", flush=True)
    line = input()
    if not sys.stdin.isatty():
        print(line)  # Nothing else echoes it, and the output should read as a dialogue.
    return re.sub(r"[\s,;()\[\]{}\ufeff]+", " ", line).strip().lower()


def wants_to_play() -> bool:
    print("Minesweeper\n  1. Play\n  2. Exit")
    while True:
        choice = ask("Choose 1 or 2: ").rstrip(".")
        if choice in ("1", "p", "play"):
            return True
        if choice in ("2", *QUIT):
            return False
        print("Type 1 to play, or 2 to exit.")


def take_turns(field: ms.Minefield) -> None:
    print(INSTRUCTIONS)
    if field.seed is not None:
        print(f"Seed: {field.seed}")
    show(field)
    while not field.done:
        line = ask("Your move: ")
        if line in QUIT:
            return
        try:
            obey(field, line)
        except MoveError as error:
            print(error)
        if field.done:
            finish(field)


def obey(field: ms.Minefield, line: str) -> None:
    if line in ("?", "h", "help"):
        print(INSTRUCTIONS)
    elif line in UNDO:
        undo(field)
    else:
        make_move(field, line)
        show(field)


def undo(field: ms.Minefield) -> None:
    was_laid = mines_are_laid(field)
    if not field.undo():
        raise MoveError("There is nothing to undo.")
    show(field)
    if was_laid and not mines_are_laid(field):
        print("The mines will be laid anew around your first click.")


def finish(field: ms.Minefield) -> None:
    print(f"{text.effort(field)}.")
    if not field.exploded:
        print("You won!")
        return
    print("You lost: row {}, column {} was a mine.".format(*field.exploded))
    # Only a person is asked. A script's next line is meant for the menu.
    if sys.stdin.isatty() and ask("Type undo to take that back, or press Enter: ") in UNDO:
        undo(field)


def show(field: ms.Minefield) -> None:
    print(f"\n{labelled_game(field)}\n")
    if not field.done:
        print(f"Mines left: {field.mines_left}")


def make_move(field: ms.Minefield, line: str) -> None:
    match = MOVE.fullmatch(line)
    if not match or match[1] not in ACTIONS:
        raise MoveError("That is not a move. Type a row and a column, such as 3 4, or help.")
    action, row, col = ACTIONS[match[1]], int(match[2]), int(match[3])
    place = f"Row {row}, column {col}"
    if not (0 <= row < field.rows and 0 <= col < field.cols):
        raise MoveError(
            f"{place} is off the board: rows go from 0 to {field.rows - 1}, "
            f"and columns from 0 to {field.cols - 1}."
        )
    if action == "chord":
        if not field.revealed[row, col]:
            raise MoveError(f"{place} is not open, and a chord needs an open number.")
        if not field.chord(row, col) and not field.done:
            flags = text.plural(int(field.counts[row, col]), "flag")
            raise MoveError(f"A chord there needs exactly {flags} around it, and a cell to open.")
    elif field.revealed[row, col]:
        raise MoveError(f"{place} is already open.")
    elif action == "flag":
        field.toggle_flag(row, col)
    elif field.flagged[row, col]:
        raise MoveError(f"{place} is flagged. Type f {row} {col} to take the flag away.")
    else:
        try:
            field.reveal(row, col)
        except ValueError as error:  # No no-guess board was found for this first cell.
            raise MoveError(text.in_words(error)) from None
