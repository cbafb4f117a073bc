"""The real program in a pseudo-terminal, seen through a terminal emulator."""

import contextlib
import os
import pickle
import re
import select
import struct
import subprocess
import sys
import tempfile
import time
import unicodedata
from unittest import mock

import pyte
import pytest
from minesweeper._terminal.store import Store

from support.cli import environment

fcntl = pytest.importorskip("fcntl", reason="needs a pseudo-terminal")
termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

# Only a failing test waits this long.
PATIENCE = 90
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
BUTTONS = {"left": 0, "middle": 1, "right": 2, "ctrl-left": 16}
AS_ASCII = str.maketrans("∙⚑✗◉✸╌╎╷╵▴▾◂▸", ".FX*!-|++^v<>")

# The terminal must be the program's controlling one, for Ctrl-C, resizing and hanging up.
# macOS revokes it when the program ends, so the program itself notes how it left the modes.
PRELUDE = (
    "import atexit, fcntl, os, pickle, runpy, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "atexit.register(lambda: os.isatty(0) and os.write({}, pickle.dumps(termios.tcgetattr(0))))"
)
MAIN = "runpy.run_module('minesweeper', run_name='__main__')"


def store_in(home):
    """The files of a program that was run with this home."""
    with mock.patch.dict(os.environ, environment(home), clear=True):
        return Store()


class Screen(pyte.Screen):
    """With the sequences that xterm's terminfo entry uses and pyte lacks."""

    last_drawn = " "

    def draw(self, data):
        self.last_drawn = data[-1]
        super().draw(data)

    def repeat(self, count=1):
        self.draw(self.last_drawn * count)

    def scroll_up(self, count=1):
        self._scroll(self.index, count, (self.margins or (0, self.lines - 1))[1])

    def scroll_down(self, count=1):
        self._scroll(self.reverse_index, count, (self.margins or (0, 0))[0])

    def _scroll(self, step, count, edge):
        y, self.cursor.y = self.cursor.y, edge
        for _ in range(count or 1):
            step()
        self.cursor.y = y


class EastAsianScreen(Screen):
    """Draws each character of ambiguous width two columns wide."""

    def draw(self, data):
        with self._widened():
            super().draw(data)

    @property
    def display(self):
        with self._widened():
            return super().display

    @staticmethod
    def _widened(usual=pyte.screens.wcwidth):
        def width(letter):
            return 2 if unicodedata.east_asian_width(letter) == "A" else usual(letter)

        return mock.patch.object(pyte.screens, "wcwidth", width)


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


class Terminal:
    def __init__(self, home, *arguments, size=(24, 80), before="pass", screen=Screen, **variables):
        self.screen = screen(size[1], size[0])
        self._stream = Stream(self.screen)
        self.output = b""
        self._master, self._slave = os.openpty()
        self._set_size(*size)
        self._last_modes = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = None
        self.modes_at_start = self.modes()
        prelude = PRELUDE.format(self._last_modes.fileno())
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"{prelude}; {before}; {MAIN}", *map(str, arguments)],
            pass_fds=[self._last_modes.fileno()],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            cwd=home if home.is_dir() else home.parent,
            env=environment(home, **{"TERM": "xterm-256color"} | variables),
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self._slave)
        self._last_modes.close()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def modes(self):
        if self.process is None or self.process.returncode is None:
            modes = termios.tcgetattr(self._slave)
        else:
            self._last_modes.seek(0)
            modes = pickle.load(self._last_modes)
        modes[3] &= ~termios.PENDIN  # macOS sets it by itself on the way back to reading lines.
        return modes

    def send(self, keys):
        os.write(self._master, keys.encode())

    def point(self, y, x):
        self.send(f"\x1b[<35;{x + 1};{y + 1}M")

    def hold(self, y, x, button="left"):
        self._report(BUTTONS[button], y, x, is_down=True)

    def release(self, y, x, button="left"):
        self._report(BUTTONS[button], y, x, is_down=False)

    def click(self, y, x, button="left"):
        self.hold(y, x, button)
        self.release(y, x, button)

    def _report(self, code, y, x, is_down):
        """In the form that was asked for: an old ncurses, as on macOS, knows only the first."""
        if re.search(rb"\x1b\[\?[\d;]*1006[\d;]*h", self.output):
            self.send(f"\x1b[<{code};{x + 1};{y + 1}{'M' if is_down else 'm'}")
        else:
            os.write(
                self._master, b"\x1b[M" + bytes([32 + (code if is_down else 3), 33 + x, 33 + y])
            )

    def resize(self, lines, columns):
        self.screen.resize(lines, columns)
        self._set_size(lines, columns)

    def hang_up(self):
        with contextlib.suppress(TypeError):
            os.close(self._master)
        self._master = None

    def until(self, is_so):
        deadline = time.monotonic() + PATIENCE
        while not is_so():
            assert time.monotonic() < deadline, f"still waiting, at:\n{self.text}"
            has_ended = self.process.poll() is not None
            if not self.read(0.05) and has_ended:
                assert is_so(), f"the program ended, at:\n{self.text}"

    def see(self, text):
        """Waits for `text`, and returns where it starts."""
        self.until(lambda: text in self.text)
        return next((y, s.index(text)) for y, s in enumerate(self.screen.display) if text in s)

    def see_board(self, picture):
        """Waits for a board, given as `str(field)` would give it."""
        self.until(lambda: self.board(len(picture.split()[0])) == picture)

    def board(self, cols):
        rows = re.findall(r"\|(.*)\|", self.text.translate(AS_ASCII))
        cells = (row[1 :: len(row) // cols or 1][:cols] for row in rows)
        return "\n".join(cells).replace(" ", "0")

    def place_of(self, row, col, cols=9):
        """Where a cell is, on a board that is wholly in view."""
        lines = self.text.translate(AS_ASCII).splitlines()
        y, frame = next((y, m) for y, s in enumerate(lines) if (m := re.search(r"\+[ \d]+\+", s)))
        return y + 1 + row, frame.start() + 2 + col * ((len(frame[0]) - 2) // cols)

    def see_cursor_on(self, text):
        """Waits for the terminal's own cursor to be shown on the start of `text`."""

        def is_there():
            cursor = self.screen.cursor
            line = self.screen.buffer[cursor.y]
            rest = "".join(line[x].data for x in range(cursor.x, self.screen.columns))
            return not cursor.hidden and rest.startswith(text)

        self.until(is_there)

    def see_cursor_at(self, y, x):
        cursor = self.screen.cursor
        self.until(lambda: (cursor.y, cursor.x, cursor.hidden) == (y, x, False))

    def style_at(self, y, x):
        return self.screen.buffer[y][x]

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def read(self, timeout):
        if not select.select([self._master], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self._master, 65536)
        except OSError:
            return False
        self.output += data
        self._stream.feed(data)
        return bool(data)

    def _set_size(self, lines, columns):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))
