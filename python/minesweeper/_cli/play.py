"""`minesweeper play`."""

import argparse
import dataclasses

import minesweeper as ms

from .._terminal import launch, plain
from .._terminal.game import Game, started_over
from .._terminal.rules import Options, Size
from .._terminal.screens.menus import MainMenu
from .._terminal.screens.play import PlayScreen
from .._terminal.session import Session
from .._terminal.store import Store
from .files import Source
from .options import SIZE, add_board_options, board_options, given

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
    if arguments.plain or not launch.is_possible():
        field = loaded or ms.Minefield(**board_options(arguments))
        plain.run(field, with_menu=not (loaded or given(arguments, *BOARD)))
        return

    session = Session(Store())
    session.options = overridden(session.options, arguments)
    session.open(MainMenu(session))
    if loaded:
        # Its mines can be read in the file.
        game = dataclasses.replace(Game.of(loaded), is_to_be_counted=False)
        session.open(PlayScreen(session, game))
    elif given(arguments, *BOARD):
        size = Size(*(board_options(arguments)[name] for name in SIZE))
        session.open(PlayScreen(session, Game.of(session.options.deal(size, arguments.seed))))
    launch.run(session)


def load(arguments: argparse.Namespace) -> ms.Minefield:
    """An unfinished game goes on, and a finished one starts over."""
    for name in given(arguments, *BOARD, *RULES):
        raise ValueError(f"FILE sets the board, so --{name.replace('_', '-')} cannot go with it")
    if arguments.file == "-":
        raise ValueError("FILE cannot be standard input, which is needed for the moves")
    field = Source(arguments.file).game()
    if field.done and (field := started_over(field)).done:
        field = ms.Minefield.from_mines(field.peek_mines(), flood=field.flood)
    return field


def overridden(options: Options, arguments: argparse.Namespace) -> Options:
    """The command line's rules hold for this run, and are not remembered."""
    rules = given(arguments, *RULES)
    if arguments.first_click not in (None, "opening"):
        rules["no_guess"] = False
    return dataclasses.replace(options, **rules)
