"""Starting the full-screen interface, where there is a terminal for it."""

import sys

from .app import App
from .screens.base import ScreenStack


def is_possible() -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    try:
        from .console import is_capable
    except ImportError:
        print("minesweeper: this Python has no curses, so this is plain text", file=sys.stderr)
        return False
    if not is_capable():
        print("minesweeper: TERM is unknown or too simple, so this is plain text", file=sys.stderr)
        return False
    return True


def run(stack: ScreenStack) -> None:
    from .console import Console

    try:
        with Console.open() as console:
            App(stack, console).run()
    finally:
        # The screen is gone, and the player may still need a notice, such as where a file went.
        if sys.stdout.isatty():
            print(stack.session.printed.getvalue(), end="", file=sys.stderr)
            for notice in stack.session.notices:
                print(f"minesweeper: {notice}", file=sys.stderr)
