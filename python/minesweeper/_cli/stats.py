"""`minesweeper stats`."""

import argparse
import sys

from .._terminal import plain, statistics
from .._terminal.store import Store

SUMMARY = "show games, wins, streaks and best times"
DESCRIPTION = """\
Shows the games, wins, streak, best streak and five best times of each size of board. No-guess and
no-luck games are counted apart.

- A game that came from `--seed`, or used undo, retry, x-ray, a hint, an explanation or the chances,
  counts as a win or a loss. It sets no time and adds nothing to a streak.
- A game that was given up for a new game or a retry counts as a loss.
- A board counts once, even if it goes on after its end by undo or retry.
- A game that came from a file, had a move by the bot or was played with `--plain` does not count.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--clear", action="store_true", help="clear them, after asking")


def run(arguments: argparse.Namespace) -> None:
    store = Store()
    try:
        if not arguments.clear:
            print("\n".join(statistics.report(store.statistics())))
        elif is_confirmed():
            store.clear_statistics()
            print("The statistics are cleared.")
        else:
            print("The statistics are kept.")
    finally:
        for notice in store.notices:
            print(f"minesweeper: {notice}", file=sys.stderr)


def is_confirmed() -> bool:
    try:
        return plain.ask("Clear all the statistics, for good? [y/N] ") in ("y", "yes")
    except EOFError:
        print()
        return False
