"""`minesweeper worksheet`."""

import argparse
import collections
import contextlib
import itertools
import os
import secrets
import shlex
import signal
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import minesweeper._engine as ms

from .._support.files import write_atomically
from .._text.wording import plural
from .._text.wrapping import printable
from ..display._worksheet import LONGEST_SIDE, Puzzle, has_clear_guess, sheet_and_key
from .options import add_size_options, board_options, given

SUMMARY = "write puzzles to print, and their answer key in a second file"
DESCRIPTION = """\
Writes puzzles to NAME.html and their answer key to NAME-key.html. If either file exists, the
command stops unless you give `--force`. If either cannot be written, both stay as they were, and
Ctrl-C cannot part them.

The puzzles come from `ms.puzzles`, on a board with sides of up to 40. They are all different, and
run from easy to hard: by the reasoning that they take, and then by the length of the proof. Each
asks for one cell that cannot be a mine, and the reason. The key rings every safe cell, and proves
the simplest step by step. Only the key has the seed, which is a new one unless you give `--seed`,
in the command that makes the same sheet again.

A puzzle's kind is what its easiest safe cell takes:

- `single` takes one number at a time, `pair` two together, and `group` several.
- `1-1`, `1-2`, `1-2-1` and `1-2-2-1` take two numbers together, in that pattern.
- `total` takes the mine total.
- `guess` has no safe cell, and asks for the least risky one, whose chance of a mine is at least 5
  points below every other's. Its key gives every cell's chance.

The pages are black and grey, fit A4 or US Letter, load nothing from the network, and never cut a
board at a page break. The foot of each has the title, the page number, and a code that matches a
sheet to its key. That footer needs a browser that prints CSS page margins, as Chrome and Edge do.
In any other, turn on the browser's own header and footer, which show the same three things.
"""

USUAL_KINDS = ("single", "pair", "group", "total")
KINDS = (*USUAL_KINDS, "guess", "1-1", "1-2", "1-2-1", "1-2-2-1")
MOST_PUZZLES = 1000
USUAL_TITLE = "Minesweeper puzzles"
# A longer title would not fit in the margin of a page.
LONGEST_TITLE = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sheet", metavar="NAME.html", type=Path, help="the puzzles; the key goes in NAME-key.html")
    add(
        "--title",
        default=USUAL_TITLE,
        metavar="TEXT",
        help=f"printed on every page, in up to {LONGEST_TITLE} characters; default: {USUAL_TITLE}",
    )
    add("--force", action="store_true", help="replace the two files if they exist")
    add(
        "--count",
        type=int,
        default=10,
        metavar="N",
        help=f"how many puzzles, up to {MOST_PUZZLES}; default: 10",
    )
    add(
        "--kind",
        nargs="+",
        action="extend",
        choices=KINDS,
        type=str.lower,
        metavar="K",
        help="the kinds to take in turn, where one named twice comes twice as often; default: "
        f"{' '.join(USUAL_KINDS)}",
    )
    add(
        "--min-numbers",
        type=int,
        metavar="N",
        help="no cell can be proved safe from fewer numbers; default: 1",
    )
    add_size_options(parser)


def run(arguments: argparse.Namespace) -> None:
    sheet, title, count = arguments.sheet, arguments.title, arguments.count
    kinds = arguments.kind or USUAL_KINDS
    options = board_options(arguments)
    seed = options.setdefault("seed", secrets.randbelow(10**6))
    options |= given(arguments, "min_numbers")
    key = checked_key_path(sheet, may_replace=arguments.force)
    check_limits(title, count, options["rows"], options["cols"])
    try:
        puzzles = solved_puzzles(count, kinds, options)
    except ms.SolverLimitError as error:
        raise ValueError(f"a puzzle has no answer key: {error}; try another --seed") from None

    command = f"minesweeper worksheet NAME.html --count {count} --kind {' '.join(kinds)}"
    command += "".join(f" --{name.replace('_', '-')} {value}" for name, value in options.items())
    if title != USUAL_TITLE:
        command += f" --title={shlex.quote(title)}"
    write_both(sheet, key, *sheet_and_key(puzzles, title, command))
    what = f"{plural(count, 'puzzle')} to {sheet} and the answers to {key}"
    print(printable(f"Wrote {what}, with --seed {seed}."))


