"""`minesweeper play`."""

import argparse
import dataclasses

import minesweeper as ms

from .._terminal import launch, plain
from .._terminal.game import Game, started_over
from .._terminal.rules import Options, Size, deal
from .._terminal.screens.base import ScreenStack
from .._terminal.screens.menus import MainMenu
from .._terminal.screens.play import PlayScreen
from .._terminal.session import Session
from .._terminal.store import Store
from .files import Source
from .options import OPTIONS, SIZE, add_board_options, board_options, given

SUMMARY = "play a game"

BOARD = ("level", *SIZE, "seed")
RULES = ("first_click", "no_guess")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a saved game, layout or replay")
    parser.add_argument("--plain", action="store_true", help="type each move as a row and a column")
    add_board_options(parser)


def run(arguments: argparse.Namespace) -> None:
    loaded = None if arguments.file is None else load(arguments)
    if arguments.no_guess and arguments.first_click not in (None, "opening"):
        raise ValueError("--no-guess needs --first-click opening")
    size = Size(*(board_options(arguments)[name] for name in SIZE))
    has_board = loaded is not None or bool(given(arguments, *BOARD))
    if arguments.plain or not launch.is_possible():
        rules = overridden(Options(), arguments).rules(size)
        if has_board:
            plain.play(loaded or deal(rules, arguments.seed))
        else:
            plain.offer_games(rules)
        return

    session = Session(Store())
    session.options = overridden(session.options, arguments)
    stack = ScreenStack(session)
    stack.open(MainMenu(stack))
    if has_board:
        game = Game.of(loaded or deal(session.options.rules(size), arguments.seed))
        # A file shows its mines, and a seed may have been played before.
        game.is_to_be_counted = loaded is None
        game.is_helped = arguments.seed is not None
        stack.open(PlayScreen(stack, game))
    launch.run(stack)


def load(arguments: argparse.Namespace) -> ms.Minefield:
    """An unfinished game goes on, and a finished one starts over."""
    for name in given(arguments, *BOARD, *RULES):
        raise ValueError(f"FILE sets the board, so {OPTIONS[name]} cannot go with it")
    if arguments.file == "-":
        raise ValueError("FILE cannot be standard input, which is needed for the moves")
    field = Source(arguments.file).game()
    return started_over(field) if field.done else field


def overridden(options: Options, arguments: argparse.Namespace) -> Options:
    """The command line's rules hold for this run, and are not remembered."""
    rules = given(arguments, *RULES)
    if arguments.first_click not in (None, "opening"):
        rules["no_guess"] = False
    return dataclasses.replace(options, **rules)
