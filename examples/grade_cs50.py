r"""Grades files written to the interface of Harvard's CS50 AI Minesweeper project.

Each file's MinesweeperAI(height, width) plays the same seeded games, with no
flood and no protected first click. In each turn the grader calls
make_safe_move(), and then make_random_move() if that gave None. After a safe
reveal it calls add_knowledge((row, col), count). The games are on the course's
8x8 board and on a 6x11 one, since a square would hide a swap of the two sides.

The report counts three faults, over both boards:

- "called safe without proof": a cell from make_safe_move that could have been
  a mine, even if it was not.
- "safe moves missed": make_safe_move gave None though a cell was provably safe.
- "games ended by an error": an exception, an exit, a timeout, or a move off the
  board or on an open cell. After three timeouts in a row, that file's other
  games are skipped.

The proofs leave out the mine total, which the student is never told. They do
use all the numbers together, so a program that compares only pairs of numbers
can still miss a move. To play a reported game again, give its seed with
--games 1.

A game that --faults saves ends with the move at fault or, after an error, with
the last legal move; an error before any move is not saved. `minesweeper replay`
knows the mine total, so it may call a move safe that no student could prove.

The CSV is UTF-8, with the byte order mark that Excel needs. A file's name or an
error message is never a formula: an apostrophe goes before any =, +, - or @
that could begin a cell, whether commas or semicolons separate the cells. Line
breaks and tabs are written as \n and \t.

Each file runs in a process of its own, with `random` seeded and its output
discarded. That contains a crash or an endless loop, but it is no sandbox: run
code that you do not trust in a container.
"""

import argparse
import contextlib
import csv
import dataclasses
import importlib.machinery
import importlib.util
import json
import multiprocessing
import operator
import os
import random
import re
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

# The students' file is also named minesweeper.py, and beside this script it would hide the engine.
sys.path[:] = [folder for folder in sys.path if not Path(folder, "minesweeper.py").is_file()]

import minesweeper as ms  # noqa: E402
from minesweeper import Cell  # noqa: E402

# The course's own board, and one on which a swap of height and width cannot go unnoticed.
SQUARE, OBLONG = (8, 8), (6, 11)
FAULTS = "unproven", "missed", "failure", "hang"
# After this many hangs in a row, a file's other games are skipped. They could take hours.
MOST_HANGS_IN_A_ROW = 3
# How long Python itself may take to start. This does not count against the student.
STARTUP_SECONDS = 120


class StudentError(Exception):
    """The student's code ended the game by something other than a mine."""


class HangError(StudentError):
    """A call did not return in time."""


@dataclasses.dataclass
class Report:
    file: str
    games: int = 0
    wins: int = 0
    unproven: int = 0  # cells called safe that the numbers did not prove safe
    missed: int = 0  # times that no safe move was given though the numbers proved one
    unjudged: int = 0  # turns beyond the solver's work limit
    failures: int = 0  # games ended by an exception, a hang or an illegal move
    skipped: int = 0  # games not played, after too many hangs
    # The first case of each kind of fault, with the seed and the turn that reproduce it.
    examples: dict[str, str] = dataclasses.field(default_factory=dict)
    # The games and the wins on each board, by its size.
    boards: dict[str, dict[str, int]] = dataclasses.field(default_factory=dict)
    # The first file saved for each kind of fault.
    saved: dict[str, str] = dataclasses.field(default_factory=dict)


# In the student's process


def load(path: Path) -> ModuleType:
    """Imports the student's file as `minesweeper`, the name that their other files use for it."""
    loader = importlib.machinery.SourceFileLoader("minesweeper", str(path))
    module = importlib.util.module_from_spec(importlib.util.spec_from_loader(loader.name, loader))
    sys.modules[loader.name] = module
    loader.exec_module(module)
    return module


def as_cell(move: Any) -> Cell | None:
    if move is None:
        return None
    with contextlib.suppress(TypeError, ValueError):
        if isinstance(move, tuple | list | np.ndarray):
            row, col = map(operator.index, move)
            return row, col
    raise TypeError(f"returned {reprlib.repr(move)}, which is neither a cell nor None")


def describe(error: BaseException, path: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f" (line {frame.lineno})" for frame in frames if frame.filename == str(path)]
    return f"{type(error).__name__}: {error}"[:200] + "".join(lines[-1:])


def serve(path: Path, grader: Connection) -> None:
    """Makes each call that the grader asks for, and sends back its result or its error."""
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(path.parent))
    grader.send("ready")
    while True:
        method, arguments = grader.recv()
        try:
            result = None
            if method == "MinesweeperAI":
                seed, height, width = arguments
                random.seed(seed)
                np.random.seed(seed % 2**32)  # noqa: NPY002 - the generator that a student may use
                # The file is loaded again for each game, so that no game depends on earlier ones.
                ai = load(path).MinesweeperAI(height, width)
            elif method == "add_knowledge":
                ai.add_knowledge(*arguments)
            else:
                result = as_cell(getattr(ai, method)())
        except BaseException as error:  # SystemExit too
            grader.send((None, describe(error, path)))
        else:
            grader.send((result, None))


