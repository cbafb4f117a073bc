"""The options that choose a board, for every command that deals one."""

import argparse
import re
from typing import Any

from .._terminal.rules import FIRST_CLICKS, LEVELS

SIZE = ("rows", "cols", "mines")


def add_board_options(parser: argparse.ArgumentParser) -> None:
    """Each option is None unless it is given."""
    group = parser.add_argument_group("the board")
    group.add_argument("--level", choices=LEVELS, type=str.lower, help="default: beginner")
    for name in SIZE:
        group.add_argument(f"--{name}", type=int, metavar="N", help="default: the level's")
    group.add_argument("--seed", type=int, metavar="N", help="makes the mines repeatable")
    group.add_argument(
        "--first-click",
        choices=FIRST_CLICKS,
        type=str.lower,
        help="keep mines off that cell and its neighbours (opening), that cell (safe) or nothing",
    )
    group.add_argument(
        "--no-guess",
        action="store_true",
        default=None,
        help="deal only boards that logic can clear",
    )


def board_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """Keywords for `ms.Minefield` or `ms.evaluate`: the size, and whatever else was given."""
    size = dict(zip(SIZE, LEVELS[arguments.level or "beginner"], strict=True))
    return size | given(arguments, *SIZE, "seed", "first_click", "no_guess")


def given(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def in_command_line_terms(message: str) -> str:
    """An error from the library, with its keyword arguments spelled as flags."""
    message = re.sub(r'first_click="(\w+)"', r"--first-click \1", message)
    return message.replace("no_guess=True", "--no-guess").replace("`mines`", "--mines")
