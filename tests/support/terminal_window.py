"""The terminal game in a process of its own, which a test tells what to do and when to die."""

import itertools
import multiprocessing
import os
import signal
import sys

import minesweeper as ms
import numpy as np
from minesweeper._terminal import autosave
from minesweeper._terminal.game import Game
from minesweeper._terminal.screens.play import PlayScreen

from support.terminal_player import Player

FILE_EVENTS = "open", "os.rename", "os.remove", "fcntl.flock"


class Window:
    """`board` is the mine total of the game on its screen, and `moves` are that game's moves."""

    def __init__(self, folder):
        # Forking from a server that has the package loaded makes a new window cheap.
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(["minesweeper._terminal.screens.menus"])
        self._pipe, other_end = context.Pipe()
        self._process = context.Process(target=serve, args=(folder, other_end), daemon=True)
        self._process.start()
        other_end.close()
        self.board = self.moves = None

    def send(self, action, number, fuse=None):
        """With a `fuse`, the process is killed once it has touched files that many times."""
        self._pipe.send((action, number, fuse))

    def has_survived(self):
        """Waits for the action to end."""
        try:
            self.board, self.moves = self._pipe.recv()
        except EOFError:
            self._process.join()
            assert self._process.exitcode == -signal.SIGKILL
            return False
        return True

    def kill(self):
        self._process.kill()
        self._process.join()
        self._pipe.close()


def serve(folder, pipe):
    autosave.WAIT_FACTOR = 0
    player, fuse = Player(folder), None

    def burn_the_fuse(event, _):
        if event in FILE_EVENTS and fuse is not None and next(touches) == fuse:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(burn_the_fuse)
    while True:
        touches = itertools.count()
        action, number, fuse = pipe.recv()
        act(player, action, number)
        player.screen.tick()
        fuse = None
        assert player.session.notices == []
        is_playing = isinstance(player.screen, PlayScreen)
        pipe.send((player.field.mines, player.field.moves) if is_playing else (None, None))


def act(player, action, number):
    if action == "start":
        field = ms.Minefield(20, 20, number, seed=0)
        player.stack.open(PlayScreen(player.stack, Game.of(field)))
        player.press("space")
    elif action == "continue":
        player.press("right " * (number % 3) + "home down enter")
    elif action == "help":
        player.press("? m")
    elif action == "leave":
        player.press("m")
    elif action == "give up":
        player.press("n y m")
    elif action in ("move", "lose"):
        is_free = player.field.peek_mines() & ~player.field.flagged
        player.game.cursor = tuple(np.argwhere(is_free)[0].tolist())
        player.press("f" if action == "move" else "space m")
