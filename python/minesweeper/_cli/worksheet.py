"""`minesweeper worksheet`."""

import argparse
import collections
import itertools
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import minesweeper as ms

from .._wording import plural
from ..display._worksheet import LONGEST_SIDE, Puzzle, worksheet
from .options import add_board_options, board_options

SUMMARY = "write puzzles and their answer key, as a page to print"

USUAL_KINDS = ("single", "pair", "group", "total")
KINDS = (*USUAL_KINDS, "guess", "1-1", "1-2", "1-2-1", "1-2-2-1")
MOST_PUZZLES = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="OUT.html", type=Path, help="the file to write")
    parser.add_argument("--count", type=int, default=10, metavar="N", help="default: 10")
    parser.add_argument(
        "--kind",
        nargs="+",
        action="extend",
        choices=KINDS,
        type=str.lower,
        metavar="K",
        help=f"any of {', '.join(KINDS)}, taken in turn; default: the first four",
    )
    add_board_options(parser)


def run(arguments: argparse.Namespace) -> None:
    target, count = arguments.target, arguments.count
    kinds = arguments.kind or USUAL_KINDS
    board = {"seed": secrets.randbelow(10**6)} | board_options(arguments)
    if target.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{target}: OUT must end in .html; a browser prints that, to a PDF too")
    if not 1 <= count <= MOST_PUZZLES:
        raise ValueError(f"--count must be from 1 to {MOST_PUZZLES}, not {count}")
    if "first_click" in board or "no_guess" in board:
        raise ValueError(
            "--first-click and --no-guess do not apply to puzzles; --kind chooses them"
        )
    if max(board["rows"], board["cols"]) > LONGEST_SIDE:
        raise ValueError(
            f"a board fits on the page with sides of up to {LONGEST_SIDE}, "
            f"not {board['rows']}x{board['cols']}"
        )
    try:
        puzzles = solved_puzzles(count, kinds, board)
    except ms.SolverLimitError as error:
        raise ValueError(f"a puzzle has no answer key: {error}; try another --seed") from None
    options = " ".join(f"--{name} {value}" for name, value in board.items())
    credit = f"minesweeper worksheet OUT.html --count {count} --kind {' '.join(kinds)} {options}"
    target.write_text(worksheet(puzzles, credit), "utf-8")
    print(f"Wrote {plural(count, 'puzzle')} to {target}, with --seed {board['seed']}.")


def solved_puzzles(count: int, kinds: Sequence[str], board: dict[str, Any]) -> list[Puzzle]:
    puzzles: dict[ms.Position, Puzzle] = {}
    for kind, share in collections.Counter(itertools.islice(itertools.cycle(kinds), count)).items():
        for position in unused_positions(share, kind, board, puzzles):
            puzzles[position] = Puzzle.solved(position, kind)
    return list(puzzles.values())


def unused_positions(
    count: int, kind: str, board: dict[str, Any], used: dict[ms.Position, Puzzle]
) -> list[ms.Position]:
    """A small board repeats itself, and one position may be of several kinds."""
    for sought in count, 2 * count + len(used), 8 * count + len(used):
        positions = dict.fromkeys(game.position for game in ms.puzzles(sought, kind=kind, **board))
        unused = [position for position in positions if position not in used]
        if len(unused) >= count:
            return unused[:count]
    raise ValueError(
        f"found only {len(unused)} of {count} different puzzles of --kind {kind}; "
        "ask for fewer, or for a larger board"
    )
