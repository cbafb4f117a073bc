"""`minesweeper stats`."""

import argparse
import sys

from .._terminal import plain, statistics
from .._terminal.store import Store

SUMMARY = "show games, wins, streaks and best times"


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
