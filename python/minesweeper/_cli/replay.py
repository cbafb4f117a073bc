"""`minesweeper replay`."""

import argparse
import json
import math
from typing import Any

import minesweeper._engine as ms

from .._play.review_wording import luck_to_tell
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
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--plain", action="store_true", help="print every move, and the last board")
    output.add_argument("--json", action="store_true", help="print each move's risk, and the luck")
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    source = Source(arguments.file, arguments)
    game = source.game()
    review = ms.review(game)
    if arguments.json:
        print(json.dumps(as_json(review) | {"luck": luck_to_tell(game, review)}))
    elif not game.moves:
        raise ValueError(f"{source.name}: it has no moves to replay")
    elif arguments.plain or not launch.is_possible():
        print(*Replay(game, review).transcript(), sep="\n")
    else:
        stack = ScreenStack(Session(Store()))
        stack.open(ReplayScreen(stack, Replay(game, review), Level.of(game).name))
        launch.run(stack)


def as_json(value: Any) -> Any:
    """A review, or any part of one. JSON has no NaN, so an unknown chance becomes null."""
    if isinstance(value, ms.Review | ms.ReviewedMove):
        return {name: as_json(part) for name, part in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(as_json, value))
    if isinstance(value, ms.Verdict):
        return value.name.lower()
    return None if isinstance(value, float) and math.isnan(value) else value
