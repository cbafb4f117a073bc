"""Reading the files that commands are given."""

import argparse
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

import minesweeper as ms

STANDARD_STREAM = "-"
# One byte more than the library accepts, so that endless input ends in its error.
MOST_BYTES = 2**30 + 1


def add_mines_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mines", type=int, metavar="N", help="the total, for a position that does not give it"
    )


class Source:
    """A file, a pipe or standard input, which can be read more than once."""

    def __init__(self, path: str) -> None:
        self.name = "standard input" if path == STANDARD_STREAM else path
        self._streamed: bytes | None = None
        if path == STANDARD_STREAM:
            self._streamed = sys.stdin.buffer.read(MOST_BYTES) if sys.stdin else b""
        elif Path(path).is_fifo():
            with open(path, "rb") as pipe:
                self._streamed = pipe.read(MOST_BYTES)

    def game(self) -> ms.Minefield:
        with self.blamed():
            return ms.load(self.name) if self._streamed is None else ms.loads(self._streamed)

    def position(self, mines: int | None) -> ms.Position:
        with self.blamed():
            if self._streamed is None:
                return ms.Position.load(self.name, mines)
            return ms.Position.loads(self._streamed, mines)

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, ms.SolverLimitError) as error:
            raise ValueError(f"{self.name}: {str(error).removeprefix(f'{self.name}: ')}") from None