# In the grader's process


class Student:
    """Calls the student's code, in a process that is started again if it dies or hangs."""

    def __init__(self, path: Path, timeout: float) -> None:
        self.path, self.timeout = path.resolve(), timeout
        self.process = None

    def call(self, method: str, *arguments: object) -> Any:
        if self.process is None:
            self.start()
        try:
            self.pipe.send((method, arguments))
            if not self.pipe.poll(self.timeout):
                self.stop()
                raise HangError(f"{method} did not return in {self.timeout:g} s")
            result, error = self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise StudentError(f"{method} ended the process") from None
        if error:
            raise StudentError(f"{method}: {error}")
        return result

    def start(self) -> None:
        # With a fixed hash seed, even a set of strings has the same order in every run.
        os.environ["PYTHONHASHSEED"] = "0"
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(self.path, theirs), daemon=True)
        self.process.start()
        theirs.close()
        if not self.pipe.poll(STARTUP_SECONDS):
            raise TimeoutError("Python did not start")
        self.pipe.recv()

    def stop(self) -> None:
        if self.process is not None:
            self.process.kill()
            self.process.join()
            self.pipe.close()
            self.process = None


def provably_safe(field: ms.Minefield) -> set[Cell]:
    """The hidden cells that are safe whatever the mine total, which the student is not told."""
    hidden = ~field.revealed
    safe = hidden & (field.position.probabilities() == 0)
    for total in range(np.count_nonzero(hidden) + 1):
        if not safe.any():
            break
        with contextlib.suppress(ms.InconsistentPositionError):
            safe &= ms.Position(field.counts, total).probabilities() == 0
    return {(row, col) for row, col in np.argwhere(safe).tolist()}


def play(student: Student, field: ms.Minefield, report: Report, folder: Path | None) -> None:
    """Plays one game, adds it to `report`, and saves each of its faults in `folder`."""

    def note(fault: str, text: str) -> None:
        report.examples.setdefault(fault, f"seed {field.seed}, turn {turn}: {text}, on {size}")
        faults.append((fault, turn))

    def check_legal(method: str, cell: Cell) -> None:
        if not (0 <= cell[0] < field.rows and 0 <= cell[1] < field.cols):
            raise StudentError(f"{method} gave {cell}, which is off the board")
        if field.revealed[cell]:
            raise StudentError(f"{method} gave {cell}, which is already open")

    def judge(claim: Cell | None) -> None:
        # A cell that was proved safe stays safe. So the solver is asked only if the student names
        # a cell that is not yet proved, or names none when no proved cell is left.
        if not (claim in proven if claim else proven):
            try:
                proven.update(provably_safe(field))
            except ms.SolverLimitError:
                report.unjudged += 1
                return
        if claim and claim not in proven:
            report.unproven += 1
            note("unproven", f"called {claim} safe")
        elif not claim and proven:
            report.missed += 1
            note("missed", f"gave no safe move, though {min(proven)} was one")

    proven: set[Cell] = set()
    faults: list[tuple[str, int]] = []
    size, turn = f"{field.rows}x{field.cols}", 0
    try:
        student.call("MinesweeperAI", field.seed, field.rows, field.cols)
        while not field.done:
            turn += 1
            if cell := student.call("make_safe_move"):
                check_legal("make_safe_move", cell)
            judge(cell)
            if cell is None:
                if (cell := student.call("make_random_move")) is None:
                    raise StudentError("make_random_move gave None, with safe cells left")
                check_legal("make_random_move", cell)
            proven.discard(cell)
            if field.reveal(*cell):
                student.call("add_knowledge", cell, int(field.counts[cell]))
    except StudentError as error:
        report.failures += 1
        note("hang" if isinstance(error, HangError) else "failure", str(error))
        raise
    finally:
        won = field.status is ms.Status.WON
        report.games += 1
        report.wins += won
        board = report.boards.setdefault(size, {"games": 0, "wins": 0})
        board["games"] += 1
        board["wins"] += won
        if folder is not None:
            for fault, turn in faults:
                path = folder / f"{fault}-{size}-seed-{field.seed}-turn-{turn}.json"
                if save_until(turn, field, path):
                    report.saved.setdefault(fault, str(path))


def save_until(turn: int, field: ms.Minefield, path: Path) -> bool:
    """Saves the game up to that turn's move, unless it ended before there was any to replay."""
    game = field.copy()
    for _ in field.moves[turn:]:
        game.undo()
    if game.moves:
        path.parent.mkdir(exist_ok=True)
        game.save(path)
    return bool(game.moves)


def grade(
    path: Path, first_games: list[ms.Minefield], games: int, timeout: float, folder: Path | None
) -> Report:
    """Plays `games` games on each board, starting from its first game."""
    report, student, hangs = Report(str(path)), Student(path, timeout), 0
    try:
        for field in map(ms.Minefield.copy, first_games):
            for _ in range(games):
                if hangs == MOST_HANGS_IN_A_ROW:
                    break
                try:
                    play(student, field, report, folder)
                    hangs = 0
                except StudentError as error:
                    hangs = hangs + 1 if isinstance(error, HangError) else 0
                field.reset()
    finally:
        student.stop()
    report.skipped = games * len(first_games) - report.games
    return report


