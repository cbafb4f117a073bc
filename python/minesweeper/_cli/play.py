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
from .files import Source, add_reading_options
from .options import OPTIONS, SIZE, add_board_options, board_options, given

SUMMARY = "play a game"

BOARD = ("level", *SIZE, "seed")
RULES = ("first_click", "no_guess")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a saved game, layout, replay or position"
    )
    parser.add_argument("--plain", action="store_true", help="type each move as a row and a column")
    add_reading_options(parser)
    add_board_options(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.file is None and given(arguments, "input_format", "hidden"):
        raise ValueError("--from and --hidden say how to read a FILE, and none is given")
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
    """An unfinished game goes on, a finished one starts over, and a position is given mines."""
    for name in given(arguments, "level", "rows", "cols", *RULES):
        raise ValueError(f"FILE sets the board, so {OPTIONS[name]} cannot go with it")
    if arguments.file == "-":
        raise ValueError("FILE cannot be standard input, which is needed for the moves")
    source = Source(arguments.file, arguments)
    content = source.game_or_position(arguments.mines)
    if isinstance(content, ms.Position):
        with source.blamed():
            return game_that_fits(content, arguments.seed)
    if arguments.seed is not None:
        raise ValueError("FILE sets the mines, so --seed cannot go with it")
    return started_over(content) if content.done else content


def game_that_fits(position: ms.Position, seed: int | None) -> ms.Minefield:
    field = ms.Minefield.from_mines(position.sample(1, seed)[0], revealed=position.counts >= 0)
    if field.done:
        raise ValueError("every safe cell is open, so there is nothing left to play")
    return field


def overridden(options: Options, arguments: argparse.Namespace) -> Options:
    """The command line's rules hold for this run, and are not remembered."""
    rules = given(arguments, *RULES)
    if arguments.first_click not in (None, "opening"):
        rules["no_guess"] = False
    return dataclasses.replace(options, **rules)