def checked_key_path(sheet: Path, *, may_replace: bool) -> Path:
    """Where the key goes. A path that cannot be used is refused before any puzzle is made."""
    name = printable(str(sheet))
    if sheet.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{name}: the name must end in .html; a browser prints that, to a PDF too")
    if not sheet.parent.is_dir():
        raise ValueError(f"{name}: there is no folder {printable(str(sheet.parent))}")
    key = sheet.with_stem(f"{sheet.stem}-key")
    for path in sheet, key:
        if os.path.lexists(path) and not may_replace:
            raise ValueError(f"{printable(str(path))} exists; give another name, or --force")
    return key


def check_limits(title: str, count: int, rows: int, cols: int) -> None:
    if not 1 <= len(title.strip()) <= LONGEST_TITLE:
        raise ValueError(f"--title must have 1 to {LONGEST_TITLE} characters")
    # These categories are control codes, and bytes of the command line that were not text.
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in title):
        raise ValueError(f"--title must be one line of text, not {printable(title)}")
    if not 1 <= count <= MOST_PUZZLES:
        raise ValueError(f"--count must be from 1 to {MOST_PUZZLES}, not {count}")
    if max(rows, cols) > LONGEST_SIDE:
        raise ValueError(
            f"a board fits on the page with sides of up to {LONGEST_SIDE}, not {rows}x{cols}"
        )


def solved_puzzles(count: int, kinds: Sequence[str], options: dict[str, Any]) -> list[Puzzle]:
    """`count` different puzzles, of the kinds in turn."""
    puzzles: dict[ms.Position, Puzzle] = {}
    for kind, share in collections.Counter(itertools.islice(itertools.cycle(kinds), count)).items():
        wanted = len(puzzles) + share
        # Some positions are passed over: a small board repeats itself, one position may be of
        # several kinds, and only a few guesses in a hundred have a clear answer.
        most = 200 * share + 1000 if kind == "guess" else 8 * share + len(puzzles)
        for position in positions(kind, options, first=share, most=most):
            if position not in puzzles and (kind != "guess" or has_clear_guess(position)):
                puzzles[position] = Puzzle.solved(position, kind)
                if len(puzzles) == wanted:
                    break
        else:
            raise ValueError(
                f"found only {share - (wanted - len(puzzles))} of {share} different puzzles of "
                f"--kind {kind}{' with a clear answer' if kind == 'guess' else ''}; "
                "ask for fewer, or for a larger board"
            )
    return list(puzzles.values())


def positions(kind: str, options: dict[str, Any], first: int, most: int) -> Iterator[ms.Position]:
    """Up to `most` of `ms.puzzles`, in order. A longer batch begins with the shorter one."""
    made = 0
    while made < most:
        batch = ms.puzzles(min(max(first, 2 * made), most), kind=kind, **options)
        yield from (batch[index].position for index in range(made, len(batch)))
        made = len(batch)


def write_both(sheet: Path, key: Path, questions: str, answers: str) -> None:
    """Writes the key first, and takes it back if the sheet then fails, so the two always match."""
    old_answers = key.read_bytes() if key.is_file() else None
    with uninterrupted():
        write_atomically(key, answers.encode())
        try:
            write_atomically(sheet, questions.encode())
        except BaseException:
            if old_answers is None:
                key.unlink()
            else:
                write_atomically(key, old_answers)
            raise


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Puts off Ctrl-C, and any other request to stop, until the block has ended."""
    stops = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    received: list[int] = []
    handlers = [signal.signal(stop, lambda number, _: received.append(number)) for stop in stops]
    try:
        yield
    finally:
        for stop, handler in zip(stops, handlers, strict=True):
            signal.signal(stop, handler)
        for number in received:
            signal.raise_signal(number)
