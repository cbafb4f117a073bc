"""The screen that steps through a game. It shows each move just before it is played."""

import minesweeper as ms

from ..._playing import odds_of
from .. import verdicts
from ..replay import Replay
from .base import BACK, HELP, QUIT, KeyHint, Message, ScreenStack, Tone
from .board import BoardScreen, Scene
from .pages import help_page

STEPS = {"right": 1, "enter": 1, "left": -1, "backspace": -1}
STEPS |= {"down": 10, "pagedown": 10, "up": -10, "pageup": -10}
TONES: dict[ms.Verdict, Tone] = {ms.Verdict.SAFE: "good", ms.Verdict.NEEDLESS: "bad"}


class ReplayScreen(BoardScreen):
    def __init__(self, stack: ScreenStack, game: ms.Minefield, title: str) -> None:
        super().__init__(stack, game)
        self.replay = Replay(game)
        self._title = title
        self._seek(0)

    def scene(self) -> Scene:
        replay, move = self.replay, self.replay.next_move
        return Scene(
            replay.field,
            self._title,
            f"{replay.played + 1}/{len(replay.moves)}" if move else "end",
            (move.row, move.col) if move else None,
            seed=replay.game.seed,
            shows_mines=self.is_xray and replay.field.is_laid,
            odds=self.odds,
            highlights=self.highlights,
        )

    def key_hints(self) -> list[KeyHint]:
        keys = {"right": "next", "left": "previous", "n": "next risk", "o": "odds"}
        leave = [BACK, QUIT] if len(self.stack.screens) > 1 else [QUIT]
        return [*(KeyHint(*hint) for hint in keys.items()), *leave, HELP]

    def obey(self, key: str) -> None:
        replay = self.replay
        if key in STEPS:
            self._seek(replay.played + STEPS[key])
        elif key in ("home", "end"):
            self._seek(0 if key == "home" else len(replay.moves))
        elif key == "n":
            self._seek(replay.next_risk())
        elif key == "o":
            self.shows_odds = not self.shows_odds
            self._seek(replay.played)
        elif key == "x":
            self.is_xray = not self.is_xray
        elif key == "?":
            self.stack.open(help_page(self.stack))
        elif key.startswith("wheel-"):
            self.scroll(key)
        else:
            super().obey(key)

    def _seek(self, played: int) -> None:
        replay = self.replay
        replay.seek(played)
        self.highlights, self.odds = {}, None
        if self.shows_odds and not replay.field.done:
            self.odds = odds_of(verdicts.position_in(replay.field, replay.game))
        if not (move := replay.next_move):
            self.message = Message(replay.summary())
            return
        self.bring_into_view((move.row, move.col))
        judgement = replay.judgement(replay.played)
        tone = TONES.get(judgement.verdict, "text") if judgement else "text"
        self.message = Message(verdicts.describe(move, judgement), tone)
        if judgement and judgement.safe_cell:
            self.highlights[judgement.safe_cell] = "safe"
