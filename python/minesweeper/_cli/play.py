"""`minesweeper play`."""

import argparse

import minesweeper as ms

from .._terminal import plain
from .options import SIZE, add_board_options, board_options, given

SUMMARY = "play a game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="type each move as a row and a column")
    add_board_options(parser)


def run(arguments: argparse.Namespace) -> None:
    field = ms.Minefield(**board_options(arguments))
    plain.run(field, with_menu=not given(arguments, "level", *SIZE, "seed"))
