"""`minesweeper replay`."""

import argparse

from .._terminal import launch
from .._terminal.replay import Replay
from .._terminal.rules import Level
from .._terminal.screens.base import ScreenStack
from .._terminal.screens.replay import ReplayScreen
from .._terminal.session import Session
from .._terminal.store import Store
from .files import Source, add_reading_options

SUMMARY = "step through a saved or recorded game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the game; - is standard input")
    parser.add_argument("--plain", action="store_true", help="print every move, and the last board")
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    source = Source(arguments.file, arguments)
    game = source.game()
    if not game.moves:
        raise ValueError(f"{source.name}: it has no moves to replay")
    if arguments.plain or not launch.is_possible():
        for line in Replay(game).transcript():
            print(line)
        return
    stack = ScreenStack(Session(Store()))
    stack.open(ReplayScreen(stack, game, Level.of(game).name))
    launch.run(stack)
