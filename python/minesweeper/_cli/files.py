"""Reading the files that commands are given."""

import argparse
import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import minesweeper._engine as ms

from .._text.wrapping import printable
from .options import in_command_line_terms

STANDARD_STREAM = "-"
# One byte more than the library accepts, so that endless input ends in its error.
MOST_BYTES = 2**30 + 1
INPUT_FORMATS = ("json", "text", "mbf", "mbf-hex", "rawvf", "uci", "mine")


def add_mines_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mines", type=int, metavar="N", help="the total, for a position that does not give it"
    )


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    """Adds the options that say how a `Source` is read."""
    parser.add_argument(
        "--from",
        dest="input_format",
        choices=INPUT_FORMATS,
        type=str.lower,
        metavar="FORMAT",
        help=f"the format to read: {', '.join(INPUT_FORMATS)}; default: by what the file holds",
    )
    parser.add_argument(
        "--hidden",
        metavar="SYMBOLS",
        help="a position's symbols for a hidden cell; any other . or - or space is then an open 0",
    )
    parser.add_argument(
        "--shape",
        type=shape,
        metavar="ROWSxCOLS",
        help="the board's size, for a text that could be two boards",
    )


def shape(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"(\d+)[xX](\d+)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 16x30")
    return int(sides[1]), int(sides[2])


class Source:
    """A file, a pipe or standard input, which can be read more than once."""

    def __init__(self, path: str, arguments: argparse.Namespace | None = None) -> None:
        self.name = "standard input" if path == STANDARD_STREAM else path
        self._options: dict[str, Any] = (
            {"format": arguments.input_format, "shape": arguments.shape} if arguments else {}
        )
        self._hidden: str | None = arguments.hidden if arguments else None
        self._streamed: bytes | None = None
        if path == STANDARD_STREAM:
            self._streamed = sys.stdin.buffer.read(MOST_BYTES) if sys.stdin else b""
        elif Path(path).is_fifo():
            with open(path, "rb") as pipe:
                self._streamed = pipe.read(MOST_BYTES)

    def game(self) -> ms.Minefield:
        with self.blamed():
            if self._hidden is not None:
                raise ValueError("--hidden is for a position, and a layout or a game is wanted")
            if self._streamed is None:
                return ms.load(self.name, **self._options)
            return ms.loads(self._streamed, **self._options)

    def position(self, mines: int | None) -> ms.Position:
        options: dict[str, Any] = {**self._options, "hidden": self._hidden}
        with self.blamed():
            if self._streamed is None:
                return ms.Position.load(self.name, mines, **options)
            return ms.Position.loads(self._streamed, mines, **options)

    def game_or_position(self, mines: int | None) -> ms.Minefield | ms.Position:
        """Whichever it holds. `mines` is a position's total, and a game must agree with it."""
        if self._hidden is not None or self._options.get("format") == "mine":
            return self.position(mines)
        try:
            game = self.game()
        except ValueError as no_game:
            try:
                return self.position(mines)
            except ValueError as no_position:
                raise self._neither(no_game, no_position) from None
        if mines is not None:
            # A grid with -1 can be a layout or a position, and a total asks for the position.
            with contextlib.suppress(ValueError):
                if (position := self.position(mines)) != game.position:
                    return position
        self.check_mines(game, mines)
        return game

    def _neither(self, no_game: ValueError, no_position: ValueError) -> ValueError:
        as_game, as_position = (
            in_command_line_terms(error).removeprefix(f"{printable(self.name)}: ")
            for error in (no_game, no_position)
        )
        if as_game == as_position:
            return no_game
        return ValueError(f"{self.name}: as a position, {as_position}. As a layout, {as_game}")

    def check_mines(self, content: ms.Minefield | ms.Position, mines: int | None) -> None:
        if mines not in (None, content.mines):
            raise ValueError(f"{self.name}: it has {content.mines} mines, but --mines is {mines}")

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Names the file in an error about what it holds."""
        try:
            yield
        except (ValueError, ms.SolverLimitError) as error:
            # The library has already named a file that it opened itself.
            if isinstance(error, ms.FormatError) and self._streamed is None:
                raise
            raise ValueError(f"{self.name}: {in_command_line_terms(error)}") from None
