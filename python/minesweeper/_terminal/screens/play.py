"""The screen on which a game is played."""

import functools
import itertools
from collections.abc import Callable
from pathlib import Path

import minesweeper._engine as ms

from ..._engine import Cell
from ..._play.agent import PolicyError
from ..._play.hints import Question
from ..._play.playing import odds_of, rewound
from ..._play.tiling import mines_in_sight
from .. import text
from ..autosave import Autosave
from ..bot import Bot
from ..canvas import Target
from ..events import Button
from ..game import Game
from ..replay import Replay
from ..rules import deal
from . import remarks
from .base import DIRECTIONS, HELP, QUIT, KeyHint, Message, ScreenStack
from .board import QUESTIONS, BoardScreen, Scene, clamp, safe_cell_marked
from .pages import help_page
from .replay import ReplayScreen

# How many cells the cursor moves with Shift.
LEAP = 5
BUTTON_KEYS = {"left": "enter", "middle": "c", "right": "f"}
MENU = KeyHint("m", "menu")
# The keys that leave the bot in charge. Any other takes the game over.
WATCHING_KEYS = "b", ".", "o", "x", "p"


class PlayScreen(BoardScreen):
    def __init__(self, stack: ScreenStack, game: Game) -> None:
        super().__init__(stack, game.field)
        self._autosave = Autosave(self._save)
        self._begin(game)
        if game.field.done:  # The first click of --start has ended it.
            self._finish()

    def _begin(self, game: Game) -> None:
        self.game = game
        self._autosave.is_needed = True
        self.is_paused = False
        self.is_xray = self.shows_odds = False
        self.odds, self.highlights, self.advice = None, {}, None
        self._bot: Bot | None = None
        # What is said of a finished game and, if it was lost, its review.
        self._ending = Message()
        self._loss: ms.Review | None = None
        # The key that asked to give the game up, while the player has yet to confirm it.
        self._asking: str | None = None

    def scene(self) -> Scene:
        game = self.game
        beliefs = self._bot.beliefs if self._bot and self.odds is None else None
        return Scene(
            game.field,
            game.level.name,
            text.minutes(game.clock.seconds),
            game.cursor,
            game.question_marks,
            seed=game.field.seed,
            mines=mines_in_sight(game.field, xray=self.is_xray),
            is_covered=self.is_paused,
            odds=self.odds if beliefs is None else beliefs,
            are_beliefs=beliefs is not None,
            highlights=self.highlights,
        )

    def key_hints(self) -> list[KeyHint]:
        if self._asking:
            return [KeyHint("y", "yes, give up"), KeyHint("escape", "no, play on")]
        if self.is_paused:
            return [KeyHint("p", "play on"), MENU, HELP, QUIT]
        if self._bot:
            if self._bot.plays_on:
                return [KeyHint("b", "stop the bot"), KeyHint(".", "hold it"), QUIT]
            keys = {".": "make its move", "b": "let it play on", "escape": "take over", "o": "odds"}
            return [*itertools.starmap(KeyHint, keys.items()), QUIT]
        if self.game.field.done:
            keys = {"t": "proof", "i": "why"} if self._loss else {}
            keys |= {"enter": "back"} if self.advice else {}
            keys |= {"n": "play again", "r": "retry", "v": "review", "u": "undo"}
        else:
            keys = {"space": "reveal", "f": "flag", "c": "chord", "u": "undo", "p": "pause"}
            keys |= {"n": "new", "r": "retry", "t": "hint", "i": "why", "o": "odds", "b": "bot"}
            keys |= {".": "step", "x": "x-ray"}
        keys = self.with_next_step(keys, self.game.cursor)
        return [*itertools.starmap(KeyHint, keys.items()), MENU, QUIT, HELP]

    def obey(self, key: str) -> None:
        if asking := self._asking:
            self._asking, self.message = None, Message()
            if key in ("y", asking):
                self._start_another(asking, is_confirmed=True)
        elif self.is_paused and key not in ("escape", "?"):
            self.is_paused = key not in ("p", "enter")
        elif key.startswith("wheel-"):
            self.scroll(key)
            row, col = self.game.cursor
            rows, cols = self.rows.visible, self.cols.visible
            self.point((clamp(row, rows[0], rows[-1]), clamp(col, cols[0], cols[-1])))
        elif self._bot and key not in WATCHING_KEYS:
            # The board of a bot that plays on may change under a key, so that key only stops it.
            is_meant = not self._bot.plays_on and key != "escape"
            self._stop_bot()
            if is_meant:
                self.obey(key)
        elif step := self._step_of(key):
            self._move_to((self.game.cursor[0] + step[0], self.game.cursor[1] + step[1]))
        elif command := self._commands().get(key):
            if key not in QUESTIONS:
                self.advice = None
            self._show_ending()
            self._autosave.is_needed = True
            command()

    def point(self, target: Target) -> None:
        # The board does not scroll here, as that would pull the cell from under the pointer.
        if isinstance(target, tuple) and not (self._bot and self._bot.plays_on):
            self.game.cursor = target
            if self.odds is not None and not (self.highlights or self._asking):
                self.message = remarks.on_odds(self.game, self.odds)

    def click(self, button: Button) -> None:
        self.obey(BUTTON_KEYS[button])

    def set_visible(self, is_visible: bool) -> None:
        self.game.clock.run(is_visible and self.game.is_under_way and not self.is_paused)
        if not is_visible:
            self._autosave.save_if_needed()

    def seconds_to_tick(self) -> float | None:
        clock = self.game.clock
        waits = (
            self._bot.seconds_to_move if self._bot and not self.is_paused else None,
            1 - clock.seconds % 1 if clock.is_running else None,
            self._autosave.seconds_to_save,
        )
        return min((wait for wait in waits if wait is not None), default=None)

    def tick(self) -> bool:
        has_moved = self._let_the_bot_move()
        self._autosave.save_if_due()
        return has_moved

    def close(self) -> None:
        self.game.clock.run(False)
        self.session.leave(self.game)

    def _save(self) -> None:
        if self.game.is_under_way:
            self.session.keep_in_play(self.game)

    def _let_the_bot_move(self) -> bool:
        if not self._bot or self.is_paused or self._bot.seconds_to_move != 0:
            return False
        self._autosave.is_needed = True
        self._direct_bot(plays_on=True, moves=True)
        return True

    def _commands(self) -> dict[str, Callable[[], None]]:
        stack = self.stack
        always: dict[str, Callable[[], None]] = {
            "u": self._undo,
            "n": functools.partial(self._start_another, "n"),
            "r": functools.partial(self._start_another, "r"),
            "e": self._export,
            "?": lambda: stack.open(help_page(stack)),
            "escape": stack.go_back,
        }
        questions: dict[str, Callable[[], None]] = {
            key: functools.partial(self._ask, question) for key, question in QUESTIONS.items()
        }
        if self.game.field.done:
            afterwards = {"v": self._view, "enter": self._show_ending}
            return always | afterwards | (questions if self._loss else {})
        return (
            always
            | questions
            | {
                "enter": functools.partial(self._open, self.game.reveal),
                "c": functools.partial(self._open, self.game.chord),
                "f": self._mark,
                "p": self._pause,
                "x": self._toggle_xray,
                "o": self._toggle_odds,
                "b": self._start_or_stop_bot,
                ".": self._step_bot,
            }
        )

    def _step_of(self, key: str) -> tuple[int, int] | None:
        if direction := DIRECTIONS.get(key.removeprefix("shift-")):
            distance = LEAP if key.startswith("shift-") else 1
            return direction[0] * distance, direction[1] * distance
        page, row = self.rows.length, self.cols.total
        steps = {"pageup": (-page, 0), "pagedown": (page, 0), "home": (0, -row), "end": (0, row)}
        return steps.get(key)

    def _move_to(self, cell: Cell) -> None:
        self.point(self.nearest_cell(*cell))
        self.bring_into_view(self.game.cursor)

    def _open(self, move: Callable[[], None]) -> None:
        try:
            move()
        except ValueError as error:  # The search for a no-guess board from this first cell failed.
            self._bot, self.message = None, Message(text.in_words(error), "bad")
            return
        if self.game.field.done:
            self._finish()
        self._update_odds()

    def _finish(self) -> None:
        game, player = self.game, "The bot" if self._bot else "You"
        self._bot = None
        game.clock.run(False)
        rank = self.session.end(game)
        self.session.is_bell_due = self.session.options.bell
        if game.field.exploded:
            self._loss = ms.review(game.field)
            self._ending = remarks.on_loss(player, game.field, self._loss)
        else:
            self._ending = remarks.on_win(player, game, rank)
        self._show_ending()

    def _show_ending(self) -> None:
        """Puts back what is said and marked at the end. In mid-game, that clears both."""
        self.message = self._ending
        self.highlights = safe_cell_marked(self._loss.moves[-1] if self._loss else None)

    def _mark(self) -> None:
        if not self.game.cycle_mark(self.session.options):
            self.message = Message("There are as many flags as mines already.")

    def _pause(self) -> None:
        self.is_paused = True

    def _toggle_xray(self) -> None:
        self.is_xray = not self.is_xray
        self.game.is_helped = True
        if self.is_xray:
            is_laid = self.game.field.is_laid
            self.message = Message(
                "X-ray is on." if is_laid else "X-ray is on, but no mine is laid yet."
            )

    def _ask(self, question: Question) -> None:
        game = self.game
        if self._loss:
            fatal_move = self._loss.moves[-1]
            self.ask(question, game.cursor, rewound(game.field, fatal_move.number), fatal_move)
        else:
            self.ask(question, game.cursor, game.field)
        if advice := self.advice:
            game.is_helped = True
            self._move_to(advice.step.cell if question == "hint" else game.cursor)

    def _toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        self._update_odds()

    def _update_odds(self) -> None:
        self.odds = None
        if self.shows_odds and not self.game.field.done:
            self.odds = odds_of(self.game.field.position)
            if self.odds is None:
                self.message = Message(text.TOO_HARD, "bad")
            else:
                self.game.is_helped = True
                self.message = remarks.on_odds(self.game, self.odds)

    def _start_or_stop_bot(self) -> None:
        if self._bot and self._bot.plays_on:
            self._stop_bot()
        else:
            self._direct_bot(plays_on=True, moves=False)

    def _step_bot(self) -> None:
        """Shows the bot's next move, and makes the one that was waiting for this key."""
        self._direct_bot(plays_on=False, moves=bool(self._bot and not self._bot.plays_on))

    def _stop_bot(self) -> None:
        self._bot, self.message = None, Message("The bot has stopped.")

    def _direct_bot(self, *, plays_on: bool, moves: bool) -> None:
        try:
            if self._bot is None:
                self._bot = Bot(self.game, self.session)
                self.game.is_helped = True
            elif moves:
                self._open(self._bot.move)
                if not self._bot:
                    return
                self._bot.plan()
        except PolicyError as error:
            cause = text.cause(error).replace("batched=False", "--no-batched")
            self._bot, self.message = None, Message(cause, "bad")
            return
        self._bot.plays_on = plays_on
        self.bring_into_view(self.game.cursor)
        self.message = Message(
            f"The bot is {'playing' if plays_on else 'waiting'}. {self._bot.remark}"
        )

    def _undo(self) -> None:
        if not self.game.field.moves:
            self.message = Message("There is nothing to undo.")
            return
        notice = self.game.undo()
        self._ending, self._loss = Message(), None
        self._show_ending()
        self._update_odds()
        self._move_to(self.game.cursor)
        if notice:
            self.message = Message(notice)

    def _start_another(self, key: str, *, is_confirmed: bool = False) -> None:
        game = self.game
        if game.is_under_way and not is_confirmed:
            self._asking = key
            cost = " It will count as a loss." if game.is_to_be_counted else ""
            self.message = Message(f"Give up this game?{cost}", "bad", is_question=True)
            return
        try:
            another = (
                game.retried()
                if key == "r"
                else Game.of(deal(self.session.options.rules(game.level.size)))
            )
        except (ValueError, MemoryError) as error:
            self.message = Message(text.in_words(error), "bad")
            return
        if game.is_under_way:
            self.session.end(game)
        self._begin(another)
        self._move_to(another.cursor if key == "r" else game.cursor)
        is_same = key == "r" and game.is_started
        self.message = Message("The same mines, from where you began." if is_same else "")

    def _view(self) -> None:
        replay = Replay(self.game.field, self._loss or ms.review(self.game.field))
        self.stack.open(ReplayScreen(self.stack, replay, self.game.level.name))

    def _export(self) -> None:
        paths = (Path(f"minesweeper-{number}.json") for number in itertools.count(1))
        try:
            path = next(path for path in paths if not path.exists())
            self.game.field.save(path)
        except OSError as error:
            self.message = Message(f"The game could not be exported: {text.cause(error)}", "bad")
        else:
            self.message = Message(f"Exported to {path}, in the current folder.")