# What the staff read


def printable(text: str) -> str:
    """A student's text must not be able to move the terminal's cursor, or to start a new row."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def summary(report: Report) -> str:
    wins = ", ".join(f"{board['wins']} on {size}" for size, board in report.boards.items())
    lines = [
        f"won {report.wins} of {report.games} games" + (f": {wins}" * (len(report.boards) > 1)),
        f"called safe without proof: {report.unproven}",
        f"safe moves missed: {report.missed}",
        f"games ended by an error: {report.failures}",
    ]
    if report.unjudged:
        lines.append(f"turns beyond the solver's limit: {report.unjudged}")
    if report.skipped:
        lines.append(f"not played, after {MOST_HANGS_IN_A_ROW} hangs in a row: {report.skipped}")
    for fault, text in report.examples.items():
        lines.append(f"first {fault}: {ascii(text)[1:-1]}")
        if fault in report.saved:
            lines.append(f"  see {report.saved[fault]}")
    return "\n  ".join([printable(report.file), *lines])


def spreadsheet_text(text: str) -> str:
    """Puts an apostrophe wherever a spreadsheet might see a formula begin.

    A formula begins with =, +, - or @, or a full-width form of one. It may also begin after a
    semicolon, which separates cells in much of Europe.
    """
    start_of_formula = r"""(?:^|(?<=;))(?=[ "]*[=+\-@\uff1d\uff0b\uff0d\uff20])"""
    return re.sub(start_of_formula, "'", printable(text))


@contextlib.contextmanager
def spreadsheet(path: Path | None) -> Iterator[Callable[[Report], None]]:
    """Gives a function that adds a report's row at once, so that Ctrl-C loses none."""
    counts = "games", "wins", "unproven", "missed", "unjudged", "failures", "skipped"
    # Excel reads UTF-8 only after a byte order mark.
    with open(path or os.devnull, "w", encoding="utf-8-sig", newline="", buffering=1) as file:
        writer = csv.writer(file)
        writer.writerow(["file", *counts, *(f"first_{fault}" for fault in FAULTS)])

        def add(report: Report) -> None:
            numbers = [getattr(report, count) for count in counts]
            examples = [spreadsheet_text(report.examples.get(fault, "")) for fault in FAULTS]
            writer.writerow([spreadsheet_text(report.file), *numbers, *examples])

        yield add


# The command line


def parse() -> tuple[argparse.Namespace, list[ms.Minefield]]:
    """The options, and the first game on each board."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, help="each student's minesweeper.py")
    add("--games", type=int, default=100, help="for each file on each board (default: 100)")
    add("--height", type=int, help="rows of the one board to play (default: both 8x8 and 6x11)")
    add("--width", type=int, help="its columns; given one side alone, the other is 8")
    add("--mines", type=int, default=8, help="on each board (default: 8)")
    add("--seed", type=int, default=0, help="of the first game on each board (default: 0)")
    add("--timeout", type=float, default=5, help="seconds for each call (default: 5)")
    add("--json", action="store_true", help="print a line of JSON for each file, not a summary")
    add("--csv", type=Path, metavar="OUT.csv", help="write each file's counts and first faults")
    add("--faults", type=Path, metavar="FOLDER", help="save each fault in this new or empty folder")
    options = parser.parse_args()
    if options.games < 1 or not 0 < options.timeout <= 86_400:
        parser.error("--games must be at least 1, and --timeout above 0 and at most a day")
    if missing := [str(path) for path in options.files if not path.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    # Without this check, `--csv */minesweeper.py` would write over the first student's work.
    if options.csv and options.csv.suffix.lower() != ".csv":
        parser.error(f"--csv needs a file that ends in .csv, not {options.csv}")
    if options.faults and any(options.faults.glob("*")):
        parser.error(f"--faults needs a new or empty folder, and {options.faults} is not empty")
    sides = options.height, options.width
    shapes = [SQUARE, OBLONG]
    if sides != (None, None):
        shapes = [tuple(SQUARE[0] if side is None else side for side in sides)]
    rules = {"mines": options.mines, "seed": options.seed, "first_click": "any", "flood": False}
    try:
        return options, [ms.Minefield(*shape, **rules) for shape in shapes]
    except ValueError as error:
        parser.error(str(error))


def main() -> None:
    options, first_games = parse()
    if options.faults:
        options.faults.mkdir(parents=True, exist_ok=True)
    with spreadsheet(options.csv) as add_row:
        for number, path in enumerate(options.files, 1):
            # The number keeps two students apart, however alike their names.
            name = "-".join([str(number), *re.findall(r"\w+", str(path.with_suffix(""))[-60:])])
            folder = options.faults and options.faults / name
            report = grade(path, first_games, options.games, options.timeout, folder)
            add_row(report)
            text = json.dumps(dataclasses.asdict(report)) if options.json else summary(report)
            print(text, flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"{Path(__file__).name}: {error}")
