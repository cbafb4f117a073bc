"""`minesweeper convert`."""

import argparse
import sys
from pathlib import Path
from typing import Any

import minesweeper._engine as ms

from .files import STANDARD_STREAM, Source, add_mines_option, add_reading_options

SUMMARY = "write a game, layout or position in another format"
DESCRIPTION = """\
Writes a game, a layout or a position in another format. After an error, OUT is as it was.

- A saved game or a replay is kept whole in `json`. As `mbf`, `mbf-hex` or `text` it gives its
  layout, and as `mine` its last position.
- A layout becomes a new game in `json`, and stays a layout in `mbf`, `mbf-hex` and `text`. It
  cannot be written as `mine`.
- A position can be written only as `text` or `mine`.
"""

FORMATS = ("json", "text", "mbf", "mbf-hex", "mine")
SUFFIXES = {".json": "json", ".txt": "text", ".mbf": "mbf", ".mine": "mine"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help="a file of any format; - is standard input")
    parser.add_argument(
        "target", metavar="OUT", help=f"a {', '.join(SUFFIXES)} file; - is standard output"
    )
    parser.add_argument(
        "--format", choices=FORMATS, help="the format to write; default: by the suffix of OUT"
    )
    add_mines_option(parser)
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    target = arguments.target
    format: Any = arguments.format or SUFFIXES.get(Path(target).suffix.lower())
    if format is None:
        raise ValueError(f"OUT must end in one of {', '.join(SUFFIXES)}, unless --format is given")
    content = read(Source(arguments.source, arguments), format, arguments.mines)
    if target != STANDARD_STREAM:
        content.save(target, format)
    elif isinstance(data := content.dumps(format), bytes):
        sys.stdout.buffer.write(data)
    else:
        print(data, end="")


def read(source: Source, format: str, mines: int | None) -> ms.Minefield | ms.Position:
    """What `format` can hold. For text that is a layout or a position, whichever the source is."""
    if format == "mine":
        return source.position(mines)
    if format == "text":
        return source.game_or_position(mines)
    game = source.game()
    source.check_mines(game, mines)
    return game
