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
DESCRIPTION = """\
Shows each move of a game just before it is played, with the verdict that `ms.review` gives it. A
lost game opens at the fatal move, and any other at the first. For a needless risk, a cell that was
safe is marked. For a forced guess where another cell was less risky, the replay gives that cell's
chance, or else the bot's reason for preferring the guess. A risk is told as one that could not be
avoided if, though some cell was safe, no move had a better chance to win.

- Left and Right go one move, Up and Down ten, and Home and End to either end.
- `n` goes to the next move that was not safe.
- `t` steps through the proof of the marked safe cell, or else through a hint.
- `i` or a click explains a cell. The cursor starts on the move, and Shift with an arrow moves it.
- `o` shows the chances of a mine, and `x` the mines.

With `--plain`, or without a terminal, it prints a line for each move, and then the last board, the
totals and the luck. `--json` prints one object, with `moves` and `luck`. There a move looks like
`["reveal", 4, 4]`, and a verdict is `"safe"`, `"forced"`, `"needless"` or `"unknown"`. An unknown
chance is `null`, and so is the luck of a no-guess or no-luck game.
"""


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
