"""The screen that steps through a game. It shows each move just before it is played."""

import minesweeper._engine as ms

from ..._engine import Cell
from ..._play.playing import odds_of, rewound
from ..._play.review_wording import luck_of
from ..._play.tiling import mines_in_sight
from ..canvas import Target
from ..events import Button
from ..replay import Replay
from .base import BACK, DIRECTIONS, HELP, QUIT, KeyHint, Message, ScreenStack, Tone
from .board import QUESTIONS, BoardScreen, Scene, clamp, safe_cell_marked
from .pages import help_page

STEPS = {"right": 1, "enter": 1, "left": -1, "backspace": -1}
STEPS |= {"down": 10, "pagedown": 10, "up": -10, "pageup": -10}
TONES: dict[ms.Verdict, Tone] = {ms.Verdict.SAFE: "good", ms.Verdict.NEEDLESS: "bad"}


class ReplayScreen(BoardScreen):
    def __init__(self, stack: ScreenStack, replay: Replay, title: str) -> None:
        super().__init__(stack, replay.game)
        self.replay = replay
        self._title = title
        self.cursor: Cell | None = None
        self._pointed_at: Cell = 0, 0
        self._seek(replay.fatal_move or 0)

    def scene(self) -> Scene:
        game, total = self.replay.game, len(self.replay.moves)
        return Scene(
            self.field,
            self._title,
            f"{self.played + 1}/{total}" if self.played < total else "end",
            self.cursor,
            seed=game.seed,
            mines=mines_in_sight(game, xray=True) if self.field.done or self.is_xray else None,
            odds=self.odds,
            highlights=self.highlights,
        )

    def key_hints(self) -> list[KeyHint]:
        keys = {"right": "next", "left": "previous", "n": "next risk"}
        if self.cursor:
            keys = self.with_next_step(keys | {"t": "proof", "i": "why", "o": "odds"}, self.cursor)
        leave = [BACK, QUIT] if len(self.stack.screens) > 1 else [QUIT]
        return [*(KeyHint(*hint) for hint in keys.items()), *leave, HELP]

    def obey(self, key: str) -> None:
        if key in STEPS:
            self._seek(self.played + STEPS[key])
        elif key in ("home", "end"):
            self._seek(0 if key == "home" else len(self.replay.moves))
        elif key == "n":
            self._seek(self.replay.next_risk(self.played))
        elif key in QUESTIONS and self.cursor:
            self.ask(QUESTIONS[key], self.cursor, self.field, self.replay.reviewed.get(self.played))
        elif key.startswith("shift-") and self.cursor:
            (row, col), (down, right) = self.cursor, DIRECTIONS[key.removeprefix("shift-")]
            self.cursor = self.nearest_cell(row + down, col + right)
            self.bring_into_view(self.cursor)
        elif key == "o":
            self.shows_odds = not self.shows_odds
            self._seek(self.played)
        elif key == "x":
            self.is_xray = not self.is_xray
        elif key == "?":
            self.stack.open(help_page(self.stack))
        elif key.startswith("wheel-"):
            self.scroll(key)
        else:
            super().obey(key)

    def point(self, target: Target) -> None:
        # The cursor shows which move is next, so merely moving the mouse leaves it where it is.
        if isinstance(target, tuple):
            self._pointed_at = target

    def click(self, button: Button) -> None:
        if self.cursor:
            self.cursor = self._pointed_at
            self.obey("i")

    def _seek(self, played: int) -> None:
        """Shows the game as it stood after this many moves, with the cursor on the next move."""
        replay = self.replay
        self.played = played = clamp(played, 0, len(replay.moves))
        self.field = rewound(replay.game, played)
        self.odds = (
            odds_of(self.field.position) if self.shows_odds and not self.field.done else None
        )
        self.cursor = replay.moves[played][1:] if played < len(replay.moves) else None
        if self.cursor:
            self.bring_into_view(self.cursor)
        reviewed, words = replay.reviewed.get(played), replay.words_for(played)
        if played == replay.fatal_move:
            words = f"{words}\n{luck_of(replay.game, replay.review)}".strip()
        tone = TONES.get(reviewed.verdict) if reviewed and not reviewed.was_unavoidable else None
        self.message = Message(words, tone or "text")
        self.advice, self.highlights = None, safe_cell_marked(reviewed)
