"""The classroom game: a printed board and typed moves. It stores nothing."""

import contextlib
import re
import sys
from collections.abc import Iterator, Sequence

import minesweeper._engine as ms

from .._engine import Cell
from .._play.hints import Question, advise
from .._play.playing import undo
from .._play.review_wording import describe, luck_of, proof_for
from .._text.wording import plural
from .._text.wrapping import wrap
from . import spoken, text
from .rules import deal

# These lines, a beginner board and one line of notice just fit a terminal of 24 rows.
INSTRUCTIONS = """\
Type a row and a column, counted from 0:
  3 4       reveals row 3, column 4
  f 3 4     puts a flag there, or takes it away
  c 3 4     chords: reveals around a number that has all its flags
  read 3 4  says that cell and its neighbours in words, and read 3 a whole row
  why 3 4   explains that cell, and hint leads to a safe one nearby
  undo      takes the last move back, and q quits"""

ACTIONS = {"": "reveal", "r": "reveal", "f": "flag", "c": "chord"}
ACTIONS |= {action: action for action in ACTIONS.values()}
QUESTIONS: dict[str, Question] = {"t": "hint", "hint": "hint"}
QUESTIONS |= {"i": "explain", "why": "explain", "explain": "explain"}
MOVE = re.compile(r"([a-z]*) *(-?\d{1,100}) +(-?\d{1,100})")
ROW_TO_READ = re.compile(r"read *(-?\d{1,100})")
UNDO = ("u", "undo")
QUIT = ("q", "quit", "exit")


class MoveError(Exception):
    """Why a typed move was not played."""


def offer_games(rules: ms.Rules) -> None:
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
        print(line)  # No terminal echoes the line, and the output should read as a dialogue.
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
    while not field.done or is_ending_undone(field):
        line = ask("Your move: ")
        if line in QUIT:
            return
        try:
            obey(field, line)
        except MoveError as error:
            print(error)


def obey(field: ms.Minefield, line: str) -> None:
    if line in ("?", "h", "help"):
        print(INSTRUCTIONS)
    elif line in UNDO:
        take_back(field)
    elif QUESTIONS.get(line) == "hint":
        _, row, col = field.moves[-1] if field.moves else ("", field.rows // 2, field.cols // 2)
        answer(field, "hint", (row, col))
    elif match := ROW_TO_READ.fullmatch(line):
        read_row(field, int(match[1]))
    else:
        word, cell = parse(field, line)
        if word == "read":
            print(*spoken.surroundings(field, cell), sep="\n")
        elif word in QUESTIONS:
            answer(field, QUESTIONS[word], cell)
        else:
            was_open = field.revealed.copy()
            make_move(field, ACTIONS[word], *cell)
            # This comes first, so that a listener can stop the speech before the board.
            print(spoken.outcome(field, cell, was_open))
            show(field)


def read_row(field: ms.Minefield, row: int) -> None:
    if not 0 <= row < field.rows:
        raise MoveError(f"Row {row} is off the board: rows go from 0 to {field.rows - 1}.")
    print(*wrap(spoken.one_row(field, row, range(field.cols)), 79), sep="\n")


def parse(field: ms.Minefield, line: str) -> tuple[str, Cell]:
    """The word that a line starts with, and the cell that it names."""
    match = MOVE.fullmatch(line)
    if line in (*QUESTIONS, "read"):
        raise MoveError(f"Name the cell too, as in {line} 3 4.")
    if not match or match[1] not in (*ACTIONS, *QUESTIONS, "read"):
        raise MoveError("That is not a move. Type a row and a column, such as 3 4, or help.")
    row, col = int(match[2]), int(match[3])
    if not (0 <= row < field.rows and 0 <= col < field.cols):
        raise MoveError(
            f"Row {row}, column {col} is off the board: rows go from 0 to {field.rows - 1}, "
            f"and columns from 0 to {field.cols - 1}."
        )
    return match[1], (row, col)


def answer(field: ms.Minefield, question: Question, cell: Cell) -> None:
    try:
        print_steps(advise(field, question, cell))
    except ms.SolverLimitError:
        raise MoveError(text.TOO_HARD) from None


def print_steps(steps: Sequence[ms.Hint]) -> None:
    for number, step in enumerate(steps, 1):
        label = f"{number}. " if len(steps) > 1 else ""
        print(label + f"\n{' ' * len(label)}".join(wrap(step.text, 79 - len(label))))


def take_back(field: ms.Minefield) -> None:
    if not field.moves:
        raise MoveError("There is nothing to undo.")
    kind, row, col = field.moves[-1]
    notice = undo(field)
    print(f"The {kind} at row {row}, column {col} is taken back.")
    show(field)
    if notice:
        print(notice)


def is_ending_undone(field: ms.Minefield) -> bool:
    """Tells how the game ended. After a loss, the player may take the move back and play on."""
    print(f"{text.effort(field)}.")
    if invitation := text.invitation(field):
        print(invitation)
    if not field.exploded:
        print("You won!")
        return False
    explain_loss(field)
    print("You lost: row {}, column {} was a mine.".format(*field.exploded))
    # Only a person is asked. A script's next line is meant for the menu.
    if (
        sys.stdin
        and sys.stdin.isatty()
        and ask("Type undo to take that back, or press Enter: ") in UNDO
    ):
        take_back(field)
    return not field.done


def explain_loss(field: ms.Minefield) -> None:
    review = ms.review(field)
    fatal_move = review.moves[-1]
    print(*wrap(f"{describe(field, fatal_move)} {luck_of(field, review)}", 79), sep="\n")
    if fatal_move.safe_cell:
        with contextlib.suppress(ms.SolverLimitError):
            print_steps(proof_for(field, fatal_move))


def show(field: ms.Minefield) -> None:
    print(f"\n{text.labelled_game(field)}\n")
    if not field.done:
        print(f"Mines left: {field.mines_left}")


def make_move(field: ms.Minefield, action: str, row: int, col: int) -> None:
    place = f"Row {row}, column {col}"
    if action == "chord":
        if not field.revealed[row, col]:
            raise MoveError(f"{place} is not open, and a chord needs an open number.")
        if not field.chord(row, col) and not field.done:
            flags = plural(int(field.counts[row, col]), "flag")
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
        except ValueError as error:  # The search for a no-guess board from this first cell failed.
            raise MoveError(text.in_words(error)) from None
