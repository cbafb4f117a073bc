"""The terminal, through curses: taking it over, showing frames, and giving it back."""

import contextlib
import curses
import locale
import os
import signal
import sys
from collections.abc import Iterator

from .canvas import Canvas, Run
from .events import START_MOUSE_REPORTS, STOP_MOUSE_REPORTS, Event
from .inputs import CursesInput, StreamInput, signals_as_events
from .theme import Palette
from .widths import is_ambiguous

# Whether input is a stream of bytes, which we decode. On Windows it must come through curses.
IS_STREAM = sys.platform != "win32"


def is_capable() -> bool:
    """Whether the terminal is known, and can move its cursor."""
    try:
        if IS_STREAM:
            curses.setupterm()
    except curses.error:
        return False
    return not IS_STREAM or bool(curses.tigetstr("cup"))


def has_unicode() -> bool:
    if sys.platform == "win32":
        return "WT_SESSION" in os.environ  # The old console's fonts lack the symbols.
    if os.environ.get("TERM", "").startswith(("vt", "linux")):
        return False
    # Under LANG=C, Python sets LC_CTYPE to UTF-8 for itself, which says nothing of the terminal.
    chosen = os.environ.get("LC_ALL") or os.environ.get("LANG") or "C"
    if chosen in ("C", "POSIX") and os.environ.get("LC_CTYPE", "C").startswith("C"):
        return False
    return locale.nl_langinfo(locale.CODESET).upper() == "UTF-8"


class Console:
    def __init__(self, cleanup: contextlib.ExitStack) -> None:
        self.has_unicode = has_unicode()
        self._signals = cleanup.enter_context(signals_as_events())
        self._window = curses.initscr()
        self._has_mouse = IS_STREAM and bool(curses.tigetstr("kmous"))
        cleanup.callback(self._leave)
        self._palette = Palette()
        self._input = StreamInput(cleanup) if IS_STREAM else CursesInput(self._window)
        curses.noecho()
        curses.cbreak()
        if IS_STREAM:
            curses.typeahead(-1)
        self._cursor = 0, 0
        # The lines of the last frame that may not be where curses thinks they are.
        self._ambiguous_lines: list[int] = []
        self._enter()

    @classmethod
    @contextlib.contextmanager
    def open(cls) -> Iterator["Console"]:
        with contextlib.ExitStack() as cleanup:
            yield cls(cleanup)

    @property
    def size(self) -> tuple[int, int]:
        return self._window.getmaxyx()

    def wait(self, timeout: float | None) -> list[Event]:
        events = self._input.read(0 if self._signals else timeout)
        while self._signals:
            events.append(self._signals.pop(0))
        return events

    def show(self, canvas: Canvas) -> None:
        """Shows a whole frame. Curses sends only what differs from the last one."""
        self._window.erase()
        while self._ambiguous_lines:
            with contextlib.suppress(curses.error):  # The window may have shrunk.
                self._window.redrawln(self._ambiguous_lines.pop(), 1)
        self._cursor = canvas.cursor or (0, 0)
        self.patch(canvas)

    def patch(self, canvas: Canvas) -> None:
        """Draws over the last frame, and leaves the cursor where that frame has it."""
        ambiguous = []
        for run in canvas.runs:
            if canvas.is_ascii:
                self._write(run._replace(text=run.text.encode("ascii", "replace").decode()))
            elif is_ambiguous(run.text):
                ambiguous.append(run)
            else:
                self._write(run)
        # After such a text, curses may be wrong about the cursor's column, and all that it drew
        # next would be shifted. So each is sent alone, onto its blank line, and followed by a
        # carriage return.
        for run in ambiguous:
            self._send(run.y, 0)
            self._write(run)
            self._send(run.y, 0)
            self._ambiguous_lines.append(run.y)
        self._send(*self._cursor)

    def _write(self, run: Run) -> None:
        # Curses reports an error after writing in the bottom right corner, though it works.
        with contextlib.suppress(curses.error):
            self._window.addstr(run.y, run.x, run.text, self._palette.attribute(run.style))

    def _send(self, y: int, x: int) -> None:
        """Brings the terminal up to date, and leaves its cursor at this place."""
        with contextlib.suppress(curses.error):
            self._window.move(y, x)
            self._window.refresh()

    def redraw(self) -> None:
        """Reads the window's size again, and makes curses paint the next frame in full."""
        with contextlib.suppress(curses.error, OSError):
            # Given zeros, Windows' curses finds the size itself.
            columns, lines = os.get_terminal_size() if IS_STREAM else (0, 0)
            if not IS_STREAM or (lines and columns):
                curses.resize_term(lines, columns)
        self._window.clearok(True)

    def ring(self) -> None:
        with contextlib.suppress(curses.error):
            curses.beep()

    def suspend(self) -> None:
        """Ctrl-Z: hands the terminal to the shell until the game is brought back."""
        if sys.platform != "win32":
            self._leave()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self._enter()

    def _enter(self) -> None:
        with contextlib.suppress(curses.error):
            curses.curs_set(1)
        self.redraw()
        self.show(Canvas(0, 0))
        self._report_mouse(START_MOUSE_REPORTS)

    def _leave(self) -> None:
        self._report_mouse(STOP_MOUSE_REPORTS)
        with contextlib.suppress(curses.error):
            curses.flushinp()  # Unread mouse reports would otherwise reach the shell.
            curses.endwin()

    def _report_mouse(self, sequence: str) -> None:
        if self._has_mouse:
            with contextlib.suppress(OSError):
                os.write(sys.stdout.fileno(), sequence.encode())
