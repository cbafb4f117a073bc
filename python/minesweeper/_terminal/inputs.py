"""Waiting for the player, the window and signals, without using the processor."""

import contextlib
import curses
import os
import select
import signal
import sys
import time
from collections.abc import Iterator

from .events import Button, Decoder, Event, Pointer, Release, character_event, press

SIGNAL_EVENTS = {
    getattr(signal, name): event
    for name, event in {
        "SIGINT": "interrupt",
        "SIGTERM": "terminate",
        "SIGHUP": "terminate",
        "SIGQUIT": "terminate",
        "SIGBREAK": "terminate",
        "SIGTSTP": "suspend",
        "SIGCONT": "redraw",
        "SIGWINCH": "redraw",
    }.items()
    if hasattr(signal, name)
}
# How long the rest of an escape sequence may take to arrive.
ESCAPE_SECONDS = 0.1
# If the main loop has not handled a Ctrl-C after this long, it is busy, perhaps in the solver. A
# second Ctrl-C then interrupts it.
BUSY_SECONDS = 0.3


@contextlib.contextmanager
def signals_as_events() -> Iterator[list[Event]]:
    """Collects signals for the main loop, so that none strikes in the middle of a save."""
    events: list[Event] = []
    interrupted_at = 0.0

    def collect(number: int, _: object) -> None:
        nonlocal interrupted_at
        event = SIGNAL_EVENTS[number]
        if event == "interrupt":
            if event not in events:
                interrupted_at = time.monotonic()
            elif time.monotonic() - interrupted_at > BUSY_SECONDS:
                raise KeyboardInterrupt
        events.append(event)

    previous = {number: signal.signal(number, collect) for number in SIGNAL_EVENTS}
    try:
        yield events
    finally:
        for number, handler in previous.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)


class StreamInput:
    """Reads the terminal's bytes. A signal cuts the wait short, through a pipe."""

    def __init__(self, cleanup: contextlib.ExitStack) -> None:
        self._decoder = Decoder()
        self._terminal = sys.stdin.fileno()
        self._alarm, writer = os.pipe()
        cleanup.callback(os.close, self._alarm)
        cleanup.callback(os.close, writer)
        os.set_blocking(writer, False)
        cleanup.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer))

    def read(self, timeout: float | None) -> list[Event]:
        timeout = ESCAPE_SECONDS if self._decoder.pending else timeout
        ready, _, _ = select.select([self._terminal, self._alarm], [], [], timeout)
        if not ready:
            return self._decoder.give_up()
        if self._alarm in ready:
            os.read(self._alarm, 4096)
        if self._terminal not in ready:
            return []
        try:
            data = os.read(self._terminal, 4096)
        except BlockingIOError:
            return []
        except OSError:
            data = b""
        return self._decoder.feed(data) if data else ["terminate"]


class CursesInput:
    """Reads through curses, for the Windows console, which is not a stream of bytes.

    Its curses, PDCurses, reports the pointer's movement only while a button is down, and never
    reports a modifier key with the wheel.
    """

    # On Windows a signal does not end a wait for input, so each wait is kept short.
    LONGEST_WAIT = 0.25

    def __init__(self, window: "curses.window") -> None:
        self._window = window
        window.keypad(True)
        curses.mousemask(curses.ALL_MOUSE_EVENTS | curses.REPORT_MOUSE_POSITION | MODIFIERS)
        curses.mouseinterval(0)

    def read(self, timeout: float | None) -> list[Event]:
        seconds = self.LONGEST_WAIT if timeout is None else min(timeout, self.LONGEST_WAIT)
        self._window.timeout(round(seconds * 1000))
        code = self._window.getch()
        if code == curses.KEY_MOUSE:
            with contextlib.suppress(curses.error):
                _, x, y, _, state = curses.getmouse()
                return mouse_events(state, y, x)
        elif code >= 0 and (event := key_event(code)):
            return [event]
        return []


def key_event(code: int) -> Event | None:
    only_here = PDCURSES_KEYS if sys.platform == "win32" else {}
    return only_here.get(code) or CURSES_KEYS.get(code) or character_event(chr(code))


def mouse_events(state: int, y: int, x: int) -> list[Event]:
    if state & curses.BUTTON4_PRESSED:
        return ["wheel-up"]
    if state & getattr(curses, "BUTTON5_PRESSED", 0):
        return ["wheel-down"]
    events: list[Event] = [
        press(y, x, button, is_modified=bool(state & MODIFIERS))
        for button, number in BUTTON_NUMBERS.items()
        if state & bits_of(number, "PRESSED", *WHOLE_CLICKS)
    ]
    if any(state & bits_of(n, "RELEASED", *WHOLE_CLICKS) for n in BUTTON_NUMBERS.values()):
        events.append(Release(y, x))
    return events or [Pointer(y, x)]


def bits_of(button_number: int, *actions: str) -> int:
    return sum(getattr(curses, f"BUTTON{button_number}_{action}") for action in actions)


CURSES_KEYS = {
    curses.KEY_UP: "up",
    curses.KEY_DOWN: "down",
    curses.KEY_LEFT: "left",
    curses.KEY_RIGHT: "right",
    curses.KEY_SR: "shift-up",
    curses.KEY_SF: "shift-down",
    curses.KEY_SLEFT: "shift-left",
    curses.KEY_SRIGHT: "shift-right",
    curses.KEY_HOME: "home",
    curses.KEY_END: "end",
    curses.KEY_PPAGE: "pageup",
    curses.KEY_NPAGE: "pagedown",
    curses.KEY_ENTER: "enter",
    curses.KEY_BACKSPACE: "backspace",
    curses.KEY_BTAB: "backtab",
    curses.KEY_F1: "f1",
    curses.KEY_F2: "f2",
    curses.KEY_RESIZE: "redraw",
}
# The key codes that only Windows' PDCurses has. In VS Code's terminal, it gives the keypad's codes
# for the ordinary arrows too.
PDCURSES_KEYS = {449: "home", 450: "up", 451: "pageup", 452: "left", 454: "right"}
PDCURSES_KEYS |= {455: "end", 456: "down", 457: "pagedown", 459: "enter"}
PDCURSES_KEYS |= {547: "shift-up", 548: "shift-down"}

BUTTON_NUMBERS: dict[Button, int] = {"left": 1, "middle": 2, "right": 3}
MODIFIERS = curses.BUTTON_CTRL | curses.BUTTON_ALT | curses.BUTTON_SHIFT
# These stand for a press and its release. PDCurses reports a quick second click only in this way.
WHOLE_CLICKS = ("CLICKED", "DOUBLE_CLICKED")
