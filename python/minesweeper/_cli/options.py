"""The options that choose a board, and how the library's arguments are spelled as options."""

import argparse
import shlex
from typing import Any

import minesweeper._engine as ms

from .._terminal.rules import FIRST_CLICKS
from .._terminal.text import cause
from .._text.wording import Argument

SIZE = ("rows", "cols", "mines")
RULES = ("first_click", "no_guess", "luck")
# The option for each argument that the library's errors may mention.
OPTIONS = {
    name: f"--{name.replace('_', '-')}"
    for name in (*SIZE, *RULES, "level", "seed", "games", "start", "hidden", "shape", "min_numbers")
} | {"format": "--from", "luck": "--no-luck"}


def add_size_options(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    """Adds the size and the seed, as a group. Each option is None unless it is given."""
    group = parser.add_argument_group("the board")
    sizes = ("{rows}x{cols} with {mines} mines".format_map(size) for size in ms.LEVELS.values())
    group.add_argument(
        "--level", choices=ms.LEVELS, type=str.lower, help=f"{', '.join(sizes)}; default: beginner"
    )
    for name, meaning in zip(SIZE, ("the height", "the width", "how many mines"), strict=True):
        group.add_argument(
            f"--{name}", type=int, metavar="N", help=f"{meaning}; default: the level's"
        )
    group.add_argument("--seed", type=int, metavar="N", help="makes the mines repeatable")
    return group


def add_board_options(parser: argparse.ArgumentParser) -> None:
    """Adds the size, the seed and the rules."""
    group = add_size_options(parser)
    group.add_argument(
        "--first-click",
        choices=FIRST_CLICKS,
        type=str.lower,
        help="keep mines off that cell and its neighbours (opening), that cell (safe) or nothing "
        "(any)",
    )
    group.add_argument(
        "--no-guess",
        action="store_true",
        default=None,
        help="deal only boards that logic can clear",
    )
    group.add_argument(
        "--no-luck",
        dest="luck",
        action="store_false",
        default=None,
        help="make a forced guess always safe, and a needless one always a mine",
    )


def board_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Keywords for `ms.Minefield` or `ms.evaluate`: the size, and whatever else was given."""
    size = dict(ms.LEVELS[arguments.level or "beginner"])
    return size | given(arguments, *SIZE, *RULES, "seed")


def given(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    """Those of the named options that the command has, and that the user gave."""
    values = {name: getattr(arguments, name, None) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def in_command_line_terms(error: BaseException) -> str:
    """An error or a warning on one line, with the arguments that it mentions as options."""
    return cause(error, as_option)


def as_option(argument: Argument) -> str:
    if (option := OPTIONS.get(argument.name)) is None:
        return argument.in_python
    return option if argument.value is None else f"{option} {shlex.quote(argument.value)}"
