"""The full-screen game with a stand-in for its console, so that it runs anywhere, at once."""

import re

import minesweeper as ms
import numpy as np
from minesweeper._terminal.app import App
from minesweeper._terminal.events import Pointer, Release
from minesweeper._terminal.game import Game
from minesweeper._terminal.screens.base import ScreenStack
from minesweeper._terminal.screens.menus import MainMenu
from minesweeper._terminal.screens.play import PlayScreen
from minesweeper._terminal.session import Session
from minesweeper._terminal.store import Store


def too_hard():
    """A lattice of middling numbers proves nothing simple, and ties the whole board together."""
    mines = np.random.default_rng(0).random((61, 61)) < 0.35
    mines[1::2, 1::2], mines[30, 30] = False, True
    counts = np.lib.stride_tricks.sliding_window_view(mines, (3, 3))[::2, ::2].sum(axis=(2, 3))
    revealed = np.zeros_like(mines)
    revealed[1::2, 1::2] = (counts >= 2) & (counts <= 4)
    return ms.Minefield.from_mines(mines, revealed=revealed)


class Player:
    def __init__(self, folder, field=None, has_unicode=False):
        self.size, self.has_unicode = (24, 80), has_unicode
        self.store = Store(folder)
        self.session = Session(self.store)
        self.stack = ScreenStack(self.session)
        self.stack.open(MainMenu(self.stack))
        if field:
            self.stack.open(PlayScreen(self.stack, Game.of(field)))
        self.app = App(self.stack, console=self)
        self.app.show()

    def show(self, canvas):
        self.canvas = canvas

    def ring(self):
        pass

    @property
    def screen(self):
        return self.stack.screens[-1]

    @property
    def game(self):
        return self.screen.game

    @property
    def field(self):
        return self.game.field

    @property
    def text(self):
        self.app.show()
        lines = [[" "] * self.size[1] for _ in range(self.size[0])]
        for y, x, text, *_ in self.canvas.runs:
            lines[y][x : x + len(text)] = text
        return "\n".join(map("".join, lines))

    @property
    def message(self):
        return self.screen.message.text

    @property
    def board(self):
        """The symbols within the frame."""
        rows = re.findall(r"[|<](.*)[|>]", self.text)
        return "\n".join(re.sub(r"[][ ]", "", row) for row in rows)

    def symbol_at(self, cell):
        self.app.show()
        return next(run.text for run in self.canvas.runs if run.target == cell).strip()

    def cells_on(self, paper):
        self.app.show()
        return {run.target for run in self.canvas.runs if run.style.paper == paper} - {None}

    def find(self, text):
        return next((y, s.index(text)) for y, s in enumerate(self.text.split("\n")) if text in s)

    def press(self, keys):
        for key in keys.split():
            self.app.handle(key)
        return self

    def place_of(self, cell):
        self.app.show()
        return next((run.y, run.x) for run in self.canvas.runs if run.target == cell)

    def hold(self, cell, button="left"):
        self.app.handle(Pointer(*self.place_of(cell), button))
        return self

    def release(self, cell):
        self.app.handle(Release(*self.place_of(cell)))
        return self

    def click(self, cell, button="left"):
        return self.hold(cell, button).release(cell)

    def win(self):
        for row, col in np.argwhere(~self.field.peek_mines()):
            if not self.field.revealed[row, col]:
                self.click((row, col))
        return self
