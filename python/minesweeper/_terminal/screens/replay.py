"""The screen that steps through a game. It shows each move just before it is played."""

import minesweeper as ms

from ..game import has_mines
from ..replay import Replay
from ..session import Session
from .base import BACK, QUIT, KeyHint, Message
from .board import BoardScreen, Scene

STEPS = {"right": 1, "enter": 1, "left": -1, "backspace": -1}
STEPS |= {"down": 10, "pagedown": 10, "up": -10, "pageup": -10}


class ReplayScreen(BoardScreen):
    def __init__(self, session: Session, game: ms.Minefield, title: str) -> None:
        super().__init__(session, game)
        self.replay = Replay(game)
        self._title = title
        self._is_xray = False
        self._seek(0)

    def scene(self) -> Scene:
        replay, move = self.replay, self.replay.next_move
        return Scene(
            replay.field,
            self._title,
            f"{replay.played + 1}/{len(replay.moves)}" if move else "end",
            (move.row, move.col) if move else None,
            shows_mines=self._is_xray and has_mines(replay.field),
        )

    def key_hints(self) -> list[KeyHint]:
        keys = {"right": "next", "left": "previous", "home": "start", "end": "end", "x": "x-ray"}
        return [*(KeyHint(*hint) for hint in keys.items()), BACK, QUIT]

    def obey(self, key: str) -> None:
        if key in STEPS:
            self._seek(self.replay.played + STEPS[key])
        elif key in ("home", "end"):
            self._seek(0 if key == "home" else len(self.replay.moves))
        elif key.startswith("wheel-"):
            self.scroll(key)
        elif key == "x":
            self._is_xray = not self._is_xray
        else:
            super().obey(key)

    def _seek(self, played: int) -> None:
        self.replay.seek(played)
        if move := self.replay.next_move:
            self.bring_into_view((move.row, move.col))
            self.message = Message(f"{move.kind.title()} ({move.row}, {move.col}).")
        else:
            self.message = Message("The end.")
