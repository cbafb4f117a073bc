"""Reading the files that commands are given."""

import argparse
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import minesweeper as ms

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
    """The options that `Source` takes from the arguments."""
    parser.add_argument(
        "--from",
        dest="input_format",
        choices=INPUT_FORMATS,
        type=str.lower,
        metavar="FORMAT",
        help=f"{', '.join(INPUT_FORMATS)}; default: by what the file holds",
    )
    parser.add_argument(
        "--hidden",
        metavar="SYMBOLS",
        help="a position's symbols for a hidden cell; any other . or - or space is then an open 0",
    )


class Source:
    """A file, a pipe or standard input, which can be read more than once."""

    def __init__(self, path: str, arguments: argparse.Namespace | None = None) -> None:
        self.name = "standard input" if path == STANDARD_STREAM else path
        self._format: Any = arguments and arguments.input_format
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
                return ms.load(self.name, format=self._format)
            return ms.loads(self._streamed, format=self._format)

    def position(self, mines: int | None) -> ms.Position:
        options = {"format": self._format, "hidden": self._hidden}
        with self.blamed():
            if self._streamed is None:
                return ms.Position.load(self.name, mines, **options)
            return ms.Position.loads(self._streamed, mines, **options)

    def game_or_position(self, mines: int | None) -> ms.Minefield | ms.Position:
        """Whichever it holds. `mines` is a position's total, and a game must agree with it."""
        data = self.name if self._streamed is None else self._streamed
        with self.blamed():
            content = ms.Position._load_unless_game(data, mines, self._format, self._hidden)
        self.check_mines(content, mines)
        return content

    def check_mines(self, content: ms.Minefield | ms.Position, mines: int | None) -> None:
        if mines not in (None, content.mines):
            raise ValueError(f"{self.name}: it has {content.mines} mines, but --mines is {mines}")

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Names the file in an error about what it holds."""
        try:
            yield
        except (ValueError, ms.SolverLimitError) as error:
            # The library names a file that it has opened and cannot read.
            if isinstance(error, ms.FormatError) and self._streamed is None:
                raise
            raise ValueError(f"{self.name}: {in_command_line_terms(error)}") from None
