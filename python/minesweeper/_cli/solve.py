"""`minesweeper solve`."""

import argparse
import json
from typing import Any

import minesweeper._engine as ms

from .._engine import percent
from .._play.playing import Odds
from .._text.board import labelled
from .._text.wrapping import wrap
from .files import Source, add_mines_option, add_reading_options

SUMMARY = "print a position's chances of a mine, the next move and its reason"
DESCRIPTION = """\
Prints each cell's chance of a mine, the next move and its reason. FILE is a position, or a saved
game or a replay, whose last position is taken. A position as text needs `--mines`. The move is
always a reveal, and its reason takes every certain mine as known.

`--json` prints one object. Its `mines` and `counts` are the position, with -1 for a hidden cell,
and `probabilities` has the exact chance of a mine in each cell. `move` has the hint's `cell`,
`probability`, `because` and `text`, or is `null` if every safe cell is open.
"""
LEGEND = "+ is safe, F flags a certain mine, and a percentage is the chance of a mine."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a position, saved game or replay; - is standard input"
    )
    add_mines_option(parser)
    add_reading_options(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> None:
    source = Source(arguments.file, arguments)
    position = source.position(arguments.mines)
    with source.blamed():
        odds = position.probabilities()
        hint = next_reveal(position, odds)
    if arguments.json:
        print(json.dumps(as_json(position, odds, hint)))
        return
    print(board(position, odds), LEGEND, sep="\n\n")
    if hint is None:
        print("Next move: none, as every safe cell is open.")
    else:
        print(f"Next move: reveal {hint.cell}.", *wrap(hint.text, 79), sep="\n")


def next_reveal(position: ms.Position, odds: Odds) -> ms.Hint | None:
    """The hint for a reveal. A position holds no flags, so advice to flag would never change."""
    try:
        return position.hint(known_mines=odds == 1)
    except ms.GameOverError:
        return None


def board(position: ms.Position, odds: Odds) -> str:
    def symbol(count: int, chance: float) -> str:
        return str(count) if count >= 0 else {0.0: "+", 1.0: "F"}.get(chance) or percent(chance)

    rows = zip(position.counts.tolist(), odds.tolist(), strict=True)
    return labelled([list(map(symbol, *row)) for row in rows])


def as_json(position: ms.Position, odds: Odds, hint: ms.Hint | None) -> dict[str, Any]:
    move = hint and {
        name: getattr(hint, name) for name in ("cell", "probability", "because", "text")
    }
    return {
        "mines": position.mines,
        "counts": position.counts.tolist(),
        "probabilities": odds.tolist(),
        "move": move,
    }
