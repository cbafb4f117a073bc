"""`minesweeper play`."""

import argparse
import dataclasses

import minesweeper as ms

from .._terminal import launch, plain
from .._terminal.game import Game
from .._terminal.rules import Size
from .._terminal.screens.menus import MainMenu
from .._terminal.screens.play import PlayScreen
from .._terminal.session import Session
from .._terminal.store import Store
from .options import SIZE, add_board_options, board_options, given

SUMMARY = "play a game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="type each move as a row and a column")
    add_board_options(parser)


def run(arguments: argparse.Namespace) -> None:
    names_board = bool(given(arguments, "level", *SIZE, "seed"))
    if arguments.plain or not launch.is_possible():
        plain.run(ms.Minefield(**board_options(arguments)), with_menu=not names_board)
        return
    session = Session(Store())
    session.options = dataclasses.replace(session.options, **given(arguments, "first_click"))
    session.open(MainMenu(session))
    if names_board:
        board = board_options(arguments)
        field = session.options.deal(Size(*(board[name] for name in SIZE)), arguments.seed)
        session.open(PlayScreen(session, Game.of(field)))
    launch.run(session)
