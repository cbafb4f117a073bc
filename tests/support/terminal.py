"""The real program in a pseudo-terminal, seen through a terminal emulator."""

import contextlib
import os
import re
import select
import struct
import subprocess
import sys
import time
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
BUTTONS = {"left": 0, "middle": 1, "right": 2}
AS_ASCII = str.maketrans("·⚑✗●✸─│╭╮╰╯▲▼◀▶", ".FX*!-|++++^v<>")

# The terminal must be the program's controlling one, for Ctrl-C, resizing and hanging up.
PRELUDE = "import fcntl, runpy, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0)"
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


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat", "scroll_up", "scroll_down"}


class Terminal:
    def __init__(self, home, *arguments, size=(24, 80), before="pass", **variables):
        self.screen = Screen(size[1], size[0])
        self._stream = Stream(self.screen)
        self.output = b""
        self._master, self._slave = os.openpty()
        self._set_size(*size)
        self.modes_at_start = self.modes()
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"{PRELUDE}; {before}; {MAIN}", *map(str, arguments)],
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

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def modes(self):
        return termios.tcgetattr(self._slave)

    def send(self, keys):
        os.write(self._master, keys.encode())

    def point(self, y, x):
        self.send(f"\x1b[<35;{x + 1};{y + 1}M")

    def click(self, y, x, button="left"):
        report = f"\x1b[<{BUTTONS[button]};{x + 1};{y + 1}"
        self.send(f"{report}M{report}m")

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
        y, frame = next((y, m) for y, s in enumerate(lines) if (m := re.search(r"\+-+\+", s)))
        return y + 1 + row, frame.start() + 2 + col * ((len(frame[0]) - 2) // cols)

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
