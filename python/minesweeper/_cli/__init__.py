"""The `minesweeper` command.

Each subcommand is a module with a `SUMMARY`, a `DESCRIPTION`, an `add_arguments(parser)` and a
`run(arguments)`. A description is Markdown, since the manual's reference shows it too. To fail, a
subcommand raises one of `EXPECTED_ERRORS`, which the user sees as one line.
"""

import argparse
import contextlib
import io
import os
import re
import sys
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

import minesweeper._engine as ms

from .._text.wrapping import printable
from . import convert, evaluate, play, replay, solve, stats, worksheet
from .options import add_board_options, in_command_line_terms

DESCRIPTION = """\
Play and study Minesweeper. With no command, it plays. `python -m minesweeper` is the same program.

A command that reads a file detects its format. An error is one line on standard error, and the exit
status is then 1, or 2 for a command line that cannot be parsed. Ctrl-C gives 130 and a closed pipe
141, both without a message. A newline or an escape code in a file's name or in stored text is
printed as `\\n` or `\\x1b`, so that the terminal never obeys it.
"""

COMMANDS = {
    "play": play,
    "stats": stats,
    "solve": solve,
    "evaluate": evaluate,
    "replay": replay,
    "convert": convert,
    "worksheet": worksheet,
}
EXPECTED_ERRORS = (OSError, ValueError, MemoryError)

FAILED = 1
MISUSED = 2
# What a shell reports for a program ended by SIGINT, and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


class ParagraphFormatter(argparse.HelpFormatter):
    """Wraps each paragraph and each item of a list by itself. argparse would run them together."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        def fill(part: str) -> str:
            return textwrap.fill(
                " ".join(part.split()),
                width,
                initial_indent=indent,
                subsequent_indent=indent + ("  " if part.startswith("- ") else ""),
                break_on_hyphens=False,
            )

        paragraphs = (re.split(r"\n(?=- )", paragraph) for paragraph in text.split("\n\n"))
        return "\n\n".join("\n".join(map(fill, parts)) for parts in paragraphs)


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # With abbreviations, any new flag could break a command line that works today.
        super().__init__(allow_abbrev=False, formatter_class=ParagraphFormatter, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(MISUSED, f"minesweeper: {printable(message)} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command line, and returns its exit status."""
    if sys.stdout is None:
        # Standard output was closed before the start, so whatever is printed is discarded.
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            arguments = parse(sys.argv[1:] if argv is None else argv)
            with plain_warnings():
                COMMANDS[arguments.command].run(arguments)
        finally:
            flush_output()
    except BrokenPipeError:
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except EXPECTED_ERRORS as error:
        print(f"minesweeper: {in_command_line_terms(error)}", file=sys.stderr)
        return FAILED
    return 0


def parser() -> Parser:
    """The whole command line, from which the manual's reference is made too."""
    top = Parser(
        prog="minesweeper",
        usage="%(prog)s [FILE | board options] [--plain]\n       %(prog)s COMMAND ...",
        description=DESCRIPTION,
        epilog="minesweeper COMMAND --help gives the options of a command.",
    )
    top.add_argument("--version", action="version", version=f"minesweeper {ms.__version__}")
    commands = top.add_subparsers(
        title="commands", prog=top.prog, dest="command", metavar="COMMAND", required=True
    )
    for name, command in COMMANDS.items():
        command.add_arguments(
            commands.add_parser(name, help=command.SUMMARY, description=command.DESCRIPTION)
        )
    # These are here only to be listed by --help. A line that starts with one is given to `play`.
    add_board_options(top)
    return top


def parse(argv: Sequence[str]) -> argparse.Namespace:
    return parser().parse_args(["play", *argv] if implies_play(argv) else argv)


def implies_play(argv: Sequence[str]) -> bool:
    if not argv:
        return True
    if argv[0] in (*COMMANDS, "-h", "--help", "--version"):
        return False
    return argv[0].startswith("-") or os.path.isfile(argv[0])


@contextlib.contextmanager
def plain_warnings() -> Iterator[None]:
    """Prints a `UserWarning` as one line, without the source code that Python would add."""
    show_others = warnings.showwarning

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if isinstance(message, UserWarning):
            print(f"minesweeper: warning: {in_command_line_terms(message)}", file=sys.stderr)
        else:
            show_others(message, *details, **more)

    with warnings.catch_warnings():
        if not sys.warnoptions:
            warnings.simplefilter("default", UserWarning)
        warnings.showwarning = show
        try:
            yield
        finally:
            warnings.showwarning = show_others


def flush_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes once more as it exits, and would print a complaint if that failed too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
