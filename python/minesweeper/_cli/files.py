"""Reading the files that commands are given."""

import argparse
import contextlib
import sys
from collections.abc import Iterator

import minesweeper as ms

STANDARD_STREAM = "-"


def add_mines_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mines", type=int, metavar="N", help="the total, for a position that does not give it"
    )


class Source:
    """A file, or standard input."""

    def __init__(self, path: str) -> None:
        self.name = "standard input" if path == STANDARD_STREAM else path
        if path == STANDARD_STREAM:
            self._content = sys.stdin.buffer.read() if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                self._content = file.read()

    def game(self) -> ms.Minefield:
        with self.blamed():
            return ms.loads(self._content)

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.name}: {error}") from None
